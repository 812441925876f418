import {
  CLOSE,
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  McpSession,
  PROTOCOL_VERSIONS,
  SERVER_ERROR,
  Socket,
  errorMessage,
  isOutdated,
  listingOf
} from "./chunk-TW3JQLQZ.js";
import {
  bearerOf,
  isLoopback,
  matchesSecret,
  readBody
} from "./chunk-Y7M5PTP2.js";
import {
  identityOf
} from "./chunk-GPLIAWAV.js";
import {
  errorResult,
  textResult
} from "./chunk-OARLNOTB.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  maskUrl,
  tokenIdentity
} from "./chunk-INF4H6BO.js";
import {
  Failure,
  asFailure,
  messageOf
} from "./chunk-UXU4E3X3.js";

// src/core/gate.ts
var RANK = { read: 0, write: 1, approve: 2 };
var PAGE = "DSH 的 设置 → 小智接入 → 接入配置";
function grantOf(config, caller) {
  if (caller.kind !== "device") return { access: config.serverAccess };
  const device = config.endpoints.find(({ id }) => id === caller.id);
  if (!device || device.disabled) return void 0;
  return { access: device.access, workspaces: device.workspaces, servers: device.servers ?? (device.workspaces && []) };
}
function refusalOf(config, caller, need) {
  if (!config.enabled) return `小智接入已停用，没有执行。可以在 ${PAGE} 里启用。`;
  const grant = grantOf(config, caller);
  if (!grant) return `这台设备已暂停或移除，没有执行。可以在 ${PAGE} 里恢复。`;
  if (need.group && config.disabledGroups.includes(need.group)) {
    return `${need.group} 这组功能已关闭，没有执行。可以在 ${PAGE} 里打开。`;
  }
  if (need.server && grant.servers && !grant.servers.includes(need.server)) {
    return `这台设备不能使用 ${need.server} 的工具，没有执行。可以在 ${PAGE} 里调整。`;
  }
  if (need.access !== "read" && !config.allowWriteTools) {
    return `写操作已关闭，没有执行。可以在 ${PAGE} 里打开 allowWriteTools。`;
  }
  if (RANK[grant.access] >= RANK[need.access]) return void 0;
  const setting = caller.kind === "device" ? "这台设备的权限" : " serverAccess ";
  const level = need.access === "approve" ? "可批准（approve）" : "可写（write）";
  return `权限不够，没有执行。请在 ${PAGE} 里把${setting}改为${level}。`;
}
function demand(config, caller, need) {
  const refusal = refusalOf(config, caller, need);
  if (refusal) throw new Failure("FORBIDDEN", refusal);
}

// src/core/toolbox.ts
var MAX_NAME_CHARS = 64;
var MAX_FAILURE_CHARS = 1200;
var MAX_CALLERS = 5e3;
function needOf(tool) {
  return { access: tool.writes === "all" ? "write" : "read", group: tool.group, server: tool.server };
}
function looseName(name) {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "_");
}
var Toolbox = class {
  #config;
  #log;
  #sources;
  #activity = /* @__PURE__ */ new Map();
  #byName = /* @__PURE__ */ new WeakMap();
  constructor(config, log, sources) {
    this.#config = config;
    this.#log = log;
    this.#sources = sources;
  }
  list(caller) {
    const config = this.#config.current;
    return this.#sources.flatMap(
      (source) => source.tools(caller.voice).filter((tool) => !refusalOf(config, caller, needOf(tool)))
    );
  }
  /** Xiaozhi lists tools once per handshake, so a listing waits for this first. */
  async settled() {
    await Promise.all(this.#sources.map((source) => source.settled?.()));
  }
  /** Fires when any caller's list may have changed. Returns the undo. */
  onChange(listener) {
    const undos = [this.#config, ...this.#sources].map((source) => source.onChange?.(listener));
    return () => {
      for (const undo of undos) undo?.();
    };
  }
  /** Never rejects: a refusal is an ordinary result, and a fault is a result with `isError`. */
  async call(name, args, call) {
    const activity = this.#activityOf(call.caller);
    const quietMs = activity.inFlight++ ? 0 : performance.now() - activity.endedAt;
    try {
      return await this.#run(name, args, call, quietMs);
    } finally {
      activity.inFlight--;
      activity.endedAt = performance.now();
    }
  }
  #activityOf(caller) {
    const identity = identityOf(caller);
    let activity = this.#activity.get(identity);
    if (!activity) {
      if (this.#activity.size >= MAX_CALLERS) this.#activity.clear();
      activity = { inFlight: 0, endedAt: performance.now() };
      this.#activity.set(identity, activity);
    }
    return activity;
  }
  async #run(name, args, call, quietMs) {
    const started = performance.now();
    const { caller } = call;
    let tool = this.#find(name, caller.voice);
    if (!tool) {
      await this.settled();
      tool = this.#find(name, caller.voice);
    }
    const toolName = tool?.listing.name ?? this.#config.redact(name).slice(0, MAX_NAME_CHARS);
    const finish = (reply, outcome, text = toolName) => {
      if (outcome === "failed" || this.#config.current.logToolCalls) {
        const durationMs = Math.round((performance.now() - started) * 10) / 10;
        const detail = { device: caller.id || caller.kind, server: tool?.server, tool: toolName, durationMs, outcome };
        this.#log.add(outcome === "failed" ? "error" : outcome === "refused" ? "warn" : "info", text, detail);
      }
      return reply;
    };
    const decline = (message, outcome) => {
      const text = this.#bounded(message);
      return finish({ result: outcome === "refused" ? textResult(text) : errorResult(text) }, outcome, text);
    };
    if (!tool) return decline(`没有名为 ${toolName} 的工具。`, "failed");
    const refusal = refusalOf(this.#config.current, caller, needOf(tool));
    if (refusal) return decline(refusal, "refused");
    try {
      const reply = await tool.call(args, call, quietMs);
      return reply.result.isError ? finish(reply, "failed", reply.result.error) : finish(reply, "ok");
    } catch (error) {
      const failure = asFailure(error);
      return decline(failure.message, failure.status < 500 ? "refused" : "failed");
    }
  }
  #bounded(message) {
    const text = this.#config.redact(message);
    const limit = Math.min(this.#config.current.maxVoiceChars, MAX_FAILURE_CHARS);
    return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
  }
  #find(name, voice) {
    for (const source of this.#sources) {
      const tool = this.#index(source.tools(voice)).get(name);
      if (tool) return tool;
    }
    const loose = looseName(name);
    return this.#sources.flatMap((source) => source.tools(voice)).find((tool) => looseName(tool.listing.name) === loose);
  }
  #index(tools) {
    let index = this.#byName.get(tools);
    if (!index) {
      index = new Map(tools.map((tool) => [tool.listing.name, tool]));
      this.#byName.set(tools, index);
    }
    return index;
  }
};

// src/transport/accept/clients.ts
import { setImmediate as nextTurn } from "node:timers/promises";

// src/transport/accept/admission.ts
var MAX_DEVICE_CHARS = 64;
var FALSE = /^(0|false)$/i;
var Refusal = class extends Error {
  status;
  constructor(status, message) {
    super(message);
    this.status = status;
  }
};
function urlOf(req) {
  return URL.parse(`http://plugin${req.url}`) ?? new URL("http://plugin");
}
function demandOwnOrigin({ headers: { origin, host } }, loopbackOnly) {
  const page = origin === void 0 ? void 0 : URL.parse(origin);
  if (page !== void 0 && !(page && (page.host === host || isLoopback(page.hostname)))) {
    throw new Refusal(403, "不接受来自其他网站的请求（Origin）。");
  }
  if (loopbackOnly && !isLoopback(URL.parse(`http://${host}`)?.hostname)) {
    throw new Refusal(403, "这个端口只接受用 localhost 或 127.0.0.1 访问（Host）。");
  }
}
function callerOf({ headers }, { searchParams }, serverToken) {
  const inQuery = searchParams.get("token");
  const offered = [
    inQuery,
    inQuery?.replaceAll(" ", "+"),
    String(headers["x-dsh-xiaozhi-token"] ?? ""),
    bearerOf(headers.authorization)
  ];
  if (!offered.some((token) => matchesSecret(token, serverToken))) {
    throw new Refusal(
      401,
      "缺少 serverToken 或它不正确。请用 ?token=、x-dsh-xiaozhi-token 或 Authorization: Bearer 提供。"
    );
  }
  const voice = !FALSE.test(searchParams.get("voice") ?? "");
  if (searchParams.get("as") === "cli") return { kind: "cli", id: "", voice };
  const id = searchParams.get("device")?.trim() ?? "";
  if (id.length > MAX_DEVICE_CHARS || new RegExp("\\p{Cc}", "u").test(id)) {
    throw new Refusal(400, `device 最多 ${MAX_DEVICE_CHARS} 个字符，且不能含控制字符。`);
  }
  return { kind: "accepted", id, voice };
}

// src/transport/accept/clients.ts
var MAX_CLIENTS = 1e3;
var Clients = class {
  #services;
  #methods;
  #all = /* @__PURE__ */ new Set();
  /** Stateless callers leave no connection to look at, so the last one to list tools stands for them. */
  #stateless;
  constructor(services, methods) {
    this.#services = services;
    this.#methods = methods;
  }
  /** What a new connection's session needs. Throws a `Refusal` when there is no room for one. */
  admit(caller) {
    if (this.#all.size >= MAX_CLIENTS)
      throw new Refusal(503, `连接数已到上限 ${MAX_CLIENTS} 个。请关闭一些连接后再试。`);
    const { config, toolbox } = this.#services;
    return { config, toolbox, caller, methods: this.#methods };
  }
  add(req, connection) {
    const client = { ...connection, remote: req.socket.remoteAddress?.replace(/^::ffff:/, "") ?? "", since: Date.now() };
    const { session, transport, remote } = client;
    const { caller } = session;
    const note = (zh, en) => {
      if (transport === "http" || caller.kind === "cli") return;
      this.#services.log.add("info", { zh, en }, { device: caller.id || caller.kind });
    };
    this.#all.add(client);
    note(`客户端 ${remote} 已连接。`, `A client connected from ${remote}.`);
    void connection.closed.then(() => {
      this.#all.delete(client);
      note(`客户端 ${remote} 已断开。`, `The client at ${remote} disconnected.`);
      if (transport === "http" && caller.kind === "accepted" && session.listed) {
        this.#stateless = { caller, listing: session.listed, outdated: false };
      }
    });
  }
  statuses() {
    return [...this.#all].flatMap(({ transport, session, remote, since, outdated }) => {
      const { caller, initialized, listed } = session;
      if (transport === "http" || caller.kind === "cli") return [];
      return { transport, remote, device: caller.id, since, initialized, staleTools: !!listed && outdated === listed };
    });
  }
  get staleTools() {
    return this.#stateless?.outdated || this.statuses().some(({ staleTools }) => staleTools);
  }
  async followTools() {
    const { toolbox } = this.#services;
    const last = this.#stateless;
    if (last) last.outdated = isOutdated(last.listing, listingOf(toolbox, last.caller));
    for (const client of [...this.#all]) {
      const { listed, caller } = client.session;
      if (!listed) continue;
      client.outdated = isOutdated(listed, listingOf(toolbox, caller)) ? listed : void 0;
      await nextTurn();
    }
  }
  /** Ends the connections of one listener, each after its calls in flight are answered. */
  async retire(door) {
    const leaving = [...this.#all].filter((client) => client.door === door);
    await Promise.all(
      leaving.map(async (client) => {
        await client.session.retire(0);
        client.end();
        await client.closed;
      })
    );
  }
  /** Ends every connection now. */
  async close() {
    for (const client of this.#all) client.end();
    await Promise.all([...this.#all].map((client) => client.closed));
  }
};

// src/transport/channel.ts
function openChannel(upgraded, options) {
  const socket = new Socket(upgraded, (data) => session.receive(data.toString()));
  const session = new McpSession({ ...options, announces: true, send: (json, onSent) => socket.send(json, onSent) });
  void socket.closed.then(() => session.close());
  return { socket, session };
}

// src/transport/websocket/upgrade.ts
import { hash } from "node:crypto";
import { STATUS_CODES } from "node:http";
function acceptOf(key) {
  return hash("sha1", `${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, "base64");
}
function responseHead(status, headers) {
  return [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, "", ""].join("\r\n");
}
function refuseUpgrade(stream, status, message) {
  const headers = [
    "Connection: close",
    "Sec-WebSocket-Version: 13",
    "Content-Type: text/plain; charset=utf-8",
    `Content-Length: ${Buffer.byteLength(message)}`
  ];
  stream.on("error", () => {
  });
  stream.end(responseHead(status, headers) + message, () => stream.destroy());
}
function acceptUpgrade(req, stream, head) {
  const { upgrade: upgrade2, "sec-websocket-key": key = "", "sec-websocket-version": version } = req.headers;
  if (req.method !== "GET" || upgrade2?.toLowerCase() !== "websocket" || !/^[\w+/]{22}==$/.test(key)) {
    refuseUpgrade(stream, 400, "This is not a WebSocket upgrade request.");
    return void 0;
  }
  if (version !== "13") {
    refuseUpgrade(stream, 426, "Only WebSocket version 13 is supported.");
    return void 0;
  }
  const headers = ["Upgrade: websocket", "Connection: Upgrade", `Sec-WebSocket-Accept: ${acceptOf(key)}`];
  if (/(^|,)\s*mcp\s*(,|$)/.test(req.headers["sec-websocket-protocol"] ?? ""))
    headers.push("Sec-WebSocket-Protocol: mcp");
  req.socket.setNoDelay().setTimeout(0);
  stream.write(responseHead(101, headers));
  return { stream, head, role: "server" };
}

// src/transport/accept/http.ts
import { randomUUID } from "node:crypto";
var COMMENT_EVERY_MS = 15e3;
var LINGER_MS = 2e3;
function sendJson(res, status, json, onSent) {
  if (res.headersSent) return;
  res.writeHead(status, {
    "Content-Type": "application/json",
    "Content-Length": Buffer.byteLength(json),
    "Cache-Control": "no-store"
  });
  res.write(json, confirm(res, onSent));
  res.end();
}
function confirm({ socket }, onSent) {
  return (error) => {
    if (!error && !socket?.destroyed) onSent?.();
  };
}
function refuseRequest(res, { status, message }) {
  if (status === 405 && !res.headersSent) res.setHeader("Allow", res.req.method === "POST" ? "GET" : "POST");
  sendJson(res, status, errorMessage(null, SERVER_ERROR, message));
}
async function messageIn(req) {
  const body = await readBody(req, MAX_MESSAGE_BYTES);
  if (body === void 0) throw new Refusal(413, `请求超过了 ${MAX_MESSAGE_BYTES / 2 ** 20} MiB 的上限。`);
  return body;
}
var HttpTransports = class {
  #clients;
  #door;
  #streams = /* @__PURE__ */ new Map();
  constructor(clients, door) {
    this.#clients = clients;
    this.#door = door;
  }
  async answer(req, res, caller) {
    const version = req.headers["mcp-protocol-version"];
    if (typeof version === "string" && !PROTOCOL_VERSIONS.includes(version)) {
      throw new Refusal(400, `不支持这个 MCP-Protocol-Version。支持的版本：${PROTOCOL_VERSIONS.join("、")}。`);
    }
    const { promise: reply, resolve } = Promise.withResolvers();
    const session = new McpSession({ ...this.#clients.admit(caller), send: (json, onSent) => resolve([json, onSent]) });
    const closed = this.#track(req, res, "http", session);
    void closed.then(() => resolve(void 0));
    const kind = session.receive(await messageIn(req));
    if (kind === "none") {
      if (!res.headersSent) res.writeHead(202).end();
      return;
    }
    const answer = await reply;
    if (answer) sendJson(res, kind === "invalid" ? 400 : 200, ...answer);
  }
  /** The stream's random id stands in for the token on the posts that follow, since clients do not repeat a query. */
  openStream(req, res, caller, postPath) {
    const write = (text, onSent) => {
      if (!res.writableEnded) res.write(text, confirm(res, onSent));
    };
    const send = (json, onSent) => write(`event: message
data: ${json}

`, onSent);
    const session = new McpSession({ ...this.#clients.admit(caller), send });
    const id = randomUUID();
    const comments = setInterval(() => write(":\n\n"), COMMENT_EVERY_MS);
    this.#streams.set(id, { session, res });
    void this.#track(req, res, "sse", session).then(() => {
      clearInterval(comments);
      this.#streams.delete(id);
    });
    res.writeHead(200, {
      "Content-Type": "text/event-stream",
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no"
    });
    write(`event: endpoint
data: ${postPath}?sessionId=${id}

`);
  }
  async post(req, res, id) {
    const stream = this.#streams.get(id);
    if (!stream) throw new Refusal(404, "没有这个 SSE 会话，它可能已经断开。请重新连接。");
    const body = await messageIn(req);
    if (stream.res.writableLength > MAX_BACKLOG_BYTES) {
      throw new Refusal(429, `事件流里还有超过 ${MAX_BACKLOG_BYTES / 2 ** 20} MiB 的回复没有被读取。请先读取再发送。`);
    }
    stream.session.receive(body);
    res.writeHead(202).end();
  }
  #track(req, res, transport, session) {
    const { promise: closed, resolve } = Promise.withResolvers();
    const finish = () => {
      session.close();
      req.socket.off("close", finish);
      resolve();
    };
    req.socket.on("close", finish);
    res.on("close", finish);
    if (req.socket.destroyed) finish();
    const end = () => {
      session.close();
      const linger = setTimeout(() => req.socket.destroy(), LINGER_MS);
      void closed.then(() => clearTimeout(linger));
      if (transport === "sse") res.end();
      else refuseRequest(res, new Refusal(503, "令牌或监听设置变了，或者服务正在停止，这次请求没有完成。请重新连接。"));
    };
    this.#clients.add(req, { transport, door: this.#door, session, closed, end });
    return closed;
  }
};

// src/transport/accept/door.ts
var PONG_WITHIN_MS = 6e4;
function asRefusal(error) {
  return error instanceof Refusal ? error : new Refusal(500, "处理请求时出错。");
}
var Door = class {
  path;
  /** A self-hosted server turns every `/mcp/` of its configured URL into `/call/` before it dials. */
  socketPaths;
  #config;
  #clients;
  #http;
  #loopbackOnly;
  constructor(config, clients, loopbackOnly = false) {
    this.#config = config;
    this.#clients = clients;
    this.#http = new HttpTransports(clients, this);
    this.#loopbackOnly = loopbackOnly;
    this.path = config.current.serverPath;
    const spellings = [this.path, `${this.path}/`];
    this.socketPaths = [.../* @__PURE__ */ new Set([...spellings, ...spellings.map((path) => path.replaceAll("/mcp/", "/call/"))])];
  }
  onRequest = async (req, res) => {
    try {
      await this.#route(req, res);
    } catch (error) {
      refuseRequest(res, asRefusal(error));
    }
  };
  onUpgrade = (req, stream, head) => {
    try {
      const url = urlOf(req);
      if (!this.socketPaths.includes(url.pathname)) throw new Refusal(404, "这个路径上没有 MCP 服务。");
      demandOwnOrigin(req, this.#loopbackOnly);
      const { serverToken, heartbeatMs } = this.#config.current;
      const options = this.#clients.admit(callerOf(req, url, serverToken));
      const upgraded = acceptUpgrade(req, stream, head);
      if (!upgraded) return;
      const { socket, session } = openChannel(upgraded, options);
      socket.keepAlive(heartbeatMs, PONG_WITHIN_MS);
      const end = () => void socket.close(CLOSE.goingAway);
      this.#clients.add(req, { transport: "websocket", door: this, session, closed: socket.closed, end });
    } catch (error) {
      const { status, message } = asRefusal(error);
      refuseUpgrade(stream, status, message);
    }
  };
  async #route(req, res) {
    const url = urlOf(req);
    const route = url.pathname.startsWith(this.path) ? url.pathname.slice(this.path.length).replace(/\/$/, "") : void 0;
    if (route !== "" && route !== "/sse" && route !== "/messages") throw new Refusal(404, "这个路径上没有 MCP 服务。");
    demandOwnOrigin(req, this.#loopbackOnly);
    if (route === "/messages" && req.method === "POST") {
      return this.#http.post(req, res, url.searchParams.get("sessionId") ?? "");
    }
    const caller = callerOf(req, url, this.#config.current.serverToken);
    if (route === "" && req.method === "POST") return this.#http.answer(req, res, caller);
    if (route === "/sse" && req.method === "GET")
      return this.#http.openStream(req, res, caller, `${this.path}/messages`);
    throw new Refusal(405, `Streamable HTTP 请用 POST ${this.path}，SSE 请用 GET ${this.path}/sse。`);
  }
};

// src/transport/accept/listeners.ts
import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
function mountOnWeb(web, door) {
  const undos = [];
  const stop = () => {
    for (const undo of undos.splice(0)) undo();
  };
  try {
    undos.push(web.route(door.path, door.onRequest));
    for (const path of door.socketPaths) undos.push(web.upgrade(path, door.onUpgrade));
  } catch {
    stop();
    return {
      problem: {
        zh: `路径 ${door.path} 已被 DSH 或其他插件占用，客户端无法通过 DSH 的端口连入。请换一个 serverPath。`,
        en: `The path ${door.path} is taken by DSH or another plugin, so clients cannot connect on DSH's port. Choose another serverPath.`
      }
    };
  }
  return {
    door,
    stop,
    // DSH may not have bound its port yet.
    get host() {
      return web.host;
    },
    get port() {
      return web.port;
    },
    get secure() {
      return web.origin.startsWith("https:");
    }
  };
}
async function listenOnPort(host, port, door) {
  const server = createServer((req, res) => void door.onRequest(req, res)).on("upgrade", door.onUpgrade);
  server.maxConnections = 2 * MAX_CLIENTS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error;
    const why = code === "EADDRINUSE" ? { zh: "已被其他程序占用", en: "is taken by another program" } : { zh: `无法监听（${code}）`, en: `cannot be opened (${code})` };
    return {
      problem: {
        zh: `端口 ${port} ${why.zh}，客户端无法从这个端口连入。请释放它或换一个端口。`,
        en: `Port ${port} ${why.en}, so clients cannot connect on it. Free it or choose another port.`
      }
    };
  }
  server.on("error", () => {
  });
  return { door, host, port, stop: () => void server.close(), release: () => server.closeAllConnections() };
}
function urlsOf({ host, port, secure, door }) {
  const everywhere = host === "0.0.0.0" || host === "::";
  const cards = everywhere ? Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []) : [];
  const external = cards.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
  const hosts = everywhere ? [...external, "127.0.0.1"] : [host.includes(":") ? `[${host}]` : host];
  return hosts.map((name) => `${secure ? "wss" : "ws"}://${name}:${port}${door.path}`);
}

// src/transport/accept/acceptor.ts
var RETRY_MS = 5e3;
var Acceptor = class {
  clients;
  /** Resolves once the listeners match the config as it was last followed. */
  ready = Promise.resolve();
  #services;
  #options;
  #slots = /* @__PURE__ */ new Map();
  #token;
  #retry;
  #closed = false;
  constructor(services, options) {
    this.#services = services;
    this.#options = options;
    this.#token = services.config.current.serverToken;
    this.clients = new Clients(services, options.methods);
  }
  followConfig() {
    if (this.#closed) return;
    const { config } = this.#services;
    const { web } = this.#options;
    const { serverToken, serverPath } = config.current;
    if (serverToken !== this.#token) void this.clients.close();
    this.#token = serverToken;
    if (web && this.#vacate("web", serverPath))
      this.#fill("web", serverPath, mountOnWeb(web, new Door(config, this.clients)));
    this.ready = this.ready.then(() => this.#followPort());
  }
  problems() {
    return [...this.#slots.values()].flatMap(({ opened }) => "problem" in opened ? [opened.problem] : []);
  }
  /** Those of `serverPort` first, since other machines can reach them. */
  urls() {
    return [this.#slots.get("port"), this.#slots.get("web")].flatMap(
      (slot) => slot && "door" in slot.opened ? urlsOf(slot.opened) : []
    );
  }
  async close() {
    this.#closed = true;
    await this.ready;
    clearTimeout(this.#retry);
    const listeners = [...this.#slots.values()].flatMap(({ opened }) => "door" in opened ? [opened] : []);
    this.#slots.clear();
    await Promise.all([...listeners.map((listener) => this.#stop(listener)), this.clients.close()]);
  }
  async #followPort() {
    const { config } = this.#services;
    const { serverPort, serverPath } = config.current;
    const { listenHost = "0.0.0.0" } = this.#options;
    const key = `${serverPort} ${serverPath}`;
    if (this.#closed || !this.#vacate("port", key) || serverPort === 0) return;
    this.#fill(
      "port",
      key,
      await listenOnPort(listenHost, serverPort, new Door(config, this.clients, isLoopback(listenHost)))
    );
  }
  /** Stops a listener that was opened for other settings. Returns whether one has to be opened. */
  #vacate(name, key) {
    const slot = this.#slots.get(name);
    if (!slot) return true;
    if (slot.key === key) return "problem" in slot.opened;
    this.#slots.delete(name);
    if ("door" in slot.opened) void this.#stop(slot.opened);
    return true;
  }
  #fill(name, key, opened) {
    const again = this.#slots.has(name);
    this.#slots.set(name, { key, opened });
    if (!("problem" in opened)) return;
    if (!again) this.#services.log.add("warn", opened.problem);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.followConfig(), RETRY_MS);
  }
  async #stop(listener) {
    listener.stop();
    await this.clients.retire(listener.door);
    listener.release?.();
  }
};

// src/transport/websocket/dial.ts
import { randomBytes } from "node:crypto";
import { request as requestPlain } from "node:http";
var DIAL_TIMEOUT_MS = 1e4;
var DialError = class extends Error {
  fault;
  constructor(fault) {
    super(`the dial failed: ${fault.kind}`);
    this.fault = fault;
  }
};
async function proxyFor(target, signal) {
  const named = process.env.https_proxy || process.env.HTTPS_PROXY;
  if (!named) return void 0;
  const { getProxyForUrl } = await import("proxy-from-env");
  const port = target.port || (target.protocol === "https:" ? 443 : 80);
  if (!getProxyForUrl(`https://${target.hostname}:${port}`)) return void 0;
  const proxy = URL.parse(named.includes("://") ? named : `http://${named}`);
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new DialError({ kind: "proxy-address" });
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy, { signal });
}
function isSound({ headers }, key) {
  const upgraded = headers.upgrade?.toLowerCase() === "websocket";
  return upgraded && headers["sec-websocket-accept"] === acceptOf(key) && !headers["sec-websocket-extensions"];
}
async function upgrade(url, headers, signal) {
  const target = /^wss?:\/\//i.test(url) ? URL.parse(url.replace(/^ws/i, "http")) : null;
  if (!target) throw new DialError({ kind: "address" });
  const request = target.protocol === "https:" ? (await import("node:https")).request : requestPlain;
  const agent = await proxyFor(target, signal);
  signal.throwIfAborted();
  const key = randomBytes(16).toString("base64");
  const ours = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": key };
  const req = request(target, { agent: agent ?? false, signal, headers: { ...headers, ...ours } });
  const { promise, resolve, reject } = Promise.withResolvers();
  const fail = (fault) => reject(new DialError(fault));
  let beforeTunnel = agent !== void 0;
  signal.addEventListener("abort", () => reject(signal.reason));
  req.on("proxyConnect", ({ statusCode }) => {
    beforeTunnel = false;
    if (statusCode !== 200) fail({ kind: "proxy-http", status: statusCode });
  });
  req.on("error", ({ code = "EIO" }) => {
    const untrusted = req.socket && "authorizationError" in req.socket && req.socket.authorizationError;
    fail({ kind: beforeTunnel ? "proxy-network" : untrusted ? "certificate" : "network", code });
  });
  req.on(
    "response",
    ({ statusCode = 0 }) => fail(statusCode === 101 ? { kind: "handshake" } : { kind: "http", status: statusCode })
  );
  req.on("upgrade", (response, stream, head) => {
    stream.on("error", () => {
    }).setNoDelay();
    if (isSound(response, key)) return resolve({ stream, head, role: "client" });
    stream.destroy();
    fail({ kind: "handshake" });
  });
  req.end();
  return promise;
}
async function dial(url, headers, signal) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort(new DialError({ kind: "timeout" }));
  const timer = setTimeout(giveUp, DIAL_TIMEOUT_MS);
  signal?.addEventListener("abort", giveUp);
  if (signal?.aborted) giveUp();
  try {
    return await upgrade(url, headers, attempt.signal);
  } catch (error) {
    attempt.abort();
    throw error instanceof DialError ? error : new DialError({ kind: "address" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

// src/transport/causes.ts
var REPLACED = "新连接替换";
var COPY_AGAIN = {
  zh: "请从小智控制台重新复制完整的 MCP 接入点地址。",
  en: "Copy the whole MCP access point address from the Xiaozhi console again."
};
function cause(code, zh, en) {
  return { code, text: { zh, en } };
}
function duplicateCause(first) {
  return cause(
    "duplicate",
    `这个地址和“${first}”是同一个接入点，所以没有再连一次。请删除其中一台。`,
    `This is the same access point as "${first}", so it is not dialled twice. Remove one of the two.`
  );
}
function networkCause(code) {
  if (code === "ECONNREFUSED") {
    return cause(
      "refused",
      "对方拒绝连接，这个端口上没有服务。请确认接入点服务已启动，主机和端口没有写错。",
      "The connection was refused: nothing listens on that port. Check that the access point is running, and its host and port."
    );
  }
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return cause(
      "dns",
      "找不到地址里的主机名。请检查拼写、网络和 DNS。",
      "The host name was not found. Check its spelling, the network and DNS."
    );
  }
  if (code === "EPROTO" || code.startsWith("ERR_SSL_")) {
    return cause(
      "tls",
      "TLS 握手失败。如果这个服务没有启用 TLS，请把 wss:// 改成 ws://。",
      "The TLS handshake failed. If the server does not use TLS, change wss:// to ws://."
    );
  }
  if (code.startsWith("HPE_")) return dialCause({ kind: "handshake" });
  return cause(
    "network",
    `连不上接入点（${code}）。请检查网络和防火墙，以及地址该用 ws:// 还是 wss://。`,
    `The access point could not be reached (${code}). Check the network, the firewall, and whether it needs ws:// or wss://.`
  );
}
function httpCause(status) {
  if (status >= 500 || status === 429) {
    return cause(
      "http",
      `接入点暂时不可用（HTTP ${status}），会自动重试。自建服务请查看它和反向代理的日志。`,
      `The access point is unavailable (HTTP ${status}) and will be retried. If you host it, read its log and its reverse proxy's.`
    );
  }
  if (status >= 400) {
    return cause(
      "http",
      `接入点拒绝了请求（HTTP ${status}），多半是路径或令牌不对。${COPY_AGAIN.zh}`,
      `The access point refused the request (HTTP ${status}), most likely for a wrong path or token. ${COPY_AGAIN.en}`
    );
  }
  return cause(
    "http",
    `这个地址返回的是网页或跳转（HTTP ${status}），不是 WebSocket。请检查路径和 ws://、wss://，反向代理需要转发 Upgrade 请求。`,
    `The address gave a page or a redirect (HTTP ${status}), not a WebSocket. Check the path and ws:// or wss://. A reverse proxy must forward Upgrade requests.`
  );
}
function dialCause(fault) {
  switch (fault.kind) {
    case "network":
      return networkCause(fault.code);
    case "http":
      return httpCause(fault.status);
    case "address":
      return cause(
        "address",
        "地址或请求头无法使用。地址要以 ws:// 或 wss:// 开头，请求头里不能有换行或中文。",
        "The address or a header cannot be used. The address starts with ws:// or wss://, and headers hold plain ASCII on one line."
      );
    case "timeout":
      return cause(
        "timeout",
        `接入点 ${DIAL_TIMEOUT_MS / 1e3} 秒内没有应答。请检查主机、端口、防火墙和代理。`,
        `The access point did not answer within ${DIAL_TIMEOUT_MS / 1e3} s. Check the host, the port, the firewall and the proxy.`
      );
    case "handshake":
      return cause(
        "protocol",
        "对方的应答不是有效的 WebSocket 握手。请检查端口和路径。",
        "The answer was not a valid WebSocket handshake. Check the port and the path."
      );
    case "certificate":
      return cause(
        "certificate",
        `接入点的 TLS 证书不受信任（${fault.code}）。请检查证书的域名和有效期；自签证书请用环境变量 NODE_EXTRA_CA_CERTS 指定后重启。`,
        `The access point's TLS certificate is not trusted (${fault.code}). Check its name and dates. For a self-signed one, set NODE_EXTRA_CA_CERTS and restart.`
      );
    case "proxy-address":
      return cause(
        "proxy",
        "HTTPS_PROXY 不是 http:// 或 https:// 代理。请改用 HTTP 代理，或把接入点的主机加入 NO_PROXY。",
        "HTTPS_PROXY is not an http:// or https:// proxy. Use an HTTP proxy, or add the access point's host to NO_PROXY."
      );
    case "proxy-network":
    case "proxy-http": {
      const detail = "status" in fault ? `HTTP ${fault.status}` : fault.code;
      return cause(
        "proxy",
        `没能通过 HTTPS_PROXY 指定的代理（${detail}）。请检查代理，或把接入点的主机加入 NO_PROXY。`,
        `The proxy in HTTPS_PROXY did not let the connection through (${detail}). Check it, or add the access point's host to NO_PROXY.`
      );
    }
  }
}
function endingCause({ by, code, reason }, scrub) {
  if (by === "silence") {
    return cause(
      "silent",
      "接入点不再回应心跳，已断开并重连。如果经常这样，请检查网络。",
      "The access point stopped answering pings, so the link was dropped and is redialled. If this recurs, check the network."
    );
  }
  if (by === "lost") {
    return cause(
      "lost",
      "连接意外中断，会自动重连。如果经常这样，请检查网络，以及代理或路由器的空闲超时。",
      "The link was cut and will be redialled. If this recurs, check the network, and the idle time-out of any proxy or router."
    );
  }
  if (by === "fault") {
    return cause(
      "protocol",
      `接入点发来了无法接受的数据（${reason}），已断开并重连。请检查接入点服务和中间的代理。`,
      `The access point sent data that cannot be accepted (${reason}), so the link is redialled. Check the server and any proxy in between.`
    );
  }
  if (reason.includes(REPLACED)) {
    return cause(
      "replaced",
      "另一个程序用同一个令牌连上了接入点，这边被替换下线。请停掉那个程序，或把它的工具加到 mcpServers 里。",
      "Another program took over this token and replaced this link. Stop that program, or add its tools under mcpServers."
    );
  }
  if (code === CLOSE.policy) {
    return cause(
      "token",
      `接入点不接受这个令牌（关闭码 1008）。${COPY_AGAIN.zh}`,
      `The access point does not accept the token (close code 1008). ${COPY_AGAIN.en}`
    );
  }
  const detail = reason ? `${code} ${scrub(reason)}` : code;
  return cause(
    "closed",
    `接入点关闭了连接（关闭码 ${detail}），会自动重连。如果经常这样，请查看接入点服务的状态和日志。`,
    `The access point closed the link (code ${detail}), and it will be redialled. If this recurs, check the access point and its log.`
  );
}

// src/transport/link.ts
var PONG_WITHIN_MS2 = 5e3;
var MIN_SECRET_CHARS = 6;
var Link = class {
  channel;
  openedAt;
  /** Resolves with the channel, or with nothing if the link ended without one. */
  opened;
  /** Resolves once the tools were listed, or the link ended. */
  listed;
  /** Resolves when nothing of the link is left: with the cause, or with nothing if we ended it. */
  ended;
  #options;
  #cancel = new AbortController();
  constructor(target, locks, options) {
    const opened = Promise.withResolvers();
    const listed = Promise.withResolvers();
    this.opened = opened.promise;
    this.listed = listed.promise;
    this.#options = {
      ...options,
      onEvent: (event) => {
        if (event.kind === "listed") listed.resolve();
        options.onEvent?.(event);
      }
    };
    this.ended = this.#run(target, locks, opened.resolve).finally(() => {
      opened.resolve(void 0);
      listed.resolve();
    });
  }
  get open() {
    return this.channel?.socket.open ?? false;
  }
  /** Starts the pings, or follows a change of `heartbeatMs`. */
  keepAlive() {
    this.channel?.socket.keepAlive(this.#options.config.current.heartbeatMs, PONG_WITHIN_MS2);
  }
  /** Closes once the calls in flight are answered. New calls still run for `graceMs`. */
  async retire(graceMs) {
    this.#cancel.abort();
    await this.channel?.session.retire(graceMs);
    await this.close(CLOSE.normal);
  }
  async close(code = CLOSE.goingAway) {
    this.#cancel.abort();
    void this.channel?.socket.close(code);
    await this.ended;
  }
  async #run(target, locks, onOpen) {
    const { signal } = this.#cancel;
    const release = await locks.acquire(target.url);
    const dials = !signal.aborted;
    try {
      if (!dials) return void 0;
      const channel = openChannel(await dial(target.url, target.headers, signal), this.#options);
      this.channel = channel;
      this.openedAt = Date.now();
      this.keepAlive();
      if (signal.aborted) void channel.socket.close();
      else onOpen(channel);
      const ending = await channel.socket.closed;
      return signal.aborted ? void 0 : endingCause(ending, (text) => this.#scrub(text, target.url));
    } catch (error) {
      return signal.aborted ? void 0 : dialCause(error instanceof DialError ? error.fault : { kind: "address" });
    } finally {
      release(dials);
    }
  }
  /** The config does not know the secrets of an address that is only being tested, and a reason may cut one short. */
  #scrub(reason, url) {
    const { pathname, search, searchParams, username, password } = new URL(url);
    const secrets = [pathname, search, ...searchParams.values(), username, password].join(" ");
    for (let at = 0; at + MIN_SECRET_CHARS <= reason.length; at++) {
      if (secrets.includes(reason.slice(at, at + MIN_SECRET_CHARS)))
        return `${this.#options.config.redact(reason.slice(0, at))}***`;
    }
    return this.#options.config.redact(reason);
  }
};

// src/transport/connection-test.ts
var WATCH_MS = 2e3;
var LISTING_MS = 8e3;
var WORDS = {
  opened: { zh: "已建立连接。", en: "The socket opened." },
  reused: { zh: "连接本来就通，接入点回应了心跳。", en: "The link was open already and answered a ping." },
  greeted: { zh: "小智已完成 MCP 握手。", en: "Xiaozhi completed the MCP handshake." },
  notGreeted: {
    zh: "连接正常，小智还没有发起握手。自建服务要等音箱开始对话才会握手，请唤醒音箱。",
    en: "The link is up, but Xiaozhi has not started a handshake. A self-hosted server does so when a conversation starts: wake the speaker."
  },
  notListed: {
    zh: "小智还没有获取工具列表。请唤醒音箱开始对话。",
    en: "Xiaozhi has not listed the tools yet. Wake the speaker."
  },
  unsaved: {
    zh: "小智请求了工具列表。保存这台设备后才会提供工具。",
    en: "Xiaozhi asked for the tools. It gets them once this device is saved."
  },
  busy: {
    zh: "上一个连接还在处理调用，或者设置刚刚变了，没有测试完。请稍后再试。",
    en: "The previous link is still answering calls, or the settings just changed, so the test did not finish. Try again shortly."
  },
  off: {
    zh: "这台设备没有在连接：它已暂停，或者小智接入已停用或处于 server 模式。请在接入配置里恢复。",
    en: "This device is not dialled: it is paused, or the plugin is off or in server mode. Change that in the settings."
  },
  none: {
    zh: "没有可测试的设备。请先添加或恢复一台设备。",
    en: "There is no device to test. Add or resume one first."
  }
};
function outcomeOf(steps, reused = false) {
  return { ok: steps.every(({ outcome }) => outcome !== "failed"), reused, steps };
}
function noSocket(message) {
  return outcomeOf([{ step: "socket", outcome: "failed", message }]);
}
async function observe(link, saved) {
  const reused = link.open;
  const failure = async () => (await link.ended)?.text ?? WORDS.busy;
  const channel = await within(link.opened, DIAL_TIMEOUT_MS + WATCH_MS);
  if (channel === LATE) return noSocket(WORDS.busy);
  if (!channel || reused && !await channel.socket.check(PONG_WITHIN_MS2)) return noSocket(await failure());
  const { session } = channel;
  await within(link.listed, (link.openedAt ?? 0) + WATCH_MS - Date.now());
  if (!session.listed) await within(session.idle(), LISTING_MS);
  const steps = [{ step: "socket", outcome: "ok", message: reused ? WORDS.reused : WORDS.opened }];
  if (session.initialized) steps.push({ step: "handshake", outcome: "ok", message: WORDS.greeted });
  const next = session.initialized ? "tools" : "handshake";
  const count = session.listed?.length;
  if (!link.open) steps.push({ step: next, outcome: "failed", message: await failure() });
  else if (count === void 0) {
    steps.push({ step: next, outcome: "pending", message: session.initialized ? WORDS.notListed : WORDS.notGreeted });
  } else {
    const listed = { zh: `小智已获取 ${count} 个工具。`, en: `Xiaozhi listed ${count} tools.` };
    steps.push({ step: "tools", outcome: "ok", message: saved ? listed : WORDS.unsaved });
  }
  return outcomeOf(steps, reused);
}
async function testDevice(dialler) {
  const link = dialler.linkNow();
  const { id, name, lastError } = dialler.status();
  return { id, name, ...link ? await observe(link, true) : noSocket(lastError ?? WORDS.off) };
}
async function testUrl(endpoints, url) {
  const holder = endpoints.holderOf(url);
  if (holder) return testDevice(holder);
  const link = endpoints.probe(url);
  const outcome = await observe(link, false);
  const closed = link.close();
  if (link.channel) await closed;
  return outcome;
}
function summaryOf(devices) {
  const last = devices[0]?.steps.at(-1);
  if (devices.length <= 1) return last?.message ?? WORDS.none;
  const good = devices.filter(({ ok }) => ok).length;
  return {
    zh: `${devices.length} 台设备中有 ${good} 台连接正常。`,
    en: `${good} of ${devices.length} devices are reachable.`
  };
}
async function testEndpoints(endpoints, { id, url }) {
  const devices = !id && url ? [await testUrl(endpoints, url)] : await Promise.all(
    endpoints.select(id).filter(({ plan }) => id || plan.kind !== "off").map(testDevice)
  );
  return { ok: devices.length > 0 && devices.every(({ ok }) => ok), message: summaryOf(devices), devices };
}

// src/transport/endpoints.ts
import { setImmediate as nextTurn2 } from "node:timers/promises";

// src/transport/dialler.ts
import { isDeepStrictEqual } from "node:util";
var HEALTHY_AFTER_MS = 1e4;
var DOUBT_MS = 3e4;
var JITTER = 0.2;
var MAX_TOOL_NAME_CHARS = 64;
function backoffMs(config, step, random) {
  return Math.min(config.reconnectMinMs * 2 ** step, config.reconnectMaxMs) * (1 + JITTER * (2 * random - 1));
}
var Dialler = class {
  device;
  plan = { kind: "off" };
  /** The tools changed after this access point last listed them, on this socket or an earlier one. */
  staleTools = false;
  #services;
  #locks;
  #caller;
  /** The current link, and older ones that are still answering their calls. */
  #links = /* @__PURE__ */ new Set();
  #link;
  /** Counts down to the next dial, or to the next judgement of an open link. */
  #timer;
  #retryAt;
  /** Waits since the last healthy link; absent if there has been no trouble since. */
  #step;
  #failure;
  /** The access point may have held another socket on this token when we dialled. */
  #doubtful = false;
  #listed;
  #opens = 0;
  #calls = 0;
  #lastCall;
  constructor(device, services, locks) {
    this.device = device;
    this.#services = services;
    this.#locks = locks;
    this.#caller = { kind: "device", id: device.id, voice: true };
  }
  /** Leaves the link alone unless the plan has changed. */
  follow(device, plan) {
    this.device = device;
    this.#link?.keepAlive();
    if (isDeepStrictEqual(plan, this.plan)) return;
    this.plan = plan;
    this.#listed = void 0;
    this.staleTools = false;
    this.#failure = void 0;
    if (plan.kind === "duplicate") this.#fail(duplicateCause(plan.of));
    this.#restart(0);
  }
  /** Xiaozhi lists tools once per handshake, so other tools need a new socket. */
  followTools() {
    if (!this.#listed) return;
    const now = listingOf(this.#services.toolbox, this.#caller);
    this.staleTools = isOutdated(this.#listed, now);
    if (!isOutdated(this.#link?.channel?.session.listed, now)) return;
    this.#note("info", {
      zh: "工具有变化，重新连接以更新小智的列表。",
      en: "The tools changed; redialling so that Xiaozhi lists them again."
    });
    this.reconnect();
  }
  reconnect() {
    this.#restart(this.#services.config.current.replyWithinMs);
  }
  /** The link that is open or being dialled. A device that waits to retry is dialled now. */
  linkNow() {
    if (!this.#link) this.#dial();
    return this.#link;
  }
  status() {
    const link = this.#link?.open ? this.#link : void 0;
    const last = this.#lastCall;
    return {
      mode: "endpoint",
      id: this.device.id,
      name: this.device.name || void 0,
      state: this.#state(),
      connected: link !== void 0,
      endpointUrl: maskUrl(this.device.url),
      connectedAt: link?.openedAt,
      reconnects: Math.max(0, this.#opens - 1),
      calls: this.#calls,
      lastCall: last && { ...last, tool: this.#services.config.redact(last.tool) },
      toolsListed: link?.channel?.session.listed?.length,
      lastError: this.#failure?.text,
      lastErrorCode: this.#failure?.code,
      lastErrorAt: this.#failure?.at,
      retryAt: this.#retryAt
    };
  }
  /** For a device that was removed: resolves once its calls are answered and its sockets are gone. */
  async retire() {
    this.follow(this.device, { kind: "off" });
    await Promise.all([...this.#links].map((link) => link.ended));
  }
  async close() {
    for (const link of this.#links) void link.close();
    await this.retire();
  }
  #state() {
    if (this.plan.kind === "off") return "disabled";
    if (!this.#link) return "disconnected";
    if (!this.#link.open) return "connecting";
    return this.#link.channel?.session.asked ? "connected" : "waiting";
  }
  #restart(graceMs) {
    for (const link of this.#links) void link.retire(graceMs);
    this.#link = void 0;
    this.#step = void 0;
    this.#dial();
  }
  #dial() {
    clearTimeout(this.#timer);
    this.#retryAt = void 0;
    if (this.plan.kind !== "dial") return;
    const { config, toolbox } = this.#services;
    const link = new Link(this.plan, this.#locks, {
      config,
      toolbox,
      caller: this.#caller,
      onEvent: (event) => this.#onEvent(event, link)
    });
    this.#link = link;
    this.#links.add(link);
    void link.opened.then((channel) => {
      if (channel && link === this.#link) this.#onOpen();
    });
    void link.ended.then((cause2) => {
      this.#links.delete(link);
      if (cause2 && link === this.#link) this.#onEnd(cause2, link.channel !== void 0);
    });
  }
  #onOpen() {
    this.#opens++;
    this.#timer = setTimeout(() => {
      this.#step = void 0;
      this.#failure = void 0;
      if (this.#doubtful) this.#timer = setTimeout(() => this.#settleDoubt(), DOUBT_MS - HEALTHY_AFTER_MS);
    }, HEALTHY_AFTER_MS);
    if (this.#failure?.code !== "token")
      this.#note("info", { zh: "已连上接入点。", en: "Connected to the access point." });
  }
  #settleDoubt() {
    this.#doubtful = false;
    if (this.#state() === "waiting") this.reconnect();
  }
  #onEvent(event, link) {
    if (event.kind === "call") {
      this.#calls++;
      this.#lastCall = { tool: event.tool.length > MAX_TOOL_NAME_CHARS ? "…" : event.tool, at: Date.now() };
    } else if (link === this.#link) {
      this.#listed = event.listing;
      this.staleTools = false;
      const count = event.listing.length;
      this.#note("info", { zh: `小智获取了 ${count} 个工具。`, en: `Xiaozhi listed ${count} tools.` });
    }
  }
  #onEnd(cause2, wasOpen) {
    clearTimeout(this.#timer);
    this.#link = void 0;
    this.#fail(cause2);
    this.#doubtful ||= cause2.code === "silent" || cause2.code === "lost" || cause2.code === "replaced";
    const waitMs = this.#nextWait(cause2, wasOpen);
    this.#retryAt = Date.now() + Math.round(waitMs);
    this.#timer = setTimeout(() => this.#dial(), waitMs);
  }
  #nextWait({ code }, wasOpen) {
    if (code === "replaced") this.#step = Number.POSITIVE_INFINITY;
    const step = this.#step;
    if (step === void 0 && wasOpen && code !== "token") {
      this.#step = 0;
      return 0;
    }
    this.#step = (step ?? 0) + 1;
    return backoffMs(this.#services.config.current, step ?? 0, Math.random());
  }
  #fail(cause2) {
    if (cause2.text.en !== this.#failure?.text.en) this.#note("warn", cause2.text);
    this.#failure = { ...cause2, at: Date.now() };
  }
  #note(level, text) {
    this.#services.log.add(level, text, { device: this.device.id });
  }
};

// src/transport/token-locks.ts
import { setTimeout as sleep } from "node:timers/promises";
var REST_MS = 250;
var TokenLocks = class {
  #last = /* @__PURE__ */ new Map();
  /** Waits its turn. Gives the release, which is told whether the access point was really contacted. */
  async acquire(url) {
    const token = tokenIdentity(url);
    const previous = this.#last.get(token);
    const released = Promise.withResolvers();
    const free = released.promise.then(async (dialled) => {
      if (dialled) await sleep(REST_MS);
      if (this.#last.get(token) === free) this.#last.delete(token);
    });
    this.#last.set(token, free);
    await previous;
    return released.resolve;
  }
  /** Once this resolves, a reloaded plugin or a restarted process may dial at once. */
  async rested() {
    await Promise.all(this.#last.values());
  }
};

// src/transport/endpoints.ts
function headersOf(config, device) {
  const given = [...Object.entries(config.endpointHeaders), ...Object.entries(device.headers ?? {})];
  return Object.fromEntries(new Map(given.map((header) => [header[0].toLowerCase(), header])).values());
}
var Endpoints = class {
  #services;
  #locks = new TokenLocks();
  /** Removed devices that still answer their calls, and the links of tests. */
  #passing = /* @__PURE__ */ new Set();
  #diallers = /* @__PURE__ */ new Map();
  #closed = false;
  constructor(services) {
    this.#services = services;
  }
  /** In the config's order; with an id, that device alone. */
  select(id) {
    if (!id) return [...this.#diallers.values()];
    const dialler = this.#diallers.get(id);
    if (!dialler) throw new Failure("NOT_FOUND", "没有这台设备，它可能已被删除。请刷新后再试。");
    return [dialler];
  }
  /** The device that dials this URL's token. */
  holderOf(url) {
    const token = tokenIdentity(url);
    return this.select().find(({ plan }) => plan.kind === "dial" && tokenIdentity(plan.url) === token);
  }
  followConfig() {
    const config = this.#services.config.current;
    const previous = this.#diallers;
    const holders = /* @__PURE__ */ new Map();
    const planOf = (device) => {
      if (!config.enabled || config.mode !== "endpoint" || device.disabled) return { kind: "off" };
      const token = tokenIdentity(device.url);
      const holder = holders.get(token);
      if (holder) return { kind: "duplicate", of: holder.name || holder.id };
      holders.set(token, device);
      return { kind: "dial", url: device.url, headers: headersOf(config, device) };
    };
    this.#diallers = /* @__PURE__ */ new Map();
    for (const device of config.endpoints) {
      const dialler = previous.get(device.id) ?? new Dialler(device, this.#services, this.#locks);
      previous.delete(device.id);
      this.#diallers.set(device.id, dialler);
      dialler.follow(device, planOf(device));
    }
    for (const removed of previous.values()) this.#keepUntil(removed, removed.retire());
  }
  async followTools() {
    for (const dialler of this.select()) {
      dialler.followTools();
      await nextTurn2();
    }
  }
  /** A link to an address that no device dials. It lists no tools, runs none, and sends none of the saved headers. */
  probe(url) {
    const toolbox = {
      list: () => [],
      settled: async () => {
      },
      call: () => Promise.reject(new Failure("FORBIDDEN", "这只是一次连接测试，还没有可用的工具。请先保存这台设备。"))
    };
    const caller = { kind: "device", id: "", voice: true };
    const link = new Link({ url, headers: {} }, this.#locks, { config: this.#services.config, toolbox, caller });
    this.#keepUntil(link, link.ended);
    if (this.#closed) void link.close();
    return link;
  }
  async close() {
    this.#closed = true;
    await Promise.all([...this.select(), ...this.#passing].map((part) => part.close()));
    await this.#locks.rested();
  }
  #keepUntil(part, gone) {
    this.#passing.add(part);
    void gone.then(() => this.#passing.delete(part));
  }
};

// src/transport/index.ts
var BEST_FIRST = ["connected", "waiting", "connecting", "disconnected"];
var NEW_CONVERSATION = {
  zh: "工具有变化。自建小智服务每次对话只获取一次工具，请结束当前对话后重新唤醒音箱；编辑器请重新连接。",
  en: "The tools have changed. A self-hosted Xiaozhi server lists them once per conversation, so start a new one. In an editor, reconnect."
};
var NOT_LISTENING = {
  zh: "没有在接受连接。请启用小智接入，并检查 serverPort。",
  en: "No connections are being served. Enable the plugin and check serverPort."
};
function openTransport(options) {
  const { config, toolbox, log } = options;
  const endpoints = new Endpoints(options);
  const acceptor = new Acceptor(options, options);
  let comparing = Promise.resolve();
  let comparisonDue = false;
  function followConfig() {
    endpoints.followConfig();
    acceptor.followConfig();
  }
  function followTools() {
    if (comparisonDue) return;
    comparisonDue = true;
    comparing = comparing.then(async () => {
      comparisonDue = false;
      await toolbox.settled();
      await endpoints.followTools();
      await acceptor.clients.followTools();
    }).catch((error) => log.add("error", messageOf(error)));
  }
  function devices() {
    return endpoints.select().map((dialler) => dialler.status());
  }
  function status() {
    const { mode, enabled, serverPath, serverPort } = config.current;
    const sessions = acceptor.clients.statuses();
    const listenUrls = acceptor.urls();
    const stale = acceptor.clients.staleTools || endpoints.select().some(({ staleTools }) => staleTools);
    const shared = {
      mode,
      serverPath,
      serverPort,
      listenUrls,
      connectedClients: sessions.length,
      sessions,
      notice: stale ? NEW_CONVERSATION : void 0
    };
    if (mode === "server") {
      const serving = sessions.length > 0 ? "connected" : listenUrls.length > 0 ? "waiting" : "disconnected";
      return {
        ...shared,
        state: enabled ? serving : "disabled",
        connected: sessions.length > 0,
        lastError: acceptor.problems()[0]
      };
    }
    const rows = devices();
    const live = rows.find(({ connected }) => connected);
    return {
      ...shared,
      state: BEST_FIRST.find((state) => rows.some((row) => row.state === state)) ?? "disabled",
      connected: live !== void 0,
      connectedAt: live?.connectedAt,
      lastError: rows.find((row) => !row.connected && row.lastError)?.lastError,
      endpointUrl: rows[0]?.endpointUrl,
      deviceCount: rows.length
    };
  }
  async function testListeners() {
    acceptor.followConfig();
    await acceptor.ready;
    const { state, lastError, listenUrls, connectedClients } = status();
    const fault = lastError ?? (state === "connected" || state === "waiting" ? void 0 : NOT_LISTENING);
    const listening = {
      zh: `正在监听，已有 ${connectedClients} 个客户端连入。`,
      en: `Listening. Clients connected: ${connectedClients}.`
    };
    return { ok: !fault, message: fault ?? listening, devices: [], listenUrls, connectedClients };
  }
  followConfig();
  const undos = [config.onChange(followConfig), toolbox.onChange(followTools)];
  return {
    status,
    devices,
    problems: () => acceptor.problems(),
    ready: () => acceptor.ready,
    reconnect(id) {
      for (const dialler of endpoints.select(id)) dialler.reconnect();
    },
    test(target = {}) {
      return config.current.mode === "server" && !target.id && !target.url ? testListeners() : testEndpoints(endpoints, target);
    },
    async close() {
      for (const undo of undos) undo();
      await Promise.all([endpoints.close(), acceptor.close()]);
    }
  };
}

export {
  grantOf,
  refusalOf,
  demand,
  Toolbox,
  openTransport
};
