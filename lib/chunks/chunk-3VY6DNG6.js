import {
  identityOf,
  isSpeaker
} from "./chunk-63HQ3APN.js";
import {
  languageOf
} from "./chunk-HAYFNFVY.js";
import {
  coerce
} from "./chunk-G4GK4JOV.js";
import {
  GROUPS,
  GROUP_LABELS
} from "./chunk-F42VHOIU.js";
import {
  unquoted
} from "./chunk-3M2IRLHW.js";
import {
  hasMask,
  isRecord,
  maskByName
} from "./chunk-6OTCA6Q7.js";
import {
  contains,
  decode,
  fields,
  findRepository,
  ifPresent,
  isAbsent,
  isDenied,
  onDisk,
  resolved,
  withView
} from "./chunk-XFUHQHHS.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  NO_SNAPSHOT_REASONS,
  PRODUCT,
  explain,
  fileCount,
  nameFiles,
  startOf,
  text,
  verbatim
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure,
  systemCode
} from "./chunk-6BIL7IQJ.js";
import {
  inSlices
} from "./chunk-5BKEC765.js";
import {
  __export
} from "./chunk-WSFCRVEQ.js";

// src/core/localize.ts
function localize(value, language) {
  const pick = (_key, part2) => isRecord(part2) && "zh" in part2 && "en" in part2 ? part2[language] : part2;
  return JSON.parse(JSON.stringify(value, pick));
}

// src/messages/rest.ts
var notMounted = (base, cause) => text(
  `REST 接口没能挂到 ${base}（${cause}）。请换一个 apiPathPrefix。`,
  `The REST API could not be mounted at ${base} (${cause}). Choose another apiPathPrefix.`
);
var routeFailed = (route, cause) => text(`${route} 出错了。${cause.zh}`, `${route} failed. ${cause.en}`);
var manual = {
  variables: text(
    "示例是 sh 命令，用到下面两个变量。密钥在 DSH 的 设置 → 小智接入 → 接入配置 里。",
    "The examples are sh commands that use these two variables. The key is in DSH's Settings → Xiaozhi → Setup."
  ),
  placeholders: text(
    "请把 SESSION_ID 这类大写的词换成列表接口给出的值。带 * 的是必填项。",
    "Replace words in capitals, such as SESSION_ID, with values from the routes that list them. * marks a required field."
  ),
  failureReply: text("失败时的回复：", "A failure is answered with:"),
  openAiBase: text("OpenAI 客户端和聊天软件用这个地址：", "OpenAI clients and chat apps use this base address:"),
  inPath: text("路径里", "In the path"),
  inQuery: text("查询参数里", "In the query"),
  inJson: text("JSON 请求体里", "In the JSON body"),
  body: text("请求体", "The body"),
  patchBody: text(
    "一个 JSON 对象，直接写要改的键和值。",
    "A JSON object of the keys to change and their values, with nothing around it."
  ),
  uploadBody: text(
    "带一个或多个文件的 multipart/form-data；或者文件本身的字节，用 filename 起名。",
    "multipart/form-data with one or more files, or the bytes of one file, named by filename."
  ),
  example: text("示例", "Example"),
  reply: text("回复", "Reply"),
  bytes: text("文件的内容", "The bytes of the file"),
  success: text("成功", "Success"),
  failure: text("失败", "Failure")
};

// src/dshapi/capability.ts
function capability({
  route,
  ...definition
}) {
  const [method, path] = route.split(" ");
  return { ...definition, group: definition.id.split(".")[0], method, path, write: method !== "GET" };
}
function pathFieldsOf({ path }) {
  return path.split("/").flatMap((part2) => part2.startsWith(":") ? [part2.slice(1)] : []);
}
function rowsOf(capabilities, group, language) {
  return capabilities.filter((capability2) => capability2.group === group).map(({ id: id2, method, path, write, summary: summary7 }) => ({ id: id2, method, path, write, summary: summary7[language] }));
}

// src/dshapi/schema.ts
var typed = (base) => (description, more) => ({ ...base, ...description && { description }, ...more });
var string = typed({ type: "string" });
var filled = typed({ type: "string", pattern: "\\S" });
var number = typed({ type: "number" });
var boolean = typed({ type: "boolean" });
var record = typed({ type: "object" });
var anything = typed({});
function integer(description, minimum, maximum) {
  return typed({ type: "integer", minimum })(description, maximum === void 0 ? {} : { maximum });
}
function oneOf(values, description) {
  return typed({ type: "string", enum: values })(description);
}
function array(items, description) {
  return typed({ type: "array", items })(description);
}
function nullable(schema) {
  return { ...schema, type: [String(schema.type), "null"] };
}
function object(required, optional) {
  const names = Object.keys(required);
  const schema = { type: "object", properties: { ...required, ...optional }, ...names[0] && { required: names } };
  return schema;
}
function firstMistake(validator, value) {
  const [error] = validator.Errors(value)[1];
  const field5 = error?.instancePath.slice(1).replaceAll("/", ".") ?? "";
  switch (error?.keyword) {
    case "required":
      return new Failure("argumentMissing", { field: `${field5 && `${field5}.`}${error.params.requiredProperties[0]}` });
    case "type":
      return new Failure("argumentType", { field: field5, type: String(error.params.type) });
    case "enum":
      return new Failure("argumentNotAmong", { field: field5, allowed: error.params.allowedValues });
    case "pattern":
      return new Failure("argumentPattern", { field: field5 });
    case "minimum":
      return new Failure("argumentTooSmall", { field: field5, limit: error.params.limit });
    case "maximum":
      return new Failure("argumentTooLarge", { field: field5, limit: error.params.limit });
    default:
      return new Failure("argumentWrong", { field: field5, why: String(error?.message) });
  }
}
var validators = /* @__PURE__ */ new WeakMap();
async function parse(schema, given2) {
  let validator = validators.get(schema);
  if (!validator) {
    const { Compile } = await import("typebox/schema");
    validator = Compile(schema);
    validators.set(schema, validator);
  }
  if (validator.Check(given2)) return given2;
  const value = coerce(schema, given2);
  if (validator.Check(value)) return value;
  throw firstMistake(validator, value);
}
function outlineOf(schema) {
  const { type, properties, required, items, anyOf, enum: values } = schema;
  if (Array.isArray(anyOf)) return anyOf.map(outlineOf).join(" | ");
  if (Array.isArray(values)) return values.join(" | ");
  if (items) return `[${outlineOf(items)}]`;
  if (!properties) return [type ?? "any"].flat().join(" | ");
  const fields7 = Object.entries(properties).map(
    ([name, field5]) => `${name}${required?.includes(name) ? "" : "?"}: ${outlineOf(field5)}`
  );
  return `{${fields7.join(", ")}}`;
}

// src/dshapi/openapi.ts
var JSON_TYPE = "application/json";
var BYTES = string(void 0, { format: "binary" });
var FAILURE = object({ ok: boolean(), error: string(), code: string(), timestamp: number() });
function dialect(value) {
  if (Array.isArray(value)) return value.map(dialect);
  if (!isRecord(value)) return value;
  const fields7 = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dialect(item)]));
  return Array.isArray(fields7.type) ? { ...fields7, type: fields7.type[0], nullable: true } : fields7;
}
function contentOf(schemas) {
  return Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: dialect(schema) }]));
}
function takesJson({ method, rest }) {
  return method !== "GET" && method !== "DELETE" && rest !== "upload";
}
function needsKey({ group }) {
  return group !== "docs";
}
function requestBodyOf(capability2, names) {
  const { input: input2, bodyField, rest } = capability2;
  if (rest === "upload") {
    const form = object({ file: array(BYTES) });
    return { required: true, content: contentOf({ "multipart/form-data": form, "application/octet-stream": BYTES }) };
  }
  if (!takesJson(capability2) || !names[0]) return void 0;
  const required = input2.required?.filter((name) => names.includes(name)) ?? [];
  const properties = Object.fromEntries(names.map((name) => [name, input2.properties[name]]));
  const fields7 = { type: "object", properties, ...required[0] && { required } };
  const schema = bodyField && input2.properties[bodyField] || fields7;
  return { required: required.length > 0, content: contentOf({ [JSON_TYPE]: schema }) };
}
function repliesOf({ rest, output }) {
  switch (rest) {
    case "events":
      return { "text/event-stream": string() };
    case "download":
      return { "*/*": BYTES };
    case "page":
      return { "text/html": string() };
    case "document":
      return { [JSON_TYPE]: output };
    case "chat":
      return { [JSON_TYPE]: output, "text/event-stream": string() };
    default:
      return { [JSON_TYPE]: object({ ok: boolean(), data: output, timestamp: number() }) };
  }
}
function operationOf(capability2) {
  const { id: id2, group, summary: summary7, input: input2 } = capability2;
  const inPath = pathFieldsOf(capability2);
  const others = Object.keys(input2.properties).filter((name) => !inPath.includes(name));
  const parameters = [...inPath, ...takesJson(capability2) ? [] : others].map((name) => ({
    name,
    in: inPath.includes(name) ? "path" : "query",
    required: input2.required?.includes(name) ?? false,
    schema: dialect(input2.properties[name])
  }));
  const success = { description: manual.success, content: contentOf(repliesOf(capability2)) };
  return {
    operationId: id2,
    tags: [group],
    summary: summary7,
    parameters,
    requestBody: requestBodyOf(capability2, others),
    responses: {
      200: success,
      ...capability2.created && { 201: success },
      default: { $ref: "#/components/responses/Failure" }
    },
    ...!needsKey(capability2) && { security: [] }
  };
}
function openApiDocument(capabilities, base, language) {
  const paths = {};
  for (const capability2 of capabilities) {
    const path = capability2.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [capability2.method.toLowerCase()]: operationOf(capability2) };
  }
  const document = {
    openapi: "3.0.0",
    info: { title: `${PRODUCT.name} REST API`, version: PRODUCT.version },
    servers: [{ url: base }],
    security: [{ bearer: [] }, { apiKey: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        apiKey: { type: "apiKey", in: "header", name: "X-API-Key" }
      },
      responses: { Failure: { description: manual.failure, content: contentOf({ [JSON_TYPE]: FAILURE }) } }
    }
  };
  return localize(document, language);
}

// src/messages/capabilities/docs.ts
var summary = {
  info: text("查看全部能力的说明", "Describe all capabilities"),
  openapi: text("获取 OpenAPI 文档", "The OpenAPI document")
};

// src/dshapi/capabilities/docs.ts
function apiBaseOf({ apiPathPrefix }) {
  return `${apiPathPrefix}/v1`;
}
var row = object({ id: string(), method: string(), path: string(), write: boolean(), summary: string() });
var docs = [
  capability({
    id: "docs.info",
    route: "GET /docs",
    summary: summary.info,
    input: object({}),
    rest: "page",
    output: object({
      docsUrl: string(),
      openApiUrl: string(),
      groups: array(object({ group: string(), label: string(), capabilities: array(row) })),
      totalCapabilities: number()
    }),
    handler(_input, { scope, plugin, capabilities }) {
      const base = plugin.web.origin + apiBaseOf(scope.config);
      const language = languageOf(scope.config, scope.caller);
      const main = capabilities.filter(({ partOf }) => !partOf);
      const groups = GROUPS.map((group) => ({
        group,
        label: GROUP_LABELS[group][language],
        capabilities: rowsOf(main, group, language)
      }));
      const totalCapabilities = main.length;
      return { docsUrl: `${base}/docs`, openApiUrl: `${base}/openapi.json`, groups, totalCapabilities };
    }
  }),
  capability({
    id: "docs.openapi",
    route: "GET /openapi.json",
    summary: summary.openapi,
    input: object({}),
    rest: "document",
    output: object({ openapi: string(), info: object({ title: string(), version: string() }), paths: record() }),
    handler: (_input, { scope, capabilities }) => openApiDocument(capabilities, apiBaseOf(scope.config), languageOf(scope.config, scope.caller))
  })
];

// src/messages/capabilities/sessions.ts
var summaries = {
  list: text("列出或搜索会话，最近的在前", "List or search the sessions, newest first"),
  get: text("查看一个会话", "Read one session"),
  create: text("新建会话", "Create a session"),
  update: text("给会话改名、换模型或换模式", "Rename a session, or change its model or mode"),
  delete: text("删除（归档）会话", "Delete a session by archiving it"),
  show: text("在 DSH 的网页里打开会话", "Open a session in DSH's page"),
  notify: text("任务结束时发通知", "Send a notice when a session's task ends"),
  tasks: text("列出正在运行的任务", "List the tasks that are running"),
  cancel: text("停止会话正在做的事", "Stop what a session is doing"),
  withdraw: text("撤回最后一句排队的话", "Withdraw the caller's last queued prompt"),
  cancelAll: text("停止自己的全部任务", "Stop all of the caller's tasks"),
  compact: text("压缩会话的上下文", "Compact a session's context"),
  fork: text("从会话分叉出一个新会话", "Fork a session"),
  deleted: text("列出删除过的会话，最近删的在前", "List the deleted sessions, last deleted first"),
  restore: text("恢复删除的会话", "Restore a deleted session"),
  search: text("在提问和回答里搜索", "Search prompts and answers"),
  output: text("读最后一条命令和它的输出，要可写权限", "Read the last command and its output; needs write access"),
  queue: text("列出排队的话", "List the queued prompts"),
  reminders: text("列出定时任务", "List the reminders"),
  usage: text("查看剩余的上下文和账户余额", "The context that is left, and the balance"),
  history: text("读会话的回答和对话记录", "Read the answers and messages of a session"),
  answer: text("读会话最新的回答", "Read the latest answer of a session"),
  stats: text("查看会话的轮数、耗时和用量", "Turns, time and token use of a session"),
  todos: text("查看会话在做什么和待办清单", "What a session is doing, and its to-do list"),
  skills: text("列出会话能用的技能", "List the skills that a session can use"),
  events: text("实时观察会话的动静", "Watch the events of a session as they happen"),
  questions: text("查看在等回答的问题和等批准的操作", "List the questions and approvals that are waiting"),
  answers: text("回答问题，批准或拒绝操作", "Answer questions, or grant or reject an approval")
};
var fields2 = {
  sessionId: text("会话的完整 id", "The session's full id"),
  provider: text("模型提供方", "The model provider"),
  model: text("模型", "The model"),
  reasoningEffort: text("推理强度", "The reasoning effort"),
  workspace: text("所在的工作区", "The workspace to work in"),
  cwd: text("工作目录的绝对路径", "The absolute path of the working directory"),
  title: text("会话的名字", "The session's title"),
  agentPreset: text("Agent 预设", "The agent preset"),
  ownId: text("自己指定的会话 id", "An id of your own for the session"),
  search: text("名字或 id 里的字", "Words in the title or the id"),
  onlyWorkspace: text("只看这个工作区", "Only this workspace"),
  when: text(
    "只看那时有动静的：今天、昨天、前天、这周、上周或日期",
    "Only those active then: today, yesterday, this week, last week or a date"
  ),
  limit: text("最多几个", "The most to give"),
  mode: text("plan 或 read-only；normal 只解除本插件设的", "plan or read-only; normal lifts only what this plugin set"),
  words: text("每个词都要出现", "Every word must occur"),
  complete: text("还有会话没搜到时为 false", "false while some sessions have not been searched"),
  compacted: text("大约压缩了多少 token；太短时为 0", "About how many tokens were summed up; 0 if too few"),
  olderJobs: text("true：更早的任务留下的后台命令也结束", "true: also end the jobs that earlier tasks left running"),
  others: text("true：别人的任务也停", "true: stop others' tasks too"),
  dropped: text("调用方排了队、现在不会再执行的话", "The caller's queued prompts, which will not run now"),
  maxMessages: text("最多几条消息", "The most messages to give"),
  beforeSeq: text("只要这个序号之前的", "Only those before this number"),
  throughSeq: text("只要到这个序号为止的", "Only those up to this number"),
  skillSearch: text("名字或说明里的字", "Words in the name or the description"),
  skillRoot: text("只看这个来源", "Only this source"),
  seconds: text("观察几秒", "How many seconds to watch"),
  questionId: text("问题的 id", "The question's id"),
  selected: text("选项的原文", "The labels of the chosen options"),
  answers: text("每个问题的回答", "The answer to each question"),
  batchId: text("哪一批问题或哪个审批，默认最早的", "Which batch or approval; the oldest by default"),
  decision: text("批准或拒绝", "Grant or reject")
};
var watching = text("已开始观察这个会话", "Watching this session");
var confirmations = {
  delete({ title, running }, reminders) {
    const [zh, en] = title ? [`「${title}」`, `"${title}"`] : ["这个空会话", "this empty session"];
    const lost = reminders[0] ? text(
      `定时任务“${reminders.join("”“")}”会一起删掉，找不回来。`,
      `Its reminders go for good: "${reminders.join('", "')}". `
    ) : text("", "");
    return running ? text(
      `${lost.zh}${zh}还在运行，确定要停止并删除吗？`,
      `${lost.en}Stop and delete ${en}, which is still running?`
    ) : text(`${lost.zh}确定要删除${zh}吗？`, `${lost.en}Delete ${en}?`);
  },
  stopOthers: (titles) => text(
    `别处开的任务还有 ${titles.length} 个在跑：${titles.join("、")}。也停掉吗？`,
    `Still running, started elsewhere: ${titles.join(", ")}. Stop that too?`
  ),
  leaveSandbox: (title = "") => text(`确定要让「${title}」回到没有沙箱的状态吗？`, `Take "${title}" out of its sandbox again?`),
  grant: (what) => text(`确定要批准吗：${what}？`, `Grant this: ${what}?`)
};

// src/dshapi/shapes.ts
var shapes_exports = {};
__export(shapes_exports, {
  UNTITLED: () => UNTITLED,
  activity: () => activity,
  backgroundFields: () => backgroundFields,
  bySession: () => bySession,
  job: () => job,
  modelFields: () => modelFields,
  runningCall: () => runningCall,
  selection: () => selection,
  session: () => session,
  sessionExtras: () => sessionExtras,
  sessionFields: () => sessionFields,
  sessionId: () => sessionId,
  showSession: () => showSession,
  showWorkspace: () => showWorkspace,
  usage: () => usage,
  workspace: () => workspace,
  workspaceFields: () => workspaceFields
});
var sessionId = filled(fields2.sessionId);
var bySession = object({ id: sessionId });
var modelFields = {
  provider: string(fields2.provider),
  model: string(fields2.model),
  reasoningEffort: string(fields2.reasoningEffort)
};
var selection = object({ provider: string(), model: string() }, { reasoningEffort: string() });
var usage = object({
  inputTokens: number(),
  cacheReadTokens: number(),
  cacheWriteTokens: number(),
  outputTokens: number()
});
var workspaceFields = {
  id: string(),
  path: string(),
  title: string(),
  sessionIds: array(string()),
  createdAt: string(),
  updatedAt: string()
};
var workspace = object(workspaceFields);
function showWorkspace({
  id: id2,
  path,
  title,
  sessionIds,
  createdAt,
  updatedAt
}) {
  return { id: id2, path, title, sessionIds, createdAt, updatedAt };
}
var sessionFields = { id: string(), title: string(), updatedAt: number(), status: oneOf(["running", "idle"]) };
var sessionExtras = { createdAt: number(), workspaceId: string() };
var session = object(sessionFields, { ...sessionExtras, lastActivityAt: number() });
var UNTITLED = "Untitled Session";
function showSession({
  id: id2,
  title,
  createdAt,
  updatedAt,
  workspaceId,
  running
}) {
  const status = running ? "running" : "idle";
  return { id: id2, title: title ?? UNTITLED, createdAt, updatedAt, lastActivityAt: updatedAt, workspaceId, status };
}
var runningCall = object(
  { tool: string(), startedAt: number() },
  { description: string(), command: string(), path: string(), query: string() }
);
var job = object({ id: string(), label: string(), startedAt: number() });
var backgroundFields = {
  subagents: array(object({ id: string(), label: string() })),
  jobs: array(job),
  goal: object({ objective: string(), round: number() }, { maxRounds: number() })
};
var activity = object(
  { turn: boolean(), subagents: backgroundFields.subagents, jobs: backgroundFields.jobs, olderJobs: array(job) },
  { goal: backgroundFields.goal }
);

// src/dshapi/streams.ts
var PieceRedactor = class {
  #redactor;
  #queue = [];
  #latest = /* @__PURE__ */ new Map();
  constructor(redactor) {
    this.#redactor = redactor;
  }
  /** `key` tells the texts apart. */
  add(key, given2, send) {
    const before = this.#latest.get(key);
    const text2 = this.#redactor.redactPiece((before?.text.slice(before.safeEnd) ?? "") + given2);
    if (before) before.text = before.text.slice(0, before.safeEnd);
    const piece = { text: text2, safeEnd: this.#redactor.safeEnd(text2), send };
    this.#latest.set(key, piece);
    this.#enqueue(piece);
  }
  /** For what is no piece of a text, and must keep its place among them. */
  pass(send) {
    this.#enqueue({ text: "", safeEnd: 0, send });
  }
  /** Says that these texts are over, by default all of them. */
  end(keys = [...this.#latest.keys()]) {
    for (const key of keys) {
      const piece = this.#latest.get(key);
      if (piece) piece.safeEnd = piece.text.length;
      this.#latest.delete(key);
    }
    this.#sendReady();
  }
  #enqueue(piece) {
    this.#queue.push(piece);
    this.#sendReady();
  }
  #sendReady() {
    const waiting = this.#queue.findIndex(({ text: text2, safeEnd }) => safeEnd < text2.length);
    for (const { text: text2, send } of this.#queue.splice(0, waiting < 0 ? Infinity : waiting)) send(text2);
  }
};
function redactUpdates(redactor, send) {
  const pieces = new PieceRedactor(redactor);
  let lastType;
  function push(update) {
    if (update.type !== lastType) pieces.end();
    lastType = update.type;
    if ("delta" in update) pieces.add(update.type, update.delta, (delta) => delta && send({ ...update, delta }));
    else send(update);
  }
  return { push, flush: () => pieces.end() };
}
function addChunk(pieces, chunk) {
  for (const field5 of ["text", "argumentsDelta"]) {
    if (chunk[field5] !== void 0)
      pieces.add(chunk.index, chunk[field5], (text2) => Object.assign(chunk, { [field5]: text2 }));
  }
  if (chunk.type === "block-end") pieces.end([chunk.index]);
}
function redactRecords(redactor, stream) {
  const pieces = new PieceRedactor(redactor);
  const copy = structuredClone(stream);
  for (const { chunk, index, texts, args } of copy) {
    if (chunk) addChunk(pieces, chunk);
    const run = texts ?? args ?? [];
    for (const [at, piece] of run.entries()) pieces.add(index, piece, (text2) => run.splice(at, 1, text2));
  }
  pieces.end();
  return copy;
}
function redactEvents(redactor, send) {
  const pieces = new PieceRedactor(redactor);
  return (event) => {
    const data = { ...event.data };
    if (!event.type.startsWith("assistant/")) {
      if (event.type === "step/end" || event.type === "turn/end") pieces.end();
      return pieces.pass(() => send(event));
    }
    if (data.stream) data.stream = redactRecords(redactor, data.stream);
    if (data.chunk) {
      data.chunk = { ...data.chunk };
      addChunk(pieces, data.chunk);
    } else pieces.end();
    pieces.pass(() => send({ ...event, data }));
  };
}

// src/dshapi/capabilities/events.ts
var KEPT_EVENTS = 50;
var SUMMARY_CHARS = 120;
var ENDLESS_MS = 2 ** 31 - 1;
function summaryOf({ type, data }, { redactContent }) {
  const name = type === "tool/call" && data.name;
  return name || startOf(redactContent(JSON.stringify(data) ?? ""), SUMMARY_CHARS);
}
var watchEvents = capability({
  id: "sessions.events",
  route: "GET /sessions/:id/events",
  summary: summaries.events,
  input: object({ id: sessionId }, { seconds: number(fields2.seconds, { minimum: 0, maximum: 86400 }) }),
  rest: "events",
  output: object({
    sessionId: string(),
    windowSeconds: number(),
    totalEvents: number(),
    byType: record(),
    events: array(object({ seq: number(), type: string(), time: number(), summary: string() }))
  }),
  async handler({ id: id2, seconds }, { scope, host, signal, emit, redactor }) {
    await scope.session(id2);
    const started = Date.now();
    const byType = {};
    const kept = [];
    let totalEvents = 0;
    emit?.("connected", { sessionId: id2, message: watching[scope.language], timestamp: started });
    const stop2 = host.sessions.watch(
      id2,
      redactEvents(redactor, (event) => {
        const { seq, type, data, time } = event;
        emit?.("event", { seq, type, data, time });
        totalEvents++;
        byType[type] = (byType[type] ?? 0) + 1;
        if (type !== "assistant/chunk" && kept.push(event) > KEPT_EVENTS) kept.shift();
      })
    );
    await within(new Promise(() => {
    }), seconds === void 0 ? ENDLESS_MS : seconds * 1e3, signal);
    stop2();
    const events = kept.map((event) => ({
      seq: event.seq,
      type: event.type,
      time: event.time,
      summary: summaryOf(event, redactor)
    }));
    return { sessionId: id2, windowSeconds: Math.round((Date.now() - started) / 1e3), totalEvents, byType, events };
  }
});

// src/dshapi/capabilities/skills.ts
import { homedir } from "node:os";
import { join } from "node:path";
var ROOTS = ["user-dsh", "user-agents", "project", "bundled"];
var listSkills = capability({
  id: "sessions.skills",
  route: "GET /sessions/:id/skills",
  summary: summaries.skills,
  input: object({ id: sessionId }, { search: string(fields2.skillSearch), root: oneOf(ROOTS, fields2.skillRoot) }),
  restOnly: ["root"],
  output: object(
    {
      sessionId: string(),
      root: object({ kind: string(), path: string() }),
      count: number(),
      skills: array(
        object(
          { name: string(), description: string(), modelInvocable: boolean(), userInvocable: boolean() },
          { whenToUse: string(), root: oneOf(ROOTS) }
        )
      )
    },
    { cwd: string() }
  ),
  async handler({ id: id2, search, root }, { scope, host }) {
    const { cwd } = await scope.session(id2);
    const words = search?.trim().toLowerCase() ?? "";
    const skills = (await host.sessions.skills(id2)).filter(
      (skill) => (root ?? skill.root) === skill.root && `${skill.name} ${skill.description}`.toLowerCase().includes(words)
    );
    const paths = {
      "user-dsh": join(host.home, "skills"),
      "user-agents": join(homedir(), ".agents", "skills"),
      project: cwd ?? "",
      bundled: ""
    };
    const source = root ? { kind: root, path: paths[root] } : { kind: "all", path: "" };
    return { sessionId: id2, cwd, root: source, count: skills.length, skills };
  }
});

// src/dshapi/capabilities/activity.ts
var ENDINGS = ["completed", "max-tokens", "cancelled", "blocked", "error", "dropped", "interrupted"];
var todoList = array(object({ content: string(), status: oneOf(["pending", "in_progress", "completed"]) }));
var moment = nullable(number());
var activity2 = [
  capability({
    id: "sessions.history",
    route: "GET /sessions/:id/history",
    summary: summaries.history,
    input: object(
      { id: sessionId },
      {
        maxMessages: integer(fields2.maxMessages, 1),
        beforeSeq: integer(fields2.beforeSeq, 0),
        throughSeq: integer(fields2.throughSeq, 0)
      }
    ),
    output: object({
      sessionId: string(),
      messages: array(
        object(
          { seq: number(), type: string(), role: oneOf(["user", "assistant"]), content: string(), time: number() },
          { reasoning: string() }
        )
      ),
      hasMore: boolean(),
      totalMessages: number(),
      totalEvents: number()
    }),
    async handler({ id: id2, maxMessages = 50, beforeSeq, throughSeq }, { scope, host }) {
      await scope.session(id2);
      const page = await host.sessions.history(id2, { maxMessages, beforeSeq, throughSeq });
      const messages = page.messages.map((message) => ({ ...message, type: `${message.role}/message` }));
      return { sessionId: id2, ...page, messages };
    }
  }),
  capability({
    id: "sessions.answer",
    partOf: "sessions.history",
    route: "GET /sessions/:id/answer",
    summary: summaries.answer,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        answer: object(
          { kind: oneOf(ENDINGS), text: string(), seq: number() },
          { error: object({ code: string(), message: string() }), briefed: boolean() }
        ),
        ended: oneOf(ENDINGS)
      }
    ),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      const outcome = await host.turns.latest(id2);
      const ended = await host.sessions.lastOutcome(id2);
      if (!outcome) return { sessionId: id2, ended };
      const { toolCalls: _calls, reasoning: _reasoning, usage: _usage, ...answer } = outcome;
      return { sessionId: id2, answer, ended };
    }
  }),
  capability({
    id: "sessions.stats",
    route: "GET /sessions/:id/stats",
    summary: summaries.stats,
    input: bySession,
    output: object({
      sessionId: string(),
      turns: number(),
      steps: number(),
      llmMs: number(),
      toolMs: number(),
      ttftMs: number(),
      ttftSteps: number(),
      decodeMs: number(),
      decodeTokens: number(),
      usage,
      billedInputTokens: number()
    }),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      const { stats, usage: usage2 } = await host.sessions.progress(id2);
      const billedInputTokens = usage2.inputTokens + usage2.cacheReadTokens + usage2.cacheWriteTokens;
      return { sessionId: id2, ...stats, usage: usage2, billedInputTokens };
    }
  }),
  capability({
    id: "sessions.todos",
    route: "GET /sessions/:id/todos",
    summary: summaries.todos,
    input: bySession,
    output: object(
      {
        sessionId: string(),
        todos: todoList,
        currentTodos: todoList,
        hasOpenGoal: boolean(),
        activity,
        calls: array(runningCall),
        updatedAt: moment,
        turnStartedAt: moment,
        turnEndedAt: moment,
        lastEventAt: moment,
        running: boolean(),
        elapsedMs: number(),
        turns: number(),
        counts: object({ completed: number(), inProgress: number(), pending: number() }),
        serverTime: number()
      },
      { activeTool: string(), taskStartedAt: number() }
    ),
    async handler({ id: id2 }, { scope, host }) {
      const { running } = await scope.session(id2);
      const progress = await host.sessions.progress(id2);
      const { todos, turnStartedAt, turnEndedAt, lastEventAt, activeTool } = progress;
      const count = (wanted) => todos.filter(({ status }) => status === wanted).length;
      const doing = await host.details.doing(id2);
      const serverTime = Date.now();
      const end = running ? serverTime : turnEndedAt ?? lastEventAt;
      return {
        sessionId: id2,
        todos,
        currentTodos: doing.todos,
        hasOpenGoal: doing.hasOpenGoal,
        activity: scope.activity(id2),
        calls: doing.calls,
        taskStartedAt: scope.latestTask(id2)?.startedAt,
        updatedAt: progress.todosUpdatedAt,
        turnStartedAt,
        turnEndedAt,
        lastEventAt,
        running,
        elapsedMs: turnStartedAt && end ? Math.max(0, end - turnStartedAt) : 0,
        turns: progress.stats.turns,
        counts: { completed: count("completed"), inProgress: count("in_progress"), pending: count("pending") },
        serverTime,
        activeTool
      };
    }
  }),
  listSkills,
  watchEvents
];

// src/dshapi/capabilities/changes.ts
import { relative, sep } from "node:path";

// src/git/status.ts
import { lstat, readFile, realpath } from "node:fs/promises";
import { join as join2 } from "node:path";

// src/git/diff.ts
var CHANGE_FORMAT = ["--raw", "--numstat", "-z", "--find-renames"];
var KINDS = { A: "added", D: "deleted", R: "renamed" };
function parseChanges(output) {
  const parts = fields(output).values();
  const next = () => decode(parts.next().value ?? "");
  const changes2 = /* @__PURE__ */ new Map();
  for (const part2 of parts) {
    if (part2.startsWith(":")) {
      const kind = KINDS[part2.split(" ")[4]?.[0] ?? ""] ?? "modified";
      const from = kind === "renamed" ? { from: next() } : void 0;
      const path2 = next();
      changes2.set(path2, { path: path2, kind, ...from });
      continue;
    }
    const [added, removed, ...name] = decode(part2).split("	");
    const path = name.join("	") || [next(), next()][1] || "";
    const change = changes2.get(path);
    if (change && added !== "-") changes2.set(path, { ...change, added: Number(added), removed: Number(removed) });
  }
  return [...changes2.values()];
}

// src/git/status.ts
var COUNTED_FILES = 200;
var COUNTED_BYTES = 1 << 20;
async function countLines(file2) {
  const stats = await ifPresent(lstat(file2));
  if (!stats?.isFile() || stats.size > COUNTED_BYTES) return void 0;
  const content2 = await readFile(file2, "latin1").catch((error) => {
    if (!isDenied(error) && !isAbsent(error)) throw error;
  });
  if (content2 === void 0 || content2.includes("\0")) return void 0;
  return { added: content2 ? content2.replace(/\n$/, "").split("\n").length : 0, removed: 0 };
}
var submodulesIn = (index) => [...index.matchAll(/(?<=^|\0)160000 \w+ \d\t([^\0]+)/g)].map(([, path = ""]) => decode(path));
async function askGit(git2, { head, top }, at) {
  const base = head.commit ?? (await git2(["hash-object", "-t", "tree", "--stdin"])).trim();
  const diff = (...flags) => git2(["diff", ...flags, ...CHANGE_FORMAT, "--relative", "--ignore-submodules=dirty", base, "--"]).then(parseChanges);
  const [changed, staged, untracked, index] = await Promise.all([
    diff(),
    diff("--cached"),
    git2(["ls-files", "-z", "--others", "--exclude-standard"]),
    git2(["ls-files", "-z", "--stage"])
  ]);
  const named = new Set(changed.flatMap(({ path, from }) => [path, from]));
  const tracked = [...changed, ...staged.filter(({ path }) => !named.has(path))];
  const isOutside = at !== top && !index && await git2(["check-ignore", "."], { tolerate: 1 }) !== "";
  return isOutside ? void 0 : { tracked, untracked: fields(untracked), submodules: submodulesIn(index) };
}
async function listUncommitted(site, repository) {
  const found = await withView(site, repository, (git2) => askGit(git2, repository, site.at));
  if (!found) return void 0;
  const uncommitted = found.tracked;
  for (const [index, path] of found.untracked.entries()) {
    const lines = index < COUNTED_FILES ? await countLines(onDisk(site.at, path)) : void 0;
    uncommitted.push({ path: decode(path).replace(/\/$/, ""), kind: "added", ...lines });
  }
  for (const folder of new Set(found.submodules)) {
    const inner = { ...site, at: join2(site.at, folder) };
    const submodule = await ifPresent(lstat(join2(inner.at, ".git"))) && await findRepository(inner);
    if (submodule?.top !== inner.at || !contains(site.at, inner.at) || inner.at === site.at) continue;
    for (const { path, from, ...change } of await listUncommitted(inner, submodule) ?? []) {
      uncommitted.push({ path: `${folder}/${path}`, ...change, ...from && { from: `${folder}/${from}` } });
    }
  }
  return uncommitted;
}
async function repoStatus(folder, homeDir) {
  const project = await realpath(folder);
  const site = { project, at: project, homeDir };
  const repository = await findRepository(site);
  const uncommitted = repository && await listUncommitted(site, repository);
  return uncommitted && { ...repository.head, uncommitted };
}

// src/messages/capabilities/changes.ts
var summaries2 = {
  changes: text(
    "最近的任务改了哪些文件，在哪个分支，什么没提交",
    "The last task's changed files, the branch, and what is uncommitted"
  ),
  undo: text("撤销最近一个任务对文件的改动", "Take back the last task's changes to files"),
  redo: text("把撤销掉的改动找回来", "Bring back the changes that were undone")
};
var fields3 = {
  path: text("相对于会话目录", "From the session's directory"),
  kind: text("DSH 的记录里没有", "Absent in DSH's own record"),
  from: text("改名前的路径", "The path before a rename"),
  lines: text("行数；二进制或没数的文件没有", "Lines; absent for a file that is binary or was not counted"),
  source: text(
    "dsh：DSH 自己的记录，不含子任务在两轮之间的改动",
    "dsh: DSH's own record, which misses what sub-agents wrote between turns"
  ),
  earlier: text(
    "最近的任务没改文件，这是更早一个任务的",
    "The latest task changed nothing, so these are an earlier one’s"
  ),
  shared: text("另一个会话同时也在这个目录里干活", "Another session worked in the folder at the same time"),
  truncated: text("DSH 没有记全", "DSH did not record them all"),
  noSnapshot: text("为什么没有快照", "Why there are no snapshots"),
  branch: text("HEAD 游离时没有", "Absent when HEAD is detached"),
  reversed: text("任务当初的改动", "The changes as the task made them"),
  notKeptCount: text(
    "files 的最后几个不在快照里，撤销不会还原",
    "How many of the last files no snapshot holds, so that undo leaves them"
  ),
  notKept: text("任务动过、但快照里没有的文件", "Files that the task touched and the snapshots do not hold"),
  repositories: text(
    "任务新建或删除了仓库的目录；.git 不会还原",
    "Folders whose .git the task made or removed, which stays so"
  )
};
var NAMED = 5;
var session2 = (title) => title ? text(`「${title}」`, `"${title}"`) : text("这个会话", "this session");
var namesIn = ({ files: files2 }) => nameFiles(
  files2.map(({ path }) => path),
  NAMED
);
function askToUndo({ zh, en }, { tasks: tasks2, earlier }) {
  const together = tasks2 > 1 && text(`同时进行的 ${tasks2} 个任务`, `${tasks2} tasks that ran together`);
  if (!earlier) {
    const what2 = together || text("最近的任务", "last task");
    return text(`要撤销${zh}${what2.zh}吗？`, `Undo the ${what2.en} in ${en}?`);
  }
  const what = together || text("一个任务", "a task");
  return earlier === "laterUndone" ? text(
    `最近的改动已经撤销过了。还要撤销${zh}更早的${what.zh}吗？`,
    `The latest changes are undone already. Go further back, and undo ${what.en} before them in ${en}?`
  ) : text(
    `最近的任务没有能撤销的改动。要撤销${zh}更早的${what.zh}吗？`,
    `The latest task changed nothing that I can undo. Undo ${what.en} before it in ${en}?`
  );
}
function deletesNew(count) {
  const { zh, en } = fileCount(count);
  return text(`任务新建的 ${zh}会删掉。`, `It deletes the ${en} that the task created.`);
}
function cannotRestore({ notKept }) {
  const { zh, en } = nameFiles(notKept);
  return text(
    `任务还动了 ${zh}，快照里没有，还原不了。`,
    `The task also touched ${en}, which no snapshot holds and I cannot restore.`
  );
}
var REPOSITORIES_STAY = text(
  "任务新建或删除过 Git 仓库，仓库本身不会还原。",
  "The task made or removed a Git repository, and that stays as it is."
);
function inTurn(...sentences) {
  const said = sentences.filter((sentence) => sentence !== false);
  return text(said.map(({ zh }) => zh).join(""), said.map(({ en }) => en).join(" "));
}
var confirmReversal = {
  undo(title, plan) {
    const names = namesIn(plan);
    const created = plan.files.filter(({ kind }) => kind === "added").length;
    return inTurn(
      askToUndo(session2(title), plan),
      text(`会还原 ${names.zh}。`, `That reverts ${names.en}.`),
      created > 0 && deletesNew(created),
      text(
        "任务期间手动改的也会一起撤销，被忽略的文件不动。",
        "Edits made by hand during the task go too, and ignored files stay."
      ),
      plan.notKept.length > 0 && cannotRestore(plan),
      plan.repositories.length > 0 && REPOSITORIES_STAY
    );
  },
  redo(title, plan) {
    const [where, names] = [session2(title), namesIn(plan)];
    return text(
      `要把${where.zh}撤销掉的改动找回来吗？会改动 ${names.zh}。`,
      `Bring back what was undone in ${where.en}? That changes ${names.en}.`
    );
  }
};

// src/dshapi/capabilities/changes.ts
var file = object(
  { path: string(fields3.path) },
  {
    kind: oneOf(["added", "modified", "deleted", "renamed"], fields3.kind),
    from: string(fields3.from),
    added: number(fields3.lines),
    removed: number(fields3.lines)
  }
);
var task = object(
  { source: oneOf(["snapshots", "dsh", "none"], fields3.source), files: array(file) },
  {
    state: oneOf(["running", "done", "undone"]),
    notKept: number(fields3.notKeptCount),
    earlier: boolean(fields3.earlier),
    shared: boolean(fields3.shared),
    truncated: boolean(fields3.truncated),
    noSnapshot: oneOf(NO_SNAPSHOT_REASONS, fields3.noSnapshot)
  }
);
var git = object(
  { state: oneOf(["read", "noRepository", "failed"]), uncommitted: array(file) },
  { branch: string(fields3.branch), commit: string(), error: string() }
);
var reversal = object({
  sessionId: string(),
  files: array(file, fields3.reversed),
  notKept: array(string(), fields3.notKept),
  repositories: array(string(), fields3.repositories),
  agentTold: boolean()
});
async function readTask({ plugin, host }, id2, folder) {
  const changes2 = await plugin.snapshots.changes(id2);
  if (typeof changes2 !== "string") return { source: "snapshots", ...changes2 };
  const latest = host.tasks.latest(id2);
  const record2 = latest && host.details.changes(latest.id);
  if (!record2) return { source: "none", files: [], noSnapshot: changes2 };
  const files2 = record2.files.filter(({ path }) => contains(folder, path)).map(({ path, added, deleted, binary }) => ({
    path: relative(folder, path).replaceAll(sep, "/"),
    ...!binary && { added, removed: deleted }
  }));
  const state = latest.state === "settled" ? "done" : "running";
  return { source: "dsh", files: files2, state, truncated: record2.truncated, noSnapshot: changes2 };
}
async function readGit({ scope }, folder) {
  try {
    const status = await repoStatus(folder, scope.config.homeDir);
    return status ? { state: "read", ...status } : { state: "noRepository", uncommitted: [] };
  } catch (error) {
    if (!isFailure(error, "gitMissing", "gitFailed", "projectTooLarge")) throw error;
    return { state: "failed", uncommitted: [], error: explain(error).text[scope.language] };
  }
}
async function reverse({ scope, plugin, confirm }, id2, direction) {
  const row2 = await scope.session(id2);
  await scope.demandForSession(row2);
  const { files: files2, notKept, repositories, agentTold } = await plugin.snapshots.reverse(
    id2,
    direction,
    (plan) => confirm(confirmReversal[direction](row2.title, plan), plan.id)
  );
  return { sessionId: id2, files: files2, notKept, repositories, agentTold };
}
var changes = [
  capability({
    id: "sessions.changes",
    partOf: "sessions.todos",
    route: "GET /sessions/:id/changes",
    summary: summaries2.changes,
    input: bySession,
    output: object({ sessionId: string(), task, git }),
    async handler({ id: id2 }, context) {
      const folder = await resolved((await context.scope.session(id2)).cwd ?? context.host.cwd);
      const [task2, git2] = await Promise.all([readTask(context, id2, folder), readGit(context, folder)]);
      return { sessionId: id2, task: task2, git: git2 };
    }
  }),
  capability({
    id: "sessions.undo",
    partOf: "sessions.update",
    route: "POST /sessions/:id/undo",
    summary: summaries2.undo,
    input: bySession,
    output: reversal,
    handler: ({ id: id2 }, context) => reverse(context, id2, "undo")
  }),
  capability({
    id: "sessions.redo",
    partOf: "sessions.update",
    route: "POST /sessions/:id/redo",
    summary: summaries2.redo,
    input: bySession,
    output: reversal,
    handler: ({ id: id2 }, context) => reverse(context, id2, "redo")
  })
];

// src/dshapi/capabilities/chat.ts
import { randomUUID as randomUUID2 } from "node:crypto";

// src/messages/capabilities/chat.ts
var summary2 = text("像 OpenAI 接口那样对话", "Chat, in the shape of the OpenAI API");
var preface = {
  pictureAlone: text("请看这张图片。", "Please look at this picture."),
  instructions: text(
    "用户的聊天软件为这段对话给出了下面的要求，请一直遵守。",
    "The user's chat app gives these instructions for the whole conversation."
  ),
  history: text(
    "下面是这段对话之前的内容，只作背景，不要重做。",
    "The conversation so far follows. It is background: do not do any of it again."
  ),
  afterHistory: text("现在要回应的是最上面的那条消息。", "The message to answer now is the one at the very top.")
};
var field = {
  messages: text("对话，最后一条 user 消息是要回答的", "The conversation; its last user message is answered"),
  model: text("模型的 id，或 provider/model", "A model's id, or provider/model"),
  maxCompletionTokens: text("同 max_tokens", "The same as max_tokens"),
  sessionId: text("接着哪个会话聊", "The session to continue"),
  maxTokens: text(
    "回答最多约多少 token，0 或 -1 表示不限",
    "About the most tokens of the answer; 0 or -1 for no limit"
  ),
  wait: text("false：DSH 一接受就返回", "false: return as soon as DSH has the prompt"),
  finishReason: text("length：回答不完整", "length: the answer is not whole")
};

// src/dshapi/chat/messages.ts
var image = { anyOf: [string(), object({ url: string() })] };
var part = object({ type: string() }, { text: string(), image_url: image });
var content = { anyOf: [string(), array(part)] };
var chatMessages = array(object({ role: string() }, { content }), field.messages);
function textOf(content2 = "") {
  return typeof content2 === "string" ? content2 : content2.flatMap(({ text: text2 }) => text2 ?? []).join("\n");
}
function imagesOf(content2) {
  const parts = typeof content2 === "object" ? content2.filter(({ type }) => type !== "text") : [];
  return parts.map(({ image_url }) => {
    const url = typeof image_url === "string" ? image_url : image_url?.url;
    const [, mimeType, data] = url?.match(/^data:([^;,]+);base64,(.+)$/s) ?? [];
    if (!mimeType || !data) throw new Failure("chatPartUnsupported");
    return { mimeType, data };
  });
}
function readChat(messages) {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const text2 = textOf(messages[at]?.content);
  const images = imagesOf(messages[at]?.content);
  if (!text2.trim() && !images[0]) throw new Failure("chatNoPrompt");
  const lines = messages.map(({ role, content: content2 }) => ({ role, text: textOf(content2).trim() }));
  const isInstruction = ({ role }) => role === "system" || role === "developer";
  const instructions = lines.flatMap((line) => isInstruction(line) ? line.text : []).join("\n\n");
  return { instructions, earlier: lines.slice(0, at).filter((line) => !isInstruction(line)), text: text2, images };
}
function instructionBlock(instructions) {
  return `<instructions>
${instructions}
</instructions>`;
}
function promptFor({ text: text2, instructions, earlier }, language) {
  const transcript = earlier.map((line) => `<message role=${JSON.stringify(line.role)}>
${line.text}
</message>`);
  return [
    text2.trim() ? text2 : preface.pictureAlone[language],
    instructions && `${preface.instructions[language]}
${instructionBlock(instructions)}`,
    earlier[0] && [preface.history[language], ...transcript, preface.afterHistory[language]].join("\n")
  ].filter(Boolean).join("\n\n");
}

// src/dshapi/chat/threads.ts
import { hash } from "node:crypto";
var MAX_THREADS = 1e3;
function keyOf(instructions, lines) {
  return hash("sha256", JSON.stringify([instructions, lines.map(({ role, text: text2 }) => [role, text2.trim()])]));
}
var Threads = class {
  #sessions = /* @__PURE__ */ new Map();
  /** Each session is given out once: it then moves on, and a second try from the same point needs a fresh one. */
  take({ instructions, earlier }) {
    const key = keyOf(instructions, earlier);
    const sessionId3 = this.#sessions.get(key);
    this.#sessions.delete(key);
    return sessionId3;
  }
  /** `answer` is the text that the client got, and so will send back. */
  keep({ instructions, earlier, text: text2 }, answer, sessionId3) {
    const lines = [...earlier, { role: "user", text: text2 }, { role: "assistant", text: answer }];
    this.#sessions.set(keyOf(instructions, lines), sessionId3);
    const [oldest = ""] = this.#sessions.keys();
    if (this.#sessions.size > MAX_THREADS) this.#sessions.delete(oldest);
  }
};

// src/dshapi/prompting.ts
import { randomUUID } from "node:crypto";

// src/messages/capabilities/conversation.ts
var summaries3 = {
  prompt: text("给会话发话并等它回答", "Send a prompt and wait for the answer"),
  commands: text(
    "列出会话的斜杠命令和能这样调用的技能",
    "List a session's slash commands, and the skills that run by a slash"
  ),
  resumeGoal: text("让暂停的目标接着做", "Resume a paused goal"),
  promptStream: text("给会话发话并逐字收到回答", "Send a prompt and stream the answer")
};
var fields4 = {
  prompt: text("要对 Agent 说的话", "What to tell the agent"),
  mode: text("steer：插进正在跑的这一轮", "steer: join the turn that is running"),
  wait: text("false：DSH 一接受就返回", "false: return as soon as DSH has the prompt"),
  timeoutMs: text("最多等多少毫秒", "The most milliseconds to wait"),
  plan: text("true：轮到这句话时进入计划模式", "true: plan mode goes on when its turn begins"),
  images: text("图片：mimeType 和 base64 的 data", "Images, each with mimeType and data in base64"),
  imageData: text("base64 编码", "In base64"),
  warning: text("提示词以斜杠命令开头，而命令没有执行", "The prompt began with a slash command, which did not run"),
  status: text("running：等待结束时还没做完", "running: not finished when the wait ended")
};
var notACommand = (name) => text(`/${name} 没有当命令执行，是当普通文字发的。`, `/${name} did not run as a command: it went as plain words.`);
var waitEnded = text("等待结束了，任务还在 DSH 里继续。", "The wait is over, and the task goes on in DSH.");

// src/dshapi/prompting.ts
var turnResult = object(
  {
    requestId: string(),
    status: oneOf(["completed", "max-tokens", "cancelled", "blocked", "running"], fields4.status),
    content: string(),
    toolCalls: array(object({ turn: number(), step: number(), callId: string(), name: string(), arguments: string() }))
  },
  { reasoning: string(), usage, warning: string(fields4.warning) }
);
function senderOf({ caller }) {
  return { caller: identityOf(caller), spoken: isSpeaker(caller) };
}
async function runPrompt({ scope, host, plugin, signal, beforeSend, onTurn, redactor }, { steer, onAccepted, onUpdate, ...prompt2 }, waitMs) {
  const requestId = randomUUID();
  const stream = onUpdate && redactUpdates(redactor, onUpdate);
  const mode = steer ? "steer" : "queue";
  const from = senderOf(scope);
  if (from.spoken) await plugin.snapshots.beforePrompt(prompt2.sessionId, requestId);
  beforeSend?.(prompt2.sessionId);
  const turn = await host.turns.start({ ...prompt2, requestId, mode, from, onUpdate: stream?.push });
  onAccepted?.();
  onTurn?.(turn);
  const outcome = waitMs > 0 ? await within(turn.done, waitMs, signal) : LATE;
  const { text: content2, reasoning: reasoning2, toolCalls, usage: usage2 } = outcome === LATE ? turn.soFar() : outcome;
  const result = { requestId, content: content2, reasoning: reasoning2, toolCalls, usage: usage2 };
  if (outcome === LATE) {
    const whole = (text2) => text2.slice(0, redactor.safeEnd(text2));
    const soFar = {
      content: whole(redactor.redactPiece(content2)),
      reasoning: reasoning2 && whole(redactor.redactPiece(reasoning2))
    };
    return { ...result, ...soFar, status: "running", seq: -1 };
  }
  stream?.flush();
  const { kind, seq, error } = outcome;
  if (kind === "error" || kind === "dropped" || kind === "interrupted") {
    throw new Failure("turnFailed", { kind, error });
  }
  return { ...result, status: kind, seq };
}

// src/dshapi/selection.ts
function refuse(field5, given2, choices) {
  const options = choices.map(({ id: id2 }) => id2);
  if (!given2) throw new Failure("modelFieldNeeded", { field: field5, options });
  throw new Failure("modelFieldUnknown", { field: field5, options, given: given2 });
}
async function checkedSelection(host, wanted) {
  const providers = await host.models.catalogue();
  const provider = providers.find(({ id: id2 }) => id2 === wanted.provider) ?? refuse("provider", wanted.provider, providers);
  const model = provider.models.find(({ id: id2 }) => id2 === wanted.model) ?? refuse("model", wanted.model, provider.models);
  const { reasoningEffort } = wanted;
  if (!reasoningEffort) return { provider: provider.id, model: model.id };
  const efforts = model.reasoning?.efforts ?? [];
  const effort = efforts.find(({ id: id2 }) => id2.toLowerCase() === reasoningEffort.toLowerCase());
  if (!effort) refuse("reasoningEffort", reasoningEffort, efforts);
  return { provider: provider.id, model: model.id, reasoningEffort: effort.id };
}
async function requestedSelection(host, wanted, current) {
  if (wanted.provider || wanted.model) return checkedSelection(host, wanted);
  if (!wanted.reasoningEffort) return void 0;
  return checkedSelection(host, {
    ...await current(),
    reasoningEffort: wanted.reasoningEffort
  });
}
async function listModels(host) {
  const { provider, model: id2 } = host.models.default();
  const listed = (await host.models.catalogue()).flatMap(({ models: models2 }) => models2).map((model) => ({ ...model, isDefault: model.provider === provider && model.id === id2 }));
  if (listed.some(({ isDefault }) => isDefault)) return listed;
  return [...listed, { id: id2, provider, name: id2, isDefault: true, routeOnly: true }];
}
function defaultFirst(models2) {
  return models2.toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault));
}
async function namedModel(host, name) {
  if (!name) return void 0;
  const models2 = defaultFirst(await listModels(host));
  const found = models2.find(({ id: id2, provider: provider2 }) => `${provider2}/${id2}` === name) ?? models2.find(({ id: id2 }) => id2 === name);
  if (found) return { provider: found.provider, model: found.id };
  const [provider, ...rest] = name.split("/");
  return rest.length > 0 ? checkedSelection(host, { provider, model: rest.join("/") }) : void 0;
}

// src/messages/rights.ts
var risks = {
  overlapsHome: text(
    "这个目录和 DSH 自己的目录重叠，在里面能改动 DSH。",
    "That folder overlaps DSH's own, so work in it can change DSH."
  ),
  cordisPreset: text(
    "这个会话用的是 cordis 预设，能改动 DSH。",
    "That session uses the cordis preset, which can change DSH."
  ),
  unsandboxed: text(
    "这个会话的权限或预设没有沙箱，能改动 DSH。",
    "That session's mode or preset has no sandbox, so it can change DSH."
  ),
  granting: text("这里不能批准，网页上可以。", "That cannot be granted from here, though it can in the browser."),
  leavingSandbox: text("这会让会话回到没有沙箱的状态。", "That would take the session out of its sandbox again.")
};

// src/dshapi/modes.ts
var SANDBOXES = ["read-only", "workspace-write"];
function looseness({ sandbox }) {
  return SANDBOXES.includes(sandbox) ? SANDBOXES.indexOf(sandbox) : SANDBOXES.length;
}
function permissionToRestore({
  setByPlugin: { permissionBefore: before },
  startedWith
}) {
  return before && looseness(before) > looseness(startedWith) ? startedWith : before;
}
async function showModes({ controls, sessions: sessions2 }, id2) {
  const [{ plan, permission }, { unsandboxed }] = await Promise.all([controls.modes(id2), sessions2.setup(id2)]);
  return { plan, sandbox: permission.sandbox, unsandboxed };
}
async function carryModes({ controls }, from, to) {
  const [source, fork] = await Promise.all([controls.modes(from), controls.modes(to)]);
  if (looseness(source.permission) < looseness(fork.permission))
    await controls.setPermission(to, source.permission.name);
  if (source.plan && !fork.plan) await controls.setPlan(to, true);
}
async function prepareMode({ scope, host, confirm }, row2, mode) {
  const { controls } = host;
  if (mode === "plan") return () => controls.setPlan(row2.id, true);
  if (mode === "read-only") return () => controls.setPermission(row2.id, "read-only");
  const modes = await controls.modes(row2.id);
  const permission = permissionToRestore(modes);
  if (permission && looseness(permission) === SANDBOXES.length) {
    scope.demandApprove(risks.leavingSandbox);
    confirm(confirmations.leaveSandbox(row2.title), [row2.id, permission.name], "always");
  } else if (permission || modes.setByPlugin.plan) {
    await scope.demandForSession(row2);
  }
  return async () => {
    if (permission) await controls.setPermission(row2.id, permission.name);
    if (modes.setByPlugin.plan) await controls.setPlan(row2.id, false);
  };
}

// src/dshapi/periods.ts
var MAX_LATER_SESSIONS = 200;
async function activeIn({ host, plugin }, rows, when) {
  const period = plugin.periodOf(when);
  if (!period) throw new Failure("unknownPeriod", { when });
  const within2 = (time) => time >= period.from && time < period.to;
  const later = rows.filter(({ updatedAt, createdAt = 0 }) => updatedAt >= period.to && createdAt < period.to);
  const alsoThen = /* @__PURE__ */ new Set();
  for (const { id: id2 } of later.slice(-MAX_LATER_SESSIONS)) {
    const messages = await host.sessions.messages(id2);
    if (messages.some(({ time }) => within2(time))) alsoThen.add(id2);
  }
  return rows.filter(({ id: id2, updatedAt }) => within2(updatedAt) || alsoThen.has(id2));
}

// src/dshapi/places.ts
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir as homedir3 } from "node:os";
import { join as join3 } from "node:path";

// src/dshapi/paths.ts
import { stat } from "node:fs/promises";
import { homedir as homedir2 } from "node:os";
import { isAbsolute, resolve } from "node:path";
async function isFolder(path) {
  return (await ifPresent(stat(path)))?.isDirectory() ?? false;
}
function containsInAnyCase(folder, path) {
  return contains(folder.toLowerCase(), path.toLowerCase());
}
async function folderOf(given2, field5) {
  const path = unquoted(given2).trim().replace(/^~(?=$|[\\/])/, () => homedir2());
  if (!isAbsolute(path) || path.includes("\0")) throw new Failure("folderNotAbsolute", { field: field5 });
  return resolved(resolve(path));
}

// src/dshapi/places.ts
async function demandFolder(path, field5) {
  if (!await isFolder(path)) throw new Failure("folderMissing", { field: field5, path });
}
async function rootOf({ id: id2, path, title }) {
  if (!await isFolder(path)) throw new Failure("workspaceFolderMissing", { title });
  return { cwd: path, workspaceId: id2 };
}
function placeAt(scope, cwd) {
  return { cwd, workspaceId: scope.workspaces().find(({ path }) => path === cwd)?.id };
}
async function defaultFolder(scope) {
  const cwd = scope.config.defaultCwd && await folderOf(scope.config.defaultCwd, "defaultCwd");
  return cwd && scope.reaches({ cwd }) ? cwd : void 0;
}
async function hasChoice(scope) {
  return scope.workspaces().length > 1 && !await defaultFolder(scope);
}
async function defaultPlace(scope) {
  const cwd = await defaultFolder(scope);
  if (cwd) {
    await demandFolder(cwd, "defaultCwd");
    return placeAt(scope, cwd);
  }
  const [first, second] = scope.workspaces();
  if (first && (!second || scope.confined)) return rootOf(first);
  if (scope.confined) throw new Failure("grantedWorkspacesGone");
  const folder = join3(homedir3(), "xiaozhi-workspace");
  await mkdir(folder, { recursive: true });
  return placeAt(scope, await resolved(folder));
}
async function mayWorkIn(scope, cwd) {
  if (scope.isRest) return true;
  const known = scope.ownerOf(cwd)?.path ?? await defaultFolder(scope);
  return known !== void 0 && contains(known, cwd) && scope.reaches({ cwd });
}
async function placeOf(scope, wanted) {
  const workspace2 = wanted.workspaceId ? scope.workspace(wanted.workspaceId, "workspaceId") : void 0;
  if (!wanted.cwd) return workspace2 ? rootOf(workspace2) : defaultPlace(scope);
  const cwd = await folderOf(wanted.cwd, "cwd");
  if (workspace2 && workspace2.path !== cwd) throw new Failure("cwdAgainstWorkspace", { title: workspace2.title });
  if (!await mayWorkIn(scope, cwd)) throw new Failure("cwdNotGranted");
  if (!scope.isRest || existsSync(cwd)) await demandFolder(cwd, "cwd");
  return placeAt(scope, cwd);
}

// src/dshapi/capabilities/sessions.ts
var { bySession: bySession2, modelFields: modelFields2, selection: selection2, sessionId: sessionId2, showSession: showSession2 } = shapes_exports;
var newSession = object(
  {},
  {
    workspaceId: string(fields2.workspace),
    cwd: string(fields2.cwd),
    title: string(fields2.title),
    ...modelFields2,
    agentPreset: string(fields2.agentPreset),
    sessionId: string(fields2.ownId, { pattern: "^[A-Za-z0-9][\\w-]{0,127}$" })
  }
);
var shownLists = /* @__PURE__ */ new WeakMap();
function showAll(rows) {
  const shown = shownLists.get(rows) ?? rows.map(showSession2);
  shownLists.set(rows, shown);
  return shown;
}
async function remindersIn({ details: details2 }, id2) {
  const all = await details2.reminders().catch((error) => isFailure(error, "needsNewerDsh", "dshFeatureOff") ? [] : Promise.reject(error));
  return all.flatMap(({ sessionId: sessionId3, title }) => sessionId3 === id2 ? title : []);
}
async function createSession({ scope, host }, input2) {
  const agentPreset = input2.agentPreset || void 0;
  if (agentPreset) {
    const ids = (await host.models.presets()).map(({ id: id3 }) => id3);
    if (!ids.includes(agentPreset)) {
      throw new Failure("unknownPreset", { id: agentPreset, ids });
    }
  }
  const setup = await host.sessions.defaults(agentPreset);
  const model = await requestedSelection(host, input2, async () => host.models.default());
  const { cwd, workspaceId } = await placeOf(scope, input2);
  await scope.demandForAgent(cwd, setup);
  const place = workspaceId ? { workspaceId } : { cwd };
  const { id: id2 } = await host.sessions.create({ ...place, agentPreset, sessionId: input2.sessionId });
  const title = input2.title?.trim() ? await host.sessions.rename(id2, input2.title.trim()) : UNTITLED;
  if (model) await host.sessions.selectModel(id2, model);
  return { sessionId: id2, title, workspaceId, cwd };
}
var sessions = [
  capability({
    id: "sessions.list",
    route: "GET /sessions",
    summary: summaries.list,
    input: object(
      {},
      {
        search: string(fields2.search),
        workspaceId: string(fields2.onlyWorkspace),
        when: string(fields2.when),
        limit: integer(fields2.limit, 1)
      }
    ),
    output: array(session),
    async handler({ search, workspaceId, when, limit }, context) {
      const { scope } = context;
      let rows = workspaceId ? scope.sessionsIn(scope.workspace(workspaceId, "workspaceId").id) : scope.sessions();
      const words = search?.trim().toLowerCase();
      if (words) rows = rows.filter(({ id: id2, title }) => id2.includes(words) || title?.toLowerCase().includes(words));
      if (when) rows = await activeIn(context, rows, when);
      return showAll(limit ? rows.slice(0, limit) : rows);
    }
  }),
  capability({
    id: "sessions.get",
    route: "GET /sessions/:id",
    summary: summaries.get,
    input: bySession2,
    output: object(
      { ...sessionFields, eventCount: number() },
      { ...sessionExtras, model: selection2, cwd: string() }
    ),
    async handler({ id: id2 }, { scope, host }) {
      const row2 = await scope.session(id2);
      const [model, { eventCount }] = await Promise.all([host.sessions.model(id2), host.sessions.progress(id2)]);
      const { lastActivityAt: _, ...session3 } = showSession2(row2);
      return { ...session3, model, eventCount, cwd: row2.cwd };
    }
  }),
  capability({
    id: "sessions.create",
    route: "POST /sessions",
    summary: summaries.create,
    input: newSession,
    restOnly: ["sessionId"],
    output: object({ sessionId: string(), title: string(), cwd: string() }, { workspaceId: string() }),
    created: () => true,
    handler: (input2, context) => createSession(context, input2)
  }),
  capability({
    id: "sessions.update",
    route: "PUT /sessions/:id",
    summary: summaries.update,
    input: object(
      { id: sessionId2 },
      { title: filled(fields2.title), ...modelFields2, mode: oneOf(["plan", "read-only", "normal"], fields2.mode) }
    ),
    output: object(
      { sessionId: string() },
      {
        title: string(),
        model: object({ selected: selection2 }),
        modes: object({ plan: boolean(), sandbox: string(), unsandboxed: boolean() })
      }
    ),
    async handler(input2, context) {
      const { scope, host } = context;
      const row2 = await scope.session(input2.id);
      const { id: id2 } = row2;
      const { sessions: sessions2 } = host;
      const model = await requestedSelection(host, input2, () => sessions2.model(id2));
      if (!model && !input2.title && !input2.mode) throw new Failure("nothingToUpdate");
      const changeMode = input2.mode && await prepareMode(context, row2, input2.mode);
      await changeMode?.();
      const modes = changeMode && await showModes(host, id2);
      return {
        sessionId: id2,
        title: input2.title && await sessions2.rename(id2, input2.title.trim()),
        model: model && { selected: await sessions2.selectModel(id2, model) },
        modes
      };
    }
  }),
  capability({
    id: "sessions.delete",
    route: "DELETE /sessions/:id",
    summary: summaries.delete,
    input: bySession2,
    output: object({ deleted: boolean(), sessionId: string() }),
    async handler({ id: id2 }, { scope, host, confirm }) {
      const row2 = await scope.session(id2);
      confirm(confirmations.delete(row2, await remindersIn(host, id2)), id2);
      await host.sessions.archive(id2, identityOf(scope.caller));
      return { deleted: true, sessionId: id2 };
    }
  }),
  capability({
    id: "sessions.show",
    partOf: "sessions.get",
    route: "POST /sessions/:id/show",
    summary: summaries.show,
    input: bySession2,
    output: object({ sessionId: string(), shown: boolean() }),
    async handler({ id: id2 }, { scope, plugin }) {
      await scope.session(id2);
      return { sessionId: id2, shown: await plugin.notices.show(id2) };
    }
  })
];

// src/dshapi/capabilities/chat.ts
var threadsByHost = /* @__PURE__ */ new WeakMap();
function threadsOf(host) {
  const threads = threadsByHost.get(host) ?? new Threads();
  threadsByHost.set(host, threads);
  return threads;
}
function differs(wanted, current) {
  return wanted !== void 0 && (wanted.provider !== current.provider || wanted.model !== current.model);
}
async function openSession(context, chat2, given2, model) {
  const { scope, host } = context;
  const sessionId3 = given2 || scope.peek(threadsOf(host).take(chat2) ?? "")?.id;
  if (!sessionId3) {
    const created = await createSession(context, differs(model, host.models.default()) ? model : {});
    return { sessionId: created.sessionId, untold: chat2 };
  }
  await scope.demandForSession(await scope.session(sessionId3, "sessionId"));
  if (differs(model, await host.sessions.model(sessionId3))) await host.sessions.selectModel(sessionId3, model);
  const said = chat2.instructions ? await host.sessions.messages(sessionId3) : [];
  const told = said.some(
    ({ role, content: content2 }) => role === "user" && content2.includes(instructionBlock(chat2.instructions))
  );
  return { sessionId: sessionId3, untold: { text: chat2.text, earlier: [], instructions: told ? "" : chat2.instructions } };
}
async function modelName({ host }, sessionId3, given2, chosen) {
  if (!given2 || chosen) return given2 || "dsh-model";
  const { provider, model } = await host.sessions.model(sessionId3);
  return `${provider}/${model}`;
}
function limiter(maxTokens = 0) {
  let left = maxTokens > 0 ? maxTokens : Infinity;
  return {
    take(text2) {
      if (left === Infinity) return text2;
      let end = 0;
      for (const character of text2) {
        left -= character < "" ? 0.3 : 0.6;
        if (left < 0) break;
        end += character.length;
      }
      return text2.slice(0, end);
    },
    spent: () => left < 0
  };
}
function usageOf(usage2) {
  const hit = usage2?.cacheReadTokens ?? 0;
  const miss = usage2 ? usage2.inputTokens + usage2.cacheWriteTokens : 0;
  const completion = usage2?.outputTokens ?? 0;
  return {
    prompt_tokens: hit + miss,
    completion_tokens: completion,
    total_tokens: hit + miss + completion,
    prompt_cache_hit_tokens: hit,
    prompt_cache_miss_tokens: miss
  };
}
var chat = capability({
  id: "conversation.chat",
  route: "POST /chat/completions",
  summary: summary2,
  input: object(
    { messages: chatMessages },
    {
      model: string(field.model),
      sessionId: string(field.sessionId),
      stream: boolean(),
      max_tokens: integer(field.maxTokens, -1),
      max_completion_tokens: integer(field.maxCompletionTokens, -1),
      wait: boolean(field.wait)
    }
  ),
  restOnly: ["stream", "max_completion_tokens"],
  rest: "chat",
  output: object({
    id: string(),
    object: oneOf(["chat.completion"]),
    created: number(),
    model: string(),
    sessionId: string(),
    requestId: string(),
    choices: array(
      object({
        index: number(),
        message: object({ role: oneOf(["assistant"]), content: string() }, { reasoning_content: string() }),
        finish_reason: oneOf(["stop", "length"], field.finishReason)
      })
    ),
    usage: object({ prompt_tokens: number(), completion_tokens: number(), total_tokens: number() })
  }),
  async handler(input2, context) {
    const { scope, host, redactor } = context;
    const chat2 = readChat(input2.messages);
    const chosen = await namedModel(host, input2.model);
    const { sessionId: sessionId3, untold } = await openSession(context, chat2, input2.sessionId, chosen);
    const model = await modelName(context, sessionId3, input2.model, chosen !== void 0);
    const created = Math.floor(Date.now() / 1e3);
    const head = { id: `chatcmpl-${randomUUID2()}`, created, model, sessionId: sessionId3 };
    const limit = limiter(input2.max_completion_tokens ?? input2.max_tokens);
    const emit = input2.stream ? context.emit : void 0;
    const chunk = (delta, finish_reason2 = null, more) => emit?.("", { ...head, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finish_reason2 }], ...more });
    let lead = "";
    let streamed = "";
    const onUpdate = (update) => {
      if (update.type === "reasoning") chunk({ reasoning_content: update.delta });
      if (update.type === "tool_call" && streamed) lead = "\n\n";
      const piece = update.type === "delta" && limit.take(update.delta);
      if (!piece) return;
      chunk({ content: lead + piece });
      streamed += lead + piece;
      lead = "";
    };
    const onAccepted = () => chunk({ role: "assistant", content: "" });
    const waitMs = input2.wait === false ? 0 : scope.config.promptTimeoutMs;
    const prompt2 = { sessionId: sessionId3, text: promptFor(untold, languageOf(scope.config, scope.caller)), images: chat2.images };
    const result = await runPrompt(context, { ...prompt2, onAccepted, onUpdate: emit && onUpdate }, waitMs);
    const content2 = emit ? streamed : limit.take(redactor.redactContent(result.content));
    if (!input2.sessionId && result.status !== "running") threadsOf(host).keep(chat2, content2, sessionId3);
    const message = { role: "assistant", content: content2 };
    const finish_reason = result.status === "completed" && !limit.spent() ? "stop" : "length";
    const usage2 = usageOf(result.usage);
    chunk({}, finish_reason, { usage: usage2 });
    emit?.("", "[DONE]");
    const choice = { index: 0, message: { ...message, reasoning_content: result.reasoning }, finish_reason };
    return { ...head, object: "chat.completion", requestId: result.requestId, choices: [choice], usage: usage2 };
  }
});

// src/dshapi/slash.ts
var SLASH_COMMAND = new RegExp("^\\s*[/／]([a-z][\\w-]*)(?:\\s+(.*)|(\\p{sc=Han}.*))?$", "isu");
function slashCommandIn(prompt2) {
  const [, name, afterSpace, joined] = SLASH_COMMAND.exec(prompt2) ?? [];
  return name ? { name: name.toLowerCase(), rest: (afterSpace ?? joined ?? "").trim() } : void 0;
}

// src/dshapi/capabilities/conversation.ts
var DEFAULT_WAIT_MS = 18e4;
var LONGEST_WAIT_MS = 864e5;
var imagesField = array(object({ mimeType: filled(), data: filled(fields4.imageData) }), fields4.images);
var input = object(
  { id: sessionId, prompt: filled(fields4.prompt) },
  {
    mode: oneOf(["normal", "steer"], fields4.mode),
    wait: boolean(fields4.wait),
    timeoutMs: integer(fields4.timeoutMs, 1, LONGEST_WAIT_MS),
    images: imagesField,
    plan: boolean(fields4.plan)
  }
);
async function slashSkills({ host }, id2) {
  return (await host.sessions.skills(id2)).flatMap(({ name, userInvocable }) => userInvocable ? name : []);
}
async function slashWarning(context, id2, text2) {
  const name = slashCommandIn(text2)?.name;
  if (!name || (await slashSkills(context, id2)).includes(name)) return void 0;
  return notACommand(name)[context.scope.language];
}
async function prompt({ id: id2, prompt: text2, mode, wait = true, timeoutMs, images, plan }, context, defaultWaitMs, stream) {
  await context.scope.demandForSession(await context.scope.session(id2));
  const warning = await slashWarning(context, id2, text2);
  if (plan) await context.host.controls.checkCanPlan(id2);
  const request = { sessionId: id2, text: text2, steer: mode === "steer", images, plan, ...stream?.(warning) };
  return { ...await runPrompt(context, request, wait ? timeoutMs ?? defaultWaitMs : 0), warning };
}
var conversation = [
  capability({
    id: "conversation.prompt",
    route: "POST /sessions/:id/prompt",
    summary: summaries3.prompt,
    input,
    output: turnResult,
    async handler(given2, context) {
      const { seq: _, ...result } = await prompt(given2, context, DEFAULT_WAIT_MS);
      return result;
    }
  }),
  capability({
    id: "conversation.promptStream",
    route: "POST /sessions/:id/prompt-stream",
    summary: summaries3.promptStream,
    input,
    rest: "events",
    output: turnResult,
    async handler(given2, context) {
      const { emit } = context;
      function stream(warning) {
        let connected = false;
        const onAccepted = () => {
          if (!connected) emit?.("connected", { sessionId: given2.id, timestamp: Date.now(), warning });
          connected = true;
        };
        const onUpdate = ({ type, ...data }) => {
          onAccepted();
          emit?.(type, data);
        };
        return { onAccepted, onUpdate };
      }
      const { seq, ...result } = await prompt(given2, context, LONGEST_WAIT_MS, emit && stream);
      if (result.status === "running") emit?.("error", { message: waitEnded[context.scope.language] });
      else emit?.("turn_end", { reason: { kind: result.status === "cancelled" ? "aborted" : result.status }, seq });
      emit?.("done", "[DONE]");
      return result;
    }
  }),
  capability({
    id: "conversation.commands",
    partOf: "conversation.prompt",
    route: "GET /sessions/:id/commands",
    summary: summaries3.commands,
    input: bySession,
    output: object({ commands: array(string()), skills: array(string()) }),
    async handler({ id: id2 }, context) {
      await context.scope.session(id2);
      const [commands, skills] = await Promise.all([context.host.controls.commands(id2), slashSkills(context, id2)]);
      return { commands, skills };
    }
  }),
  capability({
    id: "conversation.resumeGoal",
    partOf: "conversation.prompt",
    route: "POST /sessions/:id/resume-goal",
    summary: summaries3.resumeGoal,
    input: bySession,
    output: object({ sessionId: string(), resumed: boolean() }),
    async handler({ id: id2 }, { scope, host }) {
      await scope.demandForSession(await scope.session(id2));
      return { sessionId: id2, resumed: await host.controls.resumeGoal(id2, senderOf(scope)) };
    }
  })
];

// src/core/secrets/files.ts
var SECRET_FOLDER = /^\.(ssh|gnupg|aws|azure|kube|docker|dsh|password-store|git)$|^(gcloud|keychains)$/i;
var SECRET_FILE = new RegExp(
  [
    /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars/,
    /^id_(rsa|dsa|ecdsa|ed25519)|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
    /^[._](netrc|npmrc|yarnrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|\w*history)($|\.)/,
    /^\.?(credentials?|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
    /^(xiaozhi\.config|mcp_config|\.?mcp|\.mcp_server_settings|claude_desktop_config)\.json$|^\.config\.yaml$/
  ].map(({ source }) => source).join("|"),
  "i"
);
var TEMPLATE = /\.(example|sample|template|pub)$/i;
function isSecretPath(path) {
  const parts = path.split(/[\\/]/).map((part2) => part2.replace(/(?<=.)(:.+|[. ]+)$/, ""));
  const name = parts.at(-1) ?? "";
  return parts.some((part2) => SECRET_FOLDER.test(part2)) || SECRET_FILE.test(name) && !TEMPLATE.test(name);
}
function holdsPrivateKey(text2) {
  return /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/.test(text2);
}

// src/dshapi/capabilities/details.ts
var BALANCE_WAIT_MS = 2e3;
var DEFAULT_HITS = 20;
function namesSecretFile(command) {
  return command.replace(/["']/g, "").split(/[\s<>|;&=()`,*?{}]+/).some((word) => isSecretPath(word) || isSecretPath(word.slice(word.indexOf(":") + 1)));
}
async function contextOf(host, id2) {
  try {
    return { context: await host.details.context(id2) };
  } catch (error) {
    if (isFailure(error, "needsNewerDsh")) return { contextNeedsNewerDsh: true };
    throw error;
  }
}
var details = [
  capability({
    id: "sessions.output",
    partOf: "sessions.todos",
    route: "GET /sessions/:id/output",
    summary: summaries.output,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        run: object(
          {
            command: string(),
            startedAt: number(),
            background: boolean(),
            bySubagent: boolean(),
            state: oneOf(["running", "succeeded", "failed", "stopped"]),
            truncated: boolean()
          },
          { description: string(), exitCode: number(), output: string() }
        )
      }
    ),
    async handler({ id: id2 }, { scope, host }) {
      scope.demand({ access: "write" });
      await scope.session(id2);
      const run = await host.details.lastCommand(id2);
      if (run && (namesSecretFile(run.command) || holdsPrivateKey(run.output ?? ""))) throw new Failure("outputSecret");
      return { sessionId: id2, run };
    }
  }),
  capability({
    id: "sessions.queue",
    partOf: "sessions.todos",
    route: "GET /sessions/:id/queue",
    summary: summaries.queue,
    input: bySession,
    output: object({ sessionId: string(), prompts: array(object({ text: string() })) }),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      return { sessionId: id2, prompts: (await host.details.queue(id2)).map(({ text: text2 }) => ({ text: text2 })) };
    }
  }),
  capability({
    id: "sessions.reminders",
    partOf: "sessions.todos",
    route: "GET /reminders",
    summary: summaries.reminders,
    input: object({}),
    output: array(object({ id: string(), sessionId: string(), title: string(), dueAt: number(), repeats: boolean() })),
    handler: async (_input, { scope, host }) => (await host.details.reminders()).filter(({ sessionId: sessionId3 }) => scope.peek(sessionId3))
  }),
  capability({
    id: "sessions.usage",
    partOf: "sessions.stats",
    route: "GET /sessions/:id/usage",
    summary: summaries.usage,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        context: object({ usedTokens: number(), windowTokens: number() }),
        contextNeedsNewerDsh: boolean(),
        balance: array(object({ currency: string(), amount: number() }))
      }
    ),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      const context = await contextOf(host, id2);
      const balance = scope.confined ? void 0 : await within(host.details.balance(), BALANCE_WAIT_MS);
      return { sessionId: id2, ...context, balance: balance === LATE ? void 0 : balance };
    }
  }),
  capability({
    id: "sessions.search",
    partOf: "sessions.list",
    route: "GET /search",
    summary: summaries.search,
    input: object(
      { words: filled(fields2.words) },
      { workspaceId: string(fields2.onlyWorkspace), when: string(fields2.when), limit: integer(fields2.limit, 1, 200) }
    ),
    output: object({
      hits: array(object({ sessionId: string(), excerpt: string() })),
      total: number(),
      complete: boolean(fields2.complete)
    }),
    async handler({ words, workspaceId, when, limit = DEFAULT_HITS }, context) {
      const { scope, plugin } = context;
      if (workspaceId) scope.workspace(workspaceId, "workspaceId");
      const then = when ? new Set((await activeIn(context, scope.sessions(), when)).map(({ id: id2 }) => id2)) : void 0;
      const allow = (id2) => {
        const row2 = scope.peek(id2);
        return row2 !== void 0 && (workspaceId || row2.workspaceId) === row2.workspaceId && (then?.has(id2) ?? true);
      };
      return plugin.search.find(words, allow, limit);
    }
  })
];

// src/dshapi/capabilities/files.ts
import { basename as basename3, join as join7 } from "node:path";

// src/messages/capabilities/files.ts
var summary3 = {
  list: text("列出会话目录里的文件", "List the files in a session's directory"),
  download: text("读取会话目录里的文件", "Read a file in a session's directory"),
  upload: text("把文件存进会话目录，不覆盖", "Save files into a session's directory, never overwriting"),
  append: text("在会话目录里的文本文件末尾加几行", "Add lines to the end of a text file in a session's directory")
};
var workspaceSummary = {
  list: text("列出工作区里的文件", "List the files in a workspace"),
  download: text("读取工作区里的文件", "Read a file in a workspace"),
  upload: text("把文件存进工作区，不覆盖", "Save files into a workspace, never overwriting"),
  append: text("在工作区里的文本文件末尾加几行", "Add lines to the end of a text file in a workspace")
};
var field2 = {
  folder: text("相对路径，默认是 Agent 当前的目录", "A relative path; by default the agent's directory"),
  search: text("按名字在整个项目里找文件", "Find files by name in the whole project"),
  complete: text("false：项目太大，search 没有找遍", "false: the project is too large for search to cover"),
  workspace: text("工作区的完整 id", "The workspace's full id"),
  textFile: text("已有的文本文件的相对路径", "The relative path of an existing text file"),
  lines: text("要加的文字，另起一行", "The text to add, on a line of its own"),
  offset: text("跳过几项", "How many entries to skip"),
  limit: text("最多几项", "At most this many entries"),
  count: text("目录里一共有几项", "All the entries of the folder"),
  file: text("文件的相对路径，必填", "The file's relative path; required"),
  name: text("path 的别名", "Another name for path"),
  inline: text("在浏览器里直接显示", "Show it in the browser"),
  filename: text("文件名", "The file's name")
};
var downloadHint = (route) => text(`下载：GET ${route}/download?path=<path>`, `To download: GET ${route}/download?path=<path>`);
var uploadHint = text(
  "在提示里写出文件名，Agent 就能读到。",
  "Name the file in a prompt, and the agent can read it."
);

// src/dshapi/files/append.ts
import { constants as constants2 } from "node:fs";

// src/dshapi/files/read.ts
import { constants } from "node:fs";
import { open } from "node:fs/promises";
var SNIFFED_BYTES = 16384;
var PART_BYTES = 128 * 1024;
var UTF16_MARKS = ["fffe", "feff"];
function openResolved(real, flags = constants.O_RDONLY) {
  return open(real, flags | constants.O_NOFOLLOW);
}
async function readBytes(real, position, length) {
  const file2 = await openResolved(real);
  const reading = file2.read(Buffer.allocUnsafe(length), 0, length, position);
  const { buffer, bytesRead } = await reading.finally(() => file2.close());
  return buffer.subarray(0, bytesRead);
}
function decodeUtf8(bytes, more) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: more });
  } catch (error) {
    if (systemCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") return void 0;
    throw error;
  }
}
async function sniff(real) {
  const bytes = await readBytes(real, 0, SNIFFED_BYTES);
  const head = bytes.toString();
  if (UTF16_MARKS.includes(bytes.toString("hex", 0, 2))) return { kind: "other-encoding", head };
  if (bytes.includes(0) || head.startsWith("%PDF-")) return { kind: "binary", head };
  const isUtf8 = decodeUtf8(bytes, bytes.length === SNIFFED_BYTES) !== void 0;
  return { kind: isUtf8 ? "text" : "other-encoding", head };
}
async function isUtf8Throughout(real, size) {
  for (let from = 0; from < size; ) {
    const part2 = await readTextPart(real, from);
    if (!part2) return false;
    from = part2.end > from ? part2.end : size;
  }
  return true;
}
async function readTextPart(real, from) {
  const bytes = await readBytes(real, from, PART_BYTES);
  const more = bytes.length === PART_BYTES;
  const whole = decodeUtf8(bytes, more);
  if (whole === void 0) return void 0;
  const cut = more && ["\n", " ", ","].map((mark) => whole.lastIndexOf(mark) + 1).find(Boolean);
  const text2 = cut ? whole.slice(0, cut) : whole;
  return { text: text2.replace(/^\ufeff/, ""), end: from + Buffer.byteLength(text2) };
}

// src/dshapi/files/append.ts
var TAIL_BYTES = 4096;
var additions = new Serial();
function appendLines(real, content2) {
  return additions.run(async () => {
    const file2 = await openResolved(real, constants2.O_WRONLY | constants2.O_APPEND);
    try {
      const { size } = await file2.stat();
      const tail = (await readBytes(real, Math.max(0, size - TAIL_BYTES), TAIL_BYTES)).toString();
      const lines = `${tail && !tail.endsWith("\n") ? "\n" : ""}${content2}${content2.endsWith("\n") ? "" : "\n"}`;
      const bytes = Buffer.from(tail.includes("\r\n") ? lines.replace(/\r?\n/g, "\r\n") : lines);
      await file2.appendFile(bytes).catch(async (error) => {
        await file2.truncate(size);
        throw error;
      });
      return size + bytes.length;
    } finally {
      await file2.close();
    }
  });
}

// src/dshapi/files/confine.ts
import { readdir, stat as stat2 } from "node:fs/promises";
import { basename, dirname, join as join4, relative as relative2, resolve as resolve2, sep as sep2 } from "node:path";
async function projectOf({ scope, host }, id2) {
  const workspace2 = !scope.peek(id2) && scope.workspaces().find((other) => other.id === id2);
  if (workspace2) {
    const root2 = await resolved(workspace2.path);
    if (!await isFolder(root2)) throw new Failure("workspaceFolderMissing", { title: workspace2.title });
    return { owner: { workspaceId: id2 }, cwd: root2, root: root2 };
  }
  const owner2 = { sessionId: id2 };
  const root = await resolved((await scope.session(id2)).cwd ?? host.cwd);
  const current = await resolved(await host.sessions.directory(id2) ?? root);
  const cwd = await isFolder(current) ? current : root;
  if (cwd === root && !await isFolder(root)) throw new Failure("sessionFolderMissing");
  if (contains(root, cwd)) return { owner: owner2, cwd, root };
  if (!await mayWorkIn(scope, cwd)) throw new Failure("agentOutOfReach");
  return { owner: owner2, cwd, root: cwd };
}
function pathWithin({ cwd }, real) {
  return relative2(cwd, real).replaceAll(sep2, "/") || ".";
}
async function boundsOf({ scope }, { root }) {
  const homes = await scope.homes();
  return (real) => {
    if (!contains(root, real) || !scope.reaches({ cwd: real })) return "pathOutside";
    return homes.some((home) => containsInAnyCase(home, real)) ? "pathInDshHome" : void 0;
  };
}
async function unmasked(redactor, root, path) {
  if (!hasMask(path) || !contains(root, dirname(path))) return path;
  const folder = await unmasked(redactor, root, dirname(path));
  const names = hasMask(basename(path)) && await isFolder(folder) ? await readdir(folder) : [];
  return join4(folder, names.find((name) => redactor.redactContent(name) === basename(path)) ?? basename(path));
}
async function locate(context, project, given2) {
  if (given2.includes("\0")) throw new Failure("pathInvalid");
  const asked = await unmasked(context.redactor, project.root, resolve2(project.cwd, unquoted(given2)));
  const real = await resolved(asked);
  const refusal = (await boundsOf(context, project))(real);
  if (refusal) throw new Failure(refusal);
  if (!context.scope.isRest && (isSecretPath(asked) || isSecretPath(real))) throw new Failure("pathSecret");
  const stats = await ifPresent(stat2(real)).catch(refuseIfDenied(given2));
  if (!stats) throw new Failure("pathNotFound", { path: given2 });
  return { real, path: pathWithin(project, real), stats };
}
function refuseIfDenied(path) {
  return (error) => {
    throw isDenied(error) ? new Failure("pathDenied", { path }) : error;
  };
}

// src/dshapi/files/list.ts
import { lstat as lstat2, readdir as readdir2 } from "node:fs/promises";
import { basename as basename2, join as join5 } from "node:path";

// src/dshapi/files/names.ts
import { extname } from "node:path";
function lettersOf(name) {
  return name.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
var NO_FIT = 4;
function fitOf(letters, path) {
  const fits = [path, path.slice(0, path.length - extname(path).length)].flatMap((form) => {
    const parts = form.split("/").map(lettersOf);
    const from = parts.findIndex((_, at) => parts.slice(at).join("") === letters);
    return [from === 0 && !path.startsWith("../"), from >= 0];
  });
  return fits.includes(true) ? fits.indexOf(true) : NO_FIT;
}
function isNamed(path, words) {
  const letters = lettersOf(words);
  return letters !== "" && fitOf(letters, path) < NO_FIT;
}

// src/dshapi/files/list.ts
var STATS_AT_ONCE = 256;
var LISTING_MS = 1500;
var MAX_WALKED_FILES = 1e5;
var MAX_MATCHES = 2e3;
var GENERATED = /^(\.git|node_modules|\.?venv|__pycache__|dist|build|target)$/;
function skipUnreadable(error) {
  if (!isAbsent(error) && !isDenied(error)) throw error;
}
async function entryOf(project, real) {
  const stats = await lstat2(real).catch(skipUnreadable);
  const type = stats?.isDirectory() ? "dir" : stats?.isSymbolicLink() ? "link" : "file";
  const mtime = Math.round(stats?.mtimeMs ?? 0);
  return { name: basename2(real), type, size: stats?.size ?? 0, mtime, path: pathWithin(project, real) };
}
async function entriesOf(project, paths) {
  const entries = [];
  for (let at = 0; at < paths.length; at += STATS_AT_ONCE) {
    entries.push(...await Promise.all(paths.slice(at, at + STATS_AT_ONCE).map((real) => entryOf(project, real))));
  }
  return entries;
}
async function namesIn2(folder) {
  const groups = [[], [], [], []];
  for (const entry2 of await readdir2(folder, { withFileTypes: true })) {
    groups[(entry2.isDirectory() ? 0 : 2) + (entry2.name.startsWith(".") ? 1 : 0)]?.push(entry2.name);
  }
  return groups.flat();
}
async function walk(top) {
  const deadline = performance.now() + LISTING_MS;
  const files2 = [];
  const folders = [""];
  for (const folder of folders) {
    if (files2.length > MAX_WALKED_FILES || performance.now() > deadline) return { files: files2, complete: false };
    for (const entry2 of await readdir2(join5(top, folder), { withFileTypes: true }).catch(skipUnreadable) ?? []) {
      if (!entry2.isDirectory()) files2.push(folder + entry2.name);
      else if (!GENERATED.test(entry2.name)) folders.push(`${folder}${entry2.name}/`);
    }
  }
  return { files: files2, complete: true };
}
async function filesUnder(top, homeDir) {
  const { projectFiles } = await import("./listing-EMSI4YHN.js");
  const signal = AbortSignal.timeout(LISTING_MS);
  try {
    return { files: await projectFiles(top, homeDir, signal), complete: true };
  } catch (error) {
    if (!signal.aborted && !isFailure(error, "gitMissing", "gitFailed", "projectTooLarge")) throw error;
    return walk(top);
  }
}
async function findFiles(context, project, top, name) {
  const { files: files2, complete } = await filesUnder(top, context.scope.config.homeDir);
  const refusalOf = await boundsOf(context, project);
  const wanted = lettersOf(name);
  const byFit = [];
  await inSlices(files2, (file2) => {
    const real = lettersOf(file2).includes(wanted) && join5(top, file2);
    if (!real || refusalOf(real)) return;
    const fit = wanted ? fitOf(wanted, pathWithin(project, real)) : 0;
    byFit[fit] ??= [];
    byFit[fit].push(real);
  });
  const best = byFit.find(Boolean) ?? [];
  const entries = await entriesOf(project, best.slice(0, MAX_MATCHES));
  return { entries: entries.sort((a, b) => b.mtime - a.mtime), complete: complete && best.length <= MAX_MATCHES };
}

// src/dshapi/files/upload.ts
import { randomUUID as randomUUID3 } from "node:crypto";
import { open as open2, rename, rm } from "node:fs/promises";
import { extname as extname2, join as join6 } from "node:path";
var MAX_NAME_CHARS = 180;
var MAX_NAME_BYTES = 240;
var MAX_FILES = 1e3;
function safeName(given2) {
  const name = (unquoted(given2).split(/[\\/]/).at(-1) ?? "").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").replace(/[<>:"|?*]/g, "_").replace(/^\s+|[\s.]+$/g, "").replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
  const extension = extname2(name).length <= 16 ? extname2(name) : "";
  const stem = [...name.slice(0, name.length - extension.length)].slice(0, MAX_NAME_CHARS - extension.length);
  while (Buffer.byteLength(stem.join("") + extension) > MAX_NAME_BYTES) stem.pop();
  return { stem: stem.join("") || `upload-${Date.now()}`, extension };
}
async function claim(folder, given2) {
  const { stem, extension } = safeName(given2);
  for (let clash = 0; ; clash++) {
    const name = `${stem}${clash ? `-${clash}` : ""}${extension}`;
    try {
      await (await open2(join6(folder, name), "wx")).close();
      return name;
    } catch (error) {
      if (systemCode(error) !== "EEXIST") throw error;
    }
  }
}
async function saveUploads(folder, uploads, maxBytes) {
  const made = [];
  const staged = [];
  let totalBytes = 0;
  try {
    for await (const { name, mimeType, body } of uploads) {
      const part2 = join6(folder, `.upload-${randomUUID3()}.part`);
      if (made.push(part2) > MAX_FILES) throw new Failure("uploadTooMany", { maxFiles: MAX_FILES });
      const before = totalBytes;
      const file2 = await open2(part2, "wx");
      try {
        for await (const chunk of body) {
          totalBytes += chunk.length;
          if (totalBytes > maxBytes) throw new Failure("uploadTooLarge", { maxBytes });
          await file2.appendFile(chunk);
        }
      } finally {
        await file2.close();
      }
      if (totalBytes > before) staged.push({ part: part2, given: name, mimeType, size: totalBytes - before });
      else await rm(part2);
    }
    if (!staged[0]) throw new Failure("uploadEmpty");
    const files2 = [];
    for (const { part: part2, given: given2, mimeType, size } of staged) {
      const name = await claim(folder, given2);
      const path = join6(folder, name);
      made.push(path);
      await rename(part2, path);
      files2.push({ name, path, size, mimeType });
    }
    return { files: files2, totalBytes };
  } catch (error) {
    await Promise.all(made.map((path) => rm(path, { force: true })));
    throw error;
  }
}

// src/dshapi/capabilities/files.ts
var owner = { sessionId: string(), workspaceId: string() };
var entry = object({
  name: string(),
  type: oneOf(["dir", "file", "link"]),
  size: number(),
  mtime: number(),
  path: string()
});
async function locateFile(context, id2, given2) {
  const project = await projectOf(context, id2);
  const { real, path, stats } = await locate(context, project, given2);
  if (!stats.isFile()) throw new Failure("pathNotFile", { path });
  const { kind, head } = await sniff(real).catch(refuseIfDenied(path));
  if (!context.scope.isRest && holdsPrivateKey(head)) throw new Failure("pathSecret");
  return { project, real, path, size: stats.size, kind };
}
var list = capability({
  id: "files.list",
  route: "GET /sessions/:id/files",
  summary: summary3.list,
  input: object(
    { id: sessionId },
    {
      path: string(field2.folder),
      search: string(field2.search),
      offset: integer(field2.offset, 0),
      limit: integer(field2.limit, 1)
    }
  ),
  restOnly: ["offset", "limit"],
  output: object(
    { cwd: string(), path: string(), count: number(field2.count), entries: array(entry), hint: string() },
    { ...owner, complete: boolean(field2.complete) }
  ),
  async handler({ id: id2, search, offset = 0, limit = Infinity, ...input2 }, context) {
    const { config, caller } = context.scope;
    const project = await projectOf(context, id2);
    const { real, path, stats } = await locate(context, project, input2.path || (search ? project.root : "."));
    if (!stats.isDirectory()) throw new Failure("pathNotFolder", { path });
    const route = `/${"sessionId" in project.owner ? "sessions" : "workspaces"}/${id2}/files`;
    const about = { ...project.owner, cwd: project.cwd, path, hint: downloadHint(route)[languageOf(config, caller)] };
    if (search) {
      const { entries, complete } = await findFiles(context, project, real, search);
      return { ...about, count: entries.length, entries: entries.slice(offset, offset + limit), complete };
    }
    const names = await namesIn2(real).catch(refuseIfDenied(path));
    const wanted = names.slice(offset, offset + limit).map((name) => join7(real, name));
    return { ...about, count: names.length, entries: await entriesOf(project, wanted) };
  }
});
var download = capability({
  id: "files.download",
  route: "GET /sessions/:id/files/download",
  summary: summary3.download,
  input: object(
    { id: sessionId },
    { path: string(field2.file), name: string(field2.name), inline: boolean(field2.inline) }
  ),
  restOnly: ["name", "inline"],
  rest: "download",
  output: object(
    {
      name: string(),
      path: string(),
      real: string(),
      size: number(),
      kind: oneOf(["text", "other-encoding", "binary"]),
      inline: boolean()
    },
    { mimeType: string() }
  ),
  async handler({ id: id2, inline = false, ...input2 }, context) {
    const given2 = input2.path || input2.name;
    if (!given2) throw new Failure("pathNeeded");
    const { real, path, size, kind } = await locateFile(context, id2, given2);
    const { getMimeType } = await import("hono/utils/mime");
    const name = basename3(unquoted(given2));
    return { name, path, real, size, kind, inline, mimeType: getMimeType(name) };
  }
});
var upload = capability({
  id: "files.upload",
  route: "POST /sessions/:id/files",
  summary: summary3.upload,
  input: object({ id: sessionId }, { filename: filled(field2.filename) }),
  rest: "upload",
  output: object(
    {
      cwd: string(),
      count: number(),
      totalBytes: number(),
      files: array(object({ name: string(), path: string(), size: number() }, { mimeType: string() })),
      hint: string()
    },
    owner
  ),
  async handler({ id: id2 }, context) {
    const { scope, uploads = [] } = context;
    const project = await projectOf(context, id2);
    const { real: cwd } = await locate(context, project, ".");
    await scope.demandForFolder(cwd);
    const saved = await saveUploads(cwd, uploads, scope.config.maxUploadBytes).catch(refuseIfDenied("."));
    const hint = uploadHint[languageOf(scope.config, scope.caller)];
    return { ...project.owner, cwd, count: saved.files.length, ...saved, hint };
  }
});
var append = capability({
  id: "files.append",
  partOf: "files.upload",
  route: "POST /sessions/:id/files/append",
  summary: summary3.append,
  input: object({ id: sessionId, path: filled(field2.textFile), content: filled(field2.lines) }),
  output: object({ name: string(), path: string(), size: number() }, owner),
  async handler({ id: id2, content: content2, ...input2 }, context) {
    const { maxUploadBytes: maxBytes } = context.scope.config;
    const { project, real, path, kind, size: sizeBefore } = await locateFile(context, id2, input2.path);
    await context.scope.demandForFolder(project.root);
    if (isSecretPath(real)) throw new Failure("appendToGuarded", { path });
    if (kind !== "text" || !await isUtf8Throughout(real, sizeBefore)) throw new Failure("appendToNonText", { path });
    if (Buffer.byteLength(content2) > maxBytes) throw new Failure("uploadTooLarge", { maxBytes });
    const size = await appendLines(real, content2).catch(refuseIfDenied(path));
    return { ...project.owner, name: basename3(real), path: real, size };
  }
});
function inWorkspace(original, summary7) {
  const { id: id2, path, input: input2, partOf = id2 } = original;
  return {
    ...original,
    id: `${id2}InWorkspace`,
    partOf,
    path: path.replace("/sessions/", "/workspaces/"),
    summary: summary7,
    input: { ...input2, properties: { ...input2.properties, id: filled(field2.workspace) } },
    handler: (given2, context) => original.handler({ ...given2, id: context.scope.workspace(given2.id).id }, context)
  };
}
var files = [
  list,
  download,
  upload,
  append,
  inWorkspace(list, workspaceSummary.list),
  inWorkspace(download, workspaceSummary.download),
  inWorkspace(upload, workspaceSummary.upload),
  inWorkspace(append, workspaceSummary.append)
];

// src/dshapi/capabilities/lifecycle.ts
var lifecycle = [
  capability({
    id: "sessions.compact",
    partOf: "sessions.update",
    route: "POST /sessions/:id/compact",
    summary: summaries.compact,
    input: bySession,
    output: object({ sessionId: string(), tokens: number(fields2.compacted) }),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      return { sessionId: id2, tokens: await host.controls.compact(id2) };
    }
  }),
  capability({
    id: "sessions.fork",
    partOf: "sessions.update",
    route: "POST /sessions/:id/fork",
    summary: summaries.fork,
    input: object({ id: sessionId }, { title: filled(fields2.title) }),
    output: object({ sessionId: string() }),
    created: () => true,
    async handler({ id: id2, title }, { scope, host }) {
      await scope.demandForSession(await scope.session(id2));
      const sessionId3 = await host.controls.fork(id2);
      await carryModes(host, id2, sessionId3);
      if (title) await host.sessions.rename(sessionId3, title.trim());
      return { sessionId: sessionId3 };
    }
  }),
  capability({
    id: "sessions.deleted",
    partOf: "sessions.list",
    route: "GET /deleted-sessions",
    summary: summaries.deleted,
    input: object({}, { workspaceId: string(fields2.onlyWorkspace) }),
    output: array(session),
    handler: ({ workspaceId }, { scope, host }) => host.sessions.archived().filter((row2) => scope.reaches(row2) && (workspaceId || row2.workspaceId) === row2.workspaceId).map(showSession)
  }),
  capability({
    id: "sessions.restore",
    partOf: "sessions.update",
    route: "POST /sessions/:id/restore",
    summary: summaries.restore,
    input: bySession,
    output: object({ sessionId: string() }),
    async handler({ id: id2 }, { scope, host }) {
      if (!host.sessions.archived().some((row2) => row2.id === id2 && scope.reaches(row2))) {
        throw new Failure("unknownSessionId", { field: "id", id: id2 });
      }
      await host.sessions.restore(id2);
      return { sessionId: id2 };
    }
  })
];

// src/messages/capabilities/models.ts
var summary4 = {
  list: text("列出可用的模型", "List the models"),
  openAiList: text("列出模型，用 OpenAI 接口的格式", "List the models, in the shape of the OpenAI API"),
  default: text("查看默认模型", "Read the default model"),
  setDefault: text("设置新会话的默认模型", "Set the default model for new sessions"),
  providers: text("列出模型提供方", "List the model providers"),
  presets: text("列出 Agent 预设", "List the agent presets")
};
var changeDefault = text("改所有工作区共用的默认模型", "change the default model, which all workspaces share");
var field3 = {
  provider: text("模型提供方", "The model's provider"),
  model: text("模型", "The model"),
  routeOnly: text("是默认模型，但不在提供方的目录里", "The default model, which its provider's catalogue lacks")
};

// src/dshapi/capabilities/models.ts
var reasoning = object({ efforts: array(object({ id: string() }, { name: string() })) });
var models = [
  capability({
    id: "models.list",
    route: "GET /models",
    summary: summary4.list,
    input: object({}),
    output: object({
      defaultModel: selection,
      models: array(
        object(
          { id: string(), provider: string(), name: string(), isDefault: boolean() },
          { description: string(), reasoning, routeOnly: boolean(field3.routeOnly) }
        )
      )
    }),
    handler: async (_input, { host }) => ({ defaultModel: host.models.default(), models: await listModels(host) })
  }),
  capability({
    id: "models.openAiList",
    partOf: "models.list",
    route: "GET /openai/models",
    summary: summary4.openAiList,
    input: object({}),
    rest: "document",
    output: object({
      object: oneOf(["list"]),
      data: array(object({ id: string(), object: oneOf(["model"]), created: number(), owned_by: string() }))
    }),
    async handler(_input, { host }) {
      const data = defaultFirst(await listModels(host)).map(
        ({ id: id2, provider }) => ({ id: `${provider}/${id2}`, object: "model", created: 0, owned_by: provider })
      );
      return { object: "list", data };
    }
  }),
  capability({
    id: "models.default",
    route: "GET /models/default",
    summary: summary4.default,
    input: object({}),
    output: selection,
    handler: (_input, { host }) => host.models.default()
  }),
  capability({
    id: "models.setDefault",
    route: "PUT /models/default",
    summary: summary4.setDefault,
    input: object(
      { provider: filled(field3.provider), model: filled(field3.model) },
      { reasoningEffort: modelFields.reasoningEffort }
    ),
    output: selection,
    async handler(input2, { scope, host }) {
      scope.demandUnconfined(changeDefault);
      await host.models.setDefault(await checkedSelection(host, input2));
      return host.models.default();
    }
  }),
  capability({
    id: "models.providers",
    route: "GET /providers",
    summary: summary4.providers,
    input: object({}),
    output: array(object({ id: string(), displayName: string(), models: array(string()) })),
    handler: async (_input, { host }) => (await host.models.catalogue()).map(({ id: id2, displayName, models: models2 }) => ({
      id: id2,
      displayName,
      models: models2.map((model) => model.id)
    }))
  }),
  capability({
    id: "models.presets",
    route: "GET /presets",
    summary: summary4.presets,
    input: object({}),
    output: object({
      presets: array(object({ id: string(), name: string(), description: string(), isDefault: boolean() }))
    }),
    handler: async (_input, { host }) => ({ presets: await host.models.presets() })
  })
];

// src/dshapi/capabilities/requests.ts
var given = object(
  { id: filled(fields2.questionId) },
  { selected: array(string(), fields2.selected), custom: string() }
);
function answerFor({ id: id2, intent, options = [] }, decision) {
  if (!intent?.approve) throw new Failure("notAnApproval");
  if (decision === "allow") return { id: id2, selected: [intent.approve] };
  const refusal = options.find(({ label }) => label !== intent.approve);
  return { id: id2, selected: refusal ? [refusal.label] : [] };
}
function grants({ intent }, { selected, custom }) {
  if (intent?.kind !== "approval") return false;
  return Boolean(custom) || selected.some((label) => (intent.approve ?? label) === label);
}
function checked(question, { selected = [], custom } = {}) {
  const labels = question.options?.map(({ label: label2 }) => label2) ?? [];
  const { id: id2 } = question;
  const label = selected.find((given2) => !labels.includes(given2));
  if (label !== void 0) throw new Failure("unknownOption", { id: id2, label, labels });
  const answer = { id: id2, selected: [...new Set(selected)], ...custom?.trim() && { custom } };
  if (!question.multiSelect && answer.selected.length + (answer.custom ? 1 : 0) > 1) {
    throw new Failure("singleChoice", { id: id2 });
  }
  return answer;
}
function findRequest(scope, id2, batchId, decision) {
  const open3 = scope.pending(id2);
  if (!batchId) {
    const request2 = open3.find(({ kind }) => kind === (decision ? "approval" : "question")) ?? open3[0];
    if (!request2) throw new Failure("nothingPending");
    return request2;
  }
  const request = open3.find((other) => other.id === batchId);
  if (request) return request;
  const by = scope.closedBy(batchId);
  throw by ? new Failure("requestClosed", { by }) : new Failure("unknownBatch", { id: batchId });
}
function decide(approval, decision, { scope, host, confirm }) {
  if (!decision) throw new Failure("decisionMissing");
  if (decision === "allow") {
    scope.demandApprove(risks.granting);
    confirm(confirmations.grant(approval.command ?? approval.toolName), approval.id, "always");
  }
  return host.pending.decide(approval.id, decision === "allow");
}
function checkedAnswers(batch, answers, decision) {
  if (decision) return batch.questions.map((question) => answerFor(question, decision));
  if (!answers) throw new Failure("argumentMissing", { field: "answers" });
  const stray = answers.find(({ id: id2 }) => !batch.questions.some((question) => question.id === id2));
  if (stray) throw new Failure("unknownQuestion", { id: stray.id });
  return batch.questions.map(
    (question) => checked(
      question,
      answers.find(({ id: id2 }) => id2 === question.id)
    )
  );
}
var requests = [
  capability({
    id: "sessions.questions",
    route: "GET /sessions/:id/questions",
    summary: summaries.questions,
    input: bySession,
    output: object({
      sessionId: string(),
      bridge: string(),
      count: number(),
      batches: array(
        object({
          batchId: string(),
          at: number(),
          questions: array(
            object(
              { id: string(), question: string(), multiSelect: boolean() },
              {
                header: string(),
                detail: string(),
                options: array(object({ label: string() }, { description: string() })),
                intent: object({ kind: string() }, { approve: string() })
              }
            )
          )
        })
      ),
      approvals: array(
        object({ batchId: string(), at: number(), toolName: string() }, { command: string(), reason: string() })
      )
    }),
    async handler({ id: id2 }, { scope }) {
      await scope.session(id2);
      const open3 = scope.pending(id2);
      const batches = open3.filter((request) => request.kind === "question").map(({ id: batchId, at, questions }) => ({ batchId, at, questions }));
      const approvals = open3.filter((request) => request.kind === "approval").map(({ id: batchId, at, toolName, command, reason }) => ({ batchId, at, toolName, command, reason }));
      return { sessionId: id2, bridge: "v1", count: batches.length, batches, approvals };
    }
  }),
  capability({
    id: "sessions.answers",
    route: "POST /sessions/:id/answers",
    summary: summaries.answers,
    input: object(
      { id: sessionId },
      {
        answers: array(given, fields2.answers),
        batchId: string(fields2.batchId),
        decision: oneOf(["allow", "reject"], fields2.decision)
      }
    ),
    output: object({ sessionId: string(), batchId: string(), answered: number() }),
    async handler({ id: id2, batchId, decision, ...input2 }, context) {
      const { scope, host, confirm } = context;
      const row2 = await scope.session(id2);
      const request = findRequest(scope, id2, batchId, decision);
      const done = (won, answered) => {
        if (!won) throw new Failure("requestClosed", { by: scope.closedBy(request.id) ?? "plugin" });
        host.tasks.claim(id2, identityOf(scope.caller));
        return { sessionId: id2, batchId: request.id, answered };
      };
      if (request.kind === "approval") return done(await decide(request, decision, context), 1);
      const answers = checkedAnswers(request, input2.answers, decision);
      if (answers.some(({ custom }) => custom)) await scope.demandForSession(row2);
      const granted = request.questions.filter((question, at) => answers[at] && grants(question, answers[at]));
      if (granted[0]) {
        scope.demandApprove(risks.granting);
        confirm(confirmations.grant(granted.map(({ question }) => question).join("; ")), request.id, "always");
      }
      return done(await host.pending.answer(request.id, answers), answers.length);
    }
  })
];

// src/messages/capabilities/settings.ts
var summary5 = {
  get: text("查看 DSH 的设置，不含密钥", "Read DSH's settings, without secrets"),
  patch: text("修改 DSH 的一组设置", "Change one namespace of DSH's settings")
};
var field4 = {
  namespace: text("设置的分组", "The group of settings"),
  patch: text("要改的键和值", "The keys to change, with their values")
};
var changeSettings = text("改 DSH 的设置", "change DSH's settings");
var guardedSetting = (namespace2, key) => text(`${namespace2} 的 ${key} 不在允许修改的名单里。`, `${key} of ${namespace2} is not among the harmless settings.`);
var NAMES = /* @__PURE__ */ new Map([
  ["ui-theme.preference", text("网页的主题", "the page's theme")],
  ["ui-theme.fontSize", text("字号", "the font size")],
  ["ui-theme.codeFontSize", text("代码字号", "the font size of code")],
  ["ui-theme.terminalFontSize", text("终端字号", "the terminal's font size")],
  ["locale.preference", text("网页的语言", "the page's language")],
  ["ui-conversation.busyEnter", text("忙碌时回车的作用", "what Enter does during a task")]
]);
var VALUES = /* @__PURE__ */ new Map([
  ["dark", text("深色", "dark")],
  ["light", text("浅色", "light")],
  ["system", text("跟随系统", "automatic")],
  ["zh", text("中文", "Chinese")],
  ["en", text("英文", "English")],
  ["queue", text("排队", "queue")],
  ["steer", text("插话", "steer")]
]);
var settingName = (namespace2, key) => NAMES.get(`${namespace2}.${key}`) ?? verbatim(key);
var settingValue = (value) => VALUES.get(value) ?? verbatim(typeof value === "string" ? value : JSON.stringify(value));
function settingChanges(namespace2, patch) {
  const changes2 = Object.entries(patch).map(([key, value]) => {
    const [name, to] = [settingName(namespace2, key), settingValue(value)];
    return text(`${name.zh}改成${/^\w/.test(to.zh) ? " " : ""}${to.zh}`, `${name.en} to ${to.en}`);
  });
  return text(changes2.map(({ zh }) => zh).join("，"), changes2.map(({ en }) => en).join(" and "));
}
var onlyThePage = (namespace2) => namespace2 === "locale" ? text(
  "这只改 DSH 的网页，音箱说什么语言要在 设置 → 小智接入 里改。",
  "That changes only DSH's page. The speaker's language is set in Settings → Xiaozhi."
) : verbatim("");
function confirmSettings(namespace2, patch) {
  const [changes2, note] = [settingChanges(namespace2, patch), onlyThePage(namespace2)];
  return text(`${note.zh}确定要把${changes2.zh}吗？`, `${note.en} Set ${changes2.en}?`.trim());
}

// src/dshapi/capabilities/settings.ts
var HARMLESS = /* @__PURE__ */ new Map([
  ["ui-theme", ["preference", "fontSize", "codeFontSize", "terminalFontSize"]],
  ["locale", ["preference"]],
  ["ui-conversation", ["busyEnter"]]
]);
var namespace = object({ ns: string() }, { schema: anything(), value: anything(), revision: anything() });
var settings = [
  capability({
    id: "settings.get",
    route: "GET /settings",
    summary: summary5.get,
    input: object({}),
    output: object({ writable: boolean(), hasDocument: boolean(), namespaces: array(namespace) }),
    async handler(_input, { host }) {
      const described = await host.settings.describe();
      return { ...described, namespaces: maskByName(described.namespaces) };
    }
  }),
  capability({
    id: "settings.patch",
    route: "PATCH /settings/:namespace",
    summary: summary5.patch,
    input: object({ namespace: filled(field4.namespace), patch: record(field4.patch) }),
    bodyField: "patch",
    output: namespace,
    async handler({ namespace: ns, patch }, { scope, host, confirm }) {
      scope.demandUnconfined(changeSettings);
      const { namespaces } = await host.settings.describe();
      if (!namespaces.some((other) => other.ns === ns)) throw new Failure("namespaceNotFound", { namespace: ns });
      const keys = Object.keys(patch);
      if (!keys[0]) throw new Failure("dshPatchEmpty");
      const guarded = keys.find((key) => !HARMLESS.get(ns)?.includes(key));
      if (guarded !== void 0) {
        if (!scope.isRest) throw new Failure("dshSettingGuarded", { namespace: ns, key: guarded });
        scope.demandApprove(guardedSetting(ns, guarded));
      }
      if (hasMask(JSON.stringify(patch))) throw new Failure("dshPatchMasked");
      confirm(confirmSettings(ns, patch), { ns, patch });
      return maskByName(await host.settings.update(ns, patch));
    }
  })
];

// src/messages/capabilities/system.ts
var summary6 = text("查看 DSH 和小智连接的状态", "Status of DSH and of the Xiaozhi links");
var fields5 = {
  mcp: text("连接的状态", "The state of the links"),
  problems: text("DSH 现在的故障", "What is wrong with DSH now")
};

// src/dshapi/capabilities/system.ts
var system = [
  capability({
    id: "system.status",
    route: "GET /system/status",
    summary: summary6,
    input: object({}),
    output: object({
      name: string(),
      version: string(),
      status: oneOf(["running"]),
      port: number(),
      host: string(),
      apiPrefix: string(),
      workspacesCount: number(),
      providers: array(string()),
      authEnabled: boolean(),
      uptimeSeconds: number(),
      cwd: string(),
      problems: array(string(), fields5.problems),
      mcp: record(fields5.mcp)
    }),
    handler: (_input, { scope, host, plugin }) => ({
      ...PRODUCT,
      status: "running",
      apiPrefix: scope.config.apiPathPrefix,
      workspacesCount: scope.workspaces().length,
      providers: host.models.providerIds(),
      authEnabled: true,
      uptimeSeconds: Math.floor(process.uptime()),
      cwd: host.cwd,
      problems: host.problems().map((problem) => problem[scope.language]),
      // A spoken digest needs none of these. They cost a walk over every device, and two of DSH's slow lookups.
      get port() {
        return plugin.web.port;
      },
      get host() {
        return plugin.web.host;
      },
      get mcp() {
        return plugin.links();
      }
    })
  })
];

// src/dshapi/capabilities/tasks.ts
import { basename as basename4 } from "node:path";
var stoppedFields = {
  sessionId: string(),
  wasRunning: boolean(),
  turn: boolean(),
  subagents: backgroundFields.subagents,
  jobs: backgroundFields.jobs,
  dropped: array(string(), fields2.dropped),
  olderJobs: array(job),
  unconfirmed: array(string())
};
var { goal } = backgroundFields;
function endedAnything({ turn, subagents, jobs, goal: goal2 }) {
  return turn || subagents.length > 0 || jobs.length > 0 || goal2 !== void 0;
}
async function stop({ host, scope }, id2, olderJobs) {
  const ended = await host.tasks.stop(id2, identityOf(scope.caller), { olderJobs });
  return { sessionId: id2, wasRunning: endedAnything(ended), ...ended };
}
async function withdrawAll({ host, scope }, id2) {
  const withdraw = () => host.tasks.withdraw(id2, identityOf(scope.caller));
  const dropped = [];
  for (let text2 = await withdraw(); text2 !== void 0; text2 = await withdraw()) dropped.unshift(text2);
  const nothing = { wasRunning: false, turn: false, subagents: [], jobs: [], olderJobs: [], unconfirmed: [] };
  return dropped[0] === void 0 ? [] : [{ sessionId: id2, ...nothing, dropped }];
}
function isAllOwn(scope, sessionId3) {
  const open3 = scope.openTasks(sessionId3);
  const running = open3.filter(({ state }) => state === "running");
  return running[0] ? running.every((task2) => scope.owns(task2)) : scope.owns(open3[0]);
}
var tasks = [
  capability({
    id: "sessions.tasks",
    partOf: "sessions.list",
    route: "GET /tasks",
    summary: summaries.tasks,
    input: object({}),
    output: array(
      object({ sessionId: string(), startedAt: number(), own: boolean(), activity, calls: array(runningCall) })
    ),
    handler: (_input, { scope, host }) => Promise.all(
      scope.running().map(async ({ id: id2, updatedAt }) => ({
        sessionId: id2,
        startedAt: scope.latestTask(id2)?.startedAt ?? updatedAt,
        own: scope.worksIn(id2),
        activity: scope.activity(id2),
        calls: (await host.details.doing(id2)).calls
      }))
    )
  }),
  capability({
    id: "sessions.cancel",
    route: "POST /sessions/:id/cancel",
    summary: summaries.cancel,
    input: object({ id: sessionId }, { olderJobs: boolean(fields2.olderJobs) }),
    restOnly: ["olderJobs"],
    output: object({ accepted: boolean(), ...stoppedFields }, { goal }),
    async handler({ id: id2, olderJobs }, context) {
      await context.scope.session(id2);
      return { accepted: true, ...await stop(context, id2, olderJobs) };
    }
  }),
  capability({
    id: "sessions.withdraw",
    partOf: "sessions.cancel",
    route: "POST /sessions/:id/withdraw",
    summary: summaries.withdraw,
    input: bySession,
    output: object({ sessionId: string() }, { withdrawn: string() }),
    async handler({ id: id2 }, { scope, host }) {
      await scope.session(id2);
      return { sessionId: id2, withdrawn: await host.tasks.withdraw(id2, identityOf(scope.caller)) };
    }
  }),
  capability({
    id: "sessions.cancelAll",
    partOf: "sessions.cancel",
    route: "POST /tasks/cancel",
    summary: summaries.cancelAll,
    input: object({}, { others: boolean(fields2.others), workspaceId: string(fields2.onlyWorkspace) }),
    output: object({ stopped: array(object(stoppedFields, { goal })), othersRunning: array(string()) }),
    async handler(input2, context) {
      const { scope, confirm } = context;
      const workspace2 = input2.workspaceId && scope.workspace(input2.workspaceId, "workspaceId");
      const anywhere = [...scope.running().map(({ id: id2 }) => id2), ...scope.openTasks().map((task2) => task2.sessionId)];
      const busy = new Set(anywhere.filter((id2) => !workspace2 || scope.peek(id2)?.workspaceId === workspace2.id));
      const own = [...busy].filter((id2) => isAllOwn(scope, id2));
      const others = [...busy].filter((id2) => !own.includes(id2));
      if (input2.others) {
        const titles = others.flatMap((id2) => scope.peek(id2) ?? []).map(({ title, cwd = "" }) => title ?? basename4(cwd));
        if (others[0]) confirm(confirmations.stopOthers(titles), others.toSorted());
        return { stopped: await Promise.all([...busy].map((id2) => stop(context, id2))), othersRunning: [] };
      }
      const ending = [...own.map((id2) => stop(context, id2)), ...others.map((id2) => withdrawAll(context, id2))];
      return { stopped: (await Promise.all(ending)).flat(), othersRunning: others };
    }
  }),
  capability({
    id: "sessions.notify",
    partOf: "sessions.update",
    route: "POST /sessions/:id/notify",
    summary: summaries.notify,
    input: bySession,
    output: object({ sessionId: string(), running: boolean(), deliverable: boolean() }),
    async handler({ id: id2 }, { scope, host, plugin }) {
      const { running } = await scope.session(id2);
      for (const task2 of host.tasks.open()) if (task2.sessionId === id2) plugin.notices.follow(task2.id);
      if (running) host.tasks.claim(id2, identityOf(scope.caller));
      return { sessionId: id2, running, deliverable: plugin.notices.canDeliver() };
    }
  })
];

// src/messages/capabilities/workspaces.ts
var summaries4 = {
  list: text("列出工作区", "List the workspaces"),
  get: text("查看一个工作区", "Read one workspace"),
  create: text("把已有的目录加为工作区", "Add an existing directory as a workspace"),
  update: text("给工作区改名", "Rename a workspace"),
  delete: text("移除工作区，目录和会话保留", "Remove a workspace; its directory and sessions stay"),
  sessions: text("列出工作区里的会话", "List the sessions of a workspace")
};
var fields6 = {
  id: text("工作区的完整 id", "The workspace's full id"),
  path: text("目录的绝对路径", "The directory's absolute path"),
  title: text("工作区的名字", "The workspace's title"),
  created: text("目录原来已是工作区时为 false", "false if the directory was a workspace already")
};
var addingOne = text("新建工作区", "add a workspace");
var confirmations2 = {
  // The whole path is read, since it is exactly what the agent is let into.
  add: (path) => text(`确定要把目录 ${path} 加为工作区吗？`, `Add the folder ${path} as a workspace?`),
  remove: (title) => text(
    `确定要移除工作区「${title}」吗？目录和会话会保留。`,
    `Remove the workspace "${title}"? Its folder and sessions stay.`
  )
};

// src/dshapi/capabilities/workspaces.ts
var id = filled(fields6.id);
var byId = object({ id });
var workspaces = [
  capability({
    id: "workspaces.list",
    route: "GET /workspaces",
    summary: summaries4.list,
    input: object({}),
    output: array(workspace),
    handler: (_input, { scope }) => scope.workspaces().map(showWorkspace)
  }),
  capability({
    id: "workspaces.get",
    route: "GET /workspaces/:id",
    summary: summaries4.get,
    input: byId,
    output: workspace,
    handler: (input2, { scope }) => showWorkspace(scope.workspace(input2.id))
  }),
  capability({
    id: "workspaces.create",
    route: "POST /workspaces",
    summary: summaries4.create,
    input: object({ path: filled(fields6.path) }, { title: string(fields6.title) }),
    output: object({ ...workspaceFields, created: boolean(fields6.created) }),
    created: ({ created }) => created,
    async handler(input2, { scope, host, confirm }) {
      scope.demandUnconfined(addingOne);
      const path = await folderOf(input2.path, "path");
      await demandFolder(path, "path");
      const title = input2.title?.trim();
      if (title && scope.workspaces().some((other) => other.title === title && other.path !== path)) {
        throw new Failure("workspaceTitleTaken", { title });
      }
      confirm(confirmations2.add(path), { path, title }, "if-set");
      const { workspaces: workspaces2 } = host;
      const { workspace: added, created } = await workspaces2.create(path);
      return { ...showWorkspace(created && title ? await workspaces2.rename(added.id, title) : added), created };
    }
  }),
  capability({
    id: "workspaces.update",
    route: "PUT /workspaces/:id",
    summary: summaries4.update,
    input: object({ id, title: filled(fields6.title) }),
    output: workspace,
    handler: async (input2, { scope, host }) => showWorkspace(await host.workspaces.rename(scope.workspace(input2.id).id, input2.title.trim()))
  }),
  capability({
    id: "workspaces.delete",
    route: "DELETE /workspaces/:id",
    summary: summaries4.delete,
    input: byId,
    output: object({ deleted: boolean(), id: string() }),
    async handler(input2, { scope, host, confirm }) {
      const { title } = scope.workspace(input2.id);
      confirm(confirmations2.remove(title), input2.id);
      await host.workspaces.delete(input2.id);
      return { deleted: true, id: input2.id };
    }
  }),
  capability({
    id: "workspaces.sessions",
    route: "GET /workspaces/:id/sessions",
    summary: summaries4.sessions,
    input: byId,
    output: object({ workspaceId: string(), workspaceTitle: string(), sessions: array(session) }),
    handler: (input2, { scope }) => ({
      workspaceId: input2.id,
      workspaceTitle: scope.workspace(input2.id).title,
      sessions: scope.sessionsIn(input2.id).map(showSession)
    })
  })
];

// src/dshapi/capabilities/index.ts
var ALL = [
  ...system,
  ...workspaces,
  ...sessions,
  ...tasks,
  ...lifecycle,
  ...activity2,
  ...details,
  ...changes,
  ...requests,
  ...files,
  ...conversation,
  chat,
  ...models,
  ...settings,
  ...docs
];
var ROUTES = ALL;
var CAPABILITIES = ROUTES.filter(({ partOf }) => !partOf);
var byId2 = Object.fromEntries(ROUTES.map((capability2) => [capability2.id, capability2]));
function capabilityOf(id2) {
  return byId2[id2];
}

export {
  localize,
  pathFieldsOf,
  rowsOf,
  string,
  filled,
  number,
  boolean,
  record,
  oneOf,
  array,
  object,
  parse,
  outlineOf,
  CHANGE_FORMAT,
  parseChanges,
  chatMessages,
  readChat,
  notACommand,
  risks,
  containsInAnyCase,
  hasChoice,
  limiter,
  slashCommandIn,
  imagesField,
  holdsPrivateKey,
  notMounted,
  routeFailed,
  manual,
  takesJson,
  needsKey,
  apiBaseOf,
  openResolved,
  readTextPart,
  lettersOf,
  isNamed,
  answerFor,
  grants,
  settingName,
  settingValue,
  settingChanges,
  onlyThePage,
  HARMLESS,
  ROUTES,
  CAPABILITIES,
  capabilityOf
};
