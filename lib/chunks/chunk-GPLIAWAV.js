import {
  MAX_RESULT_BYTES,
  errorResult,
  readLines,
  textResult
} from "./chunk-OARLNOTB.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  coerce
} from "./chunk-RF42SO2H.js";
import {
  isRecord
} from "./chunk-INF4H6BO.js";
import {
  messageOf
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";

// src/core/listeners.ts
var Listeners = class {
  #listeners = /* @__PURE__ */ new Set();
  add(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  emit(...args) {
    for (const listener of this.#listeners) listener(...args);
  }
};

// src/bridge/names.ts
import { hash } from "node:crypto";
var MAX_NAME = 64;
var MAX_PREFIX = 24;
var clean = (name) => name.replace(/[^\w\u4e00-\u9fff-]/gu, "_");
var loose = (name) => name.toLowerCase().replaceAll("-", "_");
function assign(names, limit, wanted) {
  const taken = /* @__PURE__ */ new Set();
  const given = /* @__PURE__ */ new Map();
  for (const name of names) {
    let choice = wanted(name);
    for (let salt = 0; !choice || choice.length > limit || taken.has(loose(choice)); salt++) {
      const stem = wanted(name).slice(0, limit - 7).replace(/[-_]+$/, "");
      choice = `${stem || "mcp"}_${hash("sha256", `${salt}:${name}`).slice(0, 6)}`;
    }
    taken.add(loose(choice));
    given.set(name, choice);
  }
  return given;
}
function prefixesOf(servers) {
  return assign(
    servers,
    MAX_PREFIX,
    (name) => clean(name).replace(/[-_]{2,}/g, "_").replace(/^[-_]|[-_]$/g, "")
  );
}
function exposedNames(prefix, tools) {
  const altered = (name) => Number(clean(name) !== name);
  const ordered = tools.toSorted().sort((a, b) => altered(a) - altered(b));
  const names = assign(ordered, MAX_NAME - prefix.length - 2, clean);
  return new Map([...names].map(([tool, name]) => [tool, `${prefix}__${name}`]));
}

// src/bridge/server.ts
import { isDeepStrictEqual as isDeepStrictEqual4 } from "node:util";

// src/bridge/fault.ts
var Fault = class extends Error {
  text;
  constructor(zh, en) {
    super(zh);
    this.text = { zh, en };
  }
};
var SessionExpired = class extends Fault {
  constructor(status) {
    super(`服务不再认得这次连接（HTTP ${status}）。`, `It no longer knows this session (HTTP ${status}).`);
  }
};
function textOf(error) {
  return error instanceof Fault ? error.text : { zh: messageOf(error), en: messageOf(error) };
}

// src/bridge/late-calls.ts
import { isDeepStrictEqual } from "node:util";

// src/core/caller.ts
function identityOf(caller) {
  return `${caller.kind}:${caller.id}`;
}

// src/bridge/late-calls.ts
var KEEP_MS = 12e4;
var MARGIN_MS = 100;
var failed = () => errorResult("工具已执行，但它的结果无法读取。");
var LateCalls = class {
  #flights = /* @__PURE__ */ new Set();
  reply(tool, args, call, withinMs, run) {
    const identity = identityOf(call.caller);
    const earlier = this.#unheard(tool, identity, args);
    const flight = earlier ?? {
      tool,
      identity,
      args,
      result: run().catch(failed),
      signal: call.signal,
      late: false
    };
    flight.signal = call.signal;
    this.#flights.add(flight);
    const forget = () => void this.#flights.delete(flight);
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        flight.late = true;
        const still = earlier ? "还在运行，没有重复执行" : "还在运行";
        resolve({ result: textResult(`${tool} ${still}。稍后用同样的参数再调用一次就能取到结果，不会重复执行。`) });
      }, withinMs - MARGIN_MS);
      void flight.result.then((result) => {
        clearTimeout(timer);
        flight.endedAt ??= Date.now();
        resolve({ result, onSent: forget });
      });
    });
  }
  clear() {
    this.#flights.clear();
  }
  /** A call that its asker still waits for is not joined: the same call twice in a row is meant twice. */
  #unheard(tool, identity, args) {
    const expired = Date.now() - KEEP_MS;
    for (const flight of this.#flights) {
      if (flight.endedAt !== void 0 && flight.endedAt < expired) this.#flights.delete(flight);
      else if (flight.tool === tool && (flight.late || flight.signal.aborted) && flight.identity === identity) {
        if (isDeepStrictEqual(flight.args, args)) return flight;
      }
    }
    return void 0;
  }
};

// src/bridge/results.ts
var TEXT_BYTES = MAX_RESULT_BYTES - 200;
var READ_CHARS = 8 * MAX_RESULT_BYTES;
var MAX_DEPTH = 256;
var UNSPOKEN = { image: "一张图片", audio: "一段音频" };
function wordsOf(block) {
  if (!isRecord(block)) return String(block ?? "");
  const { text, uri } = isRecord(block.resource) ? block.resource : block;
  if (typeof text === "string") return text;
  if (block.type === "resource_link") return [block.name, uri].filter(Boolean).join(" ");
  return `（${UNSPOKEN[String(block.type)] ?? "一个文件"}，无法朗读）`;
}
function looksLikeAction(text) {
  if (!text.trimStart().startsWith("{")) return false;
  try {
    return "action" in JSON.parse(text);
  } catch {
    return false;
  }
}
function fit(text, bytes, wholeLength) {
  const fits = (part) => part.length * 6 <= bytes || Buffer.byteLength(JSON.stringify(part)) <= bytes;
  if (wholeLength <= READ_CHARS && fits(text)) return text;
  const cutAt = (end) => `${text.slice(0, end).replace(/[\ud800-\udbff]$/, "")}
……（结果共 ${wholeLength} 字，太长，后面的已省略。）`;
  let low = 0;
  for (let high = Math.min(text.length, bytes); low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(cutAt(middle))) low = middle;
    else high = middle - 1;
  }
  return cutAt(low);
}
function speakerResult(result, redact) {
  const blocks = Array.isArray(result.content) ? result.content : [result.content];
  const parts = blocks.map(wordsOf).filter((words) => words.trim());
  const hasText = parts.length > 0 && blocks.some((block) => block?.type === "text");
  if (!hasText && result.structuredContent) parts.push(JSON.stringify(result.structuredContent));
  const failed2 = Boolean(result.isError);
  const whole = parts.join("\n") || (failed2 ? "工具出错了，但没有说明原因。" : "工具已执行，没有返回内容。");
  const safe = redact(whole.slice(0, READ_CHARS)).toWellFormed();
  const text = fit(safe, failed2 ? TEXT_BYTES / 2 : TEXT_BYTES, whole.length);
  const spoken = looksLikeAction(text) ? `结果：${text}` : text;
  return failed2 ? errorResult(spoken) : textResult(spoken);
}
function redacted(value, redact, depth) {
  if (typeof value === "string") return redact(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) return null;
  if (Array.isArray(value)) return value.map((item) => redacted(item, redact, depth + 1));
  const { type, uri } = value;
  const binary = type === "image" || type === "audio" ? "data" : uri ? "blob" : void 0;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, key === binary ? field : redacted(field, redact, depth + 1)])
  );
}
function wholeResult(result, redact) {
  return { content: [], ...redacted(result, redact, 0) };
}

// src/bridge/schema.ts
import { unescape as unescapeUri } from "node:querystring";
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";
var MAX_REFERENCES = 200;
var MAX_DEPTH2 = 64;
function targetOf(root, reference) {
  if (reference !== "#" && !reference.startsWith("#/")) return void 0;
  let node = root;
  for (const step of reference.split("/").slice(1)) {
    const key = unescapeUri(step).replaceAll("~1", "/").replaceAll("~0", "~");
    node = typeof node === "object" && node !== null ? node[key] : void 0;
  }
  return node;
}
function inline(root) {
  let budget = MAX_REFERENCES;
  const visit = (node, open, depth) => {
    if (typeof node !== "object" || node === null) return node;
    if (depth > MAX_DEPTH2) return Array.isArray(node) ? [] : {};
    if (Array.isArray(node)) return node.map((item) => visit(item, open, depth + 1));
    const reference = node.$ref;
    const refers = typeof reference === "string";
    const dropped = (key) => refers && key === "$ref" || node === root && /^(\$defs|definitions)$/.test(key);
    const kept = Object.entries(node).filter(([key]) => !dropped(key));
    const own = Object.fromEntries(kept.map(([key, value]) => [key, visit(value, open, depth + 1)]));
    const target = refers ? targetOf(root, reference) : void 0;
    if (!isRecord(target)) return own;
    if (open.includes(target) || budget-- <= 0) return { type: target.type ?? "object", ...own };
    return { ...visit(target, [...open, target], depth + 1), ...own };
  };
  return visit(root, [root], 0);
}
var listOf = (value) => Array.isArray(value) ? value : [];
function speakerSchema(original) {
  const schema = inline(original);
  const always = [schema, ...listOf(schema.allOf).filter(isRecord)];
  const choices = [...listOf(schema.anyOf), ...listOf(schema.oneOf)].filter(isRecord);
  const variants = /* @__PURE__ */ new Map();
  for (const { properties: properties2 } of [...always, ...choices]) {
    for (const [key, field] of Object.entries(isRecord(properties2) ? properties2 : {})) {
      const known = variants.get(key) ?? [];
      if (!known.some((other) => isDeepStrictEqual2(other, field))) variants.set(key, [...known, field]);
    }
  }
  const properties = [...variants].map(([key, fields]) => [key, fields.length === 1 ? fields[0] : { anyOf: fields }]);
  const inEveryChoice = listOf(choices[0]?.required).filter(
    (key) => choices.every((choice) => listOf(choice.required).includes(key))
  );
  const required = [.../* @__PURE__ */ new Set([...always.flatMap((part) => listOf(part.required)), ...inEveryChoice])];
  return { type: "object", properties: Object.fromEntries(properties), ...required.length > 0 && { required } };
}

// src/bridge/target.ts
var MODELSCOPE = /(^|\.)modelscope\.(net|cn)$/;
function targetOf2(server, { modelscope }) {
  if (server.type === "stdio") {
    const { type: type2, command, args, env, cwd } = server;
    const times = { startWithin: server.timeout ?? 120, answerWithin: server.sse_read_timeout ?? 3600 };
    return { type: type2, command, args, env, cwd, ...times };
  }
  const { type, url } = server;
  const authorized = Object.keys(server.headers).some((name) => name.toLowerCase() === "authorization");
  const bearer = !authorized && modelscope.apiKey && MODELSCOPE.test(URL.parse(url)?.hostname ?? "");
  const headers = bearer ? { ...server.headers, Authorization: `Bearer ${modelscope.apiKey}` } : server.headers;
  return { type, url, headers, startWithin: server.timeout ?? 30, answerWithin: server.sse_read_timeout ?? 300 };
}

// src/bridge/upstream.ts
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual as isDeepStrictEqual3 } from "node:util";

// src/bridge/client.ts
var RpcError = class extends Error {
  constructor(error) {
    const words = isRecord(error) ? error.message : error;
    super(typeof words === "string" ? words : "JSON-RPC error");
  }
};
var Client = class {
  channel;
  #pending = /* @__PURE__ */ new Map();
  #nextId = 1;
  #ended;
  #closing;
  constructor(channel) {
    this.channel = channel;
  }
  get busy() {
    return this.#pending.size > 0;
  }
  start(events) {
    return this.channel.start({
      message: (message) => this.#receive(message, events),
      failed: (id, error) => this.#take(id)?.reject(error),
      lost: (error) => {
        if (this.#ended) return;
        this.#end(error);
        events.lost(error);
      }
    });
  }
  /** Gives up after `seconds` with no word about this request, or when the signal aborts, and tells the server. */
  request(method, params, seconds, signal) {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = this.#nextId++;
    void this.channel.send({ jsonrpc: "2.0", id, method, params });
    const cancel = (error) => {
      const pending = this.#take(id);
      if (pending && method === "tools/call") void this.notify("notifications/cancelled", { requestId: id });
      pending?.reject(error);
    };
    const reply = new Promise((resolve, reject) => {
      const silent = () => cancel(new Fault(`${seconds} 秒内没有回应。`, `It gave no answer within ${seconds} s.`));
      this.#pending.set(id, { resolve, reject, timer: setTimeout(silent, seconds * 1e3) });
    });
    if (!signal) return reply;
    const abandon = () => cancel(new Fault("调用方已断开。", "The caller has gone."));
    signal.addEventListener("abort", abandon);
    return reply.finally(() => signal.removeEventListener("abort", abandon));
  }
  notify(method, params) {
    return this.channel.send({ jsonrpc: "2.0", method, params });
  }
  close(error = new Fault("服务已停止。", "It was stopped.")) {
    this.#end(error);
    this.#closing ??= this.channel.close();
    return this.#closing;
  }
  #end(error) {
    this.#ended ??= error;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
  }
  #take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    clearTimeout(pending?.timer);
    return pending;
  }
  #receive({ id, method, params, result, error }, events) {
    if (this.#ended) return;
    if (method === void 0) {
      const pending = this.#take(typeof id === "string" ? Number(id) : id);
      if (!error) pending?.resolve(isRecord(result) ? result : {});
      else pending?.reject(new RpcError(error));
    } else if (typeof id === "string" || typeof id === "number") {
      const answer = method === "ping" ? { result: {} } : { error: { code: -32601, message: "Method not found" } };
      void this.channel.send({ jsonrpc: "2.0", id, ...answer });
    } else if (method === "notifications/tools/list_changed") events.toolsChanged();
    else if (method === "notifications/progress" && isRecord(params)) {
      this.#pending.get(params.progressToken)?.timer.refresh();
    }
  }
};

// src/bridge/remote.ts
var GOODBYE_MS = 500;
function statusFault(status) {
  if (status === 401 || status === 403) {
    return new Fault(
      `服务拒绝了凭据（HTTP ${status}）。请检查 headers 里的令牌。`,
      `It refused the credentials (HTTP ${status}). Check the token in its headers.`
    );
  }
  const wrongPlace = status === 400 || status === 404 || status === 405;
  return new Fault(
    `服务返回了 HTTP ${status}。${wrongPlace ? "请检查 url，以及 type 应该是 sse 还是 http。" : ""}`,
    `It answered HTTP ${status}.${wrongPlace ? " Check its url, and whether its type is sse or http." : ""}`
  );
}
function causeOf(error) {
  return error instanceof Error && isRecord(error.cause) ? error.cause.code ?? error.cause.message : messageOf(error);
}
function networkFault(error) {
  const why = causeOf(error);
  return new Fault(
    `连不上服务（${why}）。请确认它在运行，并检查 url。`,
    `It cannot be reached (${why}). Check that it is running, and its url.`
  );
}
function requestOf({ url, headers }) {
  const address = new URL(url);
  const all = new Headers(headers);
  if (address.username && !all.has("authorization")) {
    const login = Buffer.from(decodeURIComponent(`${address.username}:${address.password}`));
    all.set("authorization", `Basic ${login.toString("base64")}`);
  }
  address.username = "";
  address.password = "";
  return { address, headers: all };
}
var cutOff = () => new Fault("连接中断了。", "The connection was cut.");
var RemoteChannel = class {
  #remote;
  /** Requests whose stream the SDK can resume. */
  #resumable = /* @__PURE__ */ new Set();
  #transport;
  #events;
  #greeted = false;
  #closed = false;
  constructor(remote) {
    this.#remote = remote;
  }
  async start(events) {
    const Remote = this.#remote.type === "sse" ? (await import("@modelcontextprotocol/sdk/client/sse.js")).SSEClientTransport : (await import("@modelcontextprotocol/sdk/client/streamableHttp.js")).StreamableHTTPClientTransport;
    if (this.#closed) return;
    const { address, headers } = requestOf(this.#remote);
    this.#events = events;
    this.#transport = new Remote(address, { requestInit: { headers }, fetch: (url, init) => this.#fetch(url, init) });
    this.#transport.onmessage = (message) => events.message(message);
    await this.#transport.start();
  }
  send(message) {
    const id = message.method === void 0 ? void 0 : message.id;
    const progress = message.method === "tools/call" && isRecord(message.params);
    const sent = progress ? { ...message, params: { ...message.params, _meta: { progressToken: id } } } : message;
    let streaming = id !== void 0;
    const onresumptiontoken = () => {
      if (streaming) this.#resumable.add(id);
      streaming = false;
    };
    return this.#transport?.send(sent, { onresumptiontoken }).catch((error) => this.#events?.failed(id, error));
  }
  setProtocolVersion(version) {
    this.#greeted = true;
    this.#transport?.setProtocolVersion?.(version);
  }
  async close() {
    this.#closed = true;
    const goodbye = this.#transport?.terminateSession?.().catch(() => {
    });
    if (goodbye) await within(goodbye, GOODBYE_MS);
    await this.#transport?.close();
  }
  async #fetch(url, init = {}) {
    const sse = this.#remote.type === "sse";
    const post = init.method === "POST";
    const resumed = new Headers(init.headers).has("last-event-id");
    const needed = post || sse || resumed;
    const response = await fetch(url, init).catch((error) => {
      if (needed || causeOf(error) === "ECONNREFUSED") this.#lose(networkFault(error));
      throw error;
    });
    if (response.status >= 400 && needed) {
      await response.body?.cancel();
      const expired = this.#greeted && (response.status === 404 || response.status === 400);
      if (post) throw expired ? new SessionExpired(response.status) : statusFault(response.status);
      if (sse || expired) this.#lose(expired ? cutOff() : statusFault(response.status));
    }
    if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) return response;
    if (!sse && !post) return response;
    const { readable, writable } = new TransformStream();
    const ended2 = () => setImmediate(() => this.#streamEnded(sse, init.body));
    response.body.pipeTo(writable).then(ended2, ended2);
    return new Response(readable, response);
  }
  #streamEnded(sse, request) {
    if (sse) this.#events?.lost(cutOff());
    else {
      const { id } = JSON.parse(String(request));
      if (!this.#resumable.delete(id)) this.#events?.failed(id, cutOff());
    }
  }
  #lose(fault) {
    this.#events?.lost(fault);
    throw fault;
  }
};

// src/bridge/stdio.ts
import { existsSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

// src/bridge/process-tree.ts
import { spawn, spawnSync } from "node:child_process";
import { setImmediate as setImmediate2, setTimeout as setTimeout2 } from "node:timers/promises";
var WINDOWS = process.platform === "win32";
var POLITE_MS = 300;
var TERM_MS = 1500;
var INHERITED = new RegExp(
  `^(${[
    "PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|TMPDIR|LANG|LANGUAGE|LC_\\w+|XDG_\\w+|DISPLAY|WAYLAND_DISPLAY",
    "PATHEXT|COMSPEC|WINDIR|SYSTEM(ROOT|DRIVE)|(LOCAL)?APPDATA|HOME(DRIVE|PATH)|USER(NAME|PROFILE)|TE?MP",
    "PROGRAM(DATA|FILES|FILES\\(X86\\))|PROCESSOR_ARCHITECTURE",
    "(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|NPM_CONFIG_REGISTRY|(PIP|UV)_INDEX_URL",
    "UV_DEFAULT_INDEX|VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|JAVA_HOME"
  ].join("|")})$`,
  "i"
);
var WATCHDOG = 'read -r line; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"';
function environment(own) {
  const spelled = (name) => WINDOWS ? name.toUpperCase() : name;
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return Object.fromEntries([...inherited, ...Object.entries(own)].map(([name, value]) => [spelled(name), value]));
}
function ended(child) {
  return new Promise((resolve) => child.once("exit", resolve).on("error", resolve));
}
function posixTree(pid) {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "dsh-xiaozhi-watchdog", String(pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    env: environment({}),
    detached: true
  });
  const dismissed = ended(watchdog);
  const signal = (name) => {
    try {
      return process.kill(-pid, name);
    } catch {
      return false;
    }
  };
  return async () => {
    signal("SIGTERM");
    for (const deadline = Date.now() + TERM_MS; signal(0) && Date.now() < deadline; ) await setTimeout2(20);
    signal("SIGKILL");
    watchdog.kill("SIGKILL");
    await dismissed;
  };
}
var onWindows = /* @__PURE__ */ new Set();
var taskkillArgs = (child) => ["/pid", String(child.pid), "/t", "/f"];
function killAllAtExit() {
  for (const child of onWindows) spawnSync("taskkill", taskkillArgs(child), { windowsHide: true });
}
function windowsTree(child) {
  if (onWindows.add(child).size === 1) process.on("exit", killAllAtExit);
  child.once("exit", () => {
    onWindows.delete(child);
    if (onWindows.size === 0) process.off("exit", killAllAtExit);
  });
  return async () => {
    if (onWindows.has(child)) await ended(spawn("taskkill", taskkillArgs(child), { windowsHide: true }));
  };
}
var turn = Promise.resolve();
async function startTree({ command, args, env, cwd }) {
  const { spawn: start } = await import("cross-spawn");
  turn = turn.then(() => setImmediate2());
  await turn;
  const child = start(command, args, { cwd, env: environment(env), detached: !WINDOWS, windowsHide: true });
  const exited = ended(child);
  if (child.pid === void 0) throw await exited;
  const kill = WINDOWS ? windowsTree(child) : posixTree(child.pid);
  return {
    child,
    async stop() {
      if (!WINDOWS) {
        child.stdin?.end();
        await within(exited, POLITE_MS);
      }
      await kill();
      await within(exited, TERM_MS);
      for (const stream of child.stdio) stream?.destroy();
    }
  };
}

// src/bridge/stdio.ts
var MAX_MESSAGE_CHARS = 16 * 2 ** 20;
var MAX_OUTPUT_CHARS = 8192;
var DRAIN_MS = 100;
var MESSAGE_START = /\{\s*"(?:jsonrpc|id|result|error|method)"\s*:/;
function parse(text) {
  try {
    const value = JSON.parse(text);
    const fits = isRecord(value) && ("result" in value || "error" in value || typeof value.method === "string");
    return fits && value.jsonrpc === "2.0" ? value : void 0;
  } catch {
    return void 0;
  }
}
function startFault(error, { command, cwd }) {
  if (cwd && !existsSync(cwd)) {
    return new Fault(`工作目录 ${cwd} 不存在，请修改 cwd。`, `The directory ${cwd} does not exist. Correct its cwd.`);
  }
  if (!isRecord(error) || error.code !== "ENOENT") {
    return new Fault(`无法启动 ${command}：${messageOf(error)}`, `${command} could not be started: ${messageOf(error)}`);
  }
  return new Fault(
    `找不到命令 ${command}。请安装它或写出完整路径；参数要放在 args 里。`,
    `The command ${command} was not found. Install it or give its full path, and put its arguments in args.`
  );
}
var StdioChannel = class {
  #launch;
  #onOutput;
  #starting;
  #tree;
  #unsent = "";
  #lastLine = "";
  #lastError = "";
  constructor(launch, onOutput) {
    this.#launch = launch;
    this.#onOutput = onOutput;
  }
  async start(events) {
    this.#starting = startTree(this.#launch);
    const tree = await this.#starting.catch((error) => {
      throw startFault(error, this.#launch);
    });
    this.#tree = tree;
    const { child } = tree;
    const { stdin, stdout, stderr } = child;
    if (!stdin || !stdout || !stderr) throw new Error("The child has no pipes");
    for (const stream of [stdin, stdout, stderr]) stream.on("error", () => {
    });
    readLines(stderr, {
      maxChars: MAX_OUTPUT_CHARS,
      onLine: (line) => this.#output(line),
      onOverflow: () => this.#output("…")
    });
    readLines(stdout, {
      maxChars: MAX_MESSAGE_CHARS,
      onLine: (line) => this.#read(line, events),
      onOverflow: (head, tail) => {
        const id = /^\{[^{]*"id":\s*(\d+)/.exec(head) ?? /"id":\s*(\d+)[^}]*\}\s*$/.exec(tail);
        events.failed(Number(id?.[1]), new Fault("结果超过了 16 MiB 的上限。", "Its result is over the 16 MiB limit."));
      }
    });
    child.on("error", (error) => events.lost(startFault(error, this.#launch)));
    const closed = new Promise((resolve) => child.once("close", resolve));
    const gone = () => void within(closed, DRAIN_MS).then(() => events.lost(this.#exitFault()));
    child.once("exit", gone);
    stdout.once("end", gone);
  }
  /** The messages of one tick share a write. */
  send(message) {
    const line = `${JSON.stringify(message)}
`;
    if (!this.#unsent) {
      process.nextTick(() => {
        this.#tree?.child.stdin?.write(this.#unsent);
        this.#unsent = "";
      });
    }
    this.#unsent += line;
  }
  async close() {
    await (await this.#starting?.catch(() => void 0))?.stop();
  }
  #read(line, events) {
    const message = parse(line) ?? parse(line.slice(Math.max(0, line.search(MESSAGE_START))));
    if (message) events.message(message);
    else this.#output(line.length > MAX_OUTPUT_CHARS ? "…" : line);
  }
  #output(raw) {
    const line = stripVTControlCharacters(raw).trim();
    this.#lastLine = line;
    if (/^\S*(error|exception|fatal|panic)\b|^npm err/i.test(line)) this.#lastError = line;
    this.#onOutput(line);
  }
  #exitFault() {
    const child = this.#tree?.child;
    const how = child?.signalCode ?? child?.exitCode ?? "EOF";
    const words = /^Node\.js v|^npm /.test(this.#lastLine) ? this.#lastError : this.#lastLine;
    return new Fault(
      `进程已退出（${how}）。${words && `最后的输出：${words}`}`,
      `Its process ended (${how}).${words && ` Last output: ${words}`}`
    );
  }
};

// src/bridge/upstream.ts
var FIRST_RETRY_MS = 250;
var LAST_RETRY_MS = 3e4;
var HEALTHY_MS = 1e4;
var SOON_MS = 2e3;
var EXPIRY_MS = 2e3;
var PING_MS = 3e4;
var MAX_PAGES = 100;
async function listTools(client, seconds) {
  const tools = /* @__PURE__ */ new Map();
  let cursor;
  for (let page = 0; page === 0 || cursor && page < MAX_PAGES; page++) {
    const result = await client.request("tools/list", cursor ? { cursor } : {}, seconds);
    for (const tool of Array.isArray(result.tools) ? result.tools : []) {
      if (!isRecord(tool) || typeof tool.name !== "string") continue;
      const inputSchema = isRecord(tool.inputSchema) ? tool.inputSchema : { type: "object" };
      const description = typeof tool.description === "string" ? tool.description : void 0;
      tools.set(tool.name, { ...tool, name: tool.name, description, inputSchema });
    }
    cursor = result.nextCursor;
  }
  return [...tools.values()];
}
var Upstream = class {
  target;
  /** Resolves when the first attempt is over, however it went. */
  tried;
  #events;
  #clients = /* @__PURE__ */ new Set();
  #stopped = new AbortController();
  #client;
  #ready;
  #attempt;
  #released;
  /** The next attempt while down, and the next ping while up. */
  #timer;
  #failures = 0;
  #ups = 0;
  #upAt = 0;
  #retryAt;
  #failure;
  /** Starts once `after` is done: the process that it replaces may hold a port or a lock. */
  constructor(target, events, after) {
    this.target = target;
    this.#events = events;
    this.#released = after;
    this.#attempt = this.#connect();
    this.tried = this.#attempt;
  }
  status() {
    const state = this.#ready ? "ready" : this.#client ? "starting" : "failed";
    return { state, ...!this.#healthy && this.#failure, retryAt: this.#retryAt, restarts: Math.max(0, this.#ups - 1) };
  }
  async call(name, args, signal) {
    for (let again = true; ; again = false) {
      const client = this.#ready ?? await this.#awaited();
      try {
        return await client.request("tools/call", { name, arguments: args }, this.target.answerWithin, signal);
      } catch (error) {
        if (!(again && error instanceof SessionExpired)) throw error;
        this.#lose(client, error);
      }
    }
  }
  async close() {
    this.#stopped.abort();
    clearTimeout(this.#timer);
    this.#client = void 0;
    this.#ready = void 0;
    await Promise.all([this.#released, ...[...this.#clients].map((client) => client.close())]);
  }
  get #healthy() {
    return this.#ready !== void 0 && Date.now() - this.#upAt >= HEALTHY_MS;
  }
  async #awaited() {
    const due = this.target.type !== "stdio" || (this.#retryAt ?? 0) - Date.now() <= SOON_MS;
    if (!this.#client && due && !this.#stopped.signal.aborted) this.#attempt = this.#connect();
    await this.#attempt;
    if (this.#ready) return this.#ready;
    const { zh = "", en = "" } = this.#failure?.lastError ?? {};
    throw new Fault(`服务没有在运行，没有执行。${zh}`, `It is not running, so nothing was done. ${en}`);
  }
  /** Never rejects. */
  async #connect() {
    const { target } = this;
    const output = (line) => {
      if (this.#ready || this.#failures < 2) this.#events.output(line);
    };
    const client = new Client(target.type === "stdio" ? new StdioChannel(target, output) : new RemoteChannel(target));
    clearTimeout(this.#timer);
    this.#retryAt = void 0;
    this.#client = client;
    this.#clients.add(client);
    try {
      await this.#released;
      if (this.#client !== client) return;
      const tools = await within(this.#greet(client), target.startWithin * 1e3, this.#stopped.signal);
      if (tools === LATE) {
        throw new Fault(
          `${target.startWithin} 秒内没有完成 MCP 握手。请确认它是 MCP 服务，或者调大 timeout。`,
          `It did not finish the MCP handshake in ${target.startWithin} s. Check that it is an MCP server, or raise its timeout.`
        );
      }
      if (this.#client !== client) return;
      this.#ready = client;
      this.#upAt = Date.now();
      this.#ups++;
      if (target.type !== "stdio") this.#timer = setInterval(() => this.#ping(client), PING_MS);
      this.#events.report("info", { zh: `已就绪，有 ${tools.length} 个工具。`, en: `Ready; tools: ${tools.length}.` });
      this.#events.listed(tools);
    } catch (error) {
      this.#lose(client, error);
    }
  }
  async #greet(client) {
    const seconds = this.target.startWithin + 1;
    let stale = false;
    let listing = true;
    const list = async () => {
      listing = true;
      try {
        for (let round = 0; ; round++) {
          stale = false;
          const tools = await listTools(client, seconds);
          if (!stale || round === 2) return tools;
        }
      } finally {
        listing = false;
      }
    };
    const relist = async () => {
      const tools = await list();
      if (this.#client === client) this.#events.listed(tools);
    };
    const { promise: lost, reject } = Promise.withResolvers();
    const started = client.start({
      toolsChanged: () => {
        stale = true;
        if (!listing) relist().catch((error) => this.#client === client && this.#events.report("warn", textOf(error)));
      },
      lost: (error) => {
        reject(error);
        this.#lose(client, error);
      }
    });
    await Promise.race([started, lost]);
    const greeting = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: PRODUCT };
    const { protocolVersion, capabilities } = await client.request("initialize", greeting, seconds);
    client.channel.setProtocolVersion?.(String(protocolVersion));
    await client.notify("notifications/initialized");
    const offersTools = isRecord(capabilities) && "tools" in capabilities;
    return list().catch((error) => error instanceof RpcError && !offersTools ? [] : Promise.reject(error));
  }
  /** Finds a half-open link or a forgotten session. A server at work may be unable to answer, so it is left alone. */
  #ping(client) {
    if (client.busy) return;
    client.request("ping", {}, this.target.startWithin).catch((error) => {
      if (!(error instanceof RpcError || client.busy)) this.#lose(client, error);
    });
  }
  #lose(client, error) {
    if (this.#client !== client) return;
    if (this.#healthy) this.#failures = 0;
    this.#client = void 0;
    this.#ready = void 0;
    const release = () => client.close(error).then(() => this.#clients.delete(client));
    if (error instanceof SessionExpired)
      void sleep(EXPIRY_MS, 0, { signal: this.#stopped.signal }).then(release, release);
    else this.#released = Promise.all([this.#released, release()]).then(() => {
    });
    const lastError = textOf(error);
    if (this.#failures === 0 || !isDeepStrictEqual3(lastError, this.#failure?.lastError)) {
      this.#events.report("error", {
        zh: `${lastError.zh} 会自动重试。`,
        en: `${lastError.en} It will be tried again.`
      });
    }
    this.#failure = { lastError, lastErrorAt: Date.now() };
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#retryAt = Date.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#attempt = this.#connect();
    }, delay);
  }
};

// src/bridge/server.ts
var BRIEF_MS = 3e3;
var OUTPUT_LINES = 40;
var OUTPUT_WINDOW_MS = 1e4;
var MAX_ERROR_CHARS = 500;
var BridgedServer = class {
  /** The enabled tools, for speakers and for `?voice=0`. */
  spoken = [];
  whole = [];
  starting;
  #name;
  #around;
  #late = new LateCalls();
  #usage = /* @__PURE__ */ new Map();
  #settings;
  #prefix = "";
  #upstream;
  #stopping = Promise.resolve();
  #listed = [];
  #entries = [];
  #output = { since: 0, lines: 0 };
  constructor(name, settings, around) {
    this.#name = name;
    this.#settings = settings;
    this.#around = around;
  }
  /** Restarts the server only for a change that it would notice. */
  configure(settings, prefix) {
    const config = this.#around.config.current;
    const target = config.enabled && !settings.disabled ? targetOf2(settings, config) : void 0;
    this.#settings = settings;
    this.#prefix = prefix;
    if (!isDeepStrictEqual4(target, this.#upstream?.target)) {
      void this.close();
      if (target) this.#start(target);
      else this.#listed = [];
    }
    this.#expose();
  }
  status() {
    const { lastError, ...link } = this.#upstream?.status() ?? { state: "disabled", restarts: 0 };
    const safe = (text) => this.#redact(text).slice(0, MAX_ERROR_CHARS).toWellFormed();
    return {
      name: this.#name,
      type: this.#settings.type,
      ...link,
      ...lastError && { lastError: { zh: safe(lastError.zh), en: safe(lastError.en) } },
      tools: this.#entries.map(({ listing: { name, description = "" }, ...entry }) => ({
        name,
        description: this.#redact(description),
        ...entry,
        ...this.#usageOf(name)
      }))
    };
  }
  close() {
    if (this.#upstream) this.#stopping = this.#upstream.close();
    this.#upstream = void 0;
    this.#late.clear();
    return this.#stopping;
  }
  #redact = (text) => this.#around.config.redact(text);
  #start(target) {
    const { log, changed } = this.#around;
    const server = this.#name;
    const listed = (tools) => {
      this.#listed = tools;
      if (this.#expose()) changed();
    };
    const named = ({ zh, en }) => ({ zh: `MCP 服务 ${server}：${zh}`, en: `MCP server ${server}: ${en}` });
    const upstream = new Upstream(
      target,
      { listed, report: (level, text) => log.add(level, named(text), { server }), output: (line) => this.#print(line) },
      this.#stopping
    );
    this.#upstream = upstream;
    this.starting = within(upstream.tried, BRIEF_MS);
    void upstream.tried.then(() => this.#upstream === upstream && upstream.status().state !== "ready" && listed([]));
  }
  #print(line) {
    if (Date.now() - this.#output.since > OUTPUT_WINDOW_MS) this.#output = { since: Date.now(), lines: 0 };
    const count = ++this.#output.lines;
    const tooMuch = { zh: "输出太多，暂时不再记录。", en: "Too much output; the rest is left out for a moment." };
    if (count <= OUTPUT_LINES)
      this.#around.log.add("info", count < OUTPUT_LINES ? line : tooMuch, { server: this.#name });
  }
  /** True if anything changed. */
  #expose() {
    const { allow, deny } = this.#settings.tools;
    const names = exposedNames(
      this.#prefix,
      this.#listed.map(({ name }) => name)
    );
    const entries = this.#listed.map((listing) => {
      const exposedName = names.get(listing.name) ?? listing.name;
      const inList = (list) => list.includes(listing.name) || list.includes(exposedName);
      const readOnly = isRecord(listing.annotations) && listing.annotations.readOnlyHint === true;
      return { listing, exposedName, readOnly, enabled: !inList(deny) && (allow.length === 0 || inList(allow)) };
    });
    const byName = (list) => new Map(list.map((entry) => [entry.exposedName, entry]));
    if (isDeepStrictEqual4(byName(entries), byName(this.#entries))) return false;
    this.#entries = entries;
    const enabled = entries.filter((entry) => entry.enabled);
    this.spoken = enabled.map((entry) => this.#spokenTool(entry));
    this.whole = enabled.map((entry) => this.#wholeTool(entry));
    return true;
  }
  #spokenTool({ listing, exposedName, readOnly }) {
    const inputSchema = speakerSchema(listing.inputSchema);
    const description = this.#redact(listing.description || String(listing.title ?? listing.name));
    return {
      listing: { name: exposedName, description, inputSchema },
      writes: readOnly ? "none" : "all",
      server: this.#name,
      call: (given, call) => {
        const args = coerce(inputSchema, given);
        const run = async () => speakerResult(await this.#run(listing.name, args), this.#redact);
        return this.#late.reply(exposedName, args, call, this.#around.config.current.replyWithinMs, run);
      }
    };
  }
  #wholeTool({ listing, exposedName, readOnly }) {
    return {
      listing: { ...listing, name: exposedName, description: listing.description && this.#redact(listing.description) },
      writes: readOnly ? "none" : "all",
      server: this.#name,
      call: async (args, { signal }) => ({
        result: wholeResult(await this.#run(listing.name, args, signal), this.#redact)
      })
    };
  }
  /** Never rejects. */
  async #run(tool, args, signal) {
    const usage = this.#usageOf(tool);
    usage.uses++;
    usage.lastUsedAt = Date.now();
    try {
      return await this.#upstream?.call(tool, args, signal) ?? errorResult(`${this.#name} 已停用，没有执行。`);
    } catch (error) {
      return errorResult(`调用 ${this.#name} 的 ${tool} 失败：${textOf(error).zh}`);
    }
  }
  #usageOf(tool) {
    let usage = this.#usage.get(tool);
    if (!usage) {
      usage = { uses: 0 };
      this.#usage.set(tool, usage);
    }
    return usage;
  }
};

// src/bridge/index.ts
var same = (a, b) => a.length === b.length && a.every((tool, i) => tool === b[i]);
function openBridge({ config, log }) {
  const listeners = new Listeners();
  const closing = /* @__PURE__ */ new Set();
  let servers = /* @__PURE__ */ new Map();
  let spoken = [];
  let whole = [];
  function gather() {
    const next = [...servers.values()].flatMap((server) => server.spoken);
    if (same(next, spoken)) return false;
    spoken = next;
    whole = [...servers.values()].flatMap((server) => server.whole);
    return true;
  }
  function changed() {
    if (gather()) listeners.emit();
  }
  function follow(wanted = config.current.mcpServers) {
    const before = servers;
    servers = /* @__PURE__ */ new Map();
    for (const [name, prefix] of prefixesOf(Object.keys(wanted))) {
      const settings = wanted[name];
      if (!settings) continue;
      const server = before.get(name) ?? new BridgedServer(name, settings, { config, log, changed });
      before.delete(name);
      servers.set(name, server);
      server.configure(settings, prefix);
    }
    for (const server of before.values()) {
      const closed = server.close().then(() => closing.delete(closed));
      closing.add(closed);
    }
    gather();
  }
  follow();
  const unfollow = config.onChange(() => follow());
  return {
    tools: (voice) => voice ? spoken : whole,
    onChange: (listener) => listeners.add(listener),
    states: () => [...servers.values()].map((server) => server.status()),
    async settled() {
      await Promise.all([...servers.values()].map((server) => server.starting));
    },
    async close() {
      unfollow();
      follow({});
      await Promise.all(closing);
    }
  };
}

// src/core/log.ts
var MAX_ENTRIES = 300;
var MAX_CHARS = 500;
var Log = class {
  #ring = [];
  #redact;
  #echo;
  #seq = 0;
  constructor(redact, echo) {
    this.#redact = redact;
    this.#echo = echo;
  }
  /** A plain string is for text that has no language of ours, such as a server's stderr. */
  add(level, message, detail) {
    const zh = this.#clean(typeof message === "string" ? message : message.zh);
    const en = typeof message === "string" ? zh : this.#clean(message.en);
    const entry = { seq: this.#seq, time: Date.now(), level, text: { zh, en }, ...detail };
    this.#ring[this.#seq++ % MAX_ENTRIES] = entry;
    this.#echo?.(entry);
  }
  /** Oldest first. */
  entries() {
    return this.#ring.toSorted((a, b) => a.seq - b.seq);
  }
  #clean(text) {
    const safe = this.#redact(text);
    return safe.length > MAX_CHARS ? [...safe.slice(0, MAX_CHARS).toWellFormed(), "…"].join("") : safe;
  }
};

export {
  Listeners,
  identityOf,
  openBridge,
  Log
};
