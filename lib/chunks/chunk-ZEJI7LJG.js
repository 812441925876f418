import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  coerce
} from "./chunk-RF42SO2H.js";
import {
  GROUPS,
  GROUP_LABELS,
  MASK,
  URL_IN_TEXT,
  URL_MASK,
  isRecord,
  maskUrl
} from "./chunk-INF4H6BO.js";
import {
  Failure
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";
import {
  __export
} from "./chunk-WSFCRVEQ.js";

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
  return capabilities.filter((capability2) => capability2.group === group).map(({ id: id2, method, path, write, summary }) => ({ id: id2, method, path, write, summary: summary[language] }));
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
var KINDS = {
  string: "文字",
  number: "数字",
  integer: "整数",
  boolean: " true 或 false",
  array: "数组",
  object: " JSON 对象"
};
function complaintOf(validator, value) {
  const [error] = validator.Errors(value)[1];
  const field = error?.instancePath.slice(1).replaceAll("/", ".") ?? "";
  switch (error?.keyword) {
    case "required":
      return `缺少参数 ${field && `${field}.`}${error.params.requiredProperties[0]}`;
    case "type":
      return `参数 ${field} 应该是${KINDS[String(error.params.type)] ?? error.params.type}`;
    case "enum":
      return `参数 ${field} 只能是 ${error.params.allowedValues.join("、")}`;
    case "pattern":
      return `参数 ${field} 不能为空，也不能有不允许的字符`;
    case "minimum":
      return `参数 ${field} 不能小于 ${error.params.limit}`;
    case "maximum":
      return `参数 ${field} 不能大于 ${error.params.limit}`;
    default:
      return `参数 ${field} 不对（${error?.message}）`;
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
  const value = coerce(schema, given2);
  if (validator.Check(value)) return value;
  throw new Failure("BAD_REQUEST", `${complaintOf(validator, value)}，没有执行。`);
}
function outlineOf(schema) {
  const { type, properties, required, items, anyOf, enum: values } = schema;
  if (Array.isArray(anyOf)) return anyOf.map(outlineOf).join(" | ");
  if (Array.isArray(values)) return values.join(" | ");
  if (items) return `[${outlineOf(items)}]`;
  if (!properties) return [type ?? "any"].flat().join(" | ");
  const fields = Object.entries(properties).map(
    ([name, field]) => `${name}${required?.includes(name) ? "" : "?"}: ${outlineOf(field)}`
  );
  return `{${fields.join(", ")}}`;
}

// src/dshapi/openapi.ts
var JSON_TYPE = "application/json";
var BYTES = string(void 0, { format: "binary" });
var FAILURE = object({ ok: boolean(), error: string(), code: string(), timestamp: number() });
function dialect(value) {
  if (Array.isArray(value)) return value.map(dialect);
  if (!isRecord(value)) return value;
  const fields = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dialect(item)]));
  return Array.isArray(fields.type) ? { ...fields, type: fields.type[0], nullable: true } : fields;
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
  const fields = { type: "object", properties, ...required[0] && { required } };
  const schema = bodyField && input2.properties[bodyField] || fields;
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
  const { id: id2, group, summary, input: input2 } = capability2;
  const inPath = pathFieldsOf(capability2);
  const others = Object.keys(input2.properties).filter((name) => !inPath.includes(name));
  const parameters = [...inPath, ...takesJson(capability2) ? [] : others].map((name) => ({
    name,
    in: inPath.includes(name) ? "path" : "query",
    required: input2.required?.includes(name) ?? false,
    schema: dialect(input2.properties[name])
  }));
  const success = { description: "Success", content: contentOf(repliesOf(capability2)) };
  return {
    operationId: id2,
    tags: [group],
    summary: summary.en,
    description: summary.zh,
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
function openApiDocument(capabilities, base) {
  const paths = {};
  for (const capability2 of capabilities) {
    const path = capability2.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [capability2.method.toLowerCase()]: operationOf(capability2) };
  }
  return {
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
      responses: { Failure: { description: "Failure", content: contentOf({ [JSON_TYPE]: FAILURE }) } }
    }
  };
}

// src/dshapi/capabilities/docs.ts
function apiBaseOf({ apiPathPrefix }) {
  return `${apiPathPrefix}/v1`;
}
var row = object({ id: string(), method: string(), path: string(), write: boolean(), summary: string() });
var docs = [
  capability({
    id: "docs.info",
    route: "GET /docs",
    summary: { zh: "查看全部能力的说明", en: "Describe all capabilities" },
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
      const groups = GROUPS.map((group) => ({
        group,
        label: GROUP_LABELS[group].zh,
        capabilities: rowsOf(capabilities, group, "zh")
      }));
      const totalCapabilities = capabilities.length;
      return { docsUrl: `${base}/docs`, openApiUrl: `${base}/openapi.json`, groups, totalCapabilities };
    }
  }),
  capability({
    id: "docs.openapi",
    route: "GET /openapi.json",
    summary: { zh: "获取 OpenAPI 文档", en: "The OpenAPI document" },
    input: object({}),
    rest: "document",
    output: object({ openapi: string(), info: object({ title: string(), version: string() }), paths: record() }),
    handler: (_input, { scope, capabilities }) => openApiDocument(capabilities, apiBaseOf(scope.config))
  })
];

// src/dshapi/capabilities/activity.ts
import { homedir } from "node:os";
import { join } from "node:path";

// src/core/brief.ts
function startOf(text, chars) {
  if (text.length <= chars) return text;
  let end = chars;
  const inWord = (at) => text.charCodeAt(at) > 32 && text.charCodeAt(at) < 127;
  while (end > 0 && inWord(end) && inWord(end - 1)) end--;
  return `${text.slice(0, end).replace(/[\s\ud800-\udbff]$/, "")}…`;
}
function brief(text, chars) {
  return startOf(
    startOf(text, chars * 4).replace(/\s+/g, " ").trim(),
    chars
  );
}

// src/dshapi/shapes.ts
var shapes_exports = {};
__export(shapes_exports, {
  UNTITLED: () => UNTITLED,
  bySession: () => bySession,
  modelFields: () => modelFields,
  nameOf: () => nameOf,
  selection: () => selection,
  session: () => session,
  sessionExtras: () => sessionExtras,
  sessionFields: () => sessionFields,
  sessionId: () => sessionId,
  sessionOf: () => sessionOf,
  usage: () => usage,
  workspace: () => workspace,
  workspaceFields: () => workspaceFields,
  workspaceOf: () => workspaceOf
});
var sessionId = filled("会话的完整 id");
var bySession = object({ id: sessionId });
var modelFields = {
  provider: string("模型提供方"),
  model: string("模型"),
  reasoningEffort: string("推理强度")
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
function workspaceOf({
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
function sessionOf({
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
function nameOf({ title }) {
  return `「${title && title !== UNTITLED ? title : "未命名会话"}」`;
}

// src/dshapi/capabilities/activity.ts
var KEPT_EVENTS = 50;
var SUMMARY_CHARS = 120;
var ENDLESS_MS = 2 ** 31 - 1;
var ROOTS = ["user-dsh", "user-agents", "project", "bundled"];
var moment = nullable(number());
function summaryOf({ type, data }) {
  const name = type === "tool/call" && data.name;
  return name || startOf(JSON.stringify(data) ?? "", SUMMARY_CHARS);
}
var activity = [
  capability({
    id: "sessions.history",
    route: "GET /sessions/:id/history",
    summary: { zh: "读会话的回答和对话记录", en: "Read the answers and messages of a session" },
    input: object(
      { id: sessionId },
      {
        maxMessages: integer("最多几条消息", 1),
        beforeSeq: integer("只要这个序号之前的", 0),
        throughSeq: integer("只要到这个序号为止的", 0)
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
    async handler({ id: id2, maxMessages = 50, beforeSeq, throughSeq }, { scope }) {
      await scope.session(id2);
      const page = await scope.host.sessions.history(id2, { maxMessages, beforeSeq, throughSeq });
      const messages = page.messages.map((message) => ({ ...message, type: `${message.role}/message` }));
      return { sessionId: id2, ...page, messages };
    }
  }),
  capability({
    id: "sessions.stats",
    route: "GET /sessions/:id/stats",
    summary: { zh: "查看会话的轮数、耗时和用量", en: "Turns, time and token use of a session" },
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
    async handler({ id: id2 }, { scope }) {
      await scope.session(id2);
      const { stats, usage: usage2 } = await scope.host.sessions.progress(id2);
      const billedInputTokens = usage2.inputTokens + usage2.cacheReadTokens + usage2.cacheWriteTokens;
      return { sessionId: id2, ...stats, usage: usage2, billedInputTokens };
    }
  }),
  capability({
    id: "sessions.todos",
    route: "GET /sessions/:id/todos",
    summary: { zh: "查看会话的待办清单和进度", en: "The to-do list and progress of a session" },
    input: bySession,
    output: object(
      {
        sessionId: string(),
        todos: array(object({ content: string(), status: oneOf(["pending", "in_progress", "completed"]) })),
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
      { activeTool: string() }
    ),
    async handler({ id: id2 }, { scope }) {
      const { running } = await scope.session(id2);
      const progress = await scope.host.sessions.progress(id2);
      const { todos, turnStartedAt, turnEndedAt, lastEventAt, activeTool } = progress;
      const count = (wanted) => todos.filter(({ status }) => status === wanted).length;
      const serverTime = Date.now();
      const end = running ? serverTime : turnEndedAt ?? lastEventAt;
      return {
        sessionId: id2,
        todos,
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
  capability({
    id: "sessions.skills",
    route: "GET /sessions/:id/skills",
    summary: { zh: "列出会话能用的技能", en: "List the skills that a session can use" },
    input: object({ id: sessionId }, { search: string("名字或说明里的字"), root: oneOf(ROOTS, "只看这个来源") }),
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
    async handler({ id: id2, search, root }, { scope }) {
      const { cwd } = await scope.session(id2);
      const words = search?.trim().toLowerCase() ?? "";
      const skills = (await scope.host.sessions.skills(id2)).filter(
        (skill) => (root ?? skill.root) === skill.root && `${skill.name} ${skill.description}`.toLowerCase().includes(words)
      );
      const paths = {
        "user-dsh": join(scope.host.home, "skills"),
        "user-agents": join(homedir(), ".agents", "skills"),
        project: cwd ?? "",
        bundled: ""
      };
      const source = root ? { kind: root, path: paths[root] } : { kind: "all", path: "" };
      return { sessionId: id2, cwd, root: source, count: skills.length, skills };
    }
  }),
  capability({
    id: "sessions.events",
    route: "GET /sessions/:id/events",
    summary: { zh: "实时观察会话的动静", en: "Watch the events of a session as they happen" },
    input: object({ id: sessionId }, { seconds: number("观察几秒", { minimum: 0, maximum: 86400 }) }),
    rest: "events",
    output: object({
      sessionId: string(),
      windowSeconds: number(),
      totalEvents: number(),
      byType: record(),
      events: array(object({ seq: number(), type: string(), time: number(), summary: string() }))
    }),
    async handler({ id: id2, seconds }, { scope, signal, emit }) {
      await scope.session(id2);
      const started = Date.now();
      const byType = {};
      const kept = [];
      let totalEvents = 0;
      emit?.("connected", { sessionId: id2, message: "已开始观察这个会话", timestamp: started });
      const stop = scope.host.sessions.watch(id2, (event) => {
        const { seq, type, data, time } = event;
        emit?.("event", { seq, type, data, time });
        totalEvents++;
        byType[type] = (byType[type] ?? 0) + 1;
        if (type !== "assistant/chunk" && kept.push(event) > KEPT_EVENTS) kept.shift();
      });
      await within(new Promise(() => {
      }), seconds === void 0 ? ENDLESS_MS : seconds * 1e3, signal);
      stop();
      const events = kept.map((event) => ({
        seq: event.seq,
        type: event.type,
        time: event.time,
        summary: summaryOf(event)
      }));
      return { sessionId: id2, windowSeconds: Math.round((Date.now() - started) / 1e3), totalEvents, byType, events };
    }
  })
];

// src/dshapi/capabilities/chat.ts
import { randomUUID as randomUUID2 } from "node:crypto";

// src/dshapi/prompting.ts
import { randomUUID } from "node:crypto";
var CAUSES = {
  MISSING_CREDENTIAL: "DSH 还没有配置模型的 API 密钥，请在 DSH 的设置里填好",
  AUTH: "模型服务不接受这个 API 密钥，请在 DSH 的设置里检查",
  QUOTA: "模型账户的余额或额度不足",
  RATE_LIMIT: "模型服务正在限流，请稍后再试",
  SERVER: "模型服务出错，请稍后再试"
};
function troubleOf({ kind, error }) {
  switch (kind) {
    case "completed":
    case "max-tokens":
      return void 0;
    case "cancelled":
      return "被停止了，没有做完";
    case "blocked":
      return "被 DSH 拦下了，没有做完";
    case "dropped":
      return "没有执行排队的那句话，它被撤下了";
    case "interrupted":
      return "因为 DSH 退出而中断了，没有做完";
    case "error":
      return `失败了：${CAUSES[error?.code ?? ""] ?? `模型出错，${brief(error?.message ?? "", 200)}`}（${error?.code}）`;
  }
}
var turnResult = object(
  {
    requestId: string(),
    status: oneOf(["completed", "max-tokens", "cancelled", "blocked", "running"], "running：等待结束时还没做完"),
    content: string(),
    toolCalls: array(object({ turn: number(), step: number(), callId: string(), name: string(), arguments: string() }))
  },
  { reasoning: string(), usage }
);
function redacting({ redact, safeEnd }, onUpdate) {
  let held;
  function flush() {
    if (held?.delta) onUpdate(held);
    held = void 0;
  }
  function push(update) {
    if (held?.type !== update.type) flush();
    if (!("delta" in update)) return void onUpdate(update);
    const text = redact((held?.delta ?? "") + update.delta);
    const end = safeEnd(text);
    held = { ...update, delta: text.slice(end) };
    if (end > 0) onUpdate({ ...update, delta: text.slice(0, end) });
  }
  return { push, flush };
}
async function runPrompt({ scope, signal, onTurn, redactor }, { steer, onAccepted, onUpdate, ...prompt2 }, waitMs) {
  const requestId = randomUUID();
  const stream = onUpdate && redacting(redactor, onUpdate);
  const mode = steer ? "steer" : "queue";
  const turn = await scope.host.turns.start({ ...prompt2, requestId, mode, onUpdate: stream?.push });
  onAccepted?.();
  onTurn?.(turn);
  const outcome = waitMs > 0 ? await within(turn.done, waitMs, signal) : LATE;
  const { text: content2, reasoning: reasoning2, toolCalls, usage: usage2 } = outcome === LATE ? turn.soFar() : outcome;
  const result = { requestId, content: content2, reasoning: reasoning2, toolCalls, usage: usage2 };
  if (outcome === LATE) return { ...result, status: "running", seq: -1 };
  stream?.flush();
  const { kind, seq } = outcome;
  if (kind === "error" || kind === "dropped" || kind === "interrupted") {
    throw new Failure("TURN_FAILED", `任务${troubleOf(outcome)}。`);
  }
  return { ...result, status: kind, seq };
}

// src/dshapi/selection.ts
function refuse(field, given2, options) {
  const problem = given2 ? `${field} 里没有 ${given2}` : `缺少参数 ${field}`;
  const choices = options[0] ? `可选：${options.map(({ id: id2 }) => id2).join("、")}。` : "它没有可选的值。";
  throw new Failure("BAD_REQUEST", `${problem}，没有执行。${choices}`);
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

// src/dshapi/places.ts
import { existsSync } from "node:fs";
import { mkdir, stat } from "node:fs/promises";
import { homedir as homedir3 } from "node:os";
import { join as join3 } from "node:path";

// src/dshapi/paths.ts
import { realpath } from "node:fs/promises";
import { homedir as homedir2 } from "node:os";
import { basename, dirname, isAbsolute, join as join2, relative, resolve, sep } from "node:path";
function contains(folder, path) {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
function containsInAnyCase(folder, path) {
  return contains(folder.toLowerCase(), path.toLowerCase());
}
async function resolved(path) {
  try {
    return await realpath(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join2(await resolved(parent), basename(path));
  }
}
async function folderOf(given2, field) {
  const path = given2.trim().replace(/^~(?=$|[\\/])/, () => homedir2());
  if (!isAbsolute(path) || path.includes("\0")) {
    throw new Failure("BAD_REQUEST", `${field} 要是完整的绝对路径，没有执行。`);
  }
  return resolved(resolve(path));
}

// src/dshapi/places.ts
async function demandFolder(path, field) {
  const found = await stat(path).catch(() => void 0);
  if (!found?.isDirectory()) throw new Failure("BAD_REQUEST", `${field} 指的目录不存在：${path}，没有执行。`);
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
    await demandFolder(cwd, "设置里的 defaultCwd");
    return placeAt(scope, cwd);
  }
  const [first, second] = scope.workspaces();
  if (first && (!second || scope.confined)) return { cwd: first.path, workspaceId: first.id };
  scope.demandUnconfined("在别处新建会话，而指定的工作区都不存在");
  const folder = join3(homedir3(), "xiaozhi-workspace");
  await mkdir(folder, { recursive: true });
  return placeAt(scope, await resolved(folder));
}
async function placeOf(scope, wanted) {
  const workspace2 = wanted.workspaceId ? scope.workspace(wanted.workspaceId, "workspaceId") : void 0;
  if (!wanted.cwd) {
    if (!workspace2) return defaultPlace(scope);
    await demandFolder(workspace2.path, "工作区");
    return { cwd: workspace2.path, workspaceId: workspace2.id };
  }
  const cwd = await folderOf(wanted.cwd, "cwd");
  if (workspace2 && workspace2.path !== cwd) {
    const why = `工作区「${workspace2.title}」的会话都在它的根目录`;
    throw new Failure("BAD_REQUEST", `cwd 和 workspaceId 不一致，没有执行：${why}。请只给其中一个。`);
  }
  if (!scope.isRest) {
    const fallback = await defaultFolder(scope);
    const known = scope.ownerOf(cwd) || fallback && contains(fallback, cwd);
    if (!known || !scope.reaches({ cwd })) {
      throw new Failure("FORBIDDEN", "cwd 不在可用的工作区或 defaultCwd 里，没有执行。请说一个工作区的名字。");
    }
  }
  if (!scope.isRest || existsSync(cwd)) await demandFolder(cwd, "cwd");
  return placeAt(scope, cwd);
}

// src/dshapi/capabilities/sessions.ts
var { bySession: bySession2, modelFields: modelFields2, selection: selection2, sessionId: sessionId2, sessionOf: sessionOf2 } = shapes_exports;
var newSession = object(
  {},
  {
    workspaceId: string("所在的工作区"),
    cwd: string("工作目录的绝对路径"),
    title: string("会话的名字"),
    ...modelFields2,
    agentPreset: string("Agent 预设"),
    sessionId: string("自己指定的会话 id", { pattern: "^[A-Za-z0-9][\\w-]{0,127}$" })
  }
);
async function createSession(scope, input2) {
  const { host } = scope;
  const agentPreset = input2.agentPreset || void 0;
  if (agentPreset) {
    const ids = (await host.models.presets()).map(({ id: id3 }) => id3);
    if (!ids.includes(agentPreset)) {
      throw new Failure("BAD_REQUEST", `agentPreset 里没有 ${agentPreset}，没有执行。可选：${ids.join("、")}。`);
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
    summary: { zh: "列出或搜索会话，最近的在前", en: "List or search the sessions, newest first" },
    input: object(
      {},
      { search: string("名字或 id 里的字"), workspaceId: string("只看这个工作区"), limit: integer("最多几个", 1) }
    ),
    output: array(session),
    handler({ search, workspaceId, limit }, { scope }) {
      let rows = workspaceId ? scope.sessionsIn(scope.workspace(workspaceId, "workspaceId").id) : scope.sessions();
      const words = search?.trim().toLowerCase();
      if (words) rows = rows.filter(({ id: id2, title }) => id2.includes(words) || title?.toLowerCase().includes(words));
      return rows.slice(0, limit).map(sessionOf2);
    }
  }),
  capability({
    id: "sessions.get",
    route: "GET /sessions/:id",
    summary: { zh: "查看一个会话", en: "Read one session" },
    input: bySession2,
    output: object(
      { ...sessionFields, eventCount: number() },
      { ...sessionExtras, model: selection2, cwd: string() }
    ),
    async handler({ id: id2 }, { scope }) {
      const row2 = await scope.session(id2);
      const [model, { eventCount }] = await Promise.all([
        scope.host.sessions.model(id2),
        scope.host.sessions.progress(id2)
      ]);
      const { lastActivityAt: _, ...session2 } = sessionOf2(row2);
      return { ...session2, model, eventCount, cwd: row2.cwd };
    }
  }),
  capability({
    id: "sessions.create",
    route: "POST /sessions",
    summary: { zh: "新建会话", en: "Create a session" },
    input: newSession,
    restOnly: ["sessionId"],
    output: object({ sessionId: string(), title: string(), cwd: string() }, { workspaceId: string() }),
    created: () => true,
    handler: (input2, { scope }) => createSession(scope, input2)
  }),
  capability({
    id: "sessions.update",
    route: "PUT /sessions/:id",
    summary: { zh: "给会话改名或换模型", en: "Rename a session or change its model" },
    input: object({ id: sessionId2 }, { title: string("新名字", { pattern: "\\S" }), ...modelFields2 }),
    output: object({ sessionId: string() }, { title: string(), model: object({ selected: selection2 }) }),
    async handler(input2, { scope }) {
      const { id: id2 } = await scope.session(input2.id);
      const { sessions: sessions2 } = scope.host;
      const model = await requestedSelection(scope.host, input2, () => sessions2.model(id2));
      if (!model && !input2.title) throw new Failure("BAD_REQUEST", "没有说要改什么。请给出 title 或 model。");
      return {
        sessionId: id2,
        title: input2.title && await sessions2.rename(id2, input2.title.trim()),
        model: model && { selected: await sessions2.selectModel(id2, model) }
      };
    }
  }),
  capability({
    id: "sessions.delete",
    route: "DELETE /sessions/:id",
    summary: { zh: "删除（归档）会话", en: "Delete a session by archiving it" },
    input: bySession2,
    output: object({ deleted: boolean(), sessionId: string() }),
    async handler({ id: id2 }, { scope, confirm }) {
      const row2 = await scope.session(id2);
      confirm(`${row2.running ? "停止并" : ""}删除会话${nameOf(row2)}`, id2);
      await scope.host.sessions.archive(id2);
      return { deleted: true, sessionId: id2 };
    }
  }),
  capability({
    id: "sessions.cancel",
    route: "POST /sessions/:id/cancel",
    summary: { zh: "停止会话正在做的事", en: "Stop what a session is doing" },
    input: bySession2,
    output: object({
      accepted: boolean(),
      sessionId: string(),
      wasRunning: boolean(),
      dropped: array(string(), "本插件排了队、现在不会再执行的话")
    }),
    async handler({ id: id2 }, { scope }) {
      await scope.session(id2);
      return { accepted: true, sessionId: id2, ...await scope.host.turns.cancel(id2) };
    }
  })
];

// src/dshapi/capabilities/chat.ts
var part = object({ type: string() }, { text: string() });
var content = { anyOf: [string(), array(part)] };
var chatMessages = array(object({ role: string() }, { content }), "对话；只发送最后一条 user 消息");
function promptOf(messages) {
  const last = messages.findLast(({ role }) => role === "user")?.content ?? "";
  if (typeof last !== "string" && last.some(({ type }) => type !== "text")) {
    throw new Failure("BAD_REQUEST", "messages 里只支持文字。图片请用 prompt 接口的 images。");
  }
  const text = typeof last === "string" ? last : last.map(({ text: text2 }) => text2 ?? "").join("\n");
  if (!text.trim()) throw new Failure("BAD_REQUEST", "messages 里没有带文字的 user 消息，没有执行。");
  return text;
}
function selectionOf(model = "") {
  const slash = model.indexOf("/");
  return slash < 0 ? void 0 : { provider: model.slice(0, slash), model: model.slice(slash + 1) };
}
async function sessionFor(scope, sessionId3, model) {
  if (!sessionId3) return (await createSession(scope, { ...model })).sessionId;
  await scope.demandForSession(await scope.session(sessionId3, "sessionId"));
  if (model) await scope.host.sessions.selectModel(sessionId3, await checkedSelection(scope.host, model));
  return sessionId3;
}
function limiter(maxTokens = Infinity) {
  let left = maxTokens;
  return {
    take(text) {
      if (maxTokens === Infinity) return text;
      let end = 0;
      for (const character of text) {
        left -= character < "" ? 0.3 : 0.6;
        if (left < 0) break;
        end += character.length;
      }
      return text.slice(0, end);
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
  summary: { zh: "像 OpenAI 接口那样对话", en: "Chat, in the shape of the OpenAI API" },
  input: object(
    { messages: chatMessages },
    {
      model: string("provider/model"),
      sessionId: string("接着哪个会话聊"),
      stream: boolean(),
      max_tokens: integer("回答最多约多少 token", 1),
      wait: boolean("false：DSH 一接受就返回")
    }
  ),
  restOnly: ["stream"],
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
        finish_reason: oneOf(["stop", "length"], "length：回答不完整")
      })
    ),
    usage: object({ prompt_tokens: number(), completion_tokens: number(), total_tokens: number() })
  }),
  async handler(input2, context) {
    const text = promptOf(input2.messages);
    const sessionId3 = await sessionFor(context.scope, input2.sessionId, selectionOf(input2.model));
    const created = Math.floor(Date.now() / 1e3);
    const head = { id: `chatcmpl-${randomUUID2()}`, created, model: input2.model || "dsh-model", sessionId: sessionId3 };
    const limit = limiter(input2.max_tokens);
    const emit = input2.stream ? context.emit : void 0;
    const chunk = (delta, finish_reason2 = null, more) => emit?.("", { ...head, object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finish_reason2 }], ...more });
    let lead = "";
    let said = false;
    const onUpdate = (update) => {
      if (update.type === "reasoning") chunk({ reasoning_content: update.delta });
      if (update.type === "tool_call" && said) lead = "\n\n";
      const piece = update.type === "delta" && limit.take(update.delta);
      if (!piece) return;
      chunk({ content: lead + piece });
      lead = "";
      said = true;
    };
    const onAccepted = () => chunk({ role: "assistant", content: "" });
    const waitMs = input2.wait === false ? 0 : context.scope.config.promptTimeoutMs;
    const result = await runPrompt(context, { sessionId: sessionId3, text, onAccepted, onUpdate: emit && onUpdate }, waitMs);
    const message = { role: "assistant", content: emit ? "" : limit.take(result.content) };
    const finish_reason = result.status === "completed" && !limit.spent() ? "stop" : "length";
    const usage2 = usageOf(result.usage);
    chunk({}, finish_reason, { usage: usage2 });
    emit?.("", "[DONE]");
    const choice = { index: 0, message: { ...message, reasoning_content: result.reasoning }, finish_reason };
    return { ...head, object: "chat.completion", requestId: result.requestId, choices: [choice], usage: usage2 };
  }
});

// src/dshapi/capabilities/conversation.ts
var DEFAULT_WAIT_MS = 18e4;
var LONGEST_WAIT_MS = 864e5;
var input = object(
  { id: sessionId, prompt: filled("要对 Agent 说的话") },
  {
    mode: oneOf(["normal", "steer"], "steer：插进正在跑的这一轮"),
    wait: boolean("false：DSH 一接受就返回"),
    timeoutMs: integer("最多等多少毫秒", 1, LONGEST_WAIT_MS),
    images: array(object({ mimeType: filled(), data: filled("base64") }))
  }
);
async function prompt({ id: id2, prompt: text, mode, wait = true, timeoutMs, images }, context, defaultWaitMs, stream) {
  await context.scope.demandForSession(await context.scope.session(id2));
  const request = { sessionId: id2, text, steer: mode === "steer", images, ...stream };
  return runPrompt(context, request, wait ? timeoutMs ?? defaultWaitMs : 0);
}
var conversation = [
  capability({
    id: "conversation.prompt",
    route: "POST /sessions/:id/prompt",
    summary: { zh: "给会话发话并等它回答", en: "Send a prompt and wait for the answer" },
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
    summary: { zh: "给会话发话并逐字收到回答", en: "Send a prompt and stream the answer" },
    input,
    rest: "events",
    output: turnResult,
    async handler(given2, context) {
      const { emit } = context;
      let connected = false;
      const onAccepted = () => {
        if (!connected) emit?.("connected", { sessionId: given2.id, timestamp: Date.now() });
        connected = true;
      };
      const onUpdate = ({ type, ...data }) => {
        onAccepted();
        emit?.(type, data);
      };
      const { seq, ...result } = await prompt(given2, context, LONGEST_WAIT_MS, emit && { onAccepted, onUpdate });
      if (result.status === "running") emit?.("error", { message: "等待结束了，任务还在 DSH 里继续。" });
      else emit?.("turn_end", { reason: { kind: result.status === "cancelled" ? "aborted" : result.status }, seq });
      emit?.("done", "[DONE]");
      return result;
    }
  })
];

// src/dshapi/capabilities/files.ts
import { lstat, readdir } from "node:fs/promises";
import { basename as basename2, join as join5, posix } from "node:path";

// src/dshapi/files/confine.ts
import { stat as stat2 } from "node:fs/promises";
import { relative as relative2, resolve as resolve2, sep as sep2 } from "node:path";
var SECRET_FOLDER = /^\.(ssh|gnupg|aws|azure|kube|docker|dsh|password-store|git)$|^(gcloud|keychains)$/i;
var SECRET_FILE = new RegExp(
  [
    /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars/,
    /^id_(rsa|dsa|ecdsa|ed25519)|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
    /^[._](netrc|npmrc|yarnrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|\w*history)($|\.)/,
    /^\.?(credentials?|secrets?)(\.(json|ya?ml|toml|ini|txt))?$|^(xiaozhi\.config|mcp_config|\.mcp)\.json$/
  ].map(({ source }) => source).join("|"),
  "i"
);
var TEMPLATE = /\.(example|sample|template|pub)$/i;
function isSecretPath(path) {
  const parts = path.split(/[\\/]/).map((part2) => part2.replace(/(?<=.)(:.+|[. ]+)$/, ""));
  const name = parts.at(-1) ?? "";
  return parts.some((part2) => SECRET_FOLDER.test(part2)) || SECRET_FILE.test(name) && !TEMPLATE.test(name);
}
async function locate(scope, sessionId3, given2) {
  const row2 = await scope.session(sessionId3);
  if (given2.includes("\0")) throw new Failure("BAD_REQUEST", "path 里有不允许的字符。");
  const cwd = await resolved(row2.cwd ?? scope.host.cwd);
  const asked = resolve2(cwd, given2);
  const real = await resolved(asked);
  if (!contains(cwd, real)) throw new Failure("BAD_REQUEST", "path 在会话的目录之外，不能访问。");
  if ((await scope.homes()).some((home) => containsInAnyCase(home, real))) {
    throw new Failure("FORBIDDEN", "path 在 DSH 自己的目录里，里面有密钥，不能访问。");
  }
  if (!scope.isRest && (isSecretPath(asked) || isSecretPath(real))) throw secretRefusal();
  const stats = await stat2(real).catch(() => void 0);
  if (!stats) throw new Failure("NOT_FOUND", `没有找到 path ${given2}。`);
  return { cwd, real, path: relative2(cwd, real).replaceAll(sep2, "/") || ".", stats };
}
function secretRefusal() {
  return new Failure("FORBIDDEN", "这里可能有密钥，不能通过语音读取。请在电脑上查看。");
}

// src/dshapi/files/read.ts
import { constants } from "node:fs";
import { open } from "node:fs/promises";
function openResolved(real) {
  return open(real, constants.O_RDONLY | constants.O_NOFOLLOW);
}
async function readBytes(real, position, length) {
  const file = await openResolved(real);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
function holdsPrivateKey(text) {
  return /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/.test(text);
}

// src/dshapi/files/upload.ts
import { randomUUID as randomUUID3 } from "node:crypto";
import { open as open2, rename, rm } from "node:fs/promises";
import { extname, join as join4 } from "node:path";
var MAX_NAME_CHARS = 180;
var MAX_NAME_BYTES = 240;
var MAX_FILES = 1e3;
function safeName(given2) {
  const name = (given2.split(/[\\/]/).at(-1) ?? "").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").replace(/[<>:"|?*]/g, "_").replace(/^\s+|[\s.]+$/g, "").replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
  const extension = extname(name).length <= 16 ? extname(name) : "";
  const stem = [...name.slice(0, name.length - extension.length)].slice(0, MAX_NAME_CHARS - extension.length);
  while (Buffer.byteLength(stem.join("") + extension) > MAX_NAME_BYTES) stem.pop();
  return { stem: stem.join("") || `upload-${Date.now()}`, extension };
}
async function claim(folder, given2) {
  const { stem, extension } = safeName(given2);
  for (let clash = 0; ; clash++) {
    const name = `${stem}${clash ? `-${clash}` : ""}${extension}`;
    try {
      await (await open2(join4(folder, name), "wx")).close();
      return name;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
  }
}
function tooLarge(maxBytes) {
  return new Failure("PAYLOAD_TOO_LARGE", `上传超过了 maxUploadBytes（${maxBytes} 字节），没有保存。`);
}
async function saveUploads(folder, uploads, maxBytes) {
  const made = [];
  const staged = [];
  let totalBytes = 0;
  try {
    for await (const { name, mimeType, body } of uploads) {
      const part2 = join4(folder, `.upload-${randomUUID3()}.part`);
      if (made.push(part2) > MAX_FILES) throw new Failure("PAYLOAD_TOO_LARGE", `一次最多上传 ${MAX_FILES} 个文件。`);
      const before = totalBytes;
      const file = await open2(part2, "wx");
      try {
        for await (const chunk of body) {
          totalBytes += chunk.length;
          if (totalBytes > maxBytes) throw tooLarge(maxBytes);
          await file.appendFile(chunk);
        }
      } finally {
        await file.close();
      }
      if (totalBytes > before) staged.push({ part: part2, given: name, mimeType, size: totalBytes - before });
      else await rm(part2);
    }
    if (!staged[0]) throw new Failure("BAD_REQUEST", "上传的内容（content）是空的，没有保存。");
    const files2 = [];
    for (const { part: part2, given: given2, mimeType, size } of staged) {
      const name = await claim(folder, given2);
      const path = join4(folder, name);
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
var SNIFFED_BYTES = 16384;
var STATS_AT_ONCE = 256;
async function entryOf(entry, folder) {
  const stats = await lstat(join5(entry.parentPath, entry.name)).catch(() => void 0);
  const type = entry.isDirectory() ? "dir" : entry.isSymbolicLink() ? "link" : "file";
  const mtime = Math.round(stats?.mtimeMs ?? 0);
  return { name: entry.name, type, size: stats?.size ?? 0, mtime, path: posix.join(folder, entry.name) };
}
var files = [
  capability({
    id: "files.list",
    route: "GET /sessions/:id/files",
    summary: { zh: "列出会话目录里的文件", en: "List the files in a session's directory" },
    input: object(
      { id: sessionId },
      { path: string("相对路径，默认根目录"), offset: integer("跳过几项", 0), limit: integer("最多几项", 1) }
    ),
    restOnly: ["offset", "limit"],
    output: object({
      sessionId: string(),
      cwd: string(),
      path: string(),
      count: number("目录里一共有几项"),
      entries: array(
        object({
          name: string(),
          type: oneOf(["dir", "file", "link"]),
          size: number(),
          mtime: number(),
          path: string()
        })
      ),
      hint: string()
    }),
    async handler({ id: id2, offset = 0, limit = Infinity, ...input2 }, { scope }) {
      const { cwd, real, path, stats } = await locate(scope, id2, input2.path ?? ".");
      if (!stats.isDirectory()) throw new Failure("BAD_REQUEST", `path ${path} 不是目录。`);
      const all = await readdir(real, { withFileTypes: true });
      const sorted = all.filter((entry) => entry.isDirectory()).concat(all.filter((entry) => !entry.isDirectory()));
      const wanted = sorted.slice(offset, offset + limit);
      const entries = [];
      for (let at = 0; at < wanted.length; at += STATS_AT_ONCE) {
        entries.push(...await Promise.all(wanted.slice(at, at + STATS_AT_ONCE).map((entry) => entryOf(entry, path))));
      }
      const hint = `下载：GET /sessions/${id2}/files/download?path=<path>`;
      return { sessionId: id2, cwd, path, count: all.length, entries, hint };
    }
  }),
  capability({
    id: "files.download",
    route: "GET /sessions/:id/files/download",
    summary: { zh: "读取会话目录里的文件", en: "Read a file in a session's directory" },
    input: object(
      { id: sessionId },
      { path: string("文件的相对路径，必填"), name: string("path 的别名"), inline: boolean("在浏览器里直接显示") }
    ),
    restOnly: ["name", "inline"],
    rest: "download",
    output: object({ name: string(), real: string(), size: number(), binary: boolean(), inline: boolean() }),
    async handler({ id: id2, inline = false, ...input2 }, { scope }) {
      const given2 = input2.path || input2.name;
      if (!given2) throw new Failure("BAD_REQUEST", "缺少参数 path，请说要读哪个文件。");
      const { real, path, stats } = await locate(scope, id2, given2);
      if (!stats.isFile()) throw new Failure("BAD_REQUEST", `path ${path} 不是文件。`);
      const head = await readBytes(real, 0, SNIFFED_BYTES);
      if (!scope.isRest && holdsPrivateKey(head.toString())) throw secretRefusal();
      return { name: basename2(given2), real, size: stats.size, binary: head.includes(0), inline };
    }
  }),
  capability({
    id: "files.upload",
    route: "POST /sessions/:id/files",
    summary: { zh: "把文件存进会话目录，不覆盖", en: "Save files into a session's directory, never overwriting" },
    input: object({ id: sessionId }, { filename: filled("文件名") }),
    rest: "upload",
    output: object({
      sessionId: string(),
      cwd: string(),
      count: number(),
      totalBytes: number(),
      files: array(object({ name: string(), path: string(), size: number() }, { mimeType: string() })),
      hint: string()
    }),
    async handler({ id: id2 }, { scope, uploads = [] }) {
      const { cwd } = await locate(scope, id2, ".");
      await scope.demandForFolder(cwd);
      const saved = await saveUploads(cwd, uploads, scope.config.maxUploadBytes);
      return { sessionId: id2, cwd, count: saved.files.length, ...saved, hint: "在提示里写出文件名，Agent 就能读到。" };
    }
  })
];

// src/dshapi/capabilities/models.ts
var reasoning = object({ efforts: array(object({ id: string() }, { name: string() })) });
var models = [
  capability({
    id: "models.list",
    route: "GET /models",
    summary: { zh: "列出可用的模型", en: "List the models" },
    input: object({}),
    output: object({
      defaultModel: selection,
      models: array(
        object(
          { id: string(), provider: string(), name: string(), isDefault: boolean() },
          { description: string(), reasoning, routeOnly: boolean("是默认模型，但不在提供方的目录里") }
        )
      )
    }),
    async handler(_input, { scope }) {
      const defaultModel = scope.host.models.default();
      const { provider, model: id2 } = defaultModel;
      const listed = (await scope.host.models.catalogue()).flatMap(({ models: models2 }) => models2).map((model) => ({ ...model, isDefault: model.provider === provider && model.id === id2 }));
      const unlisted = listed.some(({ isDefault }) => isDefault) ? [] : [{ id: id2, provider, name: id2, isDefault: true, routeOnly: true }];
      return { defaultModel, models: [...listed, ...unlisted] };
    }
  }),
  capability({
    id: "models.default",
    route: "GET /models/default",
    summary: { zh: "查看默认模型", en: "Read the default model" },
    input: object({}),
    output: selection,
    handler: (_input, { scope }) => scope.host.models.default()
  }),
  capability({
    id: "models.setDefault",
    route: "PUT /models/default",
    summary: { zh: "设置新会话的默认模型", en: "Set the default model for new sessions" },
    input: object(
      { provider: filled("模型提供方"), model: filled("模型") },
      { reasoningEffort: modelFields.reasoningEffort }
    ),
    output: selection,
    async handler(input2, { scope }) {
      scope.demandUnconfined("改所有工作区共用的默认模型");
      await scope.host.models.setDefault(await checkedSelection(scope.host, input2));
      return scope.host.models.default();
    }
  }),
  capability({
    id: "models.providers",
    route: "GET /providers",
    summary: { zh: "列出模型提供方", en: "List the model providers" },
    input: object({}),
    output: array(object({ id: string(), displayName: string(), models: array(string()) })),
    handler: async (_input, { scope }) => (await scope.host.models.catalogue()).map(({ id: id2, displayName, models: models2 }) => ({
      id: id2,
      displayName,
      models: models2.map((model) => model.id)
    }))
  }),
  capability({
    id: "models.presets",
    route: "GET /presets",
    summary: { zh: "列出 Agent 预设", en: "List the agent presets" },
    input: object({}),
    output: object({
      presets: array(object({ id: string(), name: string(), description: string(), isDefault: boolean() }))
    }),
    handler: async (_input, { scope }) => ({ presets: await scope.host.models.presets() })
  })
];

// src/dshapi/capabilities/requests.ts
var given = object({ id: filled("问题的 id") }, { selected: array(string(), "选项的原文"), custom: string() });
var CLOSED = {
  browser: "这件事已经在网页上处理了，以网页上的为准，这次的回答没有生效。",
  plugin: "这件事已经有人回答过了，这次的回答没有生效。",
  cancelled: "任务已经停止，不再等这个回答了，这次的回答没有生效。"
};
function tooLate(scope, id2) {
  return new Failure("NO_PENDING_QUESTION", CLOSED[scope.host.pending.closedBy(id2) ?? "plugin"]);
}
function wordsOf({ toolName, command }) {
  return command ? `用 ${toolName} 执行：${command}` : `使用 ${toolName}`;
}
function answerFor({ id: id2, intent, options = [] }, decision) {
  if (!intent?.approve) throw new Failure("BAD_REQUEST", "这是一个问题，不是审批，不能用 decision 回答。请说选哪一项。");
  const refusal = options.find(({ label }) => label !== intent.approve);
  return { id: id2, selected: decision === "allow" ? [intent.approve] : refusal ? [refusal.label] : [] };
}
function grants({ intent }, { selected, custom }) {
  if (intent?.kind !== "approval") return false;
  return Boolean(custom) || selected.some((label) => (intent.approve ?? label) === label);
}
function checked(question, { selected = [], custom } = {}) {
  const labels = question.options?.map(({ label }) => label) ?? [];
  const refuse2 = (problem) => new Failure("BAD_REQUEST", `answers 里 ${question.id} 的${problem}，没有提交。`);
  const unknown = selected.find((label) => !labels.includes(label));
  if (unknown !== void 0) throw refuse2(` selected 没有 ${unknown} 这一项（可选：${labels.join("、") || "无"}）`);
  const answer = { id: question.id, selected: [...new Set(selected)], ...custom?.trim() && { custom } };
  if (!question.multiSelect && answer.selected.length + (answer.custom ? 1 : 0) > 1) {
    throw refuse2("问题是单选，selected 和 custom 加起来只能有一个");
  }
  return answer;
}
function requestOf(scope, id2, batchId, decision) {
  const open3 = scope.pending(id2);
  if (!batchId) {
    const request2 = open3.find(({ kind }) => kind === (decision ? "approval" : "question")) ?? open3[0];
    if (!request2) throw new Failure("NO_PENDING_QUESTION", "这个会话没有在等回答或批准。");
    return request2;
  }
  const request = open3.find((other) => other.id === batchId);
  if (request) return request;
  throw scope.host.pending.closedBy(batchId) ? tooLate(scope, batchId) : new Failure("NOT_FOUND", `没有找到 batchId ${batchId}。`);
}
function decide(approval, decision, name, { scope, confirm }) {
  if (!decision) throw new Failure("BAD_REQUEST", "这是一个审批，缺少参数 decision（allow 或 reject）。");
  if (decision === "allow") {
    scope.demandApprove("没有批准，也可以在网页上批准。");
    confirm(`批准${name}${wordsOf(approval)}`, approval.id);
  }
  return scope.host.pending.decide(approval.id, decision === "allow");
}
function answersOf(batch, answers, decision) {
  if (decision) return batch.questions.map((question) => answerFor(question, decision));
  if (!answers) throw new Failure("BAD_REQUEST", "缺少参数 answers，没有提交。");
  const stray = answers.find(({ id: id2 }) => !batch.questions.some((question) => question.id === id2));
  if (stray) throw new Failure("BAD_REQUEST", `answers 里的 id ${stray.id} 不是这批问题里的，没有提交。`);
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
    summary: { zh: "查看在等回答的问题和等批准的操作", en: "List the questions and approvals that are waiting" },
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
    summary: { zh: "回答问题，批准或拒绝操作", en: "Answer questions, or grant or reject an approval" },
    input: object(
      { id: sessionId },
      {
        answers: array(given, "每个问题的回答"),
        batchId: string("哪一批问题或哪个审批，默认最早的"),
        decision: oneOf(["allow", "reject"], "批准或拒绝")
      }
    ),
    output: object({ sessionId: string(), batchId: string(), answered: number() }),
    async handler({ id: id2, batchId, decision, ...input2 }, context) {
      const { scope, confirm } = context;
      const row2 = await scope.session(id2);
      const request = requestOf(scope, id2, batchId, decision);
      const done = (won, answered) => {
        if (!won) throw tooLate(scope, request.id);
        return { sessionId: id2, batchId: request.id, answered };
      };
      if (request.kind === "approval") return done(await decide(request, decision, nameOf(row2), context), 1);
      const answers = answersOf(request, input2.answers, decision);
      if (answers.some(({ custom }) => custom)) await scope.demandForSession(row2);
      const granted = request.questions.filter((question, at) => answers[at] && grants(question, answers[at]));
      if (granted[0]) {
        scope.demandApprove("没有批准，也可以在网页上批准。");
        confirm(`批准${nameOf(row2)}：${granted.map(({ question }) => question).join("；")}`, [request.id, answers]);
      }
      return done(await scope.host.pending.answer(request.id, answers), answers.length);
    }
  })
];

// src/dshapi/capabilities/settings.ts
var HARMLESS = /* @__PURE__ */ new Map([
  ["ui-theme", ["preference", "fontSize", "codeFontSize", "terminalFontSize"]],
  ["locale", ["preference"]],
  ["ui-conversation", ["busyEnter"]]
]);
var SECRET_KEY = /headers?$|^env$|^args$|(api|access|private)[_-]?key$|token$|secret|password|credentials?$|auth/i;
function withoutSecrets(value, secret = false) {
  if (typeof value === "string") return secret && value ? MASK : value.replace(URL_IN_TEXT, (url) => maskUrl(url));
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, secret));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    withoutSecrets(item, secret || SECRET_KEY.test(key))
  ]);
  return Object.fromEntries(entries);
}
var namespace = object({ ns: string() }, { schema: anything(), value: anything(), revision: anything() });
var settings = [
  capability({
    id: "settings.get",
    route: "GET /settings",
    summary: { zh: "查看 DSH 的设置，不含密钥", en: "Read DSH's settings, without secrets" },
    input: object({}),
    output: object({ writable: boolean(), hasDocument: boolean(), namespaces: array(namespace) }),
    async handler(_input, { scope }) {
      const described = await scope.host.settings.describe();
      return { ...described, namespaces: withoutSecrets(described.namespaces) };
    }
  }),
  capability({
    id: "settings.patch",
    route: "PATCH /settings/:namespace",
    summary: { zh: "修改 DSH 的一组设置", en: "Change one namespace of DSH's settings" },
    input: object({ namespace: filled("设置的分组"), patch: record("要改的键和值") }),
    bodyField: "patch",
    output: namespace,
    async handler({ namespace: ns, patch }, { scope, confirm }) {
      scope.demandUnconfined("改 DSH 的设置");
      const { namespaces } = await scope.host.settings.describe();
      if (!namespaces.some((other) => other.ns === ns)) throw new Failure("NOT_FOUND", `没有 namespace ${ns}，没有修改。`);
      const keys = Object.keys(patch);
      if (!keys[0]) throw new Failure("BAD_REQUEST", "patch 是空的，没有修改。");
      const guarded = keys.find((key) => !HARMLESS.get(ns)?.includes(key));
      if (guarded !== void 0) {
        const because = `${ns} 的 ${guarded} 不在允许修改的名单里。`;
        if (!scope.isRest) throw new Failure("FORBIDDEN", `${because}没有修改，请在 DSH 的网页上改。`);
        scope.demandApprove(because);
      }
      if ([MASK, URL_MASK].some((mask) => JSON.stringify(patch).includes(mask))) {
        throw new Failure("BAD_REQUEST", "patch 里有被遮住的值，写回去会毁掉原来的密钥，没有修改。");
      }
      const changes = keys.map((key) => `${key} 改成 ${JSON.stringify(patch[key])}`).join("，");
      confirm(`把设置 ${ns} 的 ${changes}`, { ns, patch });
      return withoutSecrets(await scope.host.settings.update(ns, patch));
    }
  })
];

// src/dshapi/capabilities/system.ts
var system = [
  capability({
    id: "system.status",
    route: "GET /system/status",
    summary: { zh: "查看 DSH 和小智连接的状态", en: "Status of DSH and of the Xiaozhi links" },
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
      mcp: record("连接的状态")
    }),
    handler: (_input, { scope, plugin }) => ({
      ...PRODUCT,
      status: "running",
      port: plugin.web.port,
      host: plugin.web.host,
      apiPrefix: scope.config.apiPathPrefix,
      workspacesCount: scope.workspaces().length,
      providers: scope.host.models.providerIds(),
      authEnabled: true,
      uptimeSeconds: Math.floor(process.uptime()),
      cwd: scope.host.cwd,
      // It costs a walk over every device, which a spoken digest does not need.
      get mcp() {
        return plugin.links();
      }
    })
  })
];

// src/dshapi/capabilities/workspaces.ts
var id = filled("工作区的完整 id");
var byId = object({ id });
var workspaces = [
  capability({
    id: "workspaces.list",
    route: "GET /workspaces",
    summary: { zh: "列出工作区", en: "List the workspaces" },
    input: object({}),
    output: array(workspace),
    handler: (_input, { scope }) => scope.workspaces().map(workspaceOf)
  }),
  capability({
    id: "workspaces.get",
    route: "GET /workspaces/:id",
    summary: { zh: "查看一个工作区", en: "Read one workspace" },
    input: byId,
    output: workspace,
    handler: (input2, { scope }) => workspaceOf(scope.workspace(input2.id))
  }),
  capability({
    id: "workspaces.create",
    route: "POST /workspaces",
    summary: { zh: "把已有的目录加为工作区", en: "Add an existing directory as a workspace" },
    input: object({ path: filled("目录的绝对路径") }, { title: string("工作区的名字") }),
    output: object({ ...workspaceFields, created: boolean("目录原来已是工作区时为 false") }),
    created: ({ created }) => created,
    async handler(input2, { scope, confirm }) {
      scope.demandUnconfined("新建工作区");
      const path = await folderOf(input2.path, "path");
      await demandFolder(path, "path");
      const title = input2.title?.trim();
      if (scope.workspaces().some((other) => other.title === title && other.path !== path)) {
        throw new Failure("CONFLICT", `title「${title}」已经有工作区在用，没有执行。`);
      }
      confirm(`把目录 ${path} 加为工作区${title ? `「${title}」` : ""}`, { path, title });
      const { workspaces: workspaces2 } = scope.host;
      const { workspace: added, created } = await workspaces2.create(path);
      return { ...workspaceOf(created && title ? await workspaces2.rename(added.id, title) : added), created };
    }
  }),
  capability({
    id: "workspaces.update",
    route: "PUT /workspaces/:id",
    summary: { zh: "给工作区改名", en: "Rename a workspace" },
    input: object({ id, title: filled("新名字") }),
    output: workspace,
    handler: async (input2, { scope }) => workspaceOf(await scope.host.workspaces.rename(scope.workspace(input2.id).id, input2.title.trim()))
  }),
  capability({
    id: "workspaces.delete",
    route: "DELETE /workspaces/:id",
    summary: { zh: "移除工作区，目录和会话保留", en: "Remove a workspace; its directory and sessions stay" },
    input: byId,
    output: object({ deleted: boolean(), id: string() }),
    async handler(input2, { scope, confirm }) {
      const { title, path } = scope.workspace(input2.id);
      confirm(`移除工作区「${title}」（${path}），目录和会话会保留`, input2.id);
      await scope.host.workspaces.delete(input2.id);
      return { deleted: true, id: input2.id };
    }
  }),
  capability({
    id: "workspaces.sessions",
    route: "GET /workspaces/:id/sessions",
    summary: { zh: "列出工作区里的会话", en: "List the sessions of a workspace" },
    input: byId,
    output: object({ workspaceId: string(), workspaceTitle: string(), sessions: array(session) }),
    handler: (input2, { scope }) => ({
      workspaceId: input2.id,
      workspaceTitle: scope.workspace(input2.id).title,
      sessions: scope.sessionsIn(input2.id).map(sessionOf)
    })
  })
];

// src/dshapi/capabilities/index.ts
var ALL = [
  ...system,
  ...workspaces,
  ...sessions,
  ...activity,
  ...requests,
  ...files,
  ...conversation,
  chat,
  ...models,
  ...settings,
  ...docs
];
var CAPABILITIES = ALL;
var byId2 = Object.fromEntries(CAPABILITIES.map((capability2) => [capability2.id, capability2]));
function capabilityOf(id2) {
  return byId2[id2];
}

export {
  startOf,
  brief,
  rowsOf,
  string,
  number,
  boolean,
  record,
  oneOf,
  array,
  object,
  parse,
  outlineOf,
  nameOf,
  troubleOf,
  contains,
  containsInAnyCase,
  resolved,
  hasChoice,
  chatMessages,
  promptOf,
  limiter,
  takesJson,
  needsKey,
  apiBaseOf,
  secretRefusal,
  openResolved,
  readBytes,
  holdsPrivateKey,
  tooLarge,
  tooLate,
  wordsOf,
  answerFor,
  grants,
  HARMLESS,
  CAPABILITIES,
  capabilityOf
};
