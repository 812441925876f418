import {
  localize
} from "./chunk-5KVPYP4P.js";
import {
  CAPABILITIES,
  HARMLESS,
  answerFor,
  apiBaseOf,
  array,
  boolean,
  brief,
  capabilityOf,
  chatMessages,
  contains,
  containsInAnyCase,
  grants,
  hasChoice,
  holdsPrivateKey,
  limiter,
  nameOf,
  number,
  object,
  oneOf,
  parse,
  promptOf,
  readBytes,
  record,
  resolved,
  secretRefusal,
  startOf,
  string,
  tooLate,
  troubleOf,
  wordsOf
} from "./chunk-ZEJI7LJG.js";
import {
  Toolbox,
  demand,
  grantOf,
  openTransport,
  refusalOf
} from "./chunk-K3I3FIKS.js";
import "./chunk-TW3JQLQZ.js";
import {
  failureBody,
  isLoopback,
  lazyHandler
} from "./chunk-Y7M5PTP2.js";
import {
  Listeners,
  Log,
  identityOf,
  openBridge
} from "./chunk-GPLIAWAV.js";
import {
  MAX_RESULT_BYTES,
  errorResult,
  textResult
} from "./chunk-OARLNOTB.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  announce
} from "./chunk-HGIURP3T.js";
import "./chunk-RF42SO2H.js";
import {
  isRecord,
  openSettings,
  writeWhole
} from "./chunk-INF4H6BO.js";
import {
  Failure,
  messageOf
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/dshapi/scope.ts
var confinedRows = /* @__PURE__ */ new WeakMap();
var Scope = class {
  host;
  config;
  caller;
  #allowed;
  constructor(host, config, caller) {
    this.host = host;
    this.config = config;
    this.caller = caller;
    const grant = grantOf(config, caller);
    this.#allowed = grant ? grant.workspaces : [];
  }
  /** Whether the caller is limited to some workspaces. */
  get confined() {
    return this.#allowed !== void 0;
  }
  /** REST is for programs that hold the key. Every other caller may be anyone in the room. */
  get isRest() {
    return this.caller.kind === "rest";
  }
  may(need) {
    return !refusalOf(this.config, this.caller, need);
  }
  demand(need) {
    demand(this.config, this.caller, need);
  }
  demandApprove(because) {
    const refusal2 = refusalOf(this.config, this.caller, { access: "approve" });
    if (refusal2) throw new Failure("FORBIDDEN", `${because}${refusal2}`);
  }
  demandUnconfined(what) {
    if (this.confined) throw new Failure("FORBIDDEN", `这台设备只能使用指定的工作区，不能${what}，没有执行。`);
  }
  workspaces() {
    const all = this.host.workspaces.list();
    return this.#allowed ? all.filter(({ id }) => this.#allowed?.includes(id)) : all;
  }
  workspace(id, field = "id") {
    const workspace = this.workspaces().find((other) => other.id === id);
    if (!workspace) throw new Failure("NOT_FOUND", `没有找到工作区（${field}: ${id}）。`);
    return workspace;
  }
  /** The innermost workspace around a folder, whether or not the caller may use it. */
  ownerOf(folder) {
    const around = this.host.workspaces.list().filter(({ path }) => contains(path, folder));
    return around.sort((a, b) => b.path.length - a.path.length)[0];
  }
  reaches({ workspaceId, cwd }) {
    if (!this.#allowed) return true;
    const owner = workspaceId ?? (cwd && this.ownerOf(cwd)?.id);
    return owner !== void 0 && this.#allowed.includes(owner);
  }
  sessions() {
    const all = this.host.sessions.list();
    if (!this.#allowed) return all;
    let cached = confinedRows.get(this.#allowed);
    if (cached?.all !== all) {
      cached = { all, own: all.filter((row) => this.reaches(row)) };
      confinedRows.set(this.#allowed, cached);
    }
    return cached.own;
  }
  sessionsIn(workspaceId) {
    return this.sessions().filter((row) => row.workspaceId === workspaceId);
  }
  running() {
    return this.host.sessions.running().filter((row) => this.reaches(row));
  }
  /** From memory. */
  peek(id) {
    const row = this.host.sessions.get(id);
    return row && this.reaches(row) ? row : void 0;
  }
  async session(id, field = "id") {
    if (!this.host.sessions.get(id)) await this.host.sessions.refresh();
    const row = this.peek(id);
    if (!row) throw new Failure("NOT_FOUND", `没有找到会话（${field}: ${id}）。`);
    return row;
  }
  pending(sessionId) {
    const all = this.host.pending.list();
    return all.filter((request) => (sessionId ?? request.sessionId) === request.sessionId && this.peek(request.sessionId));
  }
  /** DSH's home and the plugin's, where credentials and the settings that guard them are kept. */
  homes() {
    return Promise.all([resolved(this.host.home), resolved(this.config.homeDir)]);
  }
  /** Whoever writes in a folder that overlaps those homes can rewrite their own rights. */
  async demandForFolder(folder) {
    const [path, homes] = await Promise.all([resolved(folder), this.homes()]);
    if (homes.some((home) => containsInAnyCase(path, home) || containsInAnyCase(home, path))) {
      this.demandApprove("这个目录和 DSH 自己的目录重叠，在里面能改动 DSH。");
    }
  }
  /** Only `approve` may drive an agent that can change DSH itself. */
  async demandForAgent(cwd, setup) {
    if (setup.preset === "cordis") this.demandApprove("这个会话用的是 cordis 预设，能改动 DSH。");
    if (setup.unsandboxed) this.demandApprove("这个会话的权限或预设没有沙箱，能改动 DSH。");
    await this.demandForFolder(cwd ?? this.host.cwd);
  }
  async demandForSession({ id, cwd }) {
    if (!this.may({ access: "approve" })) await this.demandForAgent(cwd, await this.host.sessions.setup(id));
  }
};

// src/dshapi/invoker.ts
var STARTUP_WAIT_MS = 3e4;
function needOf(id) {
  const { write, group } = capabilityOf(id);
  return { access: write ? "write" : "read", group };
}
function unconfirmed(what) {
  throw new Failure("FORBIDDEN", `${what}需要确认，没有执行。`);
}
var LocalInvoker = class {
  #host;
  #config;
  #plugin;
  #starting;
  constructor(host, config, plugin) {
    this.#host = host;
    this.#config = config;
    this.#plugin = plugin;
    this.#starting = host.ready.then(() => {
      this.#starting = void 0;
    });
  }
  /** The caller's view of DSH, once DSH has listed its sessions. */
  async scope(caller) {
    if (this.#starting && await within(this.#starting, STARTUP_WAIT_MS) === LATE) {
      throw new Failure("SERVICE_UNAVAILABLE", "DSH 还在启动，没有执行。请稍后再试。");
    }
    return new Scope(this.#host, this.#config.current, caller);
  }
  /** The input is checked even when its type is known, since its values come from outside. */
  async invoke(id, input, caller, channel) {
    const scope = await this.scope(caller);
    scope.demand(needOf(id));
    const capability = capabilityOf(id);
    const confirm = scope.isRest ? () => {
    } : channel?.confirm ?? unconfirmed;
    const context = {
      ...channel,
      scope,
      confirm,
      plugin: this.#plugin,
      redactor: this.#config,
      capabilities: CAPABILITIES
    };
    return capability.handler(await parse(capability.input, input), context);
  }
};

// src/dshapi/rest/mount.ts
function signatureOf({ exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups }) {
  return JSON.stringify([exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups]);
}
function mountRest(web, options) {
  const { config } = options;
  let signature;
  let lifetime = new AbortController();
  let problems = [];
  function sync() {
    if (signature === signatureOf(config.current)) return;
    signature = signatureOf(config.current);
    lifetime.abort();
    lifetime = new AbortController();
    problems = [];
    if (!config.current.exposeDshApi) return;
    const { signal } = lifetime;
    const base = apiBaseOf(config.current);
    const handler = lazyHandler(async () => (await import("./rest-GM536VIY.js")).restHandler({ ...options, signal }));
    try {
      signal.addEventListener("abort", web.route(base, handler));
    } catch (error) {
      const cause = messageOf(error);
      problems = [
        {
          zh: `REST 接口没能挂到 ${base}（${cause}）。请换一个 apiPathPrefix。`,
          en: `The REST API could not be mounted at ${base} (${cause}). Choose another apiPathPrefix.`
        }
      ];
    }
  }
  sync();
  const unfollow = config.onChange(sync);
  return {
    problems: () => problems,
    close() {
      unfollow();
      lifetime.abort();
    }
  };
}

// src/host/controller.ts
function controllerAdapter(controller, signal) {
  return { call: async (name, payload) => controller[name](payload, signal) };
}

// src/core/slices.ts
import { setImmediate as setImmediate2 } from "node:timers/promises";
var SLICE_MS = 4;
async function inSlices(items, visit) {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await setImmediate2();
    deadline = performance.now() + SLICE_MS;
  }
}

// src/host/errors.ts
var MAX_REASON_CHARS = 2e3;
var SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD/i;
var MIN_SECRET_CHARS = 8;
var URLS = /\b([a-z][a-z\d+.-]{1,15}:\/\/)(?:[^\s/"']*@)?([^\s/?#"']*)[^\s"']*/gi;
var LABELLED = /((?:key|token|secret|password|authorization)(?: provided)?["']?\s*[:=]\s*["']?)(?:bearer\s+|basic\s+)?[^\s"',;]+/gi;
var OPAQUE = /(?<=")bearer [^"]+|\bbearer\s+[^\s"',;]+|\b(?:sk|pk|ak)-[\w*.-]{4,}|\b(?=[a-z]*\d)[a-z\d]{24,}\b/gi;
function withoutCredentials(text) {
  let safe = text;
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (value.length >= MIN_SECRET_CHARS && SECRET_VARIABLE.test(name)) safe = safe.replaceAll(value, "***");
  }
  return safe.slice(0, MAX_REASON_CHARS).replace(URLS, "$1$2").replace(LABELLED, "$1***").replace(OPAQUE, "***");
}
function reasonOf(error) {
  return withoutCredentials(messageOf(error));
}
function publicEvent(event) {
  const { seq, type, time, data } = event;
  const mayQuoteProvider = type === "turn/end" || type === "llm/retry" || type === "assistant/attempt" || event.type === "assistant/chunk" && event.data.chunk.type === "finish";
  if (!mayQuoteProvider) return { seq, type, time, data };
  const clean = (key, value) => key === "message" && typeof value === "string" ? withoutCredentials(value) : value;
  return { seq, type, time, data: JSON.parse(JSON.stringify(data, clean)) };
}
var REFUSALS = [
  [/^agent-preset.(not-found|invalid)$/, "BAD_REQUEST", "这个预设不存在或不能用"],
  [/^workspace.not-found$/, "NOT_FOUND", "没有这个工作区"],
  [/not-found$/, "NOT_FOUND", "没有这个会话"],
  [/writer-held$/, "CONFLICT", "这个会话正被另一个 DSH 进程使用"],
  [/(conflict|agent-busy)$/, "CONFLICT", "DSH 现在不能对这个会话这样做"],
  [/attachment-(error|invalid)$/, "BAD_REQUEST", "DSH 没有接受图片"],
  [/model-unavailable$/, "BAD_REQUEST", "这个模型不能用"],
  [/title-invalid$/, "BAD_REQUEST", "DSH 没有接受这个标题"],
  [/bad-request$/, "BAD_REQUEST", "DSH 没有接受这个请求"]
];
function failureOf(error) {
  if (error instanceof Failure) return error;
  const dshCode = String(error?.code);
  const [, code = "INTERNAL_ERROR", what = "DSH 出错了"] = REFUSALS.find(([pattern]) => pattern.test(dshCode)) ?? [];
  return new Failure(code, `${what}：${reasonOf(error)}`);
}
function refusal(what) {
  return (error) => {
    throw new Failure("BAD_REQUEST", `${what}：${reasonOf(error)}`);
  };
}

// src/host/content.ts
var OWN_MARK = "xiaozhi-";
function markOwn(requestId) {
  return OWN_MARK + requestId;
}
function ownIdOf({ source }) {
  return source.kind === "user" && source.rpcId?.startsWith(OWN_MARK) ? source.rpcId : void 0;
}
function textOf(content, type = "text") {
  let text = "";
  for (const block of content) if (block.type === type) text += block.text ?? "";
  return text;
}
var NO_USAGE = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
function addUsage(total, more) {
  const sum = (key) => (total?.[key] ?? 0) + (more[key] ?? 0);
  return {
    inputTokens: sum("inputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    outputTokens: sum("outputTokens")
  };
}

// src/host/stats.ts
function isToken({ text, argumentsDelta, name, type }) {
  return type.endsWith("-delta") && Boolean(text || argumentsDelta || name);
}
function firstTokenTime(stream = []) {
  const first = stream.find((record2) => !record2.chunk || isToken(record2.chunk));
  return first?.time0 ?? first?.time;
}
var Stats = class {
  totals = { turns: 0, steps: 0, llmMs: 0, toolMs: 0, ttftMs: 0, ttftSteps: 0, decodeMs: 0, decodeTokens: 0 };
  #calls = /* @__PURE__ */ new Map();
  #step;
  #countedTurn;
  get activeTool() {
    return this.#calls.values().next().value?.name;
  }
  apply(event) {
    const { totals } = this;
    const step = this.#step;
    switch (event.type) {
      case "assistant/chunk":
        if (step && step.firstToken === void 0 && isToken(event.data.chunk)) step.firstToken = event.time;
        break;
      case "step/start":
        this.#step = { start: event.time };
        break;
      case "assistant/attempt":
        if (step) step.firstToken ??= firstTokenTime(event.data.stream);
        break;
      case "assistant/message": {
        if (!step) break;
        this.#step = void 0;
        totals.llmMs += Math.max(0, event.time - step.start);
        const firstToken = step.firstToken ?? firstTokenTime(event.data.stream);
        if (firstToken === void 0) break;
        totals.ttftMs += Math.max(0, firstToken - step.start);
        totals.ttftSteps++;
        const tokens = event.data.usage?.outputTokens;
        if (tokens === void 0) break;
        totals.decodeMs += Math.max(0, event.time - firstToken);
        totals.decodeTokens += tokens;
        break;
      }
      case "tool/call":
        this.#calls.set(event.data.callId, { name: event.data.name, time: event.time });
        break;
      case "tool/result": {
        const { callId } = event.data.message.source;
        totals.toolMs += Math.max(0, event.time - (this.#calls.get(callId)?.time ?? event.time));
        this.#calls.delete(callId);
        break;
      }
      case "step/end":
        this.#step = void 0;
        totals.steps++;
        if (this.#countedTurn !== event.data.turn) totals.turns++;
        this.#countedTurn = event.data.turn;
        this.#calls.clear();
    }
  }
};

// src/host/fold.ts
function kindOf({ kind, reason }) {
  if (kind === "completed" || kind === "max-tokens" || kind === "blocked" || kind === "error") return kind;
  return kind === "aborted" && reason?.kind !== "disposed" ? "cancelled" : "interrupted";
}
function outcomeOf({ said, end }) {
  const error = end?.reason.error;
  return {
    ...said,
    kind: end ? kindOf(end.reason) : "interrupted",
    seq: end?.seq ?? -1,
    ...error && { error: { code: error.code, message: withoutCredentials(error.message) } }
  };
}
function sameSelection(a, b) {
  return a.provider === b.provider && a.model === b.model && a.reasoningEffort === b.reasoningEffort;
}
var Fold = class {
  header;
  stats = new Stats();
  messages = [];
  /** By marked request id. */
  fates = /* @__PURE__ */ new Map();
  /** Of the open turn's calls, those made from code included, by call id. */
  callArguments = /* @__PURE__ */ new Map();
  eventCount = 0;
  /** Roughly the characters that this fold keeps alive. */
  weight = 0;
  title;
  preset;
  sandbox;
  updatedAt;
  usage = NO_USAGE;
  todos = [];
  todosUpdatedAt = null;
  turnStartedAt = null;
  turnEndedAt = null;
  lastEventAt = null;
  openTurn;
  lastTurn;
  #usedModel;
  #chosenModel;
  #inbox = { "next-turn": [], "next-step": [] };
  constructor(header) {
    this.header = header;
    this.preset = header.agentPreset;
    this.updatedAt = header.createdAt;
  }
  get model() {
    return this.#chosenModel ?? this.#usedModel;
  }
  /** Ends a turn that is over but has no `turn/end`: the proxy generation often fails to log that after a cancel. */
  abortTurn(cause) {
    this.#endTurn({ kind: "aborted", reason: cause }, this.eventCount - 1, this.lastEventAt);
  }
  apply(event) {
    if (event.type === "turn/start") this.abortTurn();
    this.eventCount = event.seq + 1;
    this.lastEventAt = event.time;
    if (event.seq === this.header.seedLength) this.#inbox = { "next-turn": [], "next-step": [] };
    if (typeof event.surfaceOp === "object") return;
    this.stats.apply(event);
    switch (event.type) {
      case "assistant/chunk":
        break;
      case "agent/inbox/spliced":
        this.#splice(event.data);
        break;
      case "turn/start":
        this.openTurn = { said: { text: "", toolCalls: [] } };
        this.turnStartedAt = event.time;
        this.turnEndedAt = null;
        break;
      case "user/message":
        if (event.data.source.kind !== "user") break;
        this.updatedAt = Math.max(this.updatedAt, event.time);
        this.#place(event.data, this.openTurn);
        this.#say({ seq: event.seq, role: "user", content: textOf(event.data.content), time: event.time });
        break;
      case "assistant/message": {
        const { message, usage } = event.data;
        const content = textOf(message.content);
        const reasoning = textOf(message.content, "reasoning") || void 0;
        this.#say({ seq: event.seq, role: "assistant", content, reasoning, time: event.time });
        if (usage) this.usage = addUsage(this.usage, usage);
        const said = this.openTurn?.said;
        if (said) Object.assign(said, { text: content, reasoning }, usage && { usage: addUsage(said.usage, usage) });
        break;
      }
      case "tool/call":
        this.openTurn?.said.toolCalls.push(event.data);
        this.callArguments.set(event.data.callId, event.data.arguments);
        this.weight += event.data.arguments.length;
        break;
      case "tool/code-dispatch-start":
      case "tool/ptc-dispatch-start":
        this.callArguments.set(event.data.subCallId, JSON.stringify(event.data.arguments));
        break;
      case "turn/end":
        this.#endTurn(event.data.reason, event.seq, event.time);
        break;
      case "todo/write":
        this.todos = event.data.todos;
        this.todosUpdatedAt = event.time;
        break;
      case "session/title":
        this.title = event.data.title;
        break;
      case "agent-preset/selected":
        this.preset = event.data.agentPreset;
        break;
      case "sandbox/mode":
        this.sandbox = event.data.mode;
        break;
      case "model/selection":
        this.#chosenModel = event.data;
        break;
      case "request/header": {
        const { provider, model, reasoningEffort } = event.data.header.config;
        this.#usedModel = { provider, model, ...reasoningEffort && { reasoningEffort } };
        if (this.#chosenModel && sameSelection(this.#chosenModel, this.#usedModel)) this.#chosenModel = void 0;
      }
    }
  }
  #endTurn(reason, seq, time) {
    if (!this.openTurn) return;
    this.openTurn.end = { reason, seq };
    this.lastTurn = this.openTurn;
    this.openTurn = void 0;
    this.turnEndedAt = time;
    this.callArguments.clear();
  }
  /** A turn owns a prompt from the moment it takes it, because it may end before it logs the `user/message`. */
  #splice({ target, start: start2, removedCount = 0, inserted, outcome }) {
    for (const message of this.#inbox[target].splice(start2, removedCount, ...inserted)) {
      this.#place(message, outcome ? void 0 : this.openTurn);
    }
    for (const message of inserted) this.#place(message, "queued");
  }
  #place(message, fate = "dropped") {
    const id = ownIdOf(message);
    if (id) this.fates.set(id, fate);
  }
  #say(message) {
    if (!message.content.trim()) return;
    this.messages.push(message);
    this.weight += message.content.length + (message.reasoning?.length ?? 0);
  }
};

// src/host/link.ts
var STARTING = "DSH 正在启动或重新加载，请稍后再试。";
var LOST_EVENT = {
  zh: "有一条 DSH 事件没能处理，会话状态可能暂时不准",
  en: "An event from DSH could not be handled, so a session may look out of date"
};
var Link = class {
  adapter;
  #ctx;
  #log;
  #undos = /* @__PURE__ */ new Set();
  #closed = false;
  constructor(ctx, log) {
    this.#ctx = ctx;
    this.#log = log;
  }
  get closed() {
    return this.#closed;
  }
  /** Looked up on each use, because DSH can replace a service at any time. */
  find(name) {
    return this.#closed ? void 0 : this.#ctx.get(name);
  }
  get(name) {
    const service = this.find(name);
    if (!service) throw new Failure("SERVICE_UNAVAILABLE", STARTING);
    return service;
  }
  async call(name, payload) {
    if (!this.adapter) throw new Failure("SERVICE_UNAVAILABLE", STARTING);
    try {
      return await this.adapter.call(name, payload);
    } catch (error) {
      throw failureOf(error);
    }
  }
  on(name, listener) {
    return this.#listen(name, this.guard(listener), { global: true });
  }
  /** Goes first, because a listener that holds a request, as the browser's does, hides it from later ones. */
  intercept(name, listener) {
    this.#listen(name, listener, { global: true, prepend: true });
  }
  /** The callback, made safe to hand to DSH or to a timer. */
  guard(callback) {
    return (...args) => {
      try {
        callback(...args);
      } catch (error) {
        this.warn(LOST_EVENT, error);
      }
    };
  }
  warn(what, error) {
    if (this.#closed) return;
    const reason = reasonOf(error);
    this.#log.add("warn", { zh: `${what.zh}：${reason}`, en: `${what.en}: ${reason}` });
  }
  close() {
    this.#closed = true;
    this.adapter = void 0;
    for (const undo of this.#undos) undo();
  }
  #listen(...args) {
    const remove3 = this.#ctx.on(...args);
    const undo = () => this.#undos.delete(undo) && remove3();
    this.#undos.add(undo);
    return undo;
  }
};

// src/host/folds.ts
var MAX_COLD_FOLDS = 200;
var MAX_COLD_WEIGHT = 4e6;
var COLD_TRUST_MS = 6e4;
function eventsOf(session) {
  return "snapshotEvents" in session ? session.snapshotEvents() : session.events;
}
async function readLog(persistence, id) {
  if ("inspect" in persistence) return persistence.inspect(id);
  const handle = await persistence.open(id, "read");
  try {
    return { meta: handle.header, events: (await handle.read()).events };
  } finally {
    await handle.close();
  }
}
var Folds = class {
  /** A loaded session's fold took a new event, or (with none) caught up with its log or its agent. */
  changed = new Listeners();
  unloaded = new Listeners();
  #link;
  #live = /* @__PURE__ */ new Map();
  /** Least recently used first. */
  #cold = /* @__PURE__ */ new Map();
  #reading = /* @__PURE__ */ new Map();
  #apply;
  constructor(link) {
    this.#link = link;
    this.#apply = link.guard((fold, event, isNew) => {
      fold.apply(event);
      if (isNew) this.changed.emit(fold, event);
    });
    link.on("session/created", (session) => this.#follow(session));
    link.on("session/event", (session, event) => {
      const live = this.#live.get(session.id);
      if (live && !live.behind) this.#apply(live.fold, event, true);
    });
    link.intercept("agent/pre-step", ({ agent, signal }, next) => {
      const live = this.#live.get(agent.id);
      if (live) live.signal = signal;
      return next();
    });
    link.on("agent/status", ({ agent, status: status2 }) => {
      const live = this.#live.get(agent.id);
      if (status2 === "idle" && live?.fold.openTurn && !live.behind) this.#settle(live);
    });
    link.on("session/disposed", ({ id }) => {
      this.#live.delete(id);
      this.unloaded.emit(id);
    });
  }
  /** Takes up the sessions that DSH loaded before the plugin. */
  followLoaded() {
    return inSlices(this.#link.get("sessions").list(), (session) => {
      if (!this.#live.has(session.id) && this.#link.find("sessions")?.get(session.id)) this.#follow(session);
    });
  }
  /** A loaded session's fold. */
  live(id) {
    return this.#live.get(id)?.fold;
  }
  async get(id) {
    const live = this.#live.get(id);
    if (live) {
      await live.behind;
      return live.fold;
    }
    const cold = this.#cold.get(id);
    this.#cold.delete(id);
    if (cold && Date.now() - cold.readAt < COLD_TRUST_MS) {
      this.#cold.set(id, cold);
      return cold.fold;
    }
    const reading = this.#reading.get(id) ?? this.read(id).finally(() => this.#reading.delete(id));
    this.#reading.set(id, reading);
    const fold = await reading;
    if (this.#live.has(id)) return this.get(id);
    this.#remember(id, fold);
    return fold;
  }
  /** From disk, past the cache. */
  async read(id) {
    const { meta, events } = await readLog(this.#link.get("sessionPersistence"), id).catch((error) => {
      throw new Failure("INTERNAL_ERROR", `读不了这个会话的记录：${reasonOf(error)}`);
    });
    const fold = new Fold(meta);
    await inSlices(events, (event) => this.#apply(fold, event, false));
    return fold;
  }
  #follow(session) {
    const { id, seq: loadedWith } = session;
    const fold = new Fold(session.header);
    const { promise, resolve } = Promise.withResolvers();
    const live = { fold, behind: promise };
    this.#cold.delete(id);
    this.#live.set(id, live);
    const caughtUp = () => {
      live.behind = void 0;
      if (this.#live.get(id) === live) this.#settle(live);
    };
    function* backlog() {
      while (fold.eventCount < session.seq) yield* eventsOf(session).slice(fold.eventCount);
      caughtUp();
    }
    inSlices(backlog(), (event) => this.#apply(fold, event, event.seq >= loadedWith)).catch((error) => this.#link.warn(LOST_EVENT, error)).finally(resolve);
  }
  #settle({ fold, signal }) {
    if (this.#link.find("agents")?.get(fold.header.id)?.status !== "running") fold.abortTurn(signal?.reason);
    this.changed.emit(fold);
  }
  #remember(id, fold) {
    this.#cold.set(id, { fold, readAt: Date.now() });
    let weight = 0;
    for (const cold of this.#cold.values()) weight += cold.fold.weight;
    for (const [oldest, cold] of this.#cold) {
      if (oldest === id || this.#cold.size <= MAX_COLD_FOLDS && weight <= MAX_COLD_WEIGHT) break;
      this.#cold.delete(oldest);
      weight -= cold.fold.weight;
    }
  }
};

// src/host/titles.ts
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
var READERS = 4;
var SAVE_EVERY_MS = 1e4;
function summaryOf(fold) {
  const { title, updatedAt, turnStartedAt, header } = fold;
  return { title, updatedAt, blank: turnStartedAt === null, createdAt: header.createdAt };
}
var Titles = class {
  #link;
  #folds;
  #rows;
  #file;
  #wanted = /* @__PURE__ */ new Set();
  #found = /* @__PURE__ */ new Map();
  #work;
  #unsaved = false;
  constructor(link, folds, rows, homeDir) {
    this.#link = link;
    this.#folds = folds;
    this.#rows = rows;
    this.#file = join(homeDir, "titles.json");
  }
  get pending() {
    return this.#wanted.size;
  }
  want(id) {
    this.#wanted.add(id);
  }
  /** Resolves when no title is wanted any more, or the link has closed. Never rejects. */
  fill() {
    if (this.#wanted.size === 0 || this.#link.closed) return this.#work ?? Promise.resolve();
    this.#work ??= this.#fill().catch((error) => {
      this.#wanted.clear();
      this.#link.warn({ zh: "有些会话的标题没能读出", en: "Some sessions are listed without their titles" }, error);
    }).then(() => {
      this.#work = void 0;
      return this.fill();
    });
    return this.#work;
  }
  async #fill() {
    const saved = await this.#load();
    await inSlices(this.#wanted, (id) => {
      const summary = saved[id];
      const listedAt = this.#rows.facts(id)?.updatedAt ?? 0;
      const isWhole = typeof summary?.updatedAt === "number" && typeof (summary.title ?? "") === "string";
      if (isWhole && summary.updatedAt >= listedAt) this.#take(id, summary);
    });
    const queue = this.#wanted.values();
    let savedAt = Date.now();
    const reader = async () => {
      for (const id of queue) {
        if (this.#link.closed) return;
        await this.#read(id);
        if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
        savedAt = Date.now();
        await this.#save();
      }
    };
    await Promise.all(Array.from({ length: READERS }, reader));
    await this.#save();
  }
  async #read(id) {
    try {
      this.#take(id, summaryOf(await this.#folds.read(id)));
      this.#unsaved ||= this.#found.has(id);
    } catch (error) {
      this.#wanted.delete(id);
      this.#link.warn({ zh: `会话 ${id} 暂时没有标题`, en: `Session ${id} is listed without a title` }, error);
    }
  }
  #take(id, { title, blank, updatedAt, createdAt }) {
    const summary = { title, blank, updatedAt, createdAt };
    this.#wanted.delete(id);
    if (!blank) this.#found.set(id, summary);
    if (!this.#folds.live(id)) this.#rows.patch(id, summary);
  }
  async #load() {
    try {
      return { ...JSON.parse(await readFile(this.#file, "utf8")) };
    } catch {
      return {};
    }
  }
  async #save() {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    try {
      await mkdir(dirname(this.#file), { recursive: true, mode: 448 });
      await writeWhole(this.#file, JSON.stringify(Object.fromEntries(this.#found)));
    } catch (error) {
      this.#link.warn(
        { zh: "会话标题没能存下，下次启动会重新读取", en: "Session titles were not cached and will be read again" },
        error
      );
    }
  }
};

// src/host/indexer.ts
var TITLE_WAIT_MS = 5e3;
var ROW_EVENTS = /* @__PURE__ */ new Set(["session/title", "turn/start", "user/message"]);
var Indexer = class {
  #parts;
  #listing;
  constructor(parts) {
    this.#parts = parts;
    const { link, folds, rows } = parts;
    folds.changed.add((fold, event) => {
      if (!event) this.#takeLoaded(fold);
      else if (ROW_EVENTS.has(event.type)) rows.patch(fold.header.id, summaryOf(fold));
    });
    folds.unloaded.add((id) => rows.patch(id, { running: false }));
    link.on("agent/status", ({ agent, status: status2 }) => rows.patch(agent.id, { running: status2 === "running" }));
  }
  async refresh() {
    await this.list();
    await within(this.#parts.titles.fill(), TITLE_WAIT_MS);
  }
  /** Calls at the same time share one listing. */
  list() {
    this.#listing ??= this.#list().finally(() => {
      this.#listing = void 0;
    });
    return this.#listing;
  }
  async #list() {
    const { link, folds, rows, workspaces } = this.#parts;
    const unseen = new Set(rows.ids());
    await workspaces.sync();
    const { items } = await link.call("list", {});
    await inSlices(items, (item) => {
      unseen.delete(item.sessionId);
      this.#takeListed(item);
    });
    await inSlices(unseen, (id) => {
      if (!folds.live(id)) rows.delete(id);
    });
  }
  #takeLoaded(fold) {
    const { link, rows, workspaces } = this.#parts;
    const { id, cwd, origin } = fold.header;
    const running = link.find("agents")?.get(id)?.status === "running";
    rows.put({ id, cwd, running, subagent: origin === "subagent", ...summaryOf(fold), ...workspaces.placeOf(id) });
  }
  #takeListed({ sessionId: id, cwd, origin, blank, updatedAt, projections }) {
    const { folds, rows, titles, workspaces } = this.#parts;
    const known = rows.facts(id);
    if (known && (known.updatedAt >= updatedAt || folds.live(id))) return;
    const title = projections?.values.title;
    const subagent = origin === "subagent";
    const place = workspaces.placeOf(id);
    rows.put({ id, cwd, title: title ?? known?.title, updatedAt, running: false, blank, subagent, ...place });
    if (!subagent && !title) titles.want(id);
  }
};

// src/core/serial.ts
var Serial = class {
  #tail = Promise.resolve();
  /** Resolves when the tasks given so far have ended. Never rejects. */
  get idle() {
    return this.#tail;
  }
  run(task) {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {
    });
    return result;
  }
};

// src/host/models.ts
function skipSaveOf({ provider, model }, defaults) {
  const own = Object.getOwnPropertyDescriptor(defaults, "saveSelection");
  const save = defaults.saveSelection.bind(defaults);
  const skipping = {
    skipped: false,
    undo: () => own ? Reflect.defineProperty(defaults, "saveSelection", own) : Reflect.deleteProperty(defaults, "saveSelection")
  };
  async function value(selection) {
    if (skipping.skipped || selection.provider !== provider || selection.model !== model) return save(selection);
    skipping.skipped = true;
  }
  Reflect.defineProperty(defaults, "saveSelection", { value, configurable: true, writable: true });
  return skipping;
}
var ModelDesk = class {
  #link;
  #changes = new Serial();
  constructor(link) {
    this.#link = link;
  }
  /** Resolves when the changes of model that were asked for have been made, so that a prompt after one gets it. */
  get settled() {
    return this.#changes.idle;
  }
  providerIds() {
    return (this.#link.find("llm")?.listProviders() ?? []).map(({ id }) => id);
  }
  async catalogue() {
    const llm = this.#link.get("llm");
    const modelsOf = async (provider) => Promise.all(
      (await llm.listModels(provider)).map(async ({ id, name, description }) => {
        const { reasoning } = await llm.resolveModelInfo(provider, id);
        return { id, provider, name, description, reasoning };
      })
    );
    return Promise.all(
      llm.listProviders().map(async ({ id, name }) => {
        const models2 = await modelsOf(id).catch((error) => {
          this.#link.warn({ zh: `${id} 的模型没能列出`, en: `The models of ${id} could not be listed` }, error);
          return [];
        });
        return { id, displayName: name, models: models2 };
      })
    );
  }
  default() {
    return this.#link.get("agentDefaultModel").currentSelection();
  }
  setDefault(selection) {
    return this.#changes.run(() => this.#save(this.#link.get("agentDefaultModel"), selection));
  }
  async presets() {
    const presets2 = this.#link.find("agentPresets");
    if (!presets2) return [];
    return (await presets2.list()).filter(({ broken }) => broken === void 0).map(({ id, name = id, description = "" }) => ({ id, name, description, isDefault: id === presets2.defaultId }));
  }
  /** The model that the session's next turn gets. */
  async of(fold) {
    const { id } = fold.header;
    const adapter = this.#link.adapter;
    if (!adapter?.unloggedModel || !this.#link.get("agents").get(id)) return fold.model ?? this.default();
    await this.settled;
    return adapter.unloggedModel(id).catch((error) => Promise.reject(failureOf(error)));
  }
  /**
   * DSH also saves a session's choice as the default, and has no way to ask it not to. Putting the default back would
   * leave a moment in which another session starts on the wrong model and keeps it, so that one save is skipped.
   */
  select(sessionId, selection) {
    return this.#changes.run(async () => {
      const defaults = this.#link.get("agentDefaultModel");
      const before = defaults.currentSelection();
      const skipping = skipSaveOf(selection, defaults);
      try {
        const { selected } = await this.#link.call("selectModel", { sessionId, ...selection });
        if (!skipping.skipped && !sameSelection(selected, before)) await this.#save(defaults, before);
        return selected;
      } finally {
        skipping.undo();
      }
    });
  }
  #save(defaults, selection) {
    return defaults.saveSelection(selection).catch((error) => Promise.reject(failureOf(error)));
  }
};

// src/host/pending.ts
import { randomUUID } from "node:crypto";
var REMEMBERED = 100;
var SHELLS = /* @__PURE__ */ new Set(["bash", "pwsh"]);
function commandOf(toolName, args) {
  if (!args || !SHELLS.has(toolName)) return args;
  try {
    const { command } = JSON.parse(args);
    return typeof command === "string" ? command : args;
  } catch {
    return args;
  }
}
function isUnanswerable(asked) {
  return asked.then(
    (outcome) => outcome === "unavailable",
    (error) => error?.code === "NO_PROVIDER"
  );
}
var PendingDesk = class {
  #folds;
  #link;
  #turns;
  #open = /* @__PURE__ */ new Map();
  #closed = /* @__PURE__ */ new Map();
  #opened = new Listeners();
  constructor(link, folds, turns) {
    this.#turns = turns;
    this.#link = link;
    this.#folds = folds;
    link.intercept("approval/request", (request, next) => this.#share(request, next, (id) => this.#approval(id, request)));
    link.intercept(
      "user-questions/request",
      (request, next) => this.#share(request, next, (id) => this.batch(id, request.questions))
    );
  }
  list() {
    return Array.from(this.#open.values(), ({ pending }) => pending);
  }
  answer(id, answers2) {
    const plain2 = answers2.map(({ id: id2, selected, custom }) => ({ id: id2, selected, ...custom?.trim() && { custom } }));
    return this.#reply(id, "question", { answers: plain2 });
  }
  decide(id, allow) {
    return this.#reply(id, "approval", allow ? "allowed-once" : "rejected");
  }
  closedBy(id) {
    return this.#closed.get(id);
  }
  onOpened(listener) {
    return this.#opened.add(this.#link.guard(listener));
  }
  batch(sessionId, asked, uuid = randomUUID()) {
    const questions2 = asked.map((question) => ({ ...question, multiSelect: question.multiSelect === true }));
    return { kind: "question", id: `batch-${uuid}`, sessionId: this.#rootOf(sessionId), at: Date.now(), questions: questions2 };
  }
  open(pending, reply) {
    this.#open.set(pending.id, { pending, reply });
    this.#opened.emit(pending);
  }
  /** The first to close a request is the one remembered. */
  close(id, by) {
    if (!this.#open.delete(id)) return;
    this.#closed.set(id, by);
    const [oldest = id] = this.#closed.keys();
    if (this.#closed.size > REMEMBERED) this.#closed.delete(oldest);
  }
  async #reply(id, kind, value) {
    const open = this.#open.get(id);
    return open?.pending.kind === kind && open.reply(value);
  }
  /** Races the browser for a request. When we win, the signal that the browser got aborts and its card closes. */
  async #share(request, next, describe2) {
    const { agent, signal } = request;
    if (!agent || signal?.aborted) return next();
    const pending = describe2(agent.id);
    const ours = Promise.withResolvers();
    const withdraw = new AbortController();
    const stopped = Promise.withResolvers();
    const cancelled = () => {
      this.close(pending.id, "cancelled");
      stopped.resolve();
    };
    signal?.addEventListener("abort", cancelled);
    request.signal = signal ? AbortSignal.any([signal, withdraw.signal]) : withdraw.signal;
    try {
      const asked = Promise.resolve(next());
      const theirs = isUnanswerable(asked).then(async (unanswerable) => {
        if (unanswerable) await Promise.race([this.#turns.ended(pending.sessionId), stopped.promise]);
        return asked;
      });
      this.open(pending, async (value) => {
        this.close(pending.id, "plugin");
        ours.resolve(value);
        return true;
      });
      return await Promise.race([ours.promise, theirs]);
    } finally {
      this.close(pending.id, "browser");
      signal?.removeEventListener("abort", cancelled);
      request.signal = signal;
      withdraw.abort();
    }
  }
  #approval(sessionId, { toolName, callId = "", reason }) {
    const command = commandOf(toolName, this.#folds.live(sessionId)?.callArguments.get(callId));
    const base = { id: `approval-${randomUUID()}`, sessionId: this.#rootOf(sessionId), at: Date.now() };
    return { kind: "approval", ...base, toolName, command, reason };
  }
  #rootOf(sessionId) {
    const header = this.#folds.live(sessionId)?.header;
    return header?.origin === "subagent" && header.parentSession ? this.#rootOf(header.parentSession) : sessionId;
  }
};

// src/host/proxy.ts
import { randomUUID as randomUUID2 } from "node:crypto";
var NO_QUESTIONS = {
  zh: "暂时收不到 DSH 的提问，请在网页里回答",
  en: "Questions from DSH are not reaching the plugin, so answer them in the browser"
};
function unwrap({ result }) {
  if (result.ok) return result.value;
  throw Object.assign(new Error(result.error.message), { code: result.error.code });
}
function followQuestions(api, detached, { link, folds, pending: desk }) {
  const waiting2 = /* @__PURE__ */ new Map();
  const inTool = /* @__PURE__ */ new Map();
  let stream;
  function asked(rpcId, sessionId, questions2) {
    const batch = desk.batch(sessionId, questions2, rpcId);
    const state = { id: batch.id, answering: false };
    waiting2.set(rpcId, state);
    desk.open(batch, async (answer2) => {
      state.answering = true;
      const result = { ok: true, value: { sessionId, answer: answer2 } };
      const { accepted, reason } = await api.respond({ type: "client-response", rpcId, result });
      if (accepted) desk.close(batch.id, "plugin");
      state.answering = false;
      if (reason !== "bad-response") return accepted;
      throw new Failure("BAD_REQUEST", "DSH 没有接受这个回答：选项要和原文一致，单选题只能选一项或只写自己的答案。");
    });
  }
  async function read2(signal) {
    for await (const { rpcId, payload: frame } of api.events.mux({ rpcId: randomUUID2(), payload: {} }, signal)) {
      if (frame.type === "question/requested" && !waiting2.has(rpcId) && !signal.aborted) {
        asked(rpcId, frame.sessionId, frame.questions);
      } else if (frame.type === "question/resolved") {
        const state = waiting2.get(frame.questionRpcId);
        waiting2.delete(frame.questionRpcId);
        const answerer = state?.answering ? "plugin" : "browser";
        if (state) desk.close(state.id, frame.outcome === "answered" ? answerer : "cancelled");
      }
    }
  }
  function adjust() {
    const onlyTalk = waiting2.size === 0 && inTool.size > 0 && ![...inTool.values()].includes(true);
    if (onlyTalk || detached.aborted) {
      stream?.abort();
      stream = void 0;
    } else if (!stream) {
      stream = new AbortController();
      read2(stream.signal).catch((error) => link.warn(NO_QUESTIONS, error));
    }
  }
  const unfollow = folds.changed.add(({ header, openTurn, stats: stats2 }, event) => {
    if (event?.type === "assistant/chunk") return;
    if (openTurn) inTool.set(header.id, stats2.activeTool !== void 0);
    else inTool.delete(header.id);
    adjust();
  });
  detached.addEventListener("abort", () => {
    unfollow();
    adjust();
    for (const { id } of waiting2.values()) desk.close(id, "cancelled");
  });
  adjust();
}
function proxyAdapter(api, detached, parts) {
  followQuestions(api, detached, parts);
  const methods = api.sessions;
  return {
    async call(name, payload) {
      const rpcId = "requestId" in payload ? payload.requestId : randomUUID2();
      return unwrap(await methods[name]({ rpcId, payload }));
    },
    async unloggedModel(sessionId) {
      return unwrap(await api.sessions.models({ rpcId: randomUUID2(), payload: { sessionId } })).current;
    }
  };
}

// src/host/rows.ts
var Rows = class {
  listed = new Listeners();
  #entries = /* @__PURE__ */ new Map();
  /** Newest first, then by id. */
  #order = [];
  #running = /* @__PURE__ */ new Map();
  #snapshot;
  list() {
    this.#snapshot ??= this.#order.slice();
    return this.#snapshot;
  }
  running() {
    return [...this.#running.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  }
  get(id) {
    const entry = this.#entries.get(id);
    return entry && !entry.facts.subagent && !entry.facts.archived ? entry.row : void 0;
  }
  /** Of hidden sessions too. */
  facts(id) {
    return this.#entries.get(id)?.facts;
  }
  ids() {
    return [...this.#entries.keys()];
  }
  put(facts) {
    const { blank, subagent, archived, ...row } = facts;
    this.#replace(facts.id, { facts, row, listed: !subagent && !archived && (!blank || Boolean(row.title)) });
  }
  /** Does nothing for an unknown session. */
  patch(id, changes) {
    const facts = this.facts(id);
    if (facts && Object.entries(changes).some(([key, value]) => facts[key] !== value)) {
      this.put({ ...facts, ...changes });
    }
  }
  delete(id) {
    this.#replace(id, void 0);
  }
  #replace(id, entry) {
    const old = this.#entries.get(id);
    const before = old?.listed ? old.row : void 0;
    const after2 = entry?.listed ? entry.row : void 0;
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);
    if (!before && !after2) return;
    if (before) this.#order.splice(this.#placeOf(before), 1);
    if (after2) this.#order.splice(this.#placeOf(after2), 0, after2);
    if (after2?.running) this.#running.set(id, after2);
    else this.#running.delete(id);
    this.#snapshot = void 0;
    if (!before || !after2 || before.title !== after2.title) this.listed.emit(id, after2);
  }
  #placeOf({ id, updatedAt }) {
    let low = 0;
    let high = this.#order.length;
    while (low < high) {
      const middle = low + high >>> 1;
      const other = this.#order[middle];
      if (other.updatedAt > updatedAt || other.updatedAt === updatedAt && other.id < id) low = middle + 1;
      else high = middle;
    }
    return low;
  }
};

// src/host/setup.ts
var CONFINED_MODES = ["read-only", "workspace-write"];
var ESCAPING_ROW = /^[^#\n]*\bdsh-(?:(?:fs|bash|pwsh)-local|tool-cordis)\b/m;
async function isUnsandboxed(link, mode, preset) {
  try {
    const shellMode = link.get("shell").sandboxMode;
    if (shellMode === void 0) return true;
    const permissions = link.find("permissionPresets");
    const modes = mode ? [mode] : [shellMode, permissions?.resolve(permissions.defaultPreset).sandbox ?? shellMode];
    if (!modes.every((each) => CONFINED_MODES.includes(each))) return true;
    if (preset === void 0) return false;
    const presets2 = link.get("agentPresets");
    return ESCAPING_ROW.test(
      "read" in presets2 ? await presets2.read(preset) : (await presets2.readDocument(preset)).content
    );
  } catch {
    return true;
  }
}
function skillOf({ name, description, whenToUse, invocation, source }) {
  const isUsers = source === "user-dsh" || source === "user-agents";
  const root = isUsers ? source : source.startsWith("project") ? "project" : "bundled";
  const { modelInvocable, userInvocable } = invocation;
  return { name, description, whenToUse, modelInvocable, userInvocable, root };
}
async function skillsOf(link, { header, preset }) {
  const presets2 = link.find("agentPresets");
  const agent = link.get("agents").get(header.id);
  const registry = (agent && presets2?.serviceFor(agent, "skills")) ?? link.get("skills");
  const list4 = async (scope) => (await registry.list({ cwd: header.cwd, scope })).map(skillOf);
  try {
    if (agent || !presets2) return await list4(agent);
    if ("standingKeyFor" in presets2) return await list4(await presets2.standingKeyFor(preset));
    const lease = await presets2.acquireScope(preset);
    return await list4(lease.key).finally(() => lease[Symbol.asyncDispose]());
  } catch (error) {
    throw failureOf(error);
  }
}

// src/host/sessions.ts
function openSessions({ link, folds, rows, titles, workspaces, indexer, models: models2, turns }) {
  async function create3(session) {
    if (session.sessionId !== void 0) {
      if (!rows.facts(session.sessionId)) await indexer.list();
      if (rows.facts(session.sessionId)) throw new Failure("CONFLICT", `会话 ID ${session.sessionId} 已被占用。`);
    }
    const { sessionId } = await link.call("create", session.workspaceId ? { ...session, cwd: void 0 } : session);
    await folds.get(sessionId);
    await workspaces.sync();
    const row = rows.get(sessionId);
    if (!row) throw new Failure("NOT_FOUND", "会话刚建好就被删除了。");
    return row;
  }
  return {
    list: () => rows.list(),
    running: () => rows.running(),
    get: (id) => rows.get(id),
    titlesPending: () => titles.pending,
    refresh: () => indexer.refresh(),
    onListed: (listener) => rows.listed.add(link.guard(listener)),
    create: create3,
    async rename(id, title) {
      const stored = await link.call("rename", { sessionId: id, title });
      await folds.get(id);
      return stored.title;
    },
    selectModel: (id, selection) => models2.select(id, selection),
    async archive(id) {
      await turns.cancel(id);
      const registry = link.get("workspaceRegistry");
      await registry.archiveSession(id, { stopActivity: true }).catch((error) => Promise.reject(failureOf(error)));
      await workspaces.sync();
    },
    async progress(id) {
      const fold = await folds.get(id);
      const { stats: stats2, usage, todos: todos2, todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt, eventCount } = fold;
      const activeTool = folds.live(id) && stats2.activeTool;
      const times = { todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt };
      return { stats: { ...stats2.totals }, usage, todos: todos2, ...times, eventCount, activeTool };
    },
    model: async (id) => models2.of(await folds.get(id)),
    async setup(id) {
      const fold = await folds.get(id);
      const preset = fold.preset ?? link.find("agentPresets")?.defaultId;
      return { preset, unsandboxed: await isUnsandboxed(link, fold.sandbox, preset) };
    },
    async defaults(preset = link.find("agentPresets")?.defaultId) {
      return { preset, unsandboxed: await isUnsandboxed(link, void 0, preset) };
    },
    async history(id, { maxMessages, beforeSeq = Infinity, throughSeq = Infinity }) {
      const { messages, eventCount } = await folds.get(id);
      const end = messages.findLastIndex(({ seq }) => seq < beforeSeq && seq <= throughSeq) + 1;
      const start2 = Math.max(0, end - maxMessages);
      const totals = { totalMessages: messages.length, totalEvents: eventCount };
      return { messages: messages.slice(start2, end), hasMore: start2 > 0, ...totals };
    },
    skills: async (id) => skillsOf(link, await folds.get(id)),
    watch(id, listener) {
      const notify = link.guard(listener);
      return folds.changed.add((fold, event) => {
        if (event && fold.header.id === id) notify(publicEvent(event));
      });
    }
  };
}

// src/host/settings.ts
function openSettings2(link) {
  const namespaces = () => link.get("settings").describe({ redactSecrets: true });
  function namespaceOf(ns) {
    const namespace = namespaces().find((each) => each.ns === ns);
    if (!namespace) throw new Failure("NOT_FOUND", `DSH 没有这组设置：${ns}`);
    return namespace;
  }
  return {
    async describe() {
      const { writable, documentPath } = link.get("settings");
      return { writable, hasDocument: documentPath !== void 0, namespaces: namespaces() };
    },
    async update(ns, patch) {
      namespaceOf(ns);
      await link.get("settings").update(ns, patch).catch(refusal("DSH 没有接受这项设置"));
      return namespaceOf(ns);
    }
  };
}

// src/host/tracked.ts
var NOTHING_SAID = { text: "", toolCalls: [] };
var TrackedTurn = class {
  /** The marked request id. */
  id;
  done;
  #resolve;
  #onUpdate;
  #turn;
  /** What the model has streamed of a message that is not logged yet. */
  #draft = { delta: "", reasoning: "" };
  constructor(id, onUpdate) {
    const { promise, resolve } = Promise.withResolvers();
    this.id = id;
    this.done = promise;
    this.#resolve = resolve;
    this.#onUpdate = onUpdate;
  }
  get started() {
    return this.#turn !== void 0;
  }
  soFar() {
    const said = this.#turn?.said ?? NOTHING_SAID;
    const { delta, reasoning } = this.#draft;
    return { ...said, text: delta || said.text, reasoning: reasoning || said.reasoning, toolCalls: [...said.toolCalls] };
  }
  /** Takes in where the prompt is now, and the event that just came. True once its turn has ended. */
  advance(fate, event) {
    if (typeof fate !== "object") return false;
    this.#turn = fate;
    if (event && typeof event.surfaceOp !== "object") this.#report(event);
    if (fate.end) this.#resolve(outcomeOf(fate));
    return fate.end !== void 0;
  }
  stream({ type, text }, seq) {
    if (!this.#turn || !text || type !== "text-delta" && type !== "reasoning-delta") return;
    const part2 = type === "text-delta" ? "delta" : "reasoning";
    this.#draft[part2] += text;
    this.#onUpdate?.({ type: part2, delta: text, seq });
  }
  /** Ends the wait for a turn that will not end, or never begin. */
  abandon(kind) {
    this.#resolve({ ...this.soFar(), kind, seq: -1 });
  }
  #report(event) {
    const { seq } = event;
    switch (event.type) {
      case "assistant/chunk":
        this.stream(event.data.chunk, seq);
        break;
      case "llm/retry":
        this.#draft = { delta: "", reasoning: "" };
        break;
      case "assistant/message":
        this.#draft = { delta: "", reasoning: "" };
        if (event.data.usage) this.#onUpdate?.({ type: "usage", usage: addUsage(void 0, event.data.usage), seq });
        break;
      case "tool/call": {
        const { callId, name, arguments: args } = event.data;
        this.#onUpdate?.({ type: "tool_call", id: callId, name, arguments: args, seq });
        break;
      }
      case "tool/result": {
        const { message } = event.data;
        const { content = [], isError = false } = message.content.find(({ type }) => type === "tool-result") ?? message;
        this.#onUpdate?.({ type: "tool_result", id: message.source.callId, result: textOf(content), isError, seq });
      }
    }
  }
};

// src/host/turns.ts
function isForeignPrompt(event) {
  if (event.type !== "agent/inbox/spliced" || event.data.removedCount) return false;
  return event.data.inserted.some((message) => message.source.kind === "user" && !ownIdOf(message));
}
var TurnTracker = class {
  #link;
  #folds;
  #models;
  /** By session. */
  #tracked = /* @__PURE__ */ new Map();
  /** By session, while prompts are on their way to DSH. */
  #sending = /* @__PURE__ */ new Map();
  #foreign = new Listeners();
  /** Tokens are listened to only while a turn is tracked, so that other agents stream at no cost. */
  #stopListening;
  constructor(link, folds, models2) {
    this.#link = link;
    this.#folds = folds;
    this.#models = models2;
    folds.changed.add((fold, event) => this.#advance(fold, event));
    folds.unloaded.add((id) => this.#interrupt(id));
    link.on("agent/status", ({ agent, status: status2 }) => {
      if (status2 === "idle") queueMicrotask(link.guard(() => this.dropParked(agent)));
    });
    link.on("agent/created", ({ agent }) => {
      const tracked = [...this.#tracked.get(agent.id) ?? []];
      this.#drop(agent, (message) => !tracked.some((turn) => turn.id === ownIdOf(message)));
    });
  }
  async start({ sessionId, requestId, text, mode, images = [], onUpdate }) {
    const turn = new TrackedTurn(markOwn(requestId), onUpdate && this.#link.guard(onUpdate));
    const pictures = images.map(({ mimeType, data }) => ({ type: "image", mediaType: mimeType, data }));
    const content = [{ type: "text", text }, ...pictures];
    const sending = this.#sending.get(sessionId) ?? new Serial();
    this.#sending.set(sessionId, sending);
    const sent = sending.run(async () => {
      await this.#models.settled;
      this.#track(sessionId, turn);
      await this.#link.call("prompt", { sessionId, requestId: turn.id, mode, content });
    });
    const { idle } = sending;
    try {
      await sent;
      return turn;
    } catch (error) {
      this.#forget(sessionId, turn);
      throw error;
    } finally {
      if (sending.idle === idle) this.#sending.delete(sessionId);
    }
  }
  async cancel(sessionId) {
    await this.#sending.get(sessionId)?.idle;
    const agent = this.#link.get("agents").get(sessionId);
    if (!agent) return { wasRunning: false, dropped: [] };
    const wasRunning = agent.status === "running";
    const dropped = this.#drop(agent);
    await this.#link.call("cancel", { sessionId });
    return { wasRunning, dropped };
  }
  async find(sessionId, requestId) {
    await this.#sending.get(sessionId)?.idle;
    const fold = await this.#folds.get(sessionId);
    const turn = new TrackedTurn(markOwn(requestId));
    const fate = fold.fates.get(turn.id);
    if (!fate) return void 0;
    if (turn.advance(fate)) return turn;
    if (fate !== "dropped" && this.#folds.live(sessionId)) this.#track(sessionId, turn);
    else turn.abandon(turn.started ? "interrupted" : "dropped");
    return turn;
  }
  async latest(sessionId) {
    const { openTurn, lastTurn } = await this.#folds.get(sessionId);
    const turn = this.#folds.live(sessionId) ? lastTurn : openTurn ?? lastTurn;
    return turn && outcomeOf(turn);
  }
  /** Resolves once no prompt of ours is running in the session, which may be at once. */
  ended(sessionId) {
    const running = [...this.#tracked.get(sessionId) ?? []].filter((turn) => turn.started);
    return Promise.all(running.map((turn) => turn.done));
  }
  onForeignPrompt(listener) {
    return this.#foreign.add(this.#link.guard(listener));
  }
  /** Left in an idle agent's queue, our prompts would run unasked ahead of the next one. */
  dropParked(agent) {
    if (agent.status === "idle") this.#drop(agent);
  }
  close() {
    for (const sessionId of this.#tracked.keys()) this.#interrupt(sessionId);
  }
  /** Takes our prompts out of the agent's queue, and returns their texts. */
  #drop({ id: sessionId, inbox }, filter = () => true) {
    const messages = [...inbox.nextStep, ...inbox.nextTurn].filter((message) => ownIdOf(message) && filter(message));
    for (const { id } of messages) {
      this.#link.call("updateQueue", { sessionId, itemId: id, action: { kind: "remove" } }).catch((error) => {
        const zh = "有一条排队的指令没能撤回，它会在下一条指令之前运行";
        this.#link.warn({ zh, en: "A queued prompt could not be withdrawn and will run before the next one" }, error);
      });
    }
    return messages.map(({ content }) => textOf(content));
  }
  #advance(fold, event) {
    const { id: sessionId, origin } = fold.header;
    if (event && origin !== "subagent" && isForeignPrompt(event)) this.#foreign.emit(sessionId);
    for (const turn of this.#tracked.get(sessionId) ?? []) {
      const fate = fold.fates.get(turn.id);
      if (turn.advance(fate, event)) this.#forget(sessionId, turn);
      if (fate !== "dropped") continue;
      queueMicrotask(() => {
        if (fold.fates.get(turn.id) !== "dropped") return;
        turn.abandon("dropped");
        this.#forget(sessionId, turn);
      });
    }
  }
  #interrupt(sessionId) {
    for (const turn of this.#tracked.get(sessionId) ?? []) turn.abandon("interrupted");
    this.#untrack(sessionId);
  }
  #track(sessionId, turn) {
    this.#tracked.set(sessionId, (this.#tracked.get(sessionId) ?? /* @__PURE__ */ new Set()).add(turn));
    if (this.#link.closed) return;
    this.#stopListening ??= this.#link.on("agent/assistant-stream", ({ agent, frame: { chunk } }) => {
      if (chunk) for (const each of this.#tracked.get(agent.id) ?? []) each.stream(chunk, agent.session.seq - 1);
    });
  }
  #forget(sessionId, turn) {
    const turns = this.#tracked.get(sessionId);
    if (turns?.delete(turn) && turns.size === 0) this.#untrack(sessionId);
  }
  #untrack(sessionId) {
    this.#tracked.delete(sessionId);
    if (this.#tracked.size > 0) return;
    this.#stopListening?.();
    this.#stopListening = void 0;
  }
};

// src/host/workspaces.ts
function missing(id) {
  return new Failure("NOT_FOUND", `没有这个工作区：${id}`);
}
var WorkspaceMirror = class {
  #link;
  #rows;
  #writes = new Serial();
  #list = [];
  #homes = /* @__PURE__ */ new Map();
  #archived = /* @__PURE__ */ new Set();
  #due;
  constructor(link, rows) {
    this.#link = link;
    this.#rows = rows;
    link.on("domain/changed", ({ domain }) => {
      if (domain !== "workspace" || !link.find("workspaceRegistry")) return;
      this.#due ??= setImmediate(() => {
        this.#due = void 0;
        this.sync().catch((error) => link.warn({ zh: "工作区列表没能更新", en: "The workspace list is stale" }, error));
      });
    });
  }
  list() {
    return this.#list;
  }
  placeOf(sessionId) {
    return { workspaceId: this.#homes.get(sessionId), archived: this.#archived.has(sessionId) };
  }
  async sync() {
    const registry = this.#link.get("workspaceRegistry");
    const archived = new Set(registry.archivedSessionIds);
    const homes = /* @__PURE__ */ new Map();
    const moved = [...archived].filter((id) => !this.#archived.delete(id));
    this.#list = registry.list().map(({ id, path, title, sessionIds, createdAt, updatedAt }) => {
      for (const sessionId of sessionIds) {
        homes.set(sessionId, id);
        if (this.#homes.get(sessionId) === id) this.#homes.delete(sessionId);
        else moved.push(sessionId);
      }
      return { id, path, title, sessionIds: sessionIds.filter((each) => !archived.has(each)), createdAt, updatedAt };
    });
    const changed = [...moved, ...this.#archived, ...this.#homes.keys()];
    this.#homes = homes;
    this.#archived = archived;
    await inSlices(changed, (id) => this.#rows.patch(id, this.placeOf(id)));
  }
  create(path) {
    return this.#writes.run(async () => {
      const registry = this.#link.get("workspaceRegistry");
      const refuse = refusal("这个路径不能作为工作区，它必须是一个已有的目录");
      const existing = await registry.resolveByPath(path).catch(refuse);
      const { id } = existing ?? await registry.create(path).catch(refuse);
      return { workspace: await this.#fresh(id), created: !existing };
    });
  }
  rename(id, title) {
    return this.#writes.run(async () => {
      const registry = this.#link.get("workspaceRegistry");
      const workspace = registry.get(id);
      if (!workspace) throw missing(id);
      if (title !== workspace.title && registry.list().some((other) => other.title === title)) {
        throw new Failure("CONFLICT", `已经有一个叫“${title}”的工作区，请换个名字。`);
      }
      await workspace.setTitle(title);
      return this.#fresh(id);
    });
  }
  delete(id) {
    return this.#writes.run(async () => {
      if (!await this.#link.get("workspaceRegistry").delete(id)) throw missing(id);
      await this.sync();
    });
  }
  close() {
    clearImmediate(this.#due);
  }
  async #fresh(id) {
    await this.sync();
    const workspace = this.#list.find((each) => each.id === id);
    if (!workspace) throw missing(id);
    return workspace;
  }
};

// src/host/web.ts
import { STATUS_CODES } from "node:http";
import { isIPv6 } from "node:net";
var forbidden = (status2, message) => ({ status: status2, code: "FORBIDDEN_HOST", message });
var UNTRUSTED = forbidden(403, "DSH 不信任这个主机名。请用本机地址访问，或在启动 DSH 时加上 --trusted-host。");
var NOT_LOGGED_IN = forbidden(401, "还没有登录 DSH。请用 DSH 启动时打印的链接打开页面。");
var NOT_OWNER = forbidden(403, "只有 DSH 的主人能用这个接口。请在运行 DSH 的电脑上打开它的页面。");
var FAULT = { status: 500, code: "INTERNAL_ERROR", message: "插件处理这个请求时出错了。" };
var JSON_TYPE = "application/json; charset=utf-8";
function authorityOf(text) {
  return text && !/[@/\\?#]/.test(text) ? URL.parse(`http://${text}`) : null;
}
function bracketed(address) {
  return isIPv6(address) ? `[${address}]` : address;
}
function matches(entry, host) {
  const trusted = authorityOf(entry);
  return /:\d+$/.test(entry) ? trusted?.host === host.host : trusted?.hostname === host.hostname;
}
function send(res, refusal2) {
  res.writeHead(refusal2.status, { "content-type": JSON_TYPE, "cache-control": "no-store" });
  res.end(JSON.stringify(failureBody(refusal2)));
}
function rawResponse(refusal2) {
  const body = JSON.stringify(failureBody(refusal2));
  const headers = `content-type: ${JSON_TYPE}\r
content-length: ${Buffer.byteLength(body)}\r
connection: close`;
  return `HTTP/1.1 ${refusal2.status} ${STATUS_CODES[refusal2.status]}\r
${headers}\r
\r
${body}`;
}
function once(undo) {
  let pending = undo;
  return () => {
    pending?.();
    pending = void 0;
  };
}
function openWeb(ctx) {
  const server = () => ctx.get("webServer");
  const connection = () => ctx.get("connection");
  function isTrusted(host) {
    const bound = server().host;
    const listed2 = connection()?.trustedHosts ?? ctx.get("webStartup")?.trustedHosts ?? [];
    const own = bound === "0.0.0.0" ? [] : [bracketed(bound)];
    return [...own, ...listed2].some((entry) => matches(entry, host));
  }
  function ownerRefusal(req, host, peer) {
    if (peer) return peer.principal?.kind === "owner" ? void 0 : NOT_OWNER;
    const login = connection();
    if (login?.requestRejection) {
      const status2 = login.requestRejection(req);
      if (status2 === void 0) return void 0;
      return status2 === 401 ? NOT_LOGGED_IN : NOT_OWNER;
    }
    return ctx.get("apiProxy") && !ctx.get("sessionController") && isLoopback(host.hostname) ? void 0 : NOT_OWNER;
  }
  function refusalOf2(req, auth, peer) {
    try {
      const host = authorityOf(req.headers.host);
      if (!host || !(isLoopback(host.hostname) || isTrusted(host))) return UNTRUSTED;
      return auth === "required" ? ownerRefusal(req, host, peer) : void 0;
    } catch {
      return auth === "required" ? NOT_OWNER : UNTRUSTED;
    }
  }
  function mount(path, auth, handle) {
    async function handler(req, res, peer) {
      const refusal2 = refusalOf2(req, auth, peer);
      if (refusal2) return send(res, refusal2);
      try {
        await handle(req, res);
      } catch {
        if (res.headersSent) res.destroy();
        else send(res, FAULT);
      }
    }
    return once(server().register({ kind: "prefix", path, auth, handler }));
  }
  return {
    get port() {
      return server().port;
    },
    get host() {
      return server().host;
    },
    get origin() {
      const { protocol = "http:", host, port } = server();
      return `${protocol}//${host === "0.0.0.0" ? "127.0.0.1" : bracketed(host)}:${port}`;
    },
    route: (prefix, handle) => mount(prefix, "anonymous", handle),
    ownerRoute: (prefix, handle) => mount(prefix, "required", handle),
    upgrade(path, handle) {
      const handler = async (req, socket, head) => {
        const refusal2 = refusalOf2(req, "anonymous");
        try {
          if (refusal2) socket.end(rawResponse(refusal2), () => socket.destroy());
          else await handle(req, socket, head);
        } catch {
          socket.destroy();
        }
      };
      return once(server().registerUpgrade({ path, auth: "anonymous", handler }));
    }
  };
}

// src/host/index.ts
var CLOSE_WAIT_MS = 2e3;
var NOT_LISTED = {
  zh: "DSH 的会话列表没能读出，较早的会话暂时找不到",
  en: "DSH could not list its sessions, so older ones cannot be found for now"
};
function openHost(ctx, { log, homeDir }) {
  const link = new Link(ctx, log);
  const folds = new Folds(link);
  const rows = new Rows();
  const workspaces = new WorkspaceMirror(link, rows);
  const titles = new Titles(link, folds, rows, homeDir);
  const index = { link, folds, rows, titles, workspaces };
  const indexer = new Indexer(index);
  const models2 = new ModelDesk(link);
  const turns = new TurnTracker(link, folds, models2);
  const pending = new PendingDesk(link, folds, turns);
  const ready = Promise.withResolvers();
  async function catchUp() {
    for (const agent of link.get("agents").list()) turns.dropParked(agent);
    await Promise.all([folds.followLoaded(), workspaces.sync()]);
    await indexer.refresh();
  }
  function attach(name, adapt) {
    return ctx.inject([name], (child) => {
      child.effect(() => {
        const detached = new AbortController();
        const adapter = adapt(child.get(name), detached.signal);
        link.adapter = adapter;
        catchUp().catch((error) => link.warn(NOT_LISTED, error)).finally(ready.resolve);
        return () => {
          detached.abort();
          if (link.adapter === adapter) link.adapter = void 0;
        };
      });
    });
  }
  const fibers = [
    attach("sessionController", controllerAdapter),
    attach("apiProxy", (api, detached) => proxyAdapter(api, detached, { link, folds, pending }))
  ];
  return {
    ready: ready.promise,
    get home() {
      return link.get("dshHomePath")();
    },
    cwd: process.cwd(),
    workspaces,
    sessions: openSessions({ ...index, indexer, models: models2, turns }),
    turns,
    pending,
    models: models2,
    settings: openSettings2(link),
    async close() {
      link.close();
      workspaces.close();
      turns.close();
      ready.resolve();
      const stopping = [...fibers.map((fiber) => fiber.dispose()), titles.fill(), models2.settled];
      await within(Promise.allSettled(stopping), CLOSE_WAIT_MS);
    }
  };
}

// src/voice/memory.ts
import { mkdir as mkdir2, readFile as readFile2, rename } from "node:fs/promises";
import { dirname as dirname2, join as join2 } from "node:path";

// src/voice/confirmation.ts
import { randomInt } from "node:crypto";
var LIFETIME_MS = 12e4;
var QUIET_MS = 4e3;
var MAX_OPEN = 16;
var Confirmation = class {
  #open = /* @__PURE__ */ new Map();
  check(action, given, quietMs, now = Date.now()) {
    const open = this.#open.get(action);
    if (open && open.code === given?.trim() && now <= open.expiresAt) {
      if (quietMs < QUIET_MS && now >= open.agreedUntil) return { ok: false, code: open.code, why: "early" };
      this.#open.delete(action);
      if (quietMs >= QUIET_MS) for (const other of this.#open.values()) other.agreedUntil = now + QUIET_MS;
      return { ok: true };
    }
    const taken = [given, ...[...this.#open.values()].map(({ code: code2 }) => code2)];
    let code;
    do
      code = String(randomInt(1e3, 1e4));
    while (taken.includes(code));
    this.#open.delete(action);
    this.#open.set(action, { code, expiresAt: now + LIFETIME_MS, agreedUntil: 0 });
    for (const oldest of [...this.#open.keys()].slice(0, -MAX_OPEN)) this.#open.delete(oldest);
    return { ok: false, code, why: given ? "wrong" : void 0 };
  }
};

// src/voice/paging.ts
var PAUSES = [
  /(?:[。！？…]|[!?](?![\w=&.])|(?<!^\d{1,3})\.(?=[\s"')]))[。！？!?…”’」』）》"')]*\s*|\n\s*/gm,
  /(?:[；，、：]|[;,:](?=\s))\s*/g,
  /\s+/g,
  new RegExp("[^\\w.#+*%-](?=\\w)|\\w(?=\\p{sc=Han})|\\p{sc=Han}(?=\\p{sc=Han})", "gu")
];
var LOOKAHEAD = 2;
var graphemes;
function cutPage(text, from, limits) {
  const room = fittingEnd(text, from, limits) - from;
  if (from + room >= text.length) return text.length;
  const window = text.slice(from, from + room + LOOKAHEAD);
  graphemes ??= new Intl.Segmenter();
  const segments = graphemes.segment(window);
  const graphemeStart = (offset) => segments.containing(offset)?.index ?? offset;
  for (const pause of PAUSES) {
    const end = [...window.matchAll(pause)].map((found) => found.index + (found.index + found[0].length > room ? found[0].trimEnd() : found[0]).length).findLast((end2) => end2 <= room && end2 >= room / 2 && graphemeStart(end2) === end2);
    if (end) return from + end;
  }
  return from + (graphemeStart(room) || room);
}
function fittingEnd(text, from, { maxChars, maxBytes }) {
  let end = from;
  let bytes = 0;
  for (const char of text.slice(from)) {
    bytes += Buffer.byteLength(JSON.stringify(char)) - 2;
    if (end > from && (bytes > maxBytes || end + char.length - from > maxChars)) break;
    end += char.length;
  }
  return end;
}

// src/voice/reader.ts
var READING_ON = "接着念：";
function bytesOf(text) {
  return Buffer.byteLength(JSON.stringify(text));
}
var Reader = class {
  #last;
  #cut;
  /** The page that was sent last. */
  again() {
    return this.#last;
  }
  /** What `next` would read on in. */
  get unfinished() {
    return this.#cut?.speech;
  }
  async next(context) {
    if (!this.#cut) return void 0;
    const { speech, to } = this.#cut;
    if (to < speech.text.length) return { speech, from: to, follows: true };
    return speech.next && { speech: await speech.next(context), from: 0, follows: true };
  }
  /** The page at a bookmark, within the limits, with `clause` at its end if there is room. */
  page({ speech, from, follows }, limits, clause = "") {
    const { text } = speech;
    const head = from > 0 ? READING_ON : "";
    const footer = speech.footer ? `
${speech.footer}` : "";
    const cut = (tail2) => {
      const wrapper = head + footer + tail2;
      const room = { maxChars: limits.maxChars - wrapper.length, maxBytes: limits.maxBytes - bytesOf(wrapper) };
      return cutPage(text, from, room);
    };
    const closing = clause && (clause + footer + limits.moreNote).length * 2 < limits.maxChars ? `
${clause}` : "";
    const whole = !speech.next && cut(closing) === text.length;
    const tail = (whole ? "" : limits.moreNote) + closing;
    const to = whole ? text.length : cut(tail);
    let body = head + text.slice(from, to);
    for (const aside of to === text.length && speech.asides || []) {
      const longer = `${body}
${aside}${footer}${tail}`;
      if (longer.length > limits.maxChars || bytesOf(longer) > limits.maxBytes) break;
      body += `
${aside}`;
    }
    return {
      text: body + (to === text.length ? footer : "") + tail,
      withClause: closing !== "",
      onSent: () => {
        this.#last = { speech, from };
        if (!whole) this.#cut = { speech, from, to };
        else if (follows) this.#cut = void 0;
        if (from === 0) speech.onSpoken?.();
        if (to === text.length) speech.onHeard?.();
      }
    };
  }
};

// src/voice/dialogue.ts
var IDLE_MS = 30 * 6e4;
var TOUCH_SAVE_MS = 6e4;
var MAX_TASKS = 500;
var MAX_MISHAPS = 10;
var JOIN_MS = 12e4;
var Dialogue = class {
  confirmation = new Confirmation();
  /** What recent calls have made, by their arguments. */
  creations = /* @__PURE__ */ new Map();
  /** Writes that failed after their call had been answered. */
  mishaps = [];
  /** The ids of the tasks and requests that the caller has been told are waiting. */
  announced = /* @__PURE__ */ new Set();
  /** The question or approval that was last read out, with the answers given so far. */
  asking;
  #lasting;
  #save;
  #queues = /* @__PURE__ */ new Map();
  #lists = /* @__PURE__ */ new Map();
  #lastList;
  #deeds = /* @__PURE__ */ new Map();
  #reader = new Reader();
  #rights = "";
  constructor(lasting, save) {
    this.#lasting = lasting;
    this.#save = save;
  }
  /** What was cut under other rights is not read on. */
  readerFor(rights) {
    if (rights !== this.#rights) this.#reader = new Reader();
    this.#rights = rights;
    return this.#reader;
  }
  /** The ids of a kind's list as last spoken. */
  list(kind) {
    return this.#lists.get(kind) ?? [];
  }
  /** The kind of the list that was spoken last of all. */
  get lastList() {
    return this.#lastList;
  }
  heardList(kind, ids) {
    this.#lists.set(kind, ids);
    this.#lastList = kind;
  }
  get current() {
    return this.#lasting.current?.id;
  }
  get idle() {
    return Date.now() - (this.#lasting.current?.at ?? 0) > IDLE_MS;
  }
  focus(id) {
    const { current } = this.#lasting;
    if (current?.id === id && Date.now() - current.at < TOUCH_SAVE_MS) return;
    this.#lasting.current = { id, at: Date.now() };
    this.#save();
  }
  get chat() {
    return this.#lasting.chat;
  }
  set chat(id) {
    this.#lasting.chat = id;
    this.#save();
  }
  /** Oldest first. */
  get tasks() {
    return this.#lasting.tasks;
  }
  /** A new prompt means that the caller has moved on from that session's failures. */
  add(task) {
    this.drop(({ sessionId, end }) => sessionId === task.sessionId && end?.trouble !== void 0);
    this.#lasting.tasks = [...this.tasks, task].slice(-MAX_TASKS);
    this.#save();
  }
  finish(task, end) {
    task.end = end;
    this.#save();
  }
  drop(which) {
    if (!this.tasks.some(which)) return;
    this.#lasting.tasks = this.tasks.filter((task) => !which(task));
    this.#save();
  }
  /** Notes something whose repeat would do more than the caller meant. */
  did(deed) {
    for (const other of this.#deeds.keys()) if (!this.didRecently(other)) this.#deeds.delete(other);
    this.#deeds.set(deed, Date.now());
  }
  didRecently(deed) {
    return Date.now() - (this.#deeds.get(deed) ?? 0) <= JOIN_MS;
  }
  /**
   * The task that a repeat of its text joins: one that runs, or that ended unheard a moment ago. A caller who has been
   * told of a failure means to try again.
   */
  repeated(hash4, where) {
    return this.tasks.findLast(
      (task) => task.hash === hash4 && (where.sessionId ? task.sessionId === where.sessionId : task.startedIn === where.startedIn) && (!task.end || Date.now() - task.end.at <= JOIN_MS) && !(task.end?.trouble && this.announced.has(task.requestId))
    );
  }
  /** Runs work after all earlier work under the same key, so that a repeat sees what the first one did. */
  inTurn(key, work) {
    const result = (this.#queues.get(key) ?? Promise.resolve()).then(work, work);
    const leave = () => this.#queues.get(key) === result && this.#queues.delete(key);
    this.#queues.set(key, result);
    result.then(leave, leave);
    return result;
  }
  isBusy(key) {
    return this.#queues.has(key);
  }
  /** The call that began this write has been answered, so a failure can only be told in the digest. */
  watchLate(write) {
    write.catch((error) => this.mishaps.push(messageOf(error)) > MAX_MISHAPS && this.mishaps.shift());
  }
};

// src/voice/memory.ts
var VERSION = 1;
var SAVE_DELAY_MS = 50;
var RETRY_MS = 1e4;
var MAX_CALLERS = 2e3;
function isLasting(value) {
  return isRecord(value) && Array.isArray(value.tasks) && value.tasks.every(isRecord);
}
function callersIn(text) {
  const { version, callers } = JSON.parse(text);
  if (version !== VERSION || !Object.values(callers).every(isLasting)) throw new Error("unknown format");
  return callers;
}
var Memory = class {
  #file;
  #log;
  #callers = /* @__PURE__ */ new Map();
  #timer;
  #writes = new Serial();
  #closed = false;
  constructor(homeDir, log) {
    this.#file = join2(homeDir, "dialogues.json");
    this.#log = log;
  }
  /** Never rejects. A file that cannot be read is moved aside, never overwritten. */
  async load() {
    try {
      const callers = callersIn(await readFile2(this.#file, "utf8"));
      for (const [identity, lasting] of Object.entries(callers)) this.#add(identity, lasting);
    } catch (error) {
      if (error.code === "ENOENT") return;
      const aside = `${this.#file}.unreadable-${Date.now()}`;
      await rename(this.#file, aside).catch(() => {
      });
      this.#log.add("warn", {
        zh: `读不了对话记录（${messageOf(error)}），当前会话和未听的提醒从头记起。回答都还在 DSH 里。原文件在 ${aside}。`,
        en: `The dialogue state is unreadable (${messageOf(error)}), so current sessions and reminders start afresh. The answers are still in DSH. The file is now ${aside}.`
      });
    }
  }
  of(identity) {
    return this.#callers.get(identity)?.dialogue ?? this.#add(identity, { tasks: [] });
  }
  all() {
    return [...this.#callers.values()].map(({ dialogue }) => dialogue);
  }
  async close() {
    this.#closed = true;
    if (this.#timer) this.#flush();
    await this.#writes.idle;
  }
  #add(identity, lasting) {
    if (this.#callers.size >= MAX_CALLERS) {
      const spare = [...this.#callers].find(([name, other]) => name.startsWith("accepted:") && !other.lasting.tasks[0]);
      if (spare) this.#callers.delete(spare[0]);
    }
    const dialogue = new Dialogue(lasting, () => this.#saveIn(SAVE_DELAY_MS));
    this.#callers.set(identity, { lasting, dialogue });
    return dialogue;
  }
  #saveIn(ms) {
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#flush(), ms);
  }
  #flush() {
    clearTimeout(this.#timer);
    this.#timer = void 0;
    this.#writes.run(() => this.#write()).catch((error) => {
      this.#log.add("warn", {
        zh: `没能保存对话记录（${messageOf(error)}），重启后可能少了提醒。请检查磁盘空间和 ${this.#file} 的权限。`,
        en: `Could not save the dialogue state (${messageOf(error)}), so reminders may be missing after a restart. Check the disk space and the rights on ${this.#file}.`
      });
      this.#saveIn(RETRY_MS);
    });
  }
  async #write() {
    const callers = Object.fromEntries([...this.#callers].map(([identity, { lasting }]) => [identity, lasting]));
    await mkdir2(dirname2(this.#file), { recursive: true, mode: 448 });
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION, callers })}
`);
  }
};

// src/voice/names/phrase.ts
var PARTICLES = new Set("的 嗯 呃 一下 那个 这个 那個 這個 內個 内个 the an and um uh".split(" "));
var characters = /* @__PURE__ */ new Map();
function hash(text) {
  let value = 2166136261;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 16777619);
  return (value ^ value >>> 15) & 1073741823;
}
function stemOf(word) {
  return word.replace(/(?<=.{4})(?:ing|e[dr]|e|(?<=at)ions?)$|(?<=.{4}|x)es$|(?<=.{2}[^s])(?<!http)s$/, "");
}
function unitOf(text, pronounce) {
  const known = characters.get(text);
  if (known) return known;
  const isCharacter = /^(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\d]|10)$/u.test(text);
  if (!isCharacter) {
    const stem = /^\d/.test(text) ? void 0 : stemOf(text);
    return { text, stem, readings: [], sounds: [], mask: stem ? 1 << 30 : 0 };
  }
  const readings = pronounce("零一二三四五六七八九十"[Number(text)] ?? text);
  const sounds = [...new Set(readings.length > 0 ? readings.map(({ folded }) => hash(folded)) : [hash(text)])];
  const mask = sounds.reduce((bits, sound) => bits | 1 << sound % 30, 0);
  const unit = { text, stem: void 0, readings, sounds, mask };
  characters.set(text, unit);
  return unit;
}
function phraseOf(tokens, pronounce) {
  const phrase = { units: [], numerals: [], joints: [] };
  let dropUntil = 0;
  for (const [at, { text, digits }] of tokens.entries()) {
    if (PARTICLES.has(text)) dropUntil = at + 1;
    else if (text.length === 1 && tokens[at + 1]?.text.length === 1 && PARTICLES.has(text + tokens[at + 1]?.text)) {
      dropUntil = at + 2;
    }
    const start2 = phrase.units.length;
    if (at < dropUntil) {
      phrase.joints.push(start2);
      continue;
    }
    const parts = digits ? text.match(/[\d.]+|[a-z]+|[^ -]/g) ?? [] : [text];
    const numeral = digits ? { digits, start: start2, end: start2 + parts.length } : void 0;
    for (const part2 of parts) {
      phrase.units.push(unitOf(part2, pronounce));
      phrase.numerals.push(numeral);
    }
  }
  return phrase;
}

// src/voice/names/walk.ts
var LITERAL = 0;
var HOMOPHONE = 1;
var ACCENTED = 2;
var Walk = class {
  saidAt = 0;
  titleAt = 0;
  distance = LITERAL;
  /** How much agrees so far: 1 for a character, less as its sound differs, 2 for a word or a longer number. */
  evidence = 0;
  /** Part of a word stood for all of it, as "java" might for "javascript". */
  doubtful = false;
  said;
  title;
  constructor(said) {
    this.said = said;
    this.title = said;
  }
  restart(saidAt, titleAt) {
    this.saidAt = saidAt;
    this.titleAt = titleAt;
    this.distance = LITERAL;
    this.evidence = 0;
    this.doubtful = false;
  }
  /** Moves on if the next things agree. */
  step() {
    const said = this.said.units[this.saidAt];
    const written = this.title.units[this.titleAt];
    if (!said || !written) return false;
    const spoken2 = this.said.numerals[this.saidAt];
    const number2 = spoken2 && this.title.numerals[this.titleAt];
    if (spoken2 && number2) {
      if (spoken2.digits !== number2.digits || spoken2.start !== this.saidAt || number2.start !== this.titleAt) return false;
      return this.#advance(
        spoken2.end - spoken2.start,
        number2.end - number2.start,
        LITERAL,
        Math.min(2, number2.digits.length)
      );
    }
    if ((said.mask & written.mask) === 0) return false;
    if (said.stem) return this.#stepWords(said.text, written.text) || this.#stepPartOfWord(said.text, written.text);
    return said === written ? this.#advance(1, 1, LITERAL, 1) : this.#stepSound(said, written);
  }
  #stepSound(said, written) {
    let distance = ACCENTED;
    let evidence = 0;
    for (const heard of said.readings) {
      for (const meant2 of written.readings) {
        if (heard.folded !== meant2.folded) continue;
        const same = heard.syllable === meant2.syllable;
        if (same) distance = HOMOPHONE;
        evidence = Math.max(evidence, 0.5 + (same ? 0.25 : 0) + (heard.tone === meant2.tone ? 0.25 : 0));
      }
    }
    return evidence > 0 && this.#advance(1, 1, distance, evidence);
  }
  /** Words agree however they are spaced: "web socket" is "websocket". */
  #stepWords(said, written) {
    if (said.charCodeAt(0) !== written.charCodeAt(0)) return false;
    let saidWords = 1;
    let titleWords = 1;
    while (said !== written) {
      const saidIsShorter = said.length < written.length;
      const next = saidIsShorter ? this.said.units[this.saidAt + saidWords] : this.title.units[this.titleAt + titleWords];
      const [short, long] = saidIsShorter ? [said, written] : [written, said];
      if (!next?.stem || !long.startsWith(short + next.text[0])) {
        const inflected = said[1] === written[1] && stemOf(said) === stemOf(written);
        return inflected && this.#advance(saidWords, titleWords, HOMOPHONE, 2);
      }
      if (saidIsShorter) [said, saidWords] = [said + next.text, saidWords + 1];
      else [written, titleWords] = [written + next.text, titleWords + 1];
    }
    return this.#advance(saidWords, titleWords, LITERAL, said.length > 1 ? 2 : 0.75);
  }
  #stepPartOfWord(said, written) {
    if (said.length < 4 || said.length >= written.length) return false;
    const begins = written.startsWith(said);
    if (!begins && !written.endsWith(said)) return false;
    this.doubtful ||= !begins || said.length < 6;
    return this.#advance(1, 1, ACCENTED, 2);
  }
  #advance(saidUnits, titleUnits, distance, evidence) {
    this.saidAt += saidUnits;
    this.titleAt += titleUnits;
    this.distance = Math.max(this.distance, distance);
    this.evidence += evidence;
    return true;
  }
};

// src/voice/names/fit.ts
var WHOLE = 0;
var FRAGMENT = 1;
var SCATTERED = 2;
var PLAUSIBLE = 1.5;
var DISTINCTIVE = 1.75;
var LONGEST_SCATTERED = 24;
var MOST_TRIES = 500;
var NEGATION = /(?:[不勿未非没沒无無]|(?<![识識级級类類区區分性特个個告差派辨鉴鑒判])[别別]|不[要用再]|[无無不]需|禁止| (?:no|not|dont|never|without))$/;
var DIRECTION = /^(?:[到至转轉成为為换換从從]|to|from|into)$/;
function rankOf({ shape, distance, kept }) {
  return shape * 3 + distance - kept * 9;
}
var Fitter = class {
  #query;
  #walk;
  /** Where the query may begin and end if fillers are kept, widest first. */
  #starts;
  #ends;
  #tries = 0;
  constructor(query) {
    this.#query = query;
    this.#walk = new Walk(query);
    this.#starts = [...query.edges.filter((edge) => edge < query.start).sort((a, b) => a - b), query.start];
    this.#ends = [query.end, ...query.edges.filter((edge) => edge > query.end)];
  }
  fit(title) {
    this.#walk.title = title;
    let best;
    for (const start2 of this.#starts) {
      for (let at = 0; at < title.units.length; at++) {
        const fit = this.#unbroken(start2, at);
        if (fit && (!best || rankOf(fit) < rankOf(best))) best = fit;
      }
    }
    if (this.#query.vague) return best?.shape === WHOLE ? best : void 0;
    return best ?? this.#scattered();
  }
  #unbroken(start2, at) {
    const query = this.#query;
    const walk = this.#walk;
    const { title } = walk;
    let fit;
    let detached = false;
    walk.restart(start2, at);
    while (walk.step()) {
      const { saidAt, titleAt, distance, evidence } = walk;
      const whole = at === 0 && titleAt === title.units.length;
      if (saidAt >= query.end && this.#ends.includes(saidAt) && (whole || !detached)) {
        const size2 = saidAt - start2;
        const kept = size2 - (query.end - query.start);
        if (whole) {
          fit = { shape: WHOLE, distance, kept, doubtful: walk.doubtful || evidence < Math.min(PLAUSIBLE, size2 * 0.75) };
        } else if (evidence >= PLAUSIBLE || distance === LITERAL && !query.numerals[start2]) {
          const needed2 = DISTINCTIVE + (query.clipped && saidAt === query.end ? 1 : 0);
          const beheaded = query.beheaded && start2 === query.start;
          const doubtful = walk.doubtful || beheaded || evidence < needed2 || negated(title, at);
          fit = { shape: FRAGMENT, distance, kept, doubtful };
        }
      }
      if (saidAt <= query.start || saidAt >= query.end) {
        detached ||= query.joints.includes(saidAt) && !title.joints.includes(titleAt);
      }
    }
    return fit;
  }
  /** Words of the title with others left out (订单分页), or its two halves swapped (测试环境那个银行卡绑定). */
  #scattered() {
    const { start: start2, end, units, joints, beheaded } = this.#query;
    if (end - start2 < 2 || end - start2 > LONGEST_SCATTERED) return void 0;
    this.#tries = 0;
    const fit = { shape: SCATTERED, distance: LITERAL, kept: 0, doubtful: false };
    if (this.#place(start2, end, 0, fit, []) >= 0) return { ...fit, doubtful: fit.doubtful || beheaded };
    const directed = units.slice(start2, end).some((unit) => DIRECTION.test(unit.text));
    for (let middle = start2 + 1; middle < end; middle++) {
      const swapped = { ...fit, doubtful: beheaded || directed && !joints.includes(middle) };
      const after2 = this.#place(middle, end, 0, swapped, []);
      if (after2 >= 0 && this.#place(start2, middle, after2, swapped, []) >= 0) return swapped;
    }
    return void 0;
  }
  /**
   * Finds units `from` to `to` in order, from `titleFrom` on, in pieces that each mean something.
   * Returns where they end, or -1. `failedFrom` remembers, by unit, the offset from which there is no way.
   */
  #place(from, to, titleFrom, fit, failedFrom) {
    if (from === to) return titleFrom;
    const walk = this.#walk;
    const limit = failedFrom[from] ?? walk.title.units.length;
    for (let at = titleFrom; at < limit && this.#tries < MOST_TRIES; at++) {
      walk.restart(from, at);
      while (walk.step() && walk.saidAt <= to) {
        const { saidAt, titleAt, distance, evidence, doubtful } = walk;
        if (evidence < PLAUSIBLE && !(distance === LITERAL && this.#query.numerals[from])) continue;
        this.#tries++;
        const end = this.#place(saidAt, to, titleAt, fit, failedFrom);
        if (end >= 0) {
          fit.distance = Math.max(fit.distance, distance);
          fit.doubtful ||= doubtful || at > titleFrom && negated(walk.title, at);
          return end;
        }
        Object.assign(walk, { saidAt, titleAt, distance, evidence, doubtful });
      }
    }
    failedFrom[from] = Math.min(limit, titleFrom);
    return -1;
  }
};
function negated({ units }, at) {
  const last = units[at - 1];
  if (!last) return false;
  return NEGATION.test(last.stem ? ` ${last.text}` : (units[at - 2]?.text ?? "") + last.text);
}

// src/voice/names/postings.ts
var ROWS = 2048;
var GRAM = 3;
var rowOf = (key) => key % ROWS;
var numberKey = (digits) => hash(`#${digits}`);
function pairKeys(first, second) {
  const keys = [];
  for (const a of first.sounds) for (const b of second.sounds) keys.push((Math.imul(a, 2654435761) ^ b) >>> 8);
  return keys;
}
function keysOf({ units, numerals }) {
  const keys = [];
  let letters = "";
  for (const [at, unit] of units.entries()) {
    const next = units[at + 1];
    const numeral = numerals[at];
    keys.push(...unit.sounds);
    if (next) keys.push(...pairKeys(unit, next));
    if (numeral) keys.push(numberKey(numeral.digits));
    if (!unit.stem) continue;
    letters += unit.text;
    if (next?.stem) continue;
    for (let from = 0; from < letters.length; from++) {
      for (let size2 = 1; size2 <= GRAM; size2++) keys.push(hash(letters.slice(from, from + size2)));
    }
    letters = "";
  }
  return keys;
}
function gramsOf({ stem = "" }) {
  const keys = [];
  for (let from = 0; from < stem.length && (from === 0 || from + GRAM <= stem.length); from++) {
    keys.push(hash(stem.slice(from, from + GRAM)));
  }
  return keys;
}
function clausesOf({ units, numerals, start: start2, end }) {
  const clauses = [];
  const isCharacter = (at) => !numerals[at] && !units[at]?.stem;
  for (let at = start2; at < end; at++) {
    const unit = units[at];
    const numeral = numerals[at];
    if (numeral) clauses.push([numberKey(numeral.digits), ...unit.sounds, ...gramsOf(unit).slice(0, 1)]);
    else if (unit.stem) clauses.push(...gramsOf(unit).map((key) => [key]));
    else {
      const before = at > start2 ? units[at - 1] : void 0;
      const after2 = at + 1 < end ? units[at + 1] : void 0;
      const paired = (before || after2) && (!before || isCharacter(at - 1)) && (!after2 || isCharacter(at + 1));
      if (paired) clauses.push([...before ? pairKeys(before, unit) : [], ...after2 ? pairKeys(unit, after2) : []]);
      clauses.push(unit.sounds);
    }
  }
  return clauses;
}
var Postings = class {
  /** Row after row, each `#width` words long. */
  #bits = new Int32Array(ROWS);
  #width = 1;
  #items = [];
  #free = [];
  /** Returns the undo. */
  add(item) {
    const slot = this.#free.pop() ?? this.#items.length;
    if (slot >= this.#width * 32) this.#widen();
    this.#items[slot] = item;
    const cell = (row) => row * this.#width + (slot >> 5);
    const bit = 1 << (slot & 31);
    for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = this.#bits[at] | bit;
    return () => {
      for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = this.#bits[at] & ~bit;
      this.#items[slot] = void 0;
      this.#free.push(slot);
    };
  }
  /** Every item that may fit, and a few that do not. */
  candidates(query) {
    const table = this.#bits;
    const clauses = clausesOf(query).map((keys) => keys.map((key) => rowOf(key) * this.#width));
    const found = [];
    for (let word = 0; word * 32 < this.#items.length; word++) {
      let bits = -1;
      for (const rows of clauses) {
        let any = 0;
        for (const row of rows) any |= table[row + word];
        bits &= any;
        if (bits === 0) break;
      }
      for (; bits !== 0; bits &= bits - 1) {
        const item = this.#items[word * 32 + 31 - Math.clz32(bits & -bits)];
        if (item) found.push(item);
      }
    }
    return found;
  }
  #widen() {
    const width = this.#width;
    const wider = new Int32Array(ROWS * width * 2);
    for (let row = 0; row < ROWS; row++) wider.set(this.#bits.subarray(row * width, (row + 1) * width), row * width * 2);
    this.#bits = wider;
    this.#width = width * 2;
  }
};

// src/voice/names/query.ts
var words = (list4) => new Set(list4.trim().split(/\s+/));
var VERBS = words(`
  做 写 寫 修 改 查 开 建 问 带 帶 对 好 再 去 为 用 选 選 说 說 新开 使用 选择 選擇 讨论 討論 处理 處理 包含 名称 题目 标题 標題
`);
var KINDS = words("会话 會話 对话 對話 项目 項目 工作区 工作區 session chat conversation project workspace");
var TIME = /^(?:[今昨前那]天|[前上这][一两几个]?(?:[天周月次回]|星期|礼拜|阵子|段时间)|[两三几]天前|(?:周|星期)[一二三四五六])$/;
var OPENERS = /* @__PURE__ */ new Set([
  ...VERBS,
  ...KINDS,
  ...words(`
    啊 哦 噢 喔 唉 哎 额 就 是 就是 那 那条 那一个 那么 然后 还是 还有 好像 应该是 大概是 什么 什麼 啥
    我 我们 我們 咱 咱们 你 它 请 請 麻烦 麻煩 帮我 幫我 给我 給我 让你 让它 想 要 能不能 可以
    看 看看 查看 看下 看一看 打开 打開 找 找到 找找 进入 進入 回到 切到 切换到 切換到 换成 換成 换到 換到 继续 繼續
    在 把 跟 和 关于 關於 有关 有關 叫 叫做 叫作 名叫 名字 名为 名為 里 裡 里面 有 带有 含有
    之前 以前 先前 原来 刚才 剛才 刚刚 剛剛 最近 前面 上面 早些时候 早上 上午 中午 下午 晚上 昨晚 今早
    弄 搞 聊 讲 講 正在 提到 问过 说过 聊过 做过 提过
    that this my our a about called named titled on for with to me please ok okay so just like yesterdays
    open show use switch go find resume continue back
    oneabout onecalled onewith onefor
  `)
]);
var NOUNS = words("任务 任務 工程 仓库 倉庫 目录 目錄 文件 文件夹 模型 选项 選項 问题 問題 聊天 绘画 功能 需求");
var CLOSERS = /* @__PURE__ */ new Set([
  ...NOUNS,
  ...KINDS,
  ...words(`
    吧 啊 呀 呢 啦 嘛 哈 哦 吗 嗎 了 里 裡 裏 里面 裡面 那 那条 那條 那次 那边 那块 那儿 那一个 号 號 相关 相關 有关 有關
    什么 什麼 啥 来着 之类 就行 好了 好吗 谢谢 謝謝 怎么样 如何 回话 事 事儿 事情 东西 東西 活儿
    thread task repo model option file one thing stuff bug issue please
  `)
]);
var LONGEST_FILLER = 4;
var segmenter;
function queryOf(phrase) {
  const { units, numerals, joints } = phrase;
  const textOf2 = (from, to) => {
    let text = "";
    for (let at = from; at < to; at++) text += units[at]?.text ?? " ";
    return text;
  };
  const splitsNumber = (at) => numerals[at] !== void 0 && numerals[at] === numerals[at - 1];
  const edges = [0, units.length];
  const strip = (edge, direction, isFiller) => {
    for (let size2 = LONGEST_FILLER; size2 > 0; size2--) {
      const next = edge + size2 * direction;
      if (splitsNumber(next) || !isFiller(textOf2(Math.min(edge, next), Math.max(edge, next)))) continue;
      edges.push(next);
      return strip(next, direction, isFiller);
    }
    return edge;
  };
  let start2 = strip(0, 1, (text) => OPENERS.has(text) || TIME.test(text));
  let end = strip(units.length, -1, (text) => CLOSERS.has(text));
  const splitsWord = (at) => {
    if (joints.includes(at) || numerals[at] || !units[at - 1]?.readings.length || !units[at]?.readings.length)
      return false;
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    const before = textOf2(Math.max(0, at - 2), at);
    return segmenter.segment(before + textOf2(at, at + 3)).containing(before.length)?.index !== before.length;
  };
  if (start2 < end && edges.includes(start2 - 1) && splitsWord(start2)) start2--;
  if (start2 < end && edges.includes(end + 1) && splitsWord(end)) end++;
  if (start2 < end) {
    const attached = !joints.includes(end) && !units[end - 1]?.stem;
    const clipped = attached && edges.some((edge) => edge > end && NOUNS.has(textOf2(end, edge)));
    const framed = joints.includes(start2) || joints.some((joint) => joint >= end) || units[start2]?.stem !== void 0;
    const openers = edges.filter((edge) => edge < start2).map((edge) => textOf2(edge, start2));
    const beheaded = !framed && openers.some((text) => VERBS.has(text) || KINDS.has(text));
    return { units, numerals, joints, start: start2, end, edges, vague: false, clipped, beheaded };
  }
  const last = Math.max(0, ...edges.filter((edge) => edge < units.length));
  const vague = last === 0 || !joints.includes(last);
  return {
    units,
    numerals,
    joints,
    start: 0,
    end: vague ? units.length : last,
    edges,
    vague,
    clipped: false,
    beheaded: false
  };
}

// src/voice/names/sounds.ts
var ACCENTS = [
  [/^([zcs])h/, "$1"],
  [/^[nr](?=[aeiouv])/, "l"],
  [/([aei])ng$/, "$1n"],
  [/v/, "u"],
  [/^hu$/, "fu"],
  [/^hui$/, "fei"],
  [/^h(?:un|ong)$/, "fen"],
  [/^hu(?=[ao])/, "f"]
];
function readingOf(pinyin) {
  const syllable = pinyin.replace(/\d/, "").replace("ü", "v");
  const folded = ACCENTS.reduce((sound, [pattern, merged]) => sound.replace(pattern, merged), syllable);
  return { syllable, tone: pinyin.replace(/\D+/, ""), folded };
}
var loading;
function loadPronounce() {
  loading ??= import("pinyin-pro").then(
    ({ polyphonic }) => (char) => polyphonic(char, { type: "array", toneType: "num", nonZh: "removed" }).flat().map(readingOf)
  );
  return loading;
}

// src/voice/numbers.ts
var HAN_DIGITS = {
  ...Object.fromEntries([..."零一二三四五六七八九"].map((char, value) => [char, value])),
  ...{ "〇": 0, 幺: 1, 两: 2, 兩: 2 }
};
var HAN_SCALES = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 };
var ONES = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
var TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
var PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");
var DIGIT = `[${Object.keys(HAN_DIGITS).join("")}]`;
var SCALE = `[${Object.keys(HAN_SCALES).join("")}]`;
var INTEGER = `(?:(?:\\d+ ?${SCALE}|${DIGIT}|十)(?:${DIGIT}|${SCALE})*|\\d+)`;
var WORD = `(?:${[...ONES, ...TENS].join("|")})(?![a-z])`;
var ENGLISH = `(?<![a-z])${WORD}(?:[ \\-](?:(?:point |oh |(?<=d )and )?${WORD}|hundred|thousand))*`;
var NUMERAL = `(?:${INTEGER}(?:[.点點]${INTEGER})*|${ENGLISH})`;
function digitsOf(numeral) {
  return numeral.split(/[.点點]| point /).map((part2) => /[a-z]/.test(part2) ? englishDigits(part2) : hanDigits(part2)).join(".").replace(/^0+(?=\d)/, "");
}
function hanDigits(text) {
  if (/^\d+$/.test(text)) return text;
  const parts = text.match(/\d+|\S/g) ?? [];
  if (!parts.some((part2) => part2 in HAN_SCALES)) return parts.map((part2) => HAN_DIGITS[part2]).join("");
  let total = 0;
  let digit = 0;
  let implied = 1;
  for (const part2 of parts) {
    const scale = HAN_SCALES[part2];
    if (scale === void 0) {
      if (digit) return text;
      digit = HAN_DIGITS[part2] ?? Number(part2);
      if (!digit) implied = 1;
      continue;
    }
    const scaled = scale < 1e4 ? 0 : total % scale;
    total += (scaled + digit || 1) * scale - scaled;
    digit = 0;
    implied = scale / 10;
  }
  return String(total + digit * implied);
}
function englishDigits(text) {
  let before = "";
  let value;
  let room = 0;
  for (const word of text.split(/[ -](?:and )?/)) {
    if (word === "hundred" || word === "thousand") {
      room = word === "hundred" ? 100 : 1e3;
      value = (value ?? 0) + (value ?? 0) % 1e3 * (room - 1);
      continue;
    }
    const next = TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, ONES.indexOf(word));
    if (next > 0 && next < room) value = (value ?? 0) + next;
    else [before, value] = [before + (value ?? ""), next];
    room = next >= 20 ? 10 : 0;
  }
  return before + value;
}
var LONGEST_CHOICE = 200;
var OPENING = /^(?:[\s嗯呃啊哦那就我请請是要用]|好的?|[选選](?![项項])[择擇]?|打[开開]|看看?|[个個](?=第)|(?:i|choose|pick|take|want|use)\b)+/;
var CLOSING = /(?:[\s吧啊呀啦了呢的]|就?[行好]|就?可以|[谢謝]{2}|please)+$/;
var NOUN = "(?:[那这這][个個]|的?(?:[会會对對][话話]|任[务務]|[选選][项項]|方案|[项項]目|工作[区區]|模型))";
var ORDINAL = new RegExp(
  `^(?<mark>倒[数數]第|第|[选選][项項]|方案|[编編序][号號]|#|no\\.?|number|option)? ?(?<numeral>${NUMERAL}) ?(?<measure>[个個条條项項种種]|(?<label>[号號]|st|nd|rd|th))?(?: ?${NOUN}| one| option| session)*$`
);
var LAST = new RegExp(`^(?:最[后後末]面?的?那?[一1]?[个個条條项項种種]?${NOUN}*|last(?: one| option| session)?)$`);
var ALL = /^(?:全部|所有|全|都|全都|(?:全部|所有)的?都)(?:[选選要]上?)?$|^(?:all(?: of (?:them|the above))?|everything)$/;
var ALL_COUNTED = new RegExp(`^[这這]?(${NUMERAL}) ?[个個项項]?全?都[选選要]?$`);
var END_RUN = new RegExp(`^(?:(前面?|[头頭]|first)|最?[后後]面?|last) ?(${NUMERAL}) ?[个個条條项項种種]?$`);
var SEPARATOR = /(?:[,、;/&+和跟与與及]|[还還]有|以及|再?加上?|\band\b)+|(?<=[个個项項号號条條])(?=第)/;
function choiceIn(said) {
  if (said.length > LONGEST_CHOICE) return "";
  return said.normalize("NFKC").toLowerCase().replace(/^[\s"'“‘「(]+|[\s"'”’」).。!?,]+$/g, "").replace(/(?<=^(?:嗯|呃|好的?)),|,(?=[谢謝]| ?please)|\bthe\b/g, "").replace(OPENING, "").replace(CLOSING, "").replace(/\s+/g, " ");
}
function ordinalOf(said) {
  const text = choiceIn(said).replace(
    /^[a-z]+/,
    (word) => PLACES.includes(word) ? `#${PLACES.indexOf(word) + 1}` : word
  );
  if (LAST.test(text)) return -1;
  const { mark, numeral, measure, label } = ORDINAL.exec(text)?.groups ?? {};
  if (!numeral) return void 0;
  if (measure && !mark && !label) return void 0;
  const digits = digitsOf(numeral);
  if (!(mark ? /^[1-9]\d{0,4}$/ : /^[1-9]\d?$/).test(digits)) return void 0;
  return mark?.startsWith("倒") ? -Number(digits) : Number(digits);
}
function ordinalsOf(said, count) {
  const text = choiceIn(said);
  const all = ALL_COUNTED.exec(text)?.[1] ?? (text === "both" ? "2" : void 0);
  if (ALL.test(text) || all && Number(digitsOf(all)) === count) return count ? span(1, count) : void 0;
  const places = [];
  for (const part2 of text.replace(/都[选選要]$/, "").split(SEPARATOR)) {
    if (part2.trim() === "") continue;
    const found = placesIn(choiceIn(part2), count);
    if (!found) return void 0;
    places.push(...found.map((place) => place < 0 && count && -place <= count ? count + 1 + place : place));
  }
  return places.length > 0 ? [...new Set(places)] : void 0;
}
function placesIn(text, count) {
  const [, front, length] = END_RUN.exec(text) ?? [];
  const size2 = length && ordinalOf(length);
  if (size2) return front ? span(1, size2) : span(-size2, -1);
  const ends = text.replace(/^[从從]/, "").split(/[到至~]|(?<=\d ?)-|\bto\b/);
  if (ends.length === 2) {
    const [first, last] = ends.map(ordinalOf).map((place2) => place2 === -1 ? count : place2);
    return first && last && first > 0 && first < last ? span(first, last) : void 0;
  }
  const run = /^第?([1-9一二三四五六七八九]{2,9})[个個项項号號]?$/.exec(text)?.[1];
  if (run) {
    const each = [...run].map((digit) => Number(digitsOf(digit)));
    const rising = each.every((place2, at) => place2 > (each[at - 1] ?? 0));
    if (count && rising && Number(each.join("")) > count && Math.max(...each) <= count) return each;
    if (/\D/.test(run)) return void 0;
  }
  const spaced = text.split(/ |(?<=.)(?=第)/).map(ordinalOf);
  if (spaced.every((place2) => place2 !== void 0) && !/[a-z]/.test(text)) return spaced;
  const place = ordinalOf(text);
  return place === void 0 ? void 0 : [place];
}
function span(first, last) {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

// src/voice/names/spelling.ts
var LONGEST_NAME = 300;
var SPOKEN_SYMBOLS = [
  [/(?<![a-z])([cf])(?:#| ?(?:sharp|井[号號]?))/g, "$1sharp "],
  [/(?<![a-z])([cg])(?: ?(?:\+\+|加加|plus ?plus)|pp(?![a-z]))/g, "$1plusplus "],
  [/(?<=[a-z] ?)(?:[点點杠]|[横橫斜]杠|下[划劃][线線]|\b(?:dot|dash|underscore|slash)\b)(?= ?[a-z\d])/g, " "],
  [/百分之|井[号號]|(?<=[a-z])['’](?=[a-z])|(?<=\d),(?=\d{3}(?!\d))/g, ""],
  [/(?<![a-z] ?)(?:dot|[点點]) ?(?=net\b)/g, ""],
  [/(?<=月 ?[\d一二三四五六七八九十]{1,3} ?)[号號]/g, "日"],
  [/(?<=[a-z]{4})is(?=e|ing|ation)/g, "iz"],
  // Model names write 3.5 as 3-5.
  [/(?<=[a-z]-\d)-(?=\d(?!\d))/g, "."]
];
var TOKEN = new RegExp(
  // The 一 that ends a word such as 统一 does not join a number after it.
  `((?<=[统統唯同逐单單之])一|${NUMERAL})|[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]|[[\\p{L}\\p{M}]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{Variation_Selector}\\p{Me}]]+`,
  "gv"
);
function plain(text) {
  return text.normalize("NFKD").replace(new RegExp("[\\u0300-\\u036f]|\\p{Cf}", "gu"), "").normalize("NFC").toLowerCase();
}
function tokensOf(text) {
  let spelled = plain(text.slice(0, LONGEST_NAME)).slice(0, LONGEST_NAME).replace(/\s+/g, " ");
  for (const [pattern, replacement] of SPOKEN_SYMBOLS) spelled = spelled.replace(pattern, replacement);
  const tokens = [];
  for (let found = TOKEN.exec(spelled); found; found = TOKEN.exec(spelled)) {
    tokens.push({ text: found[0], digits: found[1] && digitsOf(found[1]) });
  }
  return tokens;
}
function normalised(tokens) {
  return tokens.map(({ text, digits }) => digits ? `${digits} ` : text).join("");
}

// src/voice/names/index.ts
var OFFERED = 3;
var EXACT_FIT = { shape: 0, distance: 0, kept: 0, doubtful: false };
function shortId(id) {
  return id.replace(/^session-/, "").slice(0, 8);
}
var NameIndex = class {
  #entries = /* @__PURE__ */ new Map();
  /** By short id, title and normalised title, each under its own prefix. */
  #spellings = /* @__PURE__ */ new Map();
  #postings = new Postings();
  #unspelled = /* @__PURE__ */ new Set();
  #unsounded = /* @__PURE__ */ new Set();
  #indexing;
  #clock = 0;
  set(id, title) {
    const known = this.#entries.get(id);
    if (known?.title === title) {
      known.recency = ++this.#clock;
      return;
    }
    this.delete(id);
    const entry = { id, title, recency: ++this.#clock, plain: "", undo: [] };
    this.#entries.set(id, entry);
    this.#unspelled.add(entry);
    this.#unsounded.add(entry);
  }
  delete(id) {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    this.#unspelled.delete(entry);
    this.#unsounded.delete(entry);
    for (const undo of entry.undo) undo();
  }
  async match(said, allow = () => true) {
    const name = said.trim();
    if (name === "") return { kind: "none" };
    if (this.#entries.has(name) && allow(name)) return { kind: "one", id: name, exact: true };
    await this.#catchUp(this.#unspelled, (entry) => this.#spell(entry));
    const tokens = name.length > LONGEST_NAME ? [] : tokensOf(name);
    const short = name.length > LONGEST_NAME ? "" : name.toLowerCase().replace(/^session-|[\s#]/g, "");
    for (const key of [`i${short}`, `t${name}`, `n${normalised(tokens)}`]) {
      const entries = [...this.#spellings.get(key) ?? []].filter((entry) => allow(entry.id));
      if (entries.length > 0) return decide(entries.map((entry) => ({ entry, fit: EXACT_FIT })));
    }
    return decide(unbeaten(await this.#hits(tokens, allow)));
  }
  /** Every title that contains the words, as written or by sound, best first. */
  async search(said, allow = () => true) {
    if (said.length > LONGEST_NAME || said.trim() === "") return [];
    await this.#catchUp(this.#unspelled, (entry) => this.#spell(entry));
    const hits = (await this.#hits(tokensOf(said), allow)).sort(byMerit);
    const words2 = plain(said).trim().split(/\s+/);
    const written = [];
    await inSlices([...this.#entries.values()], (entry) => {
      if (words2.every((word) => contains2(entry.plain, word)) && allow(entry.id)) written.push(entry);
    });
    const near = hits.filter((hit) => hit.fit.distance < ACCENTED).map((hit) => hit.entry);
    const found = /* @__PURE__ */ new Set([...near, ...written.sort((a, b) => b.recency - a.recency)]);
    return (found.size > 0 ? [...found] : hits.map((hit) => hit.entry)).map((entry) => entry.id);
  }
  /** For after a miss: the few titles that share at least half of the words' character pairs. Never to be acted on. */
  async nearest(said, allow = () => true) {
    const words2 = plain(said.slice(0, LONGEST_NAME)).replace(/\s/g, "");
    const pairs = [...new Set(Array.from({ length: words2.length - 1 }, (_, at) => words2.slice(at, at + 2)))];
    const needed2 = Math.max(2, pairs.length / 2);
    const near = [];
    await this.#catchUp(this.#unspelled, (entry) => this.#spell(entry));
    await inSlices([...this.#entries.values()], (entry) => {
      const title = entry.plain.replace(/\s/g, "");
      const shared = pairs.filter((pair) => title.includes(pair)).length;
      if (shared >= needed2 && allow(entry.id)) near.push({ entry, shared });
    });
    near.sort((a, b) => b.shared - a.shared || b.entry.recency - a.entry.recency);
    return near.slice(0, OFFERED).map(({ entry }) => entry.id);
  }
  async #hits(tokens, allow) {
    if (tokens.length === 0 || this.#entries.size === 0) return [];
    const pronounce = await loadPronounce();
    await this.#catchUp(this.#unsounded, (entry) => {
      entry.undo.push(this.#postings.add({ entry, phrase: phraseOf(tokensOf(entry.title), pronounce) }));
    });
    for (const wording of wordingsOf(tokens, pronounce)) {
      const hits = await this.#fitting(wording, allow);
      if (hits.length > 0) return hits;
    }
    return [];
  }
  async #fitting(phrase, allow) {
    if (phrase.units.length === 0) return [];
    const query = queryOf(phrase);
    const fitter = new Fitter(query);
    const hits = [];
    await inSlices(this.#postings.candidates(query), ({ entry, phrase: title }) => {
      const fit = fitter.fit(title);
      if (fit && allow(entry.id)) hits.push({ entry, fit });
    });
    return hits;
  }
  /** Callers share one indexing run, so that many at once hold the event loop no longer than one. */
  async #catchUp(pending, index) {
    while (pending.size > 0) {
      this.#indexing ??= inSlices(pending, (entry) => {
        pending.delete(entry);
        index(entry);
      }).finally(() => {
        this.#indexing = void 0;
      });
      await this.#indexing;
    }
  }
  #spell(entry) {
    const { id, title } = entry;
    entry.plain = plain(title.slice(0, LONGEST_NAME));
    const keys = [`t${title.trim()}`];
    if (/^(?:session-.{8}|[\da-f]{8}-)/i.test(id)) keys.push(`i${shortId(id).toLowerCase()}`);
    const normal = title.length > LONGEST_NAME ? "" : normalised(tokensOf(title));
    if (normal) keys.push(`n${normal}`);
    for (const key of keys) this.#spellings.set(key, (this.#spellings.get(key) ?? /* @__PURE__ */ new Set()).add(entry));
    entry.undo.push(() => {
      for (const key of keys) {
        const entries = this.#spellings.get(key);
        entries?.delete(entry);
        if (entries?.size === 0) this.#spellings.delete(key);
      }
    });
  }
};
function matchName(said, items) {
  const index = new NameIndex();
  for (const { id, title } of items.toReversed()) index.set(id, title);
  return index.match(said);
}
function* wordingsOf(tokens, pronounce) {
  const phrase = phraseOf(tokens, pronounce);
  yield phrase;
  const isLink = (token, at) => at > 0 && at < tokens.length - 1 && /^[得和与與跟及]$/.test(token.text);
  if (tokens.some(isLink))
    yield phraseOf(
      tokens.map((token, at) => isLink(token, at) ? { text: "的" } : token),
      pronounce
    );
  const { start: start2, end } = queryOf(phrase);
  const core = phrase.units.slice(start2, end);
  const syllables = core.filter((unit) => unit.readings.length > 0).length;
  if (syllables < 2 || syllables > 4) return;
  yield phraseOf(tokensOf(core.map((unit) => unit.readings[0]?.syllable ?? ` ${unit.text} `).join("")), pronounce);
}
function contains2(text, word) {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (!/\d\d/.test(text.slice(Math.max(0, at - 1), at + 1)) && !/\d\d/.test(text.slice(end - 1, end + 1))) return true;
  }
  return false;
}
function unbeaten(hits) {
  const kinds = /* @__PURE__ */ new Map();
  for (const { fit } of hits) kinds.set(rankOf(fit), fit);
  if (kinds.size === 1) return hits;
  const fits = [...kinds.values()];
  const beats = (a, b) => a !== b && a.shape <= b.shape && a.distance <= b.distance && a.kept >= b.kept;
  const ranks = fits.filter((fit) => !fits.some((other) => beats(other, fit))).map(rankOf);
  return hits.filter((hit) => ranks.includes(rankOf(hit.fit)));
}
function byMerit(a, b) {
  return rankOf(a.fit) - rankOf(b.fit) || b.entry.recency - a.entry.recency;
}
function decide(hits) {
  const [only] = hits;
  if (!only) return { kind: "none" };
  if (hits.length === 1 && !only.fit.doubtful) return { kind: "one", id: only.entry.id, exact: only.fit === EXACT_FIT };
  let best = [];
  for (const hit of hits.toReversed()) {
    const worst = best[OFFERED - 1];
    if (!worst || byMerit(hit, worst) < 0) best = [...best, hit].sort(byMerit).slice(0, OFFERED);
  }
  return { kind: "many", ids: best.map((hit) => hit.entry.id), total: hits.length };
}

// src/tools/choices.ts
var RECOMMENDED = /\s*[(（](recommended|推荐)[)）]\s*$/i;
var SKIP = /^(跳过|不选|都不选|skip)$/i;
var THE_RECOMMENDED = /^[选用按]?(推荐|默认)的?(那个|选项)?$/;
var AND = /\s*(?:[、,，;；和跟与]|还有|\band\b)\s*/;
var ALLOW = /^(批准|同意|允许|allow|approve)$/i;
var REJECT = /^(拒绝|不批准|不同意|不允许|reject|deny)$/i;
function labelOf(label) {
  return label.replace(RECOMMENDED, "");
}
function decisionIn(words2) {
  return ALLOW.test(String(words2)) ? "allow" : REJECT.test(String(words2)) ? "reject" : void 0;
}
function exactLabel({ options = [] }, said) {
  return options.find(({ label }) => label === said || labelOf(label).toLowerCase() === said.toLowerCase())?.label;
}
async function chosen(question, said) {
  const { options = [], multiSelect } = question;
  const labels = options.map(({ label }) => label);
  const exact = exactLabel(question, said);
  if (exact !== void 0) return [exact];
  if (SKIP.test(said)) return [];
  const recommended = labels.filter((label) => RECOMMENDED.test(label));
  if (THE_RECOMMENDED.test(said) && recommended[0]) return recommended;
  const items = labels.map((label, at) => ({ id: `#${at}`, title: labelOf(label) }));
  const one = async (words2) => {
    const places = ordinalsOf(words2, labels.length);
    if (places) return places.map((place) => labels.at(place > 0 ? place - 1 : place));
    const found = await matchName(words2, items);
    return [found.kind === "one" ? labels[Number(found.id.slice(1))] : void 0];
  };
  let picks = await one(said);
  if (multiSelect && picks.includes(void 0)) {
    picks = (await Promise.all(said.split(AND).filter(Boolean).map(one))).flat();
  }
  return picks[0] && picks.every((pick2) => pick2 !== void 0) && (multiSelect || !picks[1]) ? picks : void 0;
}
async function answerOf(question, args) {
  const { id } = question;
  const choice = args.choice?.trim();
  const decision = args.decision ?? decisionIn(choice);
  if (decision && question.intent?.approve && !args.custom) return answerFor(question, decision);
  if (!question.options?.length) {
    const custom = args.custom ?? choice;
    return custom ? { id, selected: [], ...!SKIP.test(custom) && { custom } } : void 0;
  }
  const selected = choice ? await chosen(question, choice) : void 0;
  if (!args.custom) return selected && { id, selected };
  if (question.multiSelect && selected) return { id, selected, custom: args.custom };
  const parts = /* @__PURE__ */ new Set([...selected?.map(labelOf) ?? (choice ? [choice] : []), args.custom]);
  return { id, selected: [], custom: [...parts].join("，") };
}

// src/tools/arguments.ts
var ARGUMENTS = {
  id: string("会话的名字或序号，照用户的话填；不填是当前会话"),
  sessionId: string("会话的名字或序号，一般不填"),
  workspaceId: string("工作区（项目）的名字或序号"),
  confirm: string("上次回复给的确认码，用户同意后才填"),
  page: oneOf(["next", "again"], "next 继续念，again 再说一遍"),
  search: string("关键词"),
  limit: number("最多几个"),
  title: string("名字"),
  path: string("相对路径、文件名或序号"),
  cwd: string("工作区里已有的目录，一般不填"),
  provider: string("模型提供方，可不填"),
  model: string("模型的名字或序号"),
  reasoningEffort: string("推理强度"),
  agentPreset: string("Agent 预设"),
  maxMessages: number("要听对话记录时填条数"),
  beforeSeq: number("读这个序号之前的"),
  throughSeq: number("读到这个序号为止"),
  prompt: string("用户的原话"),
  new: boolean("true：开一个新任务"),
  wait: boolean("false：提交就返回，不等回答"),
  mode: oneOf(["normal", "steer"], "steer：给正在做的事插一句话"),
  timeoutSeconds: number("最多等几秒"),
  timeoutMs: number("最多等多少毫秒"),
  images: array(record(), "图片：mimeType 和 base64 的 data"),
  messages: chatMessages,
  max_tokens: number("回答最多约多少 token"),
  batchId: string("一般不填"),
  choice: string("用户选的序号或选项，如“第二个”“一和三”"),
  custom: string("用户自己的回答，不在选项里时填"),
  decision: oneOf(["allow", "reject"], "批准或拒绝"),
  answers: array(
    object({}, { id: string(), selected: array(string()), custom: string() }),
    "一次答完：[{id, selected, custom}]，一般不填"
  ),
  content: string("文件内容"),
  encoding: oneOf(["base64", "utf8"], "默认 base64；文字用 utf8"),
  filename: string("保存的文件名"),
  seconds: number("看几秒，1 到 30，默认 5"),
  namespace: string("主题是 ui-theme，语言是 locale"),
  patch: record('JSON，如 {"preference":"dark"}')
};
var ALL2 = object({}, ARGUMENTS);
var ALIASES = {
  id: ["sessionId", "session_id", "session"],
  sessionId: ["id", "session_id", "session"],
  workspaceId: ["workspace_id", "workspace"]
};
function isBlank(name, value) {
  if (value === void 0 || value === null || value === "") return true;
  if (ARGUMENTS[name].type === "number") return Number(value) === 0;
  return name !== "content" && typeof value === "string" && /^\s*(null|undefined)?\s*$/.test(value) && name !== "prompt";
}
function readArguments(names, given) {
  const args = {};
  for (const name of names) {
    const values = [name, ...ALIASES[name] ?? []].map((key) => given[key]);
    args[name] = values.find((value) => !isBlank(name, value));
  }
  args.decision &&= decisionIn(args.decision) ?? args.decision;
  if (Array.isArray(args.choice)) args.choice = args.choice.join("、");
  return parse(ALL2, args);
}
function needed(value, name, ask) {
  if (value === void 0) throw new Failure("BAD_REQUEST", `缺少参数 ${name}，没有执行。${ask}`);
  return value;
}
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// src/tools/talk.ts
var Ask = class extends Error {
  speech;
  constructor(speech) {
    super(speech.text);
    this.speech = speech;
  }
};

// src/tools/confirming.ts
var LEADS = {
  first: "还没有执行。",
  early: "确认来得太快，没有执行，要等用户亲口同意。",
  wrong: "确认码不对、用过或过期了，没有执行。"
};
function confirming(confirmation, capability, given, quietMs) {
  return (what, target) => {
    const verdict = confirmation.check(JSON.stringify([capability, target]), given, quietMs);
    if (verdict.ok) return;
    throw new Ask({
      text: `${LEADS[verdict.why ?? "first"]}确定要${what}吗？`,
      footer: `请问用户；同意后，同样的参数加 confirm=${verdict.code} 再调用。`
    });
  };
}

// src/tools/definition.ts
function describe({
  name,
  description,
  steps,
  args,
  required = [],
  overrides
}) {
  const action = "" in steps ? void 0 : { action: oneOf(Object.keys(steps)) };
  const properties = { ...action, ...Object.fromEntries(args.map((arg) => [arg, overrides?.[arg] ?? ARGUMENTS[arg]])) };
  const inputSchema = { type: "object", properties, required: action ? ["action", ...required] : required };
  const capabilities = Object.values(steps).flatMap((step) => step.capabilities);
  const covered = capabilities.map(capabilityOf);
  const writes = covered.every(({ write }) => write) ? "all" : covered.some(({ write }) => write) ? "some" : "none";
  return { listing: { name, description, inputSchema }, writes, group: covered[0]?.group, capabilities };
}
function stepFor({ steps }, action) {
  const name = "" in steps ? "" : String(action).trim().toLowerCase();
  const step = Object.hasOwn(steps, name) && steps[name];
  if (!step) throw new Failure("BAD_REQUEST", `参数 action 要是 ${Object.keys(steps).join("、")} 之一，没有执行。`);
  return step;
}

// src/tools/news.ts
var MISHAPS = "mishaps";
function newsOf({ scope, dialogue }) {
  if (!scope.may({ access: "read", group: "sessions" })) return [];
  const news = [];
  const add = (sessionId, item) => {
    const row = scope.peek(sessionId);
    if (row) news.push({ ...item, row });
  };
  for (const request of scope.pending()) {
    add(request.sessionId, { id: request.id, request, gist: request.kind === "approval" ? "在等你批准" : "在等你回答" });
  }
  for (const { sessionId, requestId: id, end } of dialogue.tasks) {
    if (end?.trouble) add(sessionId, { id, trouble: end.trouble, gist: "没有做成" });
  }
  for (const { sessionId, requestId: id, end } of dialogue.tasks) {
    if (end && !end.trouble) add(sessionId, { id, gist: "做完了" });
  }
  return news;
}
function clauseOf(fresh) {
  if (!fresh[0]) return "";
  return fresh[1] ? `另外有 ${fresh.length} 件新的事，可以问进展。` : `另外，${nameOf(fresh[0].row)}${fresh[0].gist}。`;
}

// src/tools/delivery.ts
var WRAPPER_BYTES = Buffer.byteLength(JSON.stringify(errorResult("")));
function limitsOf({ scope }, failed) {
  const { toolMode, maxVoiceChars } = scope.config;
  const tool = toolMode === "flat" ? "dsh_sessions_history" : "dsh_session_history";
  const readable = scope.may({ access: "read", group: "sessions" });
  const moreNote = readable ? `
（未完，继续念用 ${tool} page=next）` : "\n（后面的略）";
  if (!scope.caller.voice) return { maxChars: Infinity, maxBytes: Infinity, moreNote };
  return {
    maxChars: maxVoiceChars,
    maxBytes: Math.floor((MAX_RESULT_BYTES - WRAPPER_BYTES) / (failed ? 2 : 1)),
    moreNote
  };
}
function withoutSecrets({ redact }, speech) {
  const { next } = speech;
  return {
    ...speech,
    text: redact(speech.text),
    asides: speech.asides?.map(redact),
    next: next && (async (later) => withoutSecrets(later, await next(later)))
  };
}
function deliver(talk, said) {
  const { dialogue } = talk;
  const bookmark = "speech" in said ? said : { speech: withoutSecrets(talk, said), from: 0 };
  const { failed = false, covers = [] } = bookmark.speech;
  const news = newsOf(talk);
  const fresh = news.filter(({ id }) => !dialogue.announced.has(id) && !covers.includes(id));
  const untold = dialogue.mishaps[0] && !covers.includes(MISHAPS);
  const clause = clauseOf(fresh) || (untold ? "另外，之前有操作没有成功，可以问进展。" : "");
  const page = talk.reader.page(bookmark, limitsOf(talk, failed), talk.redact(clause));
  return {
    result: failed ? errorResult(page.text) : textResult(page.text),
    onSent() {
      page.onSent();
      const told = news.filter((item) => page.withClause || !fresh.includes(item));
      dialogue.announced = new Set(told.map(({ id }) => id));
    }
  };
}

// src/voice/speech.ts
import { stripVTControlCharacters } from "node:util";

// src/voice/speech/chunks.ts
var CHUNK = 2e3;
var LINE = { maxChars: 1e3, maxBytes: Number.POSITIVE_INFINITY };
var FENCE = /^([ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))\s*([\w#+-]{0,20})/;
var TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
var DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){8,}/;
function announceCode(language = "") {
  return /^(?:|text|txt|plain|plaintext|log|output)$/i.test(language) ? "（这里有一段代码或输出，已略过）" : `（这里有一段 ${language} 代码，已略过）`;
}
function* piecesOf(text) {
  for (let from = 0; from < text.length; ) {
    const end = text.length - from > LINE.maxChars ? cutPage(text, from, LINE) : text.length;
    yield text.slice(from, end);
    from = end;
  }
}
var Chunker = class {
  #chunks = [];
  #chunk = "";
  #size = 0;
  #previous = "";
  #fence;
  /** The first two lines of the table in progress, which its next chunk needs again. */
  #tableHead = "";
  /** The chunk began inside a list item, whose indentation would now read as code. */
  #orphaned = false;
  add(line) {
    if (this.#fence && (!this.#fence.quoted || line.trimStart().startsWith(">"))) {
      const bare = line.replace(/^[\s>]+/, "").trimEnd();
      if (bare.startsWith(this.#fence.marker) && /^(?:`+|~+)$/.test(bare)) this.#fence = void 0;
      return;
    }
    const [, prefix = "", marker, language] = FENCE.exec(line) ?? [];
    this.#fence = marker ? { marker, quoted: prefix.includes(">") } : void 0;
    if (marker) for (const part2 of ["", prefix + announceCode(language), ""]) this.#append(part2);
    else this.#append(line.replace(DEEP_NESTING, ""));
  }
  finish() {
    return [...this.#chunks, this.#chunk];
  }
  #append(line) {
    const indented = /^\s/.test(line);
    const startsBlock = this.#previous.trim() === "" && line !== "" && !indented;
    const isRule = TABLE_RULE.test(line);
    if (line.trim() === "") this.#tableHead = "";
    this.#size += Math.max(line.length + 1, this.#tableHead.length / 8);
    if (this.#size > (startsBlock ? CHUNK / 2 : isRule ? CHUNK * 2 : CHUNK)) {
      this.#chunks.push(this.#chunk);
      this.#chunk = this.#tableHead;
      this.#size = line.length;
      this.#orphaned = true;
    }
    if (line !== "" && !indented) this.#orphaned = false;
    this.#chunk += `${this.#orphaned ? line.trimStart() : line}
`;
    if (isRule && this.#previous.includes("|")) this.#tableHead = `${this.#previous}
${line}
`;
    this.#previous = line;
  }
};

// src/voice/speech/html.ts
var STRUCK = { open: "（已划掉：", close: "）" };
var BLOCKS = /^(?:p|div|br|hr|h[1-6]|[uod]l|li|d[dt]|table|thead|tbody|tr|details|summary|blockquote|section|center)$/;
var INLINES = /^(?:a|b|i|u|em|strong|span|code|kbd|mark|small|sub|ins|font|abbr|picture|source)$/;
var TAG = /<(\/?)([a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/g;
function announceImage(description = "") {
  return description ? `（图片：${description}）` : "（图片）";
}
function speakHtml(html, context) {
  return html.replace(/<!--.*?-->|<(script|style)\b.*?<\/\1>/gs, "").replace(/<pre\b.*?<\/pre>/gs, `
${announceCode()}
`).replace(TAG, (tag, closing, name) => {
    if (name === "img") return announceImage(/\balt=["']([^"']*)/.exec(tag)?.[1]);
    if (context && !/^[bh]r$/.test(name) && !context.includes(`</${name}>`)) return tag;
    if (/^(?:del|s|strike)$/.test(name)) return closing ? STRUCK.close : STRUCK.open;
    if (/^t[dh]$/.test(name)) return closing ? "，" : "";
    if (name === "sup") return closing ? "" : "^";
    if (BLOCKS.test(name)) return "\n";
    return INLINES.test(name) ? "" : tag;
  });
}

// src/voice/speech/words.ts
var URL_PATTERN = /\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,200}@)?([\w.:[\]-]*[\w\]])(?:[/?#][\w\-.~:/?#@!$&*+,;=%]*(?<![.,;:!?]))?/gi;
var PATH = /(?<![\w./\\~@-])(?:[a-z]:|file:\/\/)?[\w.~@-]*(?:[/\\][\w.@[\]-]+){2,}(?::\d+(?:[:-]\d+)?)?/gi;
var UUID = /\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
var HASH = /\b(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{9,}\b/gi;
var ENCODED = /(?<![\w+/])(?=[a-z+/]*\d)(?=[\d+/]*[a-z])[a-z\d+/]{80,}=*/gi;
var SHORT_FILE = 16;
var SHORT_FOLDER = 24;
var EMOJI = new RegExp("(?![©®™↔])\\p{Extended_Pictographic}|[\\p{Emoji_Modifier}\\p{Regional_Indicator}✓✗✘]|\\u200d|\\ufe0f|\\u20e3|[\\u{e0020}-\\u{e007f}]", "gu");
var MARKS = [
  [/[✅✔✓☑👍]/u, "是"],
  [/[❌❎✖✗✘🚫👎]/u, "否"],
  [/[⚠❗]/u, "注意"],
  [/[⏳⌛🚧🔄]/u, "进行中"],
  [/❓/u, "不确定"],
  [/🔴/u, "红"],
  [/🟡/u, "黄"],
  [/🟢/u, "绿"]
];
var ENTITIES = new Map(
  Object.entries({
    ...{ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", ensp: " ", emsp: " ", middot: "·", bull: "·" },
    ...{ ndash: "–", mdash: "—", hellip: "…", lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", laquo: "«", raquo: "»" },
    ...{ times: "×", divide: "÷", plusmn: "±", minus: "-", le: "≤", ge: "≥", ne: "≠", asymp: "≈", deg: "°" },
    ...{ larr: "←", rarr: "→", copy: "©", reg: "®", trade: "™", yen: "¥", euro: "€", pound: "£", check: "✓" }
  })
);
function decodeEntities(text) {
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]+));/gi, (entity, number2, name = "") => {
    if (!number2) return ENTITIES.get(name) ?? entity;
    const code = Number(`0${number2}`);
    return code <= 1114111 ? String.fromCodePoint(code).toWellFormed() : entity;
  });
}
var Shortener = class {
  #pathsByName = /* @__PURE__ */ new Map();
  shorten(text) {
    return withoutEmoji(text).replace(URL_PATTERN, (url, host) => /\/\/.*[/?#]./.test(url) ? `${host} 的链接` : host).replace(PATH, (path) => this.fileName(path)).replace(UUID, "$1").replace(HASH, "$1").replace(ENCODED, "（一长串字符）");
  }
  /** Dates, "read/write/delete" and routes such as /api/v1/users are not files, and stay. */
  fileName(located) {
    const [, path = "", line, stop = ""] = /^(.*?)(?::(\d+(?:-\d+)?)(?::\d+)?)?(\.*)$/s.exec(located) ?? [];
    const parts = path.split(/[/\\]/).filter(Boolean);
    const name = parts.at(-1) ?? "";
    const isFile = /\.[a-z]\w{0,9}$/i.test(name) && !parts.slice(0, -1).some((part2) => /\w\.(?:[jt]sx?|json|md|py)$/.test(part2));
    const isFolder = /^(?:[/~.]|[a-z]:)/i.test(path) && parts.length > 3 && !/^\/(?:api|v\d)\//.test(path);
    if (path.length <= (isFile ? SHORT_FILE : SHORT_FOLDER) || !(isFile || isFolder)) return located;
    const first = this.#pathsByName.get(name) ?? path;
    this.#pathsByName.set(name, first);
    const spoken2 = isFile && (first.endsWith(path) || path.endsWith(first)) ? name : parts.slice(-2).join("/");
    return spoken2 + (line ? ` 第 ${line} 行` : "") + stop;
  }
};
function withoutEmoji(text) {
  return text.replace(new RegExp("(?<=^\\s?|[:：]\\s?)(?:\\p{So}\\ufe0f?)+(?=\\s?(?:$|[，。；,;]))", "gu"), (marks) => {
    const stars = marks.match(/[⭐★]/g)?.length;
    return stars ? `${stars} 星` : MARKS.find(([mark]) => mark.test(marks))?.[1] ?? marks;
  }).replace(/[❌❎✗✘]/gu, "（打叉）").replace(/(?<=\S )[✅✔✓]\ufe0f?$/gmu, "（打勾）").replace(/[⏳⌛🚧]/gu, "（进行中）").replace(/➡/gu, "→").replace(EMOJI, "");
}

// src/voice/speech/inline.ts
var STRAY_BOLD = /(?<![\w/)*])\*{2,3}(?![/*])|(?<![/*])\*{2,3}(?![\w/(*])/g;
function isLiteral({ type, raw }, before, after2) {
  if (type === "del") return !raw.startsWith("~~");
  if (raw.startsWith("_")) return /^__[a-z_]+__$/.test(raw);
  if (type === "strong" && new RegExp("\\p{sc=Han}", "u").test(raw)) return false;
  if (/[\w/)\]]$/.test(before) && (type === "em" || /^[\w/(]/.test(after2))) return true;
  if (/^\*+[./]/.test(raw) && /^[\w./]/.test(after2)) return true;
  return type === "em" && raw.length <= 4 && new RegExp("^\\p{sc=Han}{2}$", "u").test(before.slice(-1) + after2.slice(0, 1));
}
function speakInline(tokens, source, shortener) {
  const inner = (children) => speakInline(children, source, shortener);
  const pairedBold = source.split("**").length % 2 === 1;
  const speak = (token, at) => {
    switch (token.type) {
      case "em":
      case "strong":
      case "del": {
        const text = inner(token.tokens);
        if (!isLiteral(token, tokens[at - 1]?.raw ?? "", tokens[at + 1]?.raw ?? "")) {
          return token.type === "del" ? STRUCK.open + text + STRUCK.close : text;
        }
        const mark = token.raw.slice(0, token.type === "strong" ? 2 : 1);
        return mark + text + mark;
      }
      case "codespan":
        return new RegExp("^(?!.*:\\/\\/)\\S*\\p{sc=Han}\\S*$", "u").test(token.text) ? shortener.fileName(token.text) : token.text;
      case "link":
        if (/\w$/.test(tokens[at - 1]?.raw ?? "") && !/[/.#]/.test(token.href)) return token.raw;
        return inner(token.tokens) || token.href;
      case "image":
        return announceImage(token.text);
      case "html":
        return speakHtml(token.raw, source);
      case "br":
        return "\n";
      case "escape":
        return /\\\w+$/.test(tokens[at - 1]?.raw ?? "") ? token.raw : token.text;
      default:
        return decodeEntities(pairedBold ? token.raw.replace(STRAY_BOLD, "") : token.raw).replace(/(?<!\w)\[\^(\d+)\]:?/g, "（注 $1）").replace(/~~([^~]+)~~/g, `${STRUCK.open}$1${STRUCK.close}`).replace(/^\[!(?:note|tip|important|warning|caution)\]/i, "注意：");
    }
  };
  return tokens.map(speak).join("");
}

// src/voice/speech.ts
async function toSpeech(markdown) {
  const { Lexer, Tokenizer } = await import("marked");
  const tokenizer = new Tokenizer();
  tokenizer.url = () => void 0;
  const lexer = new Lexer({ gfm: true, tokenizer });
  const chunker = new Chunker();
  await inSlices(linesOf(markdown), (line) => chunker.add(stripVTControlCharacters(line)));
  const blocks = [];
  await inSlices(chunker.finish(), (chunk) => blocks.push(...lexer.blockTokens(chunk, [])));
  const shortener = new Shortener();
  const inline = (text) => [...piecesOf(text)].map((piece) => shortener.shorten(speakInline(lexer.inlineTokens(piece), piece, shortener))).join("");
  const html = (text) => shortener.shorten(decodeEntities(speakHtml(text)));
  const lines = [];
  await inSlices(speakBlocks(blocks, inline, html), (block) => {
    for (const raw of block.split("\n")) {
      const line = raw.replace(/[\s\p{Cc}]+/gu, " ").trim();
      if (line === "") continue;
      const previous = lines.pop();
      if (previous) lines.push(withPause(previous));
      lines.push(line);
    }
  });
  return lines.join("\n");
}
function* linesOf(markdown) {
  for (const [, line = ""] of markdown.matchAll(/\ufeff?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (line === "") yield line;
    else yield* piecesOf(line);
  }
}
function withPause(line) {
  if (/[。！？；：，、….!?;:,][”’"'）)]?$/.test(line) || !new RegExp("\\p{sc=Han}", "u").test(line)) return line;
  return `${line}。`;
}
function* speakBlocks(tokens, inline, html) {
  for (const token of tokens) {
    switch (token.type) {
      case "heading":
      case "paragraph":
      case "text":
        yield inline(token.text);
        break;
      case "code":
        yield announceCode();
        break;
      case "blockquote":
        yield* speakBlocks(token.tokens, inline, html);
        break;
      case "list":
        for (const [at, item] of token.items.entries()) {
          const number2 = token.ordered ? `${Number(token.start) + at}、` : "";
          const state = item.task ? item.checked ? "已完成：" : "未完成：" : "";
          const text = [...speakBlocks(item.tokens, inline, html)].join("\n").trimStart();
          yield number2 + state + (item.task ? text.replace(/^\[[ x]\] /i, "") : text);
        }
        break;
      case "table":
        yield* speakTable(token, inline);
        break;
      case "html":
        yield inline(html(token.raw).replace(/^[ \t]*(?:#{1,6}|[-*]) /gm, ""));
        break;
      case "def":
        if (!/^(?:[a-z]+:|[./#])/i.test(token.href)) yield html(token.raw);
    }
  }
}
function* speakTable({ raw }, inline) {
  const cellsOf = (row) => row.replace(/`[^`]*`/g, (code) => code.replace(/\\?\|/g, "\\|")).replace(/^\s*\|/, "").split(/(?<!\\)\|/).map((cell) => inline(cell.replaceAll("\\|", "|").trim()).trim().replaceAll("\n", "，"));
  const [header = "", , ...rows] = raw.trim().split("\n");
  const names = cellsOf(header);
  if (rows.length === 0) yield names.filter(Boolean).join("，");
  for (const row of rows) {
    const cells = cellsOf(row).map((text, at) => text && names[at] ? `${names[at]}：${text}` : text);
    yield cells.filter(Boolean).join("，");
  }
}

// src/tools/words.ts
var UNITS = [
  [864e5, "天"],
  [36e5, "小时"],
  [6e4, "分钟"]
];
function span2(ms) {
  const [size2, name] = UNITS.find(([size3]) => ms >= size3) ?? [1e3, "秒"];
  return `${Math.floor(ms / size2)} ${name}`;
}
function ago(time) {
  const ms = Date.now() - time;
  return ms < 6e4 ? "刚刚" : `${span2(ms)}前`;
}
function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["字节", "KB", "MB", "GB"][power]}`;
}
function modelWords({ provider, model, reasoningEffort }) {
  return `${model}（${provider}${reasoningEffort ? `，推理强度 ${reasoningEffort}` : ""}）`;
}
async function spoken({ scope, redact }, markdown) {
  return scope.caller.voice ? toSpeech(redact(markdown)) : markdown;
}
function stateOf({ scope }, { id, running }) {
  const [request] = scope.pending(id);
  if (request) return request.kind === "approval" ? "等你批准" : "等你回答";
  return running ? "运行中" : "空闲";
}
function sessionLine(talk, row) {
  return `${row.title ?? "未命名会话"}（${shortId(row.id)}），${stateOf(talk, row)}，${ago(row.updatedAt)}`;
}
async function listed(talk, listing, before = []) {
  const { kind, total, idOf, lineOf, pageSize = talk.scope.config.listLimit } = listing;
  const from = before.length;
  const rows = await listing.rows(talk, from, from + pageSize);
  const ids = [...before, ...rows.map((row) => idOf?.(row) ?? "")];
  const lines = rows.map((row, at) => `${from + at + 1}. ${lineOf(row, talk)}`);
  return {
    text: [from ? "接下来是：" : listing.lead, ...lines].join("\n"),
    next: rows[0] && ids.length < total ? (later) => listed(later, listing, ids) : void 0,
    onSpoken: () => kind && talk.dialogue.heardList(kind, ids)
  };
}
function among(all) {
  return { total: all.length, rows: (_talk, from, to) => all.slice(from, to) };
}

// src/tools/refer.ts
var THE_CURRENT = /^(当前|现在|这个|那个|刚才|刚才那个|它|current|this)的?(会话|任务|\s*session)?$/i;
var THE_NEWEST = /^(最近|最新|latest)的?(那个|一个)?(会话|任务|\s*session)?$/i;
async function pick(talk, said, { kind, noun, match, nearest, lineOf }) {
  const list4 = talk.dialogue.list(kind);
  const ordinal = ordinalOf(said);
  const listedId = ordinal ? list4.at(ordinal > 0 ? ordinal - 1 : ordinal) : void 0;
  if (listedId) {
    if (lineOf(listedId)) return listedId;
    throw new Failure("NOT_FOUND", `刚才念的那个${noun}已经不在了，没有执行。可以重新列一遍。`);
  }
  const found = await match(said);
  if (ordinal !== void 0 && !(found.kind === "one" && found.exact)) {
    const why = list4[0] ? `刚才只念了 ${list4.length} 个${noun}` : `还没有念过${noun}列表`;
    throw new Failure("NOT_FOUND", `${why}，不知道“${said}”是哪个，没有执行。可以先列一遍，或者说名字。`);
  }
  if (found.kind === "one") return found.id;
  const heard = brief(said, 40);
  const ids = found.kind === "many" ? found.ids : await nearest?.(said) ?? [];
  const missing2 = `没有找到叫“${heard}”的${noun}，没有执行。`;
  if (!ids[0]) throw new Failure("NOT_FOUND", `${missing2}可以说“列出${noun}”。`);
  const lead = found.kind === "none" ? `${missing2}相近的有：` : found.total > 1 ? `有 ${found.total} 个${noun}像“${heard}”，还没有执行。是哪一个？` : `不确定“${heard}”是哪个${noun}，还没有执行。是这个吗？`;
  const lines = { idOf: (id) => id, lineOf: (id) => lineOf(id) ?? id, pageSize: ids.length };
  throw new Ask(await listed(talk, { kind, lead, ...among(ids), ...lines }));
}
function currentSession({ scope, dialogue }) {
  return dialogue.current ? scope.peek(dialogue.current) : void 0;
}
function isImplicit(said) {
  return said === void 0 || THE_CURRENT.test(said.trim());
}
async function findSession(talk, said, workspaceId) {
  const { scope, sessionNames } = talk;
  if (said === void 0 || isImplicit(said)) {
    const row = currentSession(talk);
    if (row) return row;
    throw new Failure("NOT_FOUND", "还没有当前会话，没有执行。请说会话的名字，或者说“列出会话”。");
  }
  const direct = scope.peek(said) ?? (THE_NEWEST.test(said) ? scope.sessions()[0] : void 0);
  if (direct) return direct;
  const allow = (id2) => {
    const row = scope.peek(id2);
    return row !== void 0 && (workspaceId ?? row.workspaceId) === row.workspaceId;
  };
  const id = await pick(talk, said, {
    kind: "session",
    noun: "会话",
    async match(words2) {
      const found = await sessionNames.match(words2, allow);
      if (found.kind !== "none") return found;
      await scope.host.sessions.refresh();
      return sessionNames.match(words2, allow);
    },
    async nearest(words2) {
      if (!scope.host.sessions.titlesPending()) return sessionNames.nearest(words2, allow);
      throw new Failure("NOT_FOUND", "DSH 还在读取较早会话的名字，暂时没有找到它，没有执行。请稍后再试。");
    },
    lineOf(id2) {
      const row = scope.peek(id2);
      return row && sessionLine(talk, row);
    }
  });
  return scope.session(id);
}
function askIfIdle(talk, said, row) {
  if (!isImplicit(said) || !talk.dialogue.idle) return;
  throw new Ask({
    text: `还没有执行。上次说的是${nameOf(row)}，已经过了半小时以上。还是它吗？`,
    footer: `是就带 id=${shortId(row.id)} 再调用；不是就说名字或开新任务。`
  });
}
async function sessionOf(talk, said, { changing = false } = {}) {
  const row = await findSession(talk, said);
  if (changing) askIfIdle(talk, said, row);
  talk.dialogue.focus(row.id);
  return row;
}
function workspaceListing(talk, lead, all) {
  const lineOf = ({ id, title }) => `${title}，${talk.scope.sessionsIn(id).length} 个会话`;
  return listed(talk, { kind: "workspace", lead, ...among(all), idOf: ({ id }) => id, lineOf });
}
async function workspaceOf(talk, said) {
  const all = talk.scope.workspaces();
  if (said === void 0) {
    if (!all[0]) throw new Failure("NOT_FOUND", "还没有工作区。");
    throw new Ask(await workspaceListing(talk, "还没有执行。是哪个工作区？", all));
  }
  const current = THE_CURRENT.test(said.replace(/工作区|项目/, "")) ? currentSession(talk)?.workspaceId : void 0;
  const direct = all.find(({ id: id2, path }) => id2 === current || path === said);
  if (direct) return direct;
  const id = await pick(talk, said, {
    kind: "workspace",
    noun: "工作区",
    match: (words2) => matchName(words2, all),
    lineOf(id2) {
      const workspace = all.find((other) => other.id === id2);
      return workspace && `${workspace.title}（${workspace.path}）`;
    }
  });
  return talk.scope.workspace(id);
}
async function modelOf(talk, args) {
  const { provider: providerSaid, model: said, reasoningEffort } = args;
  if (!said) return { provider: providerSaid, reasoningEffort };
  let providers2 = await talk.scope.host.models.catalogue();
  if (providerSaid) {
    const items = providers2.map(({ id: id2, displayName }) => ({ id: id2, title: displayName }));
    const lineOf = (id2) => items.find((item) => item.id === id2)?.title;
    const id = await pick(talk, providerSaid, {
      kind: "provider",
      noun: "提供方",
      match: (s) => matchName(s, items),
      lineOf
    });
    providers2 = providers2.filter((provider) => provider.id === id);
  }
  const models2 = new Map(
    providers2.flatMap(({ models: models3 }) => models3).map((model2) => [`${model2.provider}/${model2.id}`, model2])
  );
  const by = (words2, field) => matchName(
    words2,
    [...models2].map(([id, model2]) => ({ id, title: model2[field] }))
  );
  const key = await pick(talk, said, {
    kind: "model",
    noun: "模型",
    async match(words2) {
      const found = await by(words2, "id");
      return found.kind === "none" ? by(words2, "name") : found;
    },
    lineOf: (id) => models2.has(id) ? id : void 0
  });
  const model = models2.get(key);
  return { provider: model?.provider, model: model?.id, reasoningEffort };
}

// src/tools/actions/activity.ts
var TODO_STATES = { completed: "已完成", in_progress: "正在做", pending: "还没做" };
function statsWords({ turns, steps, llmMs, toolMs, billedInputTokens, usage }) {
  const tokens = `输入 ${billedInputTokens}、输出 ${usage.outputTokens} 个 token`;
  return `一共 ${turns} 轮、${steps} 步，模型用了 ${span2(llmMs)}，工具用了 ${span2(toolMs)}，${tokens}。`;
}
function todoWords(talk, row, progress2) {
  const { todos: todos2, counts, running, elapsedMs, activeTool } = progress2;
  const doing = running ? `，这一轮已经 ${span2(elapsedMs)}${activeTool ? `，正在用 ${activeTool}` : ""}` : "";
  const state = `${nameOf(row)}${stateOf(talk, row)}${doing}。`;
  if (!todos2[0]) return `${state}没有待办清单。`;
  const lines = todos2.map(({ content, status: status2 }) => `${TODO_STATES[status2]}：${content}`);
  return `${state}待办 ${todos2.length} 项，完成了 ${counts.completed} 项。
${lines.join("\n")}`;
}
var stats = async (talk, args) => {
  const row = await sessionOf(talk, args.id);
  return { text: nameOf(row) + statsWords(await talk.invoke("sessions.stats", { id: row.id })) };
};
var todos = async (talk, args) => {
  const row = await sessionOf(talk, args.id);
  return { text: todoWords(talk, row, await talk.invoke("sessions.todos", { id: row.id })) };
};
var progress = async (talk, args) => {
  const row = await sessionOf(talk, args.id);
  const todos2 = todoWords(talk, row, await talk.invoke("sessions.todos", { id: row.id }));
  return { text: `${todos2}
${statsWords(await talk.invoke("sessions.stats", { id: row.id }))}` };
};
var skills = async (talk, { id, search }) => {
  const row = await sessionOf(talk, id);
  const { skills: skills2 } = await talk.invoke("sessions.skills", { id: row.id, search });
  if (!skills2[0]) return { text: `${nameOf(row)}没有${search ? `带“${brief(search, 30)}”的` : "可用的"}技能。` };
  const lead = `${nameOf(row)}有 ${skills2.length} 个技能：`;
  return listed(talk, {
    lead,
    ...among(skills2),
    lineOf: ({ name, description }) => `${name}：${brief(description, 60)}`
  });
};
var watch = async (talk, args) => {
  const { id } = await sessionOf(talk, args.id);
  const seconds = Math.min(clamp(args.seconds ?? 5, 1, 30), talk.timeLeft() / 1e3);
  const seen = await talk.invoke("sessions.events", { id, seconds }, { signal: talk.signal });
  const row = await talk.scope.session(id);
  const lead = `看了${nameOf(row)} ${seen.windowSeconds} 秒，`;
  const now = `现在${stateOf(talk, row)}。`;
  if (!seen.totalEvents) return { text: `${lead}没有动静，${now}` };
  const count = (type) => Number(seen.byType[type] ?? 0);
  const tools = new Set(seen.events.filter(({ type }) => type === "tool/call").map(({ summary }) => summary));
  const happenings = [
    `有 ${seen.totalEvents} 个动静`,
    count("turn/start") && `开始了 ${count("turn/start")} 轮`,
    count("tool/call") && `调用了 ${count("tool/call")} 次工具（${[...tools].join("、")}）`,
    count("assistant/message") && `写了 ${count("assistant/message")} 段回答`,
    count("turn/end") && `结束了 ${count("turn/end")} 轮`
  ];
  return { text: `${lead}${happenings.filter(Boolean).join("，")}。${now}` };
};

// src/tools/actions/files.ts
import { posix } from "node:path";

// src/tools/creating.ts
import { hash as hash2 } from "node:crypto";

// src/tools/asking.ts
function draftOf({ dialogue }, request) {
  return dialogue.asking?.id === request.id ? dialogue.asking.answers : [];
}
async function questionWords(talk, { question, detail, options = [], multiSelect }) {
  const choices = options.map(({ label, description }, at) => {
    const notes = [RECOMMENDED.test(label) && "推荐", description].filter(Boolean).join("，");
    return `（${at + 1}）${labelOf(label)}${notes && `：${notes}`}`;
  });
  const asked = await spoken(talk, detail ? `${question}

${detail}` : question);
  return choices[0] ? `${asked}
${multiSelect ? "可以多选" : "选项"}：${choices.join("；")}。` : asked;
}
async function asking(talk, request, answers2 = draftOf(talk, request)) {
  const { scope, dialogue } = talk;
  const name = nameOf(scope.peek(request.sessionId) ?? {});
  const tool = scope.config.toolMode === "flat" ? "dsh_sessions_answers" : "dsh_questions 的 answer";
  const common = {
    covers: [request.id],
    onSpoken() {
      dialogue.asking = { id: request.id, sessionId: request.sessionId, current: dialogue.current, answers: answers2 };
    }
  };
  if (request.kind === "approval") {
    const text2 = `${name}在等你批准，它要${wordsOf(request)}${request.reason ? `
理由：${request.reason}` : ""}`;
    const ask = scope.may({ access: "approve" }) ? "批准还是拒绝？" : "这里只能拒绝，批准要到网页上。";
    return { ...common, text: text2, footer: `${ask}用 ${tool} 回复。` };
  }
  const { questions: questions2 } = request;
  const question = questions2[answers2.length];
  const place = questions2[1] ? `第 ${answers2.length + 1} 个问题，共 ${questions2.length} 个` : "";
  const text = `${name}在等你回答${place}：${question ? await questionWords(talk, question) : ""}`;
  return { ...common, text, footer: `请问用户，再用 ${tool} 回复。` };
}
function after(lead, speech) {
  return { ...speech, text: lead + speech.text };
}

// src/tools/creating.ts
function creating(name, create3) {
  return (talk, args) => {
    const { dialogue } = talk;
    const made = dialogue.creations;
    const key = hash2("sha256", JSON.stringify([name, args]));
    const joining = dialogue.isBusy(key);
    return dialogue.inTurn(key, async () => {
      for (const [other, { at }] of made) if (Date.now() - at > JOIN_MS) made.delete(other);
      const first = made.get(key);
      if (first && (joining || !first.heard)) return after("刚才已经做过了，没有重复做。", first.speech);
      const onSpoken = () => {
        creation.heard = true;
      };
      const creation = { at: 0, heard: false, speech: { ...await create3(talk, args), onSpoken } };
      creation.at = Date.now();
      made.set(key, creation);
      return creation.speech;
    });
  };
}

// src/tools/actions/files.ts
var PART_BYTES = 128 * 1024;
var MATCHED_NAMES = 2e3;
async function atPath(talk, id, said, open) {
  try {
    return await open(said);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "NOT_FOUND") throw error;
  }
  const path = await pick(talk, said, {
    kind: `file:${id}`,
    noun: "文件",
    async match(words2) {
      const { entries } = await talk.invoke("files.list", { id, path: posix.dirname(words2), limit: MATCHED_NAMES });
      return matchName(
        posix.basename(words2),
        entries.map(({ path: path2, name }) => ({ id: path2, title: name }))
      );
    },
    lineOf: (path2) => path2
  });
  return open(path);
}
var list = async (talk, args) => {
  const row = await sessionOf(talk, args.id);
  const { id } = row;
  const rowsOf = (caller, path2, offset) => caller.invoke("files.list", { id, path: path2, offset, limit: caller.scope.config.listLimit });
  const { path, count, entries } = await atPath(
    talk,
    id,
    args.path?.replace(/^[\\/]$/, ".") ?? ".",
    (path2) => rowsOf(talk, path2, 0)
  );
  const folder = `${nameOf(row)}的${path === "." ? "目录" : ` ${path} `}里`;
  if (!count) return { text: `${folder}没有文件。` };
  return listed(talk, {
    kind: `file:${id}`,
    lead: `${folder}有 ${count} 项：`,
    total: count,
    rows: async (later, from) => from ? (await rowsOf(later, path, from)).entries : entries,
    idOf: (entry) => entry.path,
    lineOf: ({ name, type, size: bytes }) => `${name}，${type === "dir" ? "目录" : type === "link" ? "链接" : size(bytes)}`
  });
};
async function part(talk, id, path, from) {
  const file = await talk.invoke("files.download", { id, path });
  const about = `文件 ${file.name}（${size(file.size)}）`;
  if (file.binary) return { text: `${about}不是文字，念不了。` };
  const bytes = await readBytes(file.real, from, PART_BYTES);
  const more = from + bytes.length < file.size && bytes.length > 0;
  const end = more ? bytes.lastIndexOf("\n") + 1 || bytes.findLastIndex((byte) => byte >> 6 !== 2) || bytes.length : bytes.length;
  const content = new TextDecoder().decode(bytes.subarray(0, end));
  if (holdsPrivateKey(content)) throw secretRefusal();
  const words2 = /\.(md|markdown)$/i.test(file.name) ? await spoken(talk, content) : content;
  return {
    text: from ? `接着念：${words2}` : words2.trim() ? `${about}的内容：
${words2}` : `${about}是空的。`,
    next: more && end > 0 ? (later) => part(later, id, path, from + end) : void 0
  };
}
var read = async (talk, args) => {
  const { id } = await sessionOf(talk, args.id);
  return atPath(talk, id, needed(args.path, "path", "要读哪个文件？"), (path) => part(talk, id, path, 0));
};
var upload = creating("file", async (talk, args) => {
  const name = needed(args.filename ?? args.path, "filename", "文件叫什么？");
  const content = needed(args.content, "content", "文件里写什么？");
  const { encoding = "base64" } = args;
  const bytes = Buffer.from(content, encoding);
  const canonical = (text) => text.replace(/[\r\n=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  if (encoding === "base64" && canonical(bytes.toString("base64")) !== canonical(content)) {
    throw new Failure("BAD_REQUEST", "content 不是有效的 base64，没有保存。普通文字请带 encoding=utf8。");
  }
  const row = await sessionOf(talk, args.id, { changing: true });
  const { files, totalBytes } = await talk.invoke(
    "files.upload",
    { id: row.id },
    { uploads: [{ name, body: [bytes] }] }
  );
  return { text: `已把 ${files[0]?.name}（${size(totalBytes)}）存进${nameOf(row)}的目录。` };
});

// src/tools/outcome.ts
async function outcomeWords(talk, outcome) {
  const said = await spoken(talk, outcome.text);
  const trouble = troubleOf(outcome);
  if (trouble) return `${trouble}。${said && `在那之前它说：${said}`}`;
  if (outcome.kind === "max-tokens") return `的回答到了长度上限，没有说完，可以让它继续。${said && `它说：${said}`}`;
  return said ? `说：${said}` : "做完了，但没有留下文字回答。";
}

// src/tools/actions/history.ts
var BRIEF_CHARS = 40;
var MARKED_UP = new RegExp("[`*_#|~<>[\\\\/&-]|\\p{Extended_Pictographic}", "u");
function lastUnheard({ scope, dialogue }) {
  return dialogue.tasks.findLast(({ sessionId, end }) => end && scope.peek(sessionId));
}
async function meant(talk, said) {
  const { scope, dialogue } = talk;
  if (!isImplicit(said)) return sessionOf(talk, said);
  const chat2 = dialogue.chat && dialogue.tasks.at(-1)?.sessionId === dialogue.chat && scope.peek(dialogue.chat);
  if (chat2) return chat2;
  return sessionOf(talk, currentSession(talk) ? void 0 : lastUnheard(talk)?.sessionId);
}
async function answers(talk, row) {
  const { scope, dialogue, tracker } = talk;
  const tasks = dialogue.tasks.filter(({ sessionId, end }) => sessionId === row.id && end).reverse();
  const latest = await scope.host.turns.latest(row.id);
  const told = latest ? [latest] : [];
  const name = nameOf(row);
  const parts = [row.running ? `${name}还在运行。${latest ? "上一轮它" : "还没有回答。"}` : name];
  if (latest) parts.push(await outcomeWords(talk, latest));
  else if (!row.running) parts.push("还没有回答。");
  for (const task of tasks) {
    const outcome = await (await tracker.turnOf(task))?.done;
    if (outcome && outcome.seq >= 0 && told.some(({ seq }) => seq === outcome.seq)) continue;
    if (outcome) told.push(outcome);
    parts.push(
      `
还有一条你没听过的，它${outcome ? await outcomeWords(talk, outcome) : `${task.end?.trouble ?? "的回答找不到了"}。`}`
    );
  }
  return {
    text: parts.join(""),
    about: row.id,
    told,
    covers: tasks.map(({ requestId }) => requestId),
    onHeard: () => dialogue.drop((task) => tasks.includes(task))
  };
}
async function transcript(talk, row, { maxMessages, beforeSeq, throughSeq }) {
  const ranged = beforeSeq !== void 0 || throughSeq !== void 0;
  const count = Math.ceil(maxMessages ?? Math.max(4, talk.scope.config.listLimit));
  const page = await talk.invoke("sessions.history", { id: row.id, maxMessages: count, beforeSeq, throughSeq });
  const lead = ranged ? { text: nameOf(row), told: [] } : await answers(talk, row);
  const last = page.messages.findLast(({ role }) => role === "assistant");
  const earlier = page.messages.filter((message) => message !== last || last.content !== lead.told[0]?.text).reverse();
  if (!earlier[0]) return ranged ? { text: `${lead.text}在那之前没有消息。` } : lead;
  const line = ({ role }, words2) => `${role === "user" ? "你" : "它"}说：${words2}`;
  if (!ranged && !maxMessages && talk.scope.caller.voice) {
    const asides = earlier.map(async (message, at) => {
      const start2 = startOf(message.content, 4 * BRIEF_CHARS);
      const words2 = brief(MARKED_UP.test(start2) ? await spoken(talk, start2) : start2, BRIEF_CHARS);
      return (at ? "" : "之前的对话，由近到远：") + line(message, words2);
    });
    return { ...lead, asides: await Promise.all(asides) };
  }
  const lines = await Promise.all(earlier.map(async (message) => line(message, await spoken(talk, message.content))));
  const older = { maxMessages: count, beforeSeq: page.messages[0]?.seq };
  return {
    ...lead,
    text: [`${lead.text}${ranged ? "" : "\n"}之前的对话，由近到远：`, ...lines].join("\n"),
    asides: page.hasMore ? [`更早的消息在 beforeSeq=${older.beforeSeq}。`] : [],
    next: page.hasMore ? (later) => transcript(later, row, older) : void 0
  };
}
async function readOn(talk, said) {
  const { scope, reader } = talk;
  const about = reader.unfinished?.about;
  const named2 = about && !isImplicit(said) ? await findSession(talk, said).catch(() => void 0) : void 0;
  if (named2 && named2.id !== about) return transcript(talk, await sessionOf(talk, named2.id), {});
  const bookmark = await reader.next(talk);
  if (bookmark) return bookmark;
  const unheard = lastUnheard(talk);
  if (!unheard) return { text: "没有念到一半的内容，都已经念完了。" };
  return after(
    "没有念到一半的内容。这是还没听完的回答，从头念：",
    await answers(talk, await scope.session(unheard.sessionId))
  );
}
var history = async (talk, args) => {
  if (args.page === "next") return readOn(talk, args.id);
  if (args.page === "again") return talk.reader.again() ?? { text: "还没有说过什么，没有可以重复的。" };
  return transcript(talk, await meant(talk, args.id), args);
};

// src/tools/actions/host.ts
var models = async (talk) => {
  const { models: models2 } = await talk.invoke("models.list", {});
  return listed(talk, {
    kind: "model",
    lead: `有 ${models2.length} 个模型：`,
    ...among(models2),
    idOf: ({ provider, id }) => `${provider}/${id}`,
    lineOf: ({ id, provider, isDefault }) => `${modelWords({ provider, model: id })}${isDefault ? "，默认" : ""}`
  });
};
var defaultModel = async (talk) => ({
  text: `默认模型是 ${modelWords(await talk.invoke("models.default", {}))}。`
});
var setDefaultModel = async (talk, args) => {
  const kept = args.reasoningEffort && !args.provider ? talk.scope.host.models.default() : void 0;
  const { provider, model } = args.model ? await modelOf(talk, args) : needed(kept, "model", "要换成哪个模型？");
  const selection = await talk.invoke("models.setDefault", { provider, model, reasoningEffort: args.reasoningEffort });
  return { text: `已把新会话的默认模型换成 ${modelWords(selection)}。` };
};
var providers = async (talk) => {
  const all = await talk.invoke("models.providers", {});
  if (!all[0]) return { text: "还没有配置模型提供方，请在 DSH 的设置里添加。" };
  return listed(talk, {
    kind: "provider",
    lead: `有 ${all.length} 个模型提供方：`,
    ...among(all),
    idOf: ({ id }) => id,
    lineOf: ({ id, displayName, models: models2 }) => `${displayName}（${id}），${models2.length} 个模型`
  });
};
var presets = async (talk) => {
  const { presets: presets2 } = await talk.invoke("models.presets", {});
  return listed(talk, {
    lead: `有 ${presets2.length} 个 Agent 预设：`,
    ...among(presets2),
    lineOf: ({ id, name, description, isDefault }) => `${name === id ? id : `${name}（${id}）`}${isDefault ? "，默认" : ""}${description && `：${brief(description, 50)}`}`
  });
};
var settings = async (talk) => {
  const { namespaces } = await talk.invoke("settings.get", {});
  const open = namespaces.flatMap(
    ({ ns, value }) => (HARMLESS.get(ns) ?? []).flatMap((key, at) => {
      const now = isRecord(value) ? value[key] : void 0;
      return now === void 0 && at ? [] : `${ns} 的 ${key}${now === void 0 ? "" : `（现在是 ${now}）`}`;
    })
  );
  const names = namespaces.map(({ ns }) => ns).join("、");
  return { text: `语音能改的有：${open.join("、") || "没有"}。
DSH 一共有 ${namespaces.length} 组设置：${names}。` };
};
var patchSettings = async (talk, { namespace, patch }) => {
  const { ns } = await talk.invoke("settings.patch", { namespace, patch });
  const changes = Object.entries(patch ?? {}).map(([key, value]) => `${key} 改成 ${JSON.stringify(value)}`);
  return { text: `已把设置 ${ns} 的 ${changes.join("，")}。` };
};
var docs = async (talk) => {
  const { groups, totalCapabilities, docsUrl } = await talk.invoke("docs.info", {});
  const parts = groups.map(({ label, capabilities }) => `${label} ${capabilities.length} 项`).join("、");
  const phrases = "可以说“开个新任务”“有什么进展”“它怎么说”“继续念”“选第二个”“停”。";
  const where = talk.scope.config.exposeDshApi ? `接口文档在 ${docsUrl}` : "REST 接口没有开启。";
  return { text: `${phrases}
一共有 ${totalCapabilities} 项能力：${parts}。${where}` };
};
var openApi = async (talk) => {
  const document = await talk.invoke("docs.openapi", {});
  const { openApiUrl } = await talk.invoke("docs.info", {});
  const facts = `${Object.keys(document.paths).length} 条路径，${size(Buffer.byteLength(JSON.stringify(document)))}`;
  return {
    text: `OpenAPI ${document.openapi} 文档有 ${facts}${talk.scope.config.exposeDshApi ? `，在 ${openApiUrl}` : "。"}`
  };
};
var allDocs = async (talk, args) => ({
  text: `${(await docs(talk, args)).text}
${(await openApi(talk, args)).text}`
});

// src/tools/actions/questions.ts
var NOTHING = "现在没有在等回答或批准的事。";
async function waiting(talk, said) {
  const { scope, dialogue } = talk;
  const open = scope.pending(isImplicit(said) ? void 0 : (await sessionOf(talk, said)).id);
  const turned = dialogue.asking?.current !== dialogue.current;
  const rank = ({ id, sessionId }) => Number(id === dialogue.asking?.id) * (turned ? 1 : 4) + Number(sessionId === dialogue.current) * 2;
  return open.sort((a, b) => rank(b) - rank(a));
}
async function firstOf(talk, open, lead, otherwise) {
  const forget = () => {
    talk.dialogue.asking = void 0;
  };
  if (!open[0]) return { text: lead + otherwise, onSpoken: lead ? forget : void 0 };
  return after(open[1] ? `${lead}有 ${open.length} 件事在等你，先说一件。` : lead, await asking(talk, open[0]));
}
var questions = async (talk, { id }) => {
  const asked = talk.dialogue.asking?.id;
  const inBrowser = asked && talk.scope.host.pending.closedBy(asked) === "browser";
  return firstOf(talk, await waiting(talk, id), inBrowser ? "刚才那件事已经在网页上处理了。" : "", NOTHING);
};
async function answered(talk, { id, batchId, decision }) {
  const { scope, dialogue } = talk;
  const open = await waiting(talk, id);
  const heard = isImplicit(id) || dialogue.asking?.sessionId === dialogue.current ? dialogue.asking?.id : void 0;
  const meant2 = batchId ?? heard;
  if (meant2) {
    const request = open.find((other) => other.id === meant2);
    if (request && (batchId || request === open[0])) return request;
    if (batchId && !scope.host.pending.closedBy(batchId)) {
      throw new Failure("NOT_FOUND", `没有找到 batchId ${batchId}。`);
    }
    throw new Ask(await firstOf(talk, open, request ? "没有提交回答。" : tooLate(scope, meant2).message, ""));
  }
  const approvals = open.filter(({ kind }) => kind === "approval");
  const fitting = decision && approvals[0] ? approvals : open;
  const [first, second] = fitting;
  if (first && !dialogue.didRecently(`answer ${first.kind} ${first.sessionId}`)) {
    const known = dialogue.announced.has(first.id) || first.sessionId === dialogue.current;
    if (!isImplicit(id) || known && !second) return first;
  }
  throw new Ask(await firstOf(talk, fitting, "没有提交回答。", NOTHING));
}
function echoOf({ selected = [], custom }) {
  return [...selected.map(labelOf), ...custom ? [brief(custom, 60)] : []].join("、") || "跳过";
}
function listedAnswers({ questions: questions2 }, { answers: answers2 = [], choice, custom }) {
  const empty = answers2.every((answer2) => !answer2.selected?.length && !answer2.custom);
  if (!answers2[0] || empty && (choice || custom)) return void 0;
  return answers2.map((answer2, at) => {
    const question = answer2.id ? questions2.find(({ id }) => id === answer2.id) : questions2[at];
    const selected = answer2.selected?.map((said) => (question && exactLabel(question, said)) ?? said);
    return { ...answer2, id: answer2.id || question?.id, selected };
  });
}
var answer = async (talk, args) => {
  const { scope, dialogue } = talk;
  const request = await answered(talk, args);
  const { id: batchId, sessionId, kind } = request;
  const draft = draftOf(talk, request);
  const name = nameOf(scope.peek(sessionId) ?? {});
  const unclear = async (why) => new Ask(after(`${why}，没有提交。`, await asking(talk, request)));
  const send2 = async (input, told) => {
    dialogue.focus(sessionId);
    dialogue.asking = { id: batchId, sessionId, current: sessionId, answers: draft };
    await talk.invoke("sessions.answers", { id: sessionId, batchId, ...input });
    dialogue.did(`answer ${kind} ${sessionId}`);
    const rest = (await waiting(talk, void 0)).filter(({ id }) => id !== batchId);
    return firstOf(talk, rest, told, "它继续做了，稍后可以问进展。");
  };
  if (request.kind === "approval") {
    const decision = args.decision ?? decisionIn(args.choice);
    if (!decision) throw await unclear("没听出是批准还是拒绝");
    const unsent = args.custom ? `“${brief(args.custom, 30)}”这句话没有发给它，要另外再说。` : "";
    const verb = decision === "allow" ? "批准" : "拒绝";
    return send2({ decision }, `已${verb}${name}${brief(wordsOf(request), 80)}。${unsent}`);
  }
  const sent = (answers3) => send2({ answers: answers3 }, `已回答${name}：${answers3.map(echoOf).join("；")}。`);
  const whole = listedAnswers(request, args);
  if (whole) return sent(whole);
  const question = request.questions[draft.length];
  const repeat = !question?.options?.length && !args.custom && dialogue.didRecently(`choose ${batchId} ${args.choice}`);
  const given = question && !repeat && await answerOf(question, args);
  if (!given) {
    const unmatched = args.choice && !repeat && `没对上“${brief(args.choice, 30)}”是哪一项（自己的答案填 custom）`;
    throw await unclear(unmatched || "没听到这个问题的回答");
  }
  if (grants(question, given)) scope.demandApprove("没有批准，也可以在网页上批准。");
  const answers2 = [...draft, given];
  if (answers2.length === request.questions.length) return sent(answers2);
  if (given.selected[0]) dialogue.did(`choose ${batchId} ${args.choice}`);
  return after(`记下了：${echoOf(given)}。`, await asking(talk, request, answers2));
};

// src/tools/actions/say.ts
import { hash as hash3 } from "node:crypto";

// src/tools/actions/sessions.ts
import { basename } from "node:path";
function sessionListing(talk, lead, rows, pageSize) {
  const lineOf = (row, later) => sessionLine(later, later.scope.peek(row.id) ?? row);
  return listed(talk, { kind: "session", lead, ...among(rows), idOf: ({ id }) => id, lineOf, pageSize });
}
var list2 = async (talk, { search, workspaceId, limit }) => {
  const { scope } = talk;
  const workspace = workspaceId ? await workspaceOf(talk, workspaceId) : void 0;
  let rows = workspace ? scope.sessionsIn(workspace.id) : scope.sessions();
  if (search) {
    const found = new Set(await talk.sessionNames.search(search));
    rows = rows.filter(({ id }) => found.has(id));
  }
  const where = workspace ? `「${workspace.title}」里` : "";
  const what = search ? `名字带“${brief(search, 30)}”的会话` : "会话";
  if (!rows[0])
    return { text: `${where}没有${what}。${search ? "可以换个说法。" : "直接说要做什么，就会开一个新任务。"}` };
  return sessionListing(
    talk,
    `${where}有 ${rows.length} 个${what}，最近的在前：`,
    rows,
    limit && clamp(Math.ceil(limit), 1, 50)
  );
};
function placeWords({ scope }, { workspaceId, cwd = "" }) {
  const workspace = scope.workspaces().find(({ id }) => id === workspaceId);
  return workspace ? `工作区「${workspace.title}」` : `目录「${basename(cwd)}」`;
}
function named({ id, search, title }) {
  return id ?? search ?? title;
}
var get = async (talk, args) => {
  const row = await sessionOf(talk, named(args));
  const { model, updatedAt } = await talk.invoke("sessions.get", { id: row.id });
  const facts = [
    stateOf(talk, row),
    `在${placeWords(talk, row)}`,
    `${ago(updatedAt)}有动静`,
    model && `模型是 ${modelWords(model)}`
  ];
  return { text: `会话${nameOf(row)}（${shortId(row.id)}）：${facts.filter(Boolean).join("，")}。现在它是当前会话。` };
};
async function startSession(talk, input) {
  if (!input.workspaceId && !input.cwd && await hasChoice(talk.scope)) {
    const speech = await workspaceListing(talk, "还没有开始。在哪个工作区里做？", talk.scope.workspaces());
    throw new Ask({ ...speech, footer: "请问用户，再带 workspaceId 调用一次。" });
  }
  const created = await talk.invoke("sessions.create", input);
  talk.sessionNames.set(created.sessionId, talk.scope.peek(created.sessionId)?.title ?? "");
  talk.dialogue.focus(created.sessionId);
  return { ...created, where: placeWords(talk, created) };
}
var create = creating("session", async (talk, args) => {
  const workspaceId = args.workspaceId && (await workspaceOf(talk, args.workspaceId)).id;
  const model = await modelOf(talk, args);
  const { cwd, title, agentPreset } = args;
  const created = await startSession(talk, { workspaceId, cwd, title, agentPreset, ...model });
  const using = model.model ? `，模型是 ${model.model}` : "";
  return {
    text: `已在${created.where}新建会话${nameOf(created)}（${shortId(created.sessionId)}）${using}。可以说要它做什么了。`
  };
});
var update = async (talk, args) => {
  const row = await sessionOf(talk, args.id ?? args.search, { changing: true });
  const input = { id: row.id, title: args.title, ...await modelOf(talk, args) };
  const { title, model } = await talk.invoke("sessions.update", input);
  const changes = [title && `改名为「${title}」`, model && `换成模型 ${modelWords(model.selected)}`];
  return { text: `已把会话${nameOf(row)}${changes.filter(Boolean).join("，并")}。` };
};
var remove = async (talk, args) => {
  const row = await findSession(talk, named(args));
  await talk.invoke("sessions.delete", { id: row.id });
  return { text: `已删除会话${nameOf(row)}。它的记录归档在 DSH 里。` };
};
async function toStop(talk, said) {
  if (!isImplicit(said) || currentSession(talk)?.running) return findSession(talk, said);
  const running = talk.scope.running();
  const own = running.filter(({ id }) => talk.dialogue.tasks.some((task) => task.sessionId === id && !task.end));
  if (own[0] && !own[1] && !talk.dialogue.didRecently("stop")) return own[0];
  if (running[0]) throw new Ask(await sessionListing(talk, "没有停止任何事，当前会话没有在运行。要停哪一个？", running));
  const current = currentSession(talk);
  if (!current) throw new Ask({ text: "现在没有在运行的任务。" });
  return current;
}
var cancel = async (talk, args) => {
  const row = await toStop(talk, named(args));
  talk.dialogue.focus(row.id);
  talk.tracker.expectStop(talk.dialogue.tasks.filter(({ sessionId, end }) => sessionId === row.id && !end));
  const { wasRunning, dropped } = await talk.invoke("sessions.cancel", { id: row.id });
  talk.dialogue.did("stop");
  const queued = dropped.map((text) => `“${brief(text, 30)}”`).join("、");
  const also = queued && `排队的 ${dropped.length} 句话也撤下了，不会执行：${queued}。`;
  return { text: `${wasRunning ? `已停止${nameOf(row)}` : `${nameOf(row)}没有在运行`}。${also}` };
};

// src/tools/actions/say.ts
var SUBMIT_ONLY_MS = 1500;
function sameWords(text) {
  let end = text.length;
  while (end > 1 && /[\s。.!！?？，,]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end).trimStart();
}
async function submit(talk, route, digest) {
  const { scope, dialogue, tracker } = talk;
  const target = await route.target();
  const focus = (id) => route.aside || dialogue.focus(id);
  const startedIn = target.row ? void 0 : target.startedIn;
  const first = dialogue.repeated(digest, { sessionId: target.row?.id, startedIn });
  if (first && scope.peek(first.sessionId)) {
    focus(first.sessionId);
    return { task: first, lead: "这句话刚才已经提交过，没有重复发送。" };
  }
  if (target.row) {
    const [request] = scope.pending(target.row.id);
    if (!request) target.check?.();
    focus(target.row.id);
    if (request) throw new Ask(after("这句话没有发送。", await asking(talk, request)));
  }
  let turn;
  const onTurn = (accepted) => {
    turn = accepted;
  };
  const { sessionId, requestId, lead = "" } = await route.send(target, { onTurn });
  const task = { sessionId, requestId, hash: digest, startedIn };
  focus(sessionId);
  dialogue.add(task);
  if (turn) tracker.follow(dialogue, task, turn);
  return { task, lead };
}
async function outcomeOf2(talk, { sessionId }, turn, ms) {
  if (talk.scope.pending(sessionId)[0]) return void 0;
  const asked = Promise.withResolvers();
  const undo = talk.scope.host.pending.onOpened((request) => request.sessionId === sessionId && asked.resolve(void 0));
  await spoken(talk, ".");
  const outcome = await within(Promise.race([turn.done, asked.promise]), ms, talk.signal).finally(undo);
  return outcome === LATE ? void 0 : outcome;
}
async function converse(talk, args, route) {
  const { scope, dialogue } = talk;
  const wanted = args.timeoutMs ?? (args.timeoutSeconds && clamp(args.timeoutSeconds, 5, 1800) * 1e3);
  const waitMs = Math.min(wanted ?? Infinity, scope.config.promptTimeoutMs);
  const digest = hash3("sha256", sameWords(route.text)).slice(0, 32);
  const submitting = dialogue.inTurn(digest, () => submit(talk, route, digest));
  const submitted = await within(submitting, talk.timeLeft(Math.max(SUBMIT_ONLY_MS, args.wait === false ? 0 : waitMs)));
  if (submitted === LATE) {
    dialogue.watchLate(submitting);
    return { text: "DSH 还没有确认收到这句话，仍在发送，不用再说一遍。稍后可以问“有什么进展”。" };
  }
  const { task, lead } = submitted;
  const turn = await talk.tracker.turnOf(task);
  const waits = turn && (task.end || args.wait !== false);
  const outcome = waits ? await outcomeOf2(talk, task, turn, talk.timeLeft(waitMs)) : void 0;
  const name = nameOf(scope.peek(task.sessionId) ?? {});
  const alike = (other) => other === task || other.sessionId === task.sessionId && outcome && outcome.seq >= 0 && other.end?.seq === outcome.seq;
  const told = dialogue.tasks.filter(alike);
  const covers = told.map(({ requestId }) => requestId);
  const heard = { about: task.sessionId, covers, onHeard: () => dialogue.drop((other) => told.includes(other)) };
  if (outcome) {
    const words2 = await outcomeWords(talk, route.shape?.(outcome) ?? outcome);
    return { ...heard, text: lead + name + words2, failed: outcome.kind === "error" };
  }
  if (!turn) return { ...heard, text: `${lead}${name}${task.end?.trouble ?? "里找不到它的回答"}。需要的话请再说一遍。` };
  const [request] = scope.pending(task.sessionId);
  if (request) return after(lead || "已提交。", await asking(talk, request));
  const state = turn.started || args.wait === false ? "还在运行" : "还在运行，这句话排在后面";
  return { text: `${lead}已提交给${name}，${state}。回答会留着，稍后可以问“有什么进展”。` };
}
function prompting(capability) {
  return (talk, args) => {
    const text = needed(args.prompt?.trim() ? args.prompt : void 0, "prompt", "要让它做什么？");
    return converse(talk, args, {
      text,
      async target() {
        const place = talk.dialogue.lastList === "workspace" && args.id && ordinalOf(args.id) ? args.id : void 0;
        const workspace = args.workspaceId ?? place;
        const workspaceId = workspace && (await workspaceOf(talk, workspace)).id;
        if (args.new || place && !args.workspaceId) return { startedIn: workspaceId ?? "" };
        if (!isImplicit(args.id)) return { row: await findSession(talk, args.id, workspaceId) };
        const row = currentSession(talk);
        if (!row || (workspaceId ?? row.workspaceId) !== row.workspaceId) return { startedIn: workspaceId ?? "" };
        return { row, check: () => askIfIdle(talk, args.id, row) };
      },
      async send(target, channel) {
        const { sessionId, where } = target.row ? { sessionId: target.row.id, where: void 0 } : await startSession(talk, { workspaceId: target.startedIn || void 0 });
        const input = { id: sessionId, prompt: text, mode: args.mode, images: args.images, wait: false };
        const { requestId } = await talk.invoke(capability, input, channel);
        return { sessionId, requestId, lead: where && `已在${where}开了新任务。` };
      }
    });
  };
}
var say = prompting("conversation.prompt");
var sayStreamed = prompting("conversation.promptStream");
var chat = (talk, args) => {
  const { scope, dialogue } = talk;
  const text = args.messages ? promptOf(args.messages) : needed(args.prompt, scope.config.toolMode === "flat" ? "messages" : "prompt", "想聊什么？");
  return converse(talk, args, {
    text,
    aside: !args.sessionId,
    async target() {
      const row = args.sessionId ? await findSession(talk, args.sessionId) : dialogue.chat && scope.peek(dialogue.chat);
      return row ? { row } : { startedIn: "chat" };
    },
    async send({ row }, channel) {
      const chosen2 = await modelOf(talk, args);
      const model = chosen2.model && `${chosen2.provider}/${chosen2.model}`;
      const input = { messages: [{ role: "user", content: text }], sessionId: row?.id, model, wait: false };
      const sent = await talk.invoke("conversation.chat", input, channel);
      if (!row) dialogue.chat = sent.sessionId;
      return sent;
    },
    shape(outcome) {
      const kept = limiter(args.max_tokens).take(outcome.text);
      return kept === outcome.text || outcome.kind !== "completed" ? outcome : { ...outcome, kind: "max-tokens", text: kept };
    }
  });
};

// src/tools/actions/status.ts
var status = async (talk) => {
  const { scope, dialogue } = talk;
  const { workspacesCount, providers: providers2 } = await talk.invoke("system.status", {});
  const health = `DSH 运行正常${providers2[0] ? "" : "，但还没有可用的模型"}，有 ${workspacesCount} 个工作区`;
  if (!scope.may({ access: "read", group: "sessions" })) return { text: `${health}。` };
  const news = newsOf(talk);
  const [first, second] = news;
  const lone = first?.request && !second?.request ? await asking(talk, first.request) : void 0;
  const lines = /* @__PURE__ */ new Map();
  for (const { row, request, trouble, gist } of news) {
    const state = request ? gist : trouble ?? "做完了，回答还没听";
    const line = lines.get(row.id);
    if (line === void 0) lines.set(row.id, request && lone ? lone.text : `${nameOf(row)}${state}。`);
    else if (!line.includes(state) && !request) lines.set(row.id, `${line}它之前${state}。`);
  }
  for (const row of scope.running()) if (!lines.has(row.id)) lines.set(row.id, `${nameOf(row)}还在运行。`);
  const mishaps = dialogue.mishaps.map((text) => `之前有一个操作没有成功：${brief(text, 100)}`);
  const digest = [...lines.values()].map((line, at) => `${at + 1}. ${line}`);
  const lead = digest[0] ? `有 ${digest.length} 件事：` : "没有在等你的事，也没有在运行的任务。";
  const current = currentSession(talk);
  const summary = `${health}、${scope.sessions().length} 个会话。${current ? `当前会话是${nameOf(current)}。` : ""}`;
  return {
    text: [lead, ...digest, ...mishaps].join("\n"),
    footer: lone?.footer,
    asides: [summary],
    covers: [MISHAPS, ...news.map(({ id }) => id)],
    onSpoken() {
      if (digest[0]) dialogue.heardList("session", [...lines.keys()]);
      lone?.onSpoken?.();
    },
    onHeard: () => dialogue.mishaps.splice(0, mishaps.length)
  };
};

// src/tools/actions/workspaces.ts
var list3 = async (talk) => {
  const all = talk.scope.workspaces();
  if (!all[0]) return { text: "还没有工作区。可以在 DSH 的网页上添加，或者说出目录的完整路径来添加。" };
  return workspaceListing(talk, `有 ${all.length} 个工作区：`, all);
};
var get2 = async (talk, args) => {
  const { id, title, path } = await workspaceOf(talk, args.id);
  const rows = talk.scope.sessionsIn(id);
  const running = rows.filter((row) => row.running).length;
  return { text: `工作区「${title}」在 ${path}，有 ${rows.length} 个会话，${running} 个在运行。` };
};
var sessions = async (talk, args) => list2(talk, { workspaceId: (await workspaceOf(talk, args.id)).id });
var create2 = creating("workspace", async (talk, args) => {
  const input = { path: needed(args.path, "path", "请说目录的完整路径。"), title: args.title };
  const { title, path, created } = await talk.invoke("workspaces.create", input);
  return { text: created ? `已把 ${path} 加为工作区「${title}」。` : `${path} 已经是工作区「${title}」了。` };
});
var rename2 = async (talk, args) => {
  const { id, title: old } = await workspaceOf(talk, args.id);
  const { title } = await talk.invoke("workspaces.update", { id, title: args.title });
  return { text: `已把工作区「${old}」改名为「${title}」。` };
};
var remove2 = async (talk, args) => {
  const { id, title } = await workspaceOf(talk, args.id);
  await talk.invoke("workspaces.delete", { id });
  return { text: `已移除工作区「${title}」，目录和会话都还在。` };
};

// src/tools/flat.ts
var SPOKEN = {
  "system.status": [status, "有什么进展"],
  "workspaces.list": [list3, "有哪些项目"],
  "workspaces.get": [get2, "商城项目在哪个目录"],
  "workspaces.create": [create2, "把这个目录加成工作区", "confirm"],
  "workspaces.update": [rename2, "把商城项目改名叫网店"],
  "workspaces.delete": [remove2, "移除商城这个工作区", "confirm"],
  "workspaces.sessions": [sessions, "商城项目里有哪些会话"],
  "sessions.list": [list2, "有哪些会话"],
  "sessions.get": [get, "看看登录超时那个"],
  "sessions.create": [create, "建一个空会话"],
  "sessions.update": [update, "把它改名叫登录修复"],
  "sessions.delete": [remove, "删了那个会话", "confirm"],
  "sessions.cancel": [cancel, "停"],
  "sessions.history": [history, "它怎么说”“继续念”“再说一遍", "page"],
  "sessions.stats": [stats, "用了多少 token"],
  "sessions.todos": [todos, "做到哪一步了"],
  "sessions.skills": [skills, "它有哪些技能"],
  "sessions.events": [watch, "盯着它看十秒"],
  "sessions.questions": [questions, "它问我什么"],
  "sessions.answers": [answer, "选第二个”“批准”“拒绝", "choice", "custom", "confirm"],
  "files.list": [list, "项目里有哪些文件"],
  "files.download": [read, "念一下 README"],
  "files.upload": [upload, "把这段话存成文件", "content", "encoding"],
  "conversation.prompt": [say, "跑一遍测试，失败的修掉”“在商城项目里开个新任务", "new", "workspaceId"],
  "conversation.promptStream": [sayStreamed, "让它补个测试", "new", "workspaceId"],
  "conversation.chat": [chat, "问问 DSH，什么是闭包"],
  "models.list": [models, "有哪些模型"],
  "models.default": [defaultModel, "默认用什么模型"],
  "models.setDefault": [setDefaultModel, "默认模型换成 pro"],
  "models.providers": [providers, "接了哪些模型服务"],
  "models.presets": [presets, "有哪些预设"],
  "settings.get": [settings, "DSH 有哪些设置"],
  "settings.patch": [patchSettings, "换成深色主题", "confirm"],
  "docs.info": [docs, "你能让 DSH 做什么"],
  "docs.openapi": [openApi, "接口文档在哪"]
};
var INFERRED = ["id", "provider"];
var WORKSPACE_ARGUMENTS = { id: ARGUMENTS.workspaceId, path: string("已有目录的完整路径") };
function stepOf(id, ...alsoCovers) {
  return { capabilities: [id, ...alsoCovers], run: SPOKEN[id][0] };
}
var REQUIRED_EXTRAS = {
  "files.download": ["path"],
  "files.upload": ["filename", "content"]
};
var FLAT = CAPABILITIES.map(({ id, group, summary, input, restOnly = [] }) => {
  const [, phrase, ...extras] = SPOKEN[id];
  const fields = Object.keys(input.properties).filter((name) => !restOnly.includes(name));
  const required = fields.filter((name) => input.required?.includes(name) && !INFERRED.includes(name));
  return {
    name: `dsh_${id.toLowerCase().replace(".", "_")}`,
    description: `${summary.zh}。用户说“${phrase}”时用。`,
    steps: { "": stepOf(id) },
    args: [...fields, ...extras],
    required: [...required, ...REQUIRED_EXTRAS[id] ?? []],
    overrides: group === "workspaces" ? WORKSPACE_ARGUMENTS : {}
  };
});

// src/tools/grouped.ts
var TWO_STEPS = "先回复确认码，要等用户同意再调用";
var GROUPED = [
  {
    name: "dsh_status",
    description: "编程助手 DSH 的进展：等你回答的、失败的、做完没听的、在运行的。用户说“有什么进展”“做完了吗”时用。",
    steps: { "": stepOf("system.status") },
    args: []
  },
  {
    name: "dsh_workspaces",
    description: `DSH 的工作区（项目）。用户说“有哪些项目”“商城项目里有哪些会话”时用。create 和 delete ${TWO_STEPS}。`,
    steps: {
      list: stepOf("workspaces.list"),
      get: stepOf("workspaces.get"),
      sessions: stepOf("workspaces.sessions"),
      create: stepOf("workspaces.create"),
      rename: stepOf("workspaces.update"),
      delete: stepOf("workspaces.delete")
    },
    args: ["id", "path", "title", "confirm"],
    overrides: WORKSPACE_ARGUMENTS
  },
  {
    name: "dsh_sessions",
    description: `DSH 的会话（任务）。用户说“有哪些会话”用 list，“看看登录那个”用 get，“改名”“换模型”用 update，“停”用 cancel。delete ${TWO_STEPS}。要让它做事请用 dsh_say。`,
    steps: {
      list: stepOf("sessions.list"),
      get: stepOf("sessions.get"),
      create: stepOf("sessions.create"),
      update: stepOf("sessions.update"),
      delete: stepOf("sessions.delete"),
      cancel: stepOf("sessions.cancel")
    },
    args: ["id", "search", "workspaceId", "cwd", "title", "provider", "model", "confirm"]
  },
  {
    name: "dsh_session_progress",
    description: "一个会话的待办清单、耗时和用量。用户说“做到哪一步了”时用。",
    steps: { "": { capabilities: ["sessions.todos", "sessions.stats"], run: progress } },
    args: ["id"]
  },
  {
    name: "dsh_session_history",
    description: "念会话最新的回答。用户说“它怎么说”时用。任何回复没念完，用户说“继续念”填 page=next，“再说一遍”填 page=again。",
    steps: { "": stepOf("sessions.history") },
    args: ["id", "page", "maxMessages", "beforeSeq"]
  },
  {
    name: "dsh_say",
    description: "让编程助手 DSH 做事：写代码、跑测试、查问题。用户说“跑一遍测试，失败的修掉”“让它补个测试”时用。“在商城项目里开个新任务”填 new 和 workspaceId。回复说还在运行就告诉用户，不要再调用。",
    steps: { "": stepOf("conversation.prompt", "conversation.promptStream") },
    args: ["prompt", "id", "new", "workspaceId", "wait", "mode", "timeoutSeconds"],
    required: ["prompt"]
  },
  {
    name: "dsh_questions",
    description: `DSH 在等的问题和审批。用户说“它问我什么”用 list；“选第二个”“一和三”“都不要，用 SQLite”“批准”“拒绝”用 answer。批准${TWO_STEPS}。`,
    steps: { list: stepOf("sessions.questions"), answer: stepOf("sessions.answers") },
    args: ["choice", "custom", "decision", "confirm", "id", "batchId", "answers"],
    overrides: { id: string("会话的名字，一般不填"), answers: string(ARGUMENTS.answers.description) }
  },
  {
    name: "dsh_session_files",
    description: "会话目录里的文件。用户说“有哪些文件”用 list，“念一下 README”用 read，“把这段话存成文件”用 upload。",
    steps: { list: stepOf("files.list"), read: stepOf("files.download"), upload: stepOf("files.upload") },
    args: ["id", "path", "content", "encoding", "filename"]
  },
  {
    name: "dsh_session_skills",
    description: "会话能用的技能。用户说“它有哪些技能”时用。",
    steps: { "": stepOf("sessions.skills") },
    args: ["id", "search"]
  },
  {
    name: "dsh_session_watch",
    description: "观察会话几秒，说它在干什么。用户说“盯着它看十秒”时用。",
    steps: { "": stepOf("sessions.events") },
    args: ["id", "seconds"]
  },
  {
    name: "dsh_chat",
    description: "问 DSH 一个和手头任务无关的问题，它记得上文。用户说“问问 DSH，什么是闭包”时用。",
    steps: { "": stepOf("conversation.chat") },
    args: ["prompt", "sessionId", "model"],
    required: ["prompt"]
  },
  {
    name: "dsh_models",
    description: "DSH 的模型。用户说“有哪些模型”用 list，“默认用什么模型”用 default，“默认模型换成 pro”用 set_default。",
    steps: { list: stepOf("models.list"), default: stepOf("models.default"), set_default: stepOf("models.setDefault") },
    args: ["provider", "model", "reasoningEffort"]
  },
  {
    name: "dsh_providers",
    description: "DSH 的模型提供方。用户说“接了哪些模型服务”时用。",
    steps: { "": stepOf("models.providers") },
    args: []
  },
  {
    name: "dsh_presets",
    description: "DSH 的 Agent 预设。用户说“有哪些预设”时用。",
    steps: { "": stepOf("models.presets") },
    args: []
  },
  {
    name: "dsh_settings",
    description: `DSH 的设置，只能改主题、语言这类。用户说“换成深色主题”时用 patch，它${TWO_STEPS}。`,
    steps: { get: stepOf("settings.get"), patch: stepOf("settings.patch") },
    args: ["namespace", "patch", "confirm"],
    overrides: { patch: string(ARGUMENTS.patch.description) }
  },
  {
    name: "dsh_docs",
    description: "用法说明和接口文档的地址。用户说“你能让 DSH 做什么”时用。",
    steps: { "": { capabilities: ["docs.info", "docs.openapi"], run: allDocs } },
    args: []
  }
];

// src/tools/tracker.ts
var Tracker = class {
  #host;
  #memory;
  #turns = /* @__PURE__ */ new WeakMap();
  #stopping = /* @__PURE__ */ new WeakSet();
  #undos;
  #closed = false;
  constructor(host, memory) {
    this.#host = host;
    this.#memory = memory;
    this.#undos = [
      host.turns.onForeignPrompt((id) => this.#drop((task) => task.sessionId === id && task.end !== void 0)),
      host.sessions.onListed((id, row) => row || host.sessions.get(id) || this.#drop((task) => task.sessionId === id))
    ];
  }
  /** Finds out what became of the tasks that were running when the plugin last stopped. */
  async resume() {
    for (const dialogue of this.#memory.all()) {
      for (const task of dialogue.tasks.filter(({ end }) => !end)) {
        const turn = await this.turnOf(task).catch(() => void 0);
        if (turn) this.follow(dialogue, task, turn);
        else dialogue.finish(task, { at: Date.now(), trouble: troubleOf({ kind: "interrupted" }) });
      }
    }
  }
  follow(dialogue, task, turn) {
    this.#turns.set(task, turn);
    void turn.done.then((outcome) => {
      if (this.#closed) return;
      const asked = this.#stopping.has(task) && (outcome.kind === "cancelled" || outcome.kind === "dropped");
      if (asked) dialogue.drop((other) => other === task);
      else dialogue.finish(task, { at: Date.now(), seq: outcome.seq, trouble: troubleOf(outcome) });
    });
  }
  /** The caller is stopping these tasks, so their end is no news. */
  expectStop(tasks) {
    for (const task of tasks) this.#stopping.add(task);
  }
  async turnOf(task) {
    return this.#turns.get(task) ?? this.#host.turns.find(task.sessionId, task.requestId);
  }
  close() {
    this.#closed = true;
    for (const undo of this.#undos) undo();
  }
  #drop(which) {
    for (const dialogue of this.#memory.all()) dialogue.drop(which);
  }
};

// src/tools/index.ts
var WAIT_MARGIN_MS = 250;
var REPLY_MARGIN_MS = 100;
var VoiceTools = class {
  #config;
  #invoker;
  #memory;
  #tracker;
  #sessionNames = new NameIndex();
  #unlisten;
  #byMode = { grouped: GROUPED.map((tool) => this.#toolOf(tool)), flat: FLAT.map((tool) => this.#toolOf(tool)) };
  #starting;
  constructor({ config, host, invoker, log }) {
    this.#config = config;
    this.#invoker = invoker;
    this.#memory = new Memory(config.current.homeDir, log);
    this.#tracker = new Tracker(host, this.#memory);
    const names = this.#sessionNames;
    for (const { id, title = "" } of host.sessions.list().toReversed()) names.set(id, title);
    this.#unlisten = host.sessions.onListed((id, row) => row ? names.set(id, row.title ?? "") : names.delete(id));
    this.#starting = Promise.all([this.#memory.load(), host.ready]).then(async () => {
      await this.#tracker.resume();
      this.#starting = void 0;
    });
  }
  tools() {
    return this.#byMode[this.#config.current.toolMode];
  }
  async close() {
    this.#unlisten();
    this.#tracker.close();
    await this.#memory.close();
  }
  #toolOf(definition) {
    return { ...describe(definition), call: (given, call, quietMs) => this.#call(definition, given, call, quietMs) };
  }
  async #call(definition, given, { caller, signal }, quietMs) {
    const started = performance.now();
    const { replyWithinMs, promptTimeoutMs } = this.#config.current;
    const allowedMs = caller.voice ? replyWithinMs : promptTimeoutMs;
    const until = (ms) => Math.max(0, started + ms - performance.now());
    if (this.#starting && await within(this.#starting, until(allowedMs - WAIT_MARGIN_MS)) === LATE) {
      return { result: textResult("DSH 还在启动，没有执行。请稍后再说一遍。") };
    }
    const step = stepFor(definition, given.action);
    const need = needOf(step.capabilities[0]);
    const scope = await this.#invoker.scope(caller);
    scope.demand(need);
    const args = await readArguments(definition.args, given);
    const dialogue = this.#memory.of(identityOf(caller));
    const rights = JSON.stringify([grantOf(scope.config, caller)?.workspaces, scope.config.disabledGroups]);
    const talk = {
      scope,
      dialogue,
      reader: dialogue.readerFor(rights),
      sessionNames: this.#sessionNames,
      tracker: this.#tracker,
      signal,
      redact: (text) => this.#config.redact(text),
      timeLeft: (capMs = allowedMs) => until(Math.min(capMs, allowedMs) - WAIT_MARGIN_MS),
      invoke: (id, input, channel) => {
        const confirm = confirming(dialogue.confirmation, id, args.confirm, quietMs);
        return this.#invoker.invoke(id, input, caller, { confirm, ...channel });
      }
    };
    const work = (async () => step.run(talk, args))();
    try {
      const said = await within(work, until(allowedMs - REPLY_MARGIN_MS));
      if (said !== LATE) return deliver(talk, said);
    } catch (error) {
      if (error instanceof Ask) return deliver(talk, error.speech);
      throw error;
    }
    if (need.access === "read") throw new Failure("CONFLICT", "DSH 正忙，没来得及回答。请稍后再问一次。");
    dialogue.watchLate(work);
    return deliver(talk, { text: "DSH 还没做完这件事，仍在进行。稍后可以问“有什么进展”。" });
  }
};

// src/plugin.ts
function keepAnnounced(config, origin, row, log) {
  let withdraw = Promise.resolve(async () => {
  });
  let announced = "";
  const sync = () => {
    const { homeDir, serverPath, serverToken: token } = config.current;
    const url = origin + serverPath;
    if (announced === url + token) return;
    announced = url + token;
    withdraw = withdraw.then(
      (earlier) => announce(homeDir, { url, token, row }).catch((error) => {
        log.add("warn", {
          zh: `dsh-xiaozhi 命令会找不到这个插件（${messageOf(error)}）。请检查 ${homeDir} 是否可写。`,
          en: `The dsh-xiaozhi command will not find this plugin (${messageOf(error)}). Check that ${homeDir} is writable.`
        });
        return earlier;
      })
    );
  };
  sync();
  const unfollow = config.onChange(sync);
  return async () => {
    unfollow();
    await (await withdraw)();
  };
}
async function start(ctx, row, later) {
  const owned = (part2) => {
    later(() => part2.close());
    return part2;
  };
  const config = owned(await openSettings({ row, env: process.env }));
  const log = new Log((text) => config.redact(text));
  const web = openWeb(ctx);
  const host = owned(openHost(ctx, { log, homeDir: config.current.homeDir }));
  const invoker = new LocalInvoker(host, config, { web, links: () => localize(transport.status(), "zh") });
  const bridge = owned(openBridge({ config, log }));
  const toolbox = new Toolbox(config, log, [owned(new VoiceTools({ config, host, invoker, log })), bridge]);
  const rest = owned(mountRest(web, { config, invoker, log }));
  const status2 = () => ({
    version: PRODUCT.version,
    problems: [...config.problems(), ...transport.problems(), ...rest.problems()],
    devices: transport.devices(),
    servers: bridge.states()
  });
  const transport = owned(
    openTransport({ config, toolbox, log, web, methods: { "dsh-xiaozhi/status": status2 } })
  );
  const parts = { settings: config, transport, toolbox, bridge, host, log, problems: rest.problems };
  const admin = lazyHandler(async () => (await import("./admin-IRHACTV2.js")).adminHandler(parts));
  later(web.ownerRoute("/dsh-xiaozhi/admin", admin));
  later(keepAnnounced(config, web.origin, row, log));
}
export {
  start
};
