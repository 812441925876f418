import {
  errorResult,
  textResult
} from "./chunk-SZZSSYHS.js";
import {
  BROKER_SAYS_REPLACED,
  CLOSE,
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  Socket,
  VERSIONS,
  errorMessage,
  invalid,
  linkLog,
  linkTest,
  listening,
  notification,
  readMessage,
  resultMessage,
  rpc,
  unsupportedVersion
} from "./chunk-FNEMIE4Y.js";
import {
  HANDSHAKE_VERSIONS,
  LARGE_LIST_BYTES,
  META,
  RPC_ERROR,
  STATELESS_VERSION,
  decodeHeader
} from "./chunk-PUF2LWCF.js";
import {
  identityOf,
  isSpeaker
} from "./chunk-63HQ3APN.js";
import {
  languageOf,
  refusalOf
} from "./chunk-HAYFNFVY.js";
import {
  coerce
} from "./chunk-G4GK4JOV.js";
import {
  tokenIdentity
} from "./chunk-F42VHOIU.js";
import {
  bearerOf,
  isLoopback,
  matchesSecret,
  readBody
} from "./chunk-EKZYH7LC.js";
import {
  isRecord,
  maskUrl
} from "./chunk-6OTCA6Q7.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  causeOf,
  explain
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  messageOf,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/toolbox/index.ts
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
  #onSpeakerCall;
  #activity = /* @__PURE__ */ new Map();
  #byName = /* @__PURE__ */ new WeakMap();
  /** `onSpeakerCall` runs at the start and at the end of each call from a speaker, whichever tool it is for. */
  constructor(config, log, sources, onSpeakerCall = () => {
  }) {
    this.#config = config;
    this.#log = log;
    this.#sources = sources;
    this.#onSpeakerCall = onSpeakerCall;
  }
  list(caller) {
    const config = this.#config.current;
    return this.#sources.flatMap(
      (source) => source.tools(caller).filter((tool) => !refusalOf(config, caller, needOf(tool)))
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
    if (isSpeaker(call.caller)) this.#onSpeakerCall();
    try {
      return await this.#run(name, args, call, quietMs);
    } finally {
      activity.inFlight--;
      activity.endedAt = performance.now();
      if (isSpeaker(call.caller)) this.#onSpeakerCall();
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
    let tool = this.#find(name, caller);
    if (!tool) {
      await this.settled();
      tool = this.#find(name, caller);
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
    const decline = (error) => {
      const { status, text } = explain(error);
      const said = this.#bounded(text[languageOf(this.#config.current, caller)]);
      const refused = status < 500;
      const isOrdinary = refused || isSpeaker(caller) && name.includes("__");
      return finish({ result: isOrdinary ? textResult(said) : errorResult(said) }, refused ? "refused" : "failed", text);
    };
    if (!tool) return decline(new Failure("noSuchTool", { name: toolName }));
    const refusal = refusalOf(this.#config.current, caller, needOf(tool));
    if (refusal) return decline(refusal);
    try {
      const reply = await tool.call(args, call, quietMs);
      if (reply.problem) return finish(reply, reply.problem.outcome, reply.problem.text);
      return reply.result.isError ? finish(reply, "failed", reply.result.error) : finish(reply, "ok");
    } catch (error) {
      return decline(error);
    }
  }
  #bounded(message) {
    const text = this.#config.redact(message);
    const limit = Math.min(this.#config.current.maxVoiceChars, MAX_FAILURE_CHARS);
    return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
  }
  #find(name, caller) {
    for (const source of this.#sources) {
      const tool = this.#index(source.tools(caller)).get(name);
      if (tool) return tool;
    }
    const loose = looseName(name);
    return this.#sources.flatMap((source) => source.tools(caller)).find((tool) => looseName(tool.listing.name) === loose);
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

// src/transport/session.ts
import { setImmediate as nextTurn } from "node:timers/promises";

// src/transport/listing.ts
var encoded = /* @__PURE__ */ new WeakMap();
function listingOf(toolbox, caller) {
  return toolbox.list(caller).map(({ listing }) => {
    const json = encoded.get(listing) ?? JSON.stringify(listing);
    encoded.set(listing, json);
    return json;
  });
}
function isOutdated(given, now) {
  return given !== void 0 && (given.length !== now.length || given.some((json, index) => json !== now[index]));
}

// src/transport/running-calls.ts
var RunningCalls = class {
  #calls = /* @__PURE__ */ new Set();
  start(id) {
    const call = { id, controller: new AbortController(), state: "running", maybeCancelled: false };
    this.#calls.add(call);
    return call;
  }
  forget(call) {
    this.#calls.delete(call);
  }
  /** Cancels the oldest call with this id, which a client gives up on first. Returns whether there was one. */
  cancel(id) {
    const [oldest, ...others] = [...this.#calls].filter((call) => call.id === id && call.state === "running");
    if (!oldest) return false;
    for (const other of others) other.maybeCancelled = true;
    this.#abort(oldest, new Failure("callCancelled"));
    return true;
  }
  abortAll() {
    for (const call of this.#calls) this.#abort(call);
  }
  #abort(call, reason) {
    this.#calls.delete(call);
    call.state = "aborted";
    call.controller.abort(reason);
  }
};

// src/transport/session.ts
var MAX_IN_FLIGHT = 256;
var XIAOZHI_VERSION = "2024-11-05";
var CAPABILITIES = {
  experimental: {},
  prompts: { listChanged: false },
  resources: { subscribe: false, listChanged: false },
  tools: { listChanged: false }
};
var EMPTY_LISTS = /* @__PURE__ */ new Map([
  ["resources/list", { resources: [] }],
  ["resources/templates/list", { resourceTemplates: [] }],
  ["prompts/list", { prompts: [] }]
]);
var NO_CACHING = { ttlMs: 0, cacheScope: "private" };
var RETIRE_SLACK_MS = 5e3;
var QUIET_MS = 1e3;
var HURRIED_QUIET_MS = 200;
var QUIET_WITHIN_MS = 1e3;
function argumentsOf(given) {
  if (isRecord(given)) return given;
  if (given === void 0 || given === null || Array.isArray(given) && given.length === 0) return {};
  if (typeof given === "string" && /^(null)?$/.test(given.trim())) return {};
  const read = coerce({ type: "object" }, given);
  return isRecord(read) ? read : void 0;
}
var McpSession = class {
  /** Whether any request has arrived. */
  asked = false;
  /** Whether the client has shaken hands, or follows the revision that needs no handshake. */
  initialized = false;
  /** The tools that this connection was last given. */
  listed;
  #options;
  #closed = new AbortController();
  #calls = new RunningCalls();
  #open = true;
  #inFlight = 0;
  #idle;
  #refuseCallsFrom = Number.POSITIVE_INFINITY;
  /** When a request last arrived or was answered. */
  #activeAt = Number.NEGATIVE_INFINITY;
  constructor(options) {
    this.#options = options;
  }
  get caller() {
    return this.#options.caller;
  }
  /** Takes one message and never throws. A call reaches the toolbox before this returns, so calls keep their order. */
  receive(json) {
    this.handle(readMessage(json));
  }
  /** As `receive`, for a message that is read already. Returns false for a request whose method does not exist. */
  handle(message) {
    if (!this.#open || message.kind === "ignored") return true;
    if (message.kind === "cancel") this.cancel(message.id);
    else if (message.kind === "invalid") {
      this.#options.send(errorMessage(message.id, message.code, this.#inLanguage(message.text), message.data));
    } else {
      if (!this.asked) this.#options.onEvent?.({ kind: "firstRequest" });
      this.asked = true;
      this.initialized ||= message.stateless;
      this.#activeAt = performance.now();
      return this.#dispatch(message);
    }
    return true;
  }
  /** Aborts a running call, which then gets no reply. Returns whether there was one. */
  cancel(requestId) {
    const found = this.#calls.cancel(requestId);
    if (found) this.#countAnswered();
    return found;
  }
  /** Resolves once no request is unanswered, or the session is closed. */
  idle() {
    if (this.#inFlight === 0 || !this.#open) return Promise.resolve();
    this.#idle ??= Promise.withResolvers();
    return this.#idle.promise;
  }
  /** Waits for a quiet moment, at which the connection can close with nothing lost. New calls run for `graceMs` more. */
  async retire(graceMs) {
    this.#refuseCallsFrom = Math.min(this.#refuseCallsFrom, performance.now() + graceMs);
    const { replyWithinMs, promptTimeoutMs } = this.#options.config.current;
    const deadline = this.#refuseCallsFrom + (this.caller.voice ? replyWithinMs : promptTimeoutMs) + RETIRE_SLACK_MS;
    const lastChance = this.#refuseCallsFrom + QUIET_WITHIN_MS;
    while (this.#open) {
      if (await within(this.idle(), deadline - performance.now()) === LATE) return;
      const now = performance.now();
      const quietMs = now < this.#refuseCallsFrom - graceMs / 2 ? QUIET_MS : HURRIED_QUIET_MS;
      const waitMs = Math.min(this.#activeAt + quietMs, lastChance) - now;
      if (waitMs <= 0) return;
      await within(new Promise(() => {
      }), waitMs, this.#closed.signal);
      await nextTurn();
    }
  }
  /** The connection is gone: calls in flight see their signal abort, and their replies are dropped. */
  close() {
    this.#open = false;
    this.#idle?.resolve();
    this.#closed.abort();
    this.#calls.abortAll();
  }
  #dispatch(request) {
    const { methods, send, notify = send, caller } = this.#options;
    const { id, method, params, stateless } = request;
    const answer = (result) => send(this.#reply(request, result));
    const extra = methods && Object.hasOwn(methods, method) ? methods[method] : void 0;
    if (method === "tools/call") this.#callTool(request);
    else if (method === "tools/list") this.#answerLater(request, () => this.#list(request));
    else if (EMPTY_LISTS.has(method)) answer({ ...EMPTY_LISTS.get(method), ...stateless && NO_CACHING });
    else if (!stateless && method === "initialize") this.#initialize(request);
    else if (!stateless && method === "ping") answer({});
    else if (stateless && method === "server/discover") {
      answer({ supportedVersions: [STATELESS_VERSION], capabilities: CAPABILITIES, ...NO_CACHING });
    } else if (stateless && method === "subscriptions/listen") {
      const _meta = { [META.subscription]: id };
      notify(notification("notifications/subscriptions/acknowledged", { _meta, notifications: {} }));
      answer({ _meta });
    } else if (extra) {
      this.#answerLater(request, async () => resultMessage(id, JSON.stringify(await extra(params, caller) ?? {})));
    } else {
      send(errorMessage(id, RPC_ERROR.method, this.#inLanguage(rpc.noSuchMethod)));
      return false;
    }
    return true;
  }
  #reply({ id, stateless }, result) {
    if (!stateless) return resultMessage(id, JSON.stringify(result));
    const _meta = { ...isRecord(result._meta) && result._meta, [META.server]: this.#serverInfo };
    return resultMessage(id, JSON.stringify({ ...result, resultType: "complete", _meta }));
  }
  get #serverInfo() {
    return { name: this.#options.config.current.serverName, version: PRODUCT.version };
  }
  #initialize(request) {
    const { config, send, announces } = this.#options;
    const asked = request.params.protocolVersion;
    const negotiates = this.caller.kind !== "device" && typeof asked === "string" && asked > XIAOZHI_VERSION;
    const protocolVersion = !negotiates ? XIAOZHI_VERSION : HANDSHAKE_VERSIONS.includes(asked) ? asked : HANDSHAKE_VERSIONS.at(-1);
    send(this.#reply(request, { protocolVersion, capabilities: CAPABILITIES, serverInfo: this.#serverInfo }));
    if (announces && config.current.sendInitializedNotification) send(notification("notifications/initialized"));
    this.initialized = true;
  }
  async #list(request) {
    const { toolbox, onEvent } = this.#options;
    await toolbox.settled();
    const listing = listingOf(toolbox, this.caller);
    if (this.#open) {
      this.listed = listing;
      onEvent?.({ kind: "listed", listing });
    }
    const tools = `[${listing.join(",")}]`;
    if (request.stateless) return this.#reply(request, { tools: JSON.parse(tools), ...NO_CACHING });
    return resultMessage(request.id, `{"tools":${tools}}`);
  }
  #callTool(request) {
    const { toolbox, send, onEvent, caller } = this.#options;
    const { name, arguments: given, _meta: meta } = request.params;
    if (typeof name !== "string" || name === "") {
      send(errorMessage(request.id, RPC_ERROR.params, this.#inLanguage(rpc.noToolName)));
      return;
    }
    const args = argumentsOf(given);
    const retiring = this.#activeAt >= this.#refuseCallsFrom;
    if (!args || retiring || this.#inFlight >= MAX_IN_FLIGHT) {
      const why = !args ? rpc.badArguments : retiring ? rpc.reconnecting : rpc.busy(MAX_IN_FLIGHT);
      send(this.#reply(request, textResult(this.#inLanguage(why))));
      return;
    }
    this.#inFlight++;
    onEvent?.({ kind: "call", tool: name });
    const running = this.#calls.start(request.id);
    const onProgress = isRecord(meta) ? this.#progressReporter(running, meta.progressToken) : void 0;
    toolbox.call(name, args, { caller, signal: running.controller.signal, onProgress }).then(
      (reply) => this.#answerCall(request, running, reply),
      (error) => this.#failCall(request, running, error)
    );
  }
  #progressReporter(running, progressToken) {
    if (typeof progressToken !== "string" && typeof progressToken !== "number") return void 0;
    const { config, send, notify = send } = this.#options;
    let progress = 0;
    return (words, amount) => {
      if (running.state !== "running") return;
      progress = amount?.progress ?? progress + 1;
      const message = config.redactContent(words) || void 0;
      notify(notification("notifications/progress", { progressToken, progress, total: amount?.total, message }));
    };
  }
  #answerCall(request, running, { result, onSent }) {
    if (running.state === "aborted") return;
    let json;
    try {
      json = this.#reply(request, result);
    } catch (error) {
      this.#failCall(request, running, error);
      return;
    }
    running.state = "answered";
    if (!onSent) this.#calls.forget(running);
    this.#finish(json, onSent && (() => this.#confirmSent(running, onSent)));
  }
  /** Runs inside a stream's callback, where a throw would end the process. */
  #confirmSent(running, onSent) {
    this.#calls.forget(running);
    try {
      if (!running.maybeCancelled) onSent();
    } catch (error) {
      this.#options.log?.add("error", linkLog.fault(causeOf(error)));
    }
  }
  #failCall(request, running, error) {
    if (running.state === "aborted") return;
    running.state = "answered";
    this.#calls.forget(running);
    this.#fail(request, error);
  }
  #answerLater(request, makeReply) {
    if (this.#inFlight >= MAX_IN_FLIGHT) {
      this.#options.send(errorMessage(request.id, RPC_ERROR.server, this.#inLanguage(rpc.busy(MAX_IN_FLIGHT))));
      return;
    }
    this.#inFlight++;
    makeReply().then(
      (json) => this.#finish(json),
      (error) => this.#fail(request, error)
    );
  }
  #fail({ id }, error) {
    const { config, log } = this.#options;
    const cause = causeOf(error);
    if (!(error instanceof Failure)) log?.add("error", linkLog.fault(cause));
    this.#finish(errorMessage(id, RPC_ERROR.internal, config.redact(this.#inLanguage(cause))));
  }
  #finish(json, onSent) {
    if (this.#open) this.#options.send(json, onSent);
    this.#countAnswered();
  }
  #countAnswered() {
    this.#activeAt = performance.now();
    if (--this.#inFlight > 0 || !this.#idle) return;
    this.#idle.resolve();
    this.#idle = void 0;
  }
  #inLanguage(text) {
    return text[languageOf(this.#options.config.current, this.caller)];
  }
};

// src/transport/accept/clients.ts
import { setImmediate as nextTurn2 } from "node:timers/promises";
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
  /** What a new connection's session needs. Throws when there is no room for one. */
  admit(caller) {
    if (this.#all.size >= MAX_CLIENTS) throw new Failure("mcpTooManyClients", { limit: MAX_CLIENTS });
    const { config, toolbox, log } = this.#services;
    return { config, toolbox, log, caller, methods: this.#methods };
  }
  add(req, connection) {
    const client = { ...connection, remote: req.socket.remoteAddress?.replace(/^::ffff:/, "") ?? "", since: Date.now() };
    const { session, transport, remote } = client;
    const { caller } = session;
    const note = (line) => {
      if (transport === "http" || caller.kind === "cli") return;
      this.#services.log.add("info", line, { device: caller.id || caller.kind });
    };
    this.#all.add(client);
    note(linkLog.clientCame(remote));
    void connection.closed.then(() => {
      this.#all.delete(client);
      note(linkLog.clientLeft(remote));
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
      await nextTurn2();
    }
  }
  /** Ends the connections of one listener, each after its calls in flight are answered. */
  async retire(routes) {
    const leaving = [...this.#all].filter((client) => client.routes === routes);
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

// src/transport/accept/listeners.ts
import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
function mountOnWeb(web, routes) {
  const undos = [];
  const stop = () => {
    for (const undo of undos.splice(0)) undo();
  };
  try {
    undos.push(web.route(routes.path, routes.onRequest));
    for (const path of routes.socketPaths) undos.push(web.upgrade(path, routes.onUpgrade));
  } catch (error) {
    stop();
    return { problem: listening.pathTaken(routes.path, messageOf(error)) };
  }
  return {
    routes,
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
async function listenOnPort(host, port, routes, log) {
  const server = createServer((req, res) => void routes.onRequest(req, res)).on("upgrade", routes.onUpgrade);
  server.maxConnections = 2 * MAX_CLIENTS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const code = systemCode(error);
    return { problem: code === "EADDRINUSE" ? listening.portTaken(port) : listening.portUnusable(port, code) };
  }
  server.on("error", (error) => log.add("warn", linkLog.fault(causeOf(error))));
  return { routes, host, port, stop: () => void server.close(), release: () => server.closeAllConnections() };
}
function urlsOf({ host, port, secure, routes }) {
  const everywhere = host === "0.0.0.0" || host === "::";
  const cards = everywhere ? Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []) : [];
  const external = cards.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
  const hosts = everywhere ? [...external, "127.0.0.1"] : [host.includes(":") ? `[${host}]` : host];
  return hosts.map((name) => `${secure ? "wss" : "ws"}://${name}:${port}${routes.path}`);
}

// src/transport/socket-session.ts
function openSocketSession(upgraded, options) {
  const socket = new Socket(upgraded, (data) => session.receive(data.toString()));
  const session = new McpSession({ ...options, announces: true, send: (json, onSent) => socket.send(json, onSent) });
  void socket.closed.then(({ error }) => {
    session.close();
    if (error) options.log?.add("error", linkLog.fault(causeOf(error)));
  });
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
    throw new Failure("mcpNotUpgrade");
  }
  if (version !== "13") throw new Failure("mcpSocketVersion");
  const headers = ["Upgrade: websocket", "Connection: Upgrade", `Sec-WebSocket-Accept: ${acceptOf(key)}`];
  if (/(^|,)\s*mcp\s*(,|$)/.test(req.headers["sec-websocket-protocol"] ?? ""))
    headers.push("Sec-WebSocket-Protocol: mcp");
  req.socket.setNoDelay().setTimeout(0);
  stream.write(responseHead(101, headers));
  return { stream, head, role: "server" };
}

// src/transport/accept/admission.ts
var MAX_DEVICE_CHARS = 64;
var FALSE = /^(0|false)$/i;
function urlOf(req) {
  return URL.parse(`http://plugin${req.url}`) ?? new URL("http://plugin");
}
function demandOwnOrigin({ headers: { origin, host } }, loopbackOnly) {
  const page = origin === void 0 ? void 0 : URL.parse(origin);
  if (page !== void 0 && !(page && (page.host === host || isLoopback(page.hostname)))) {
    throw new Failure("mcpForeignOrigin");
  }
  if (loopbackOnly && !isLoopback(URL.parse(`http://${host}`)?.hostname)) {
    throw new Failure("mcpForeignHost");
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
    throw new Failure("mcpBadToken");
  }
  const voice = !FALSE.test(searchParams.get("voice") ?? "");
  if (searchParams.get("as") === "cli") return { kind: "cli", id: "", voice };
  const id = searchParams.get("device")?.trim() ?? "";
  if (id.length > MAX_DEVICE_CHARS || new RegExp("\\p{Cc}", "u").test(id)) {
    throw new Failure("mcpBadDeviceName", { limit: MAX_DEVICE_CHARS });
  }
  return { kind: "accepted", id, voice };
}

// src/transport/accept/http.ts
import { randomUUID } from "node:crypto";

// src/transport/accept/responses.ts
var OWN_STATUS = {
  mcpWrongMethod: 405,
  mcpSocketVersion: 426,
  mcpStreamUnread: 429
};
function confirm({ socket }, onSent) {
  return (error) => {
    if (!error && !socket?.destroyed) onSent?.();
  };
}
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
function writeToStream(res, text, onSent) {
  if (!res.headersSent) {
    res.writeHead(200, {
      "Content-Type": "text/event-stream",
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no"
    });
  }
  if (!res.writableEnded) res.write(text, confirm(res, onSent));
}
function sendEvent(res, json, onSent) {
  writeToStream(res, `event: message
data: ${json}

`, onSent);
}
function reportRefusal(error, { config, log }) {
  const { status, text } = explain(error);
  if (!(error instanceof Failure)) log.add("error", linkLog.fault(text));
  const own = error instanceof Failure ? OWN_STATUS[error.code] : void 0;
  return { status: own ?? status, message: config.redact(text[config.current.language]) };
}
function refuseRequest(res, error, services) {
  const { status, message } = reportRefusal(error, services);
  if (status === 405 && !res.headersSent) res.setHeader("Allow", res.req.method === "POST" ? "GET" : "POST");
  sendJson(res, status, errorMessage(null, RPC_ERROR.server, message));
}

// src/transport/accept/http.ts
var COMMENT_EVERY_MS = 15e3;
var LINGER_MS = 2e3;
var TURN_MS = 1e3;
async function readLimited(req) {
  const body = await readBody(req, MAX_MESSAGE_BYTES);
  if (body === void 0) throw new Failure("mcpTooLarge", { mib: MAX_MESSAGE_BYTES / 2 ** 20 });
  return body;
}
function checkHeaders(message, headers) {
  if (message.kind !== "request") return message;
  const { id, method, params, stateless } = message;
  const version = headers["mcp-protocol-version"];
  if (!stateless) {
    if (version === STATELESS_VERSION) return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.version));
    return typeof version === "string" && !VERSIONS.includes(version) ? unsupportedVersion(id, version) : message;
  }
  const mirrored = {
    "MCP-Protocol-Version": STATELESS_VERSION,
    "Mcp-Method": method,
    ...method === "tools/call" && { "Mcp-Name": params.name }
  };
  const wrong = Object.entries(mirrored).find(
    ([name, value]) => decodeHeader(String(headers[name.toLowerCase()] ?? "")) !== value
  );
  return wrong ? invalid(id, RPC_ERROR.headers, rpc.headerMismatch(wrong[0])) : message;
}
var HttpTransports = class {
  #services;
  #clients;
  #routes;
  #streams = /* @__PURE__ */ new Map();
  /** The Streamable HTTP requests that are being answered, each with the client that sent it. */
  #answering = /* @__PURE__ */ new Set();
  /** For each caller, the last message that is still being read. */
  #reading = /* @__PURE__ */ new Map();
  constructor(services, clients, routes) {
    this.#services = services;
    this.#clients = clients;
    this.#routes = routes;
  }
  /** One Streamable HTTP request. Its reply is plain JSON, unless a notification had to go before it. */
  async answer(req, res, caller) {
    const { promise: reply, resolve } = Promise.withResolvers();
    const session = new McpSession({
      ...this.#clients.admit(caller),
      send: (json, onSent) => resolve([json, onSent]),
      notify: (json) => req.headers.accept?.includes("text/event-stream") && sendEvent(res, json)
    });
    const client = `${identityOf(caller)} ${req.headers["mcp-session-id"]}`;
    const entry = { client, session, res };
    let message;
    this.#answering.add(entry);
    this.#track(req, res, "http", session, () => {
      if (message?.kind === "request" && message.stateless) session.cancel(message.id);
      this.#answering.delete(entry);
      resolve(void 0);
    });
    message = checkHeaders(readMessage(await this.#readInTurn(req, caller)), req.headers);
    if (message.kind === "cancel") this.#cancel(client, message.id);
    if (message.kind === "cancel" || message.kind === "ignored") {
      if (!res.headersSent) res.writeHead(202).end();
      return;
    }
    const known = session.handle(message);
    const answer = await reply;
    if (!answer) return;
    if (res.headersSent) {
      sendEvent(res, ...answer);
      res.end();
    } else if (message.kind === "invalid") sendJson(res, 400, ...answer);
    else {
      if (known && message.method === "initialize") res.setHeader("Mcp-Session-Id", randomUUID());
      sendJson(res, !known && message.stateless ? 404 : 200, ...answer);
    }
  }
  /** The stream's random id stands in for the token on the posts that follow, since clients do not repeat a query. */
  openStream(req, res, caller, postPath) {
    const session = new McpSession({
      ...this.#clients.admit(caller),
      send: (json, onSent) => sendEvent(res, json, onSent)
    });
    const id = randomUUID();
    const comments = setInterval(() => writeToStream(res, ":\n\n"), COMMENT_EVERY_MS);
    this.#streams.set(id, { session, res });
    this.#track(req, res, "sse", session, () => {
      clearInterval(comments);
      this.#streams.delete(id);
    });
    writeToStream(res, `event: endpoint
data: ${postPath}?sessionId=${id}

`);
  }
  async post(req, res, id) {
    const stream = this.#streams.get(id);
    if (!stream) throw new Failure("mcpNoStream");
    const body = await this.#readInTurn(req, stream.session.caller);
    if (stream.res.writableLength > MAX_BACKLOG_BYTES)
      throw new Failure("mcpStreamUnread", { mib: MAX_BACKLOG_BYTES / 2 ** 20 });
    stream.session.receive(body);
    res.writeHead(202).end();
  }
  /** The cancelled request ends as an event stream with no reply in it. */
  #cancel(client, id) {
    for (const request of this.#answering) {
      if (request.client !== client || !request.session.cancel(id)) continue;
      writeToStream(request.res, "");
      request.res.end();
      return;
    }
  }
  /** Requests on separate sockets can finish out of order, and calls must run in the order in which they began. */
  #readInTurn(req, caller) {
    const identity = identityOf(caller);
    const earlier = this.#reading.get(identity);
    const body = Promise.all([readLimited(req), earlier && within(earlier, TURN_MS)]).then(([text]) => text);
    const forget = () => this.#reading.get(identity) === read && this.#reading.delete(identity);
    const read = body.then(forget, forget);
    this.#reading.set(identity, read);
    return body;
  }
  /** Counts the response among the clients, and closes its session when either side ends it. */
  #track(req, res, transport, session, onClose) {
    const { promise: closed, resolve } = Promise.withResolvers();
    const finish = () => {
      onClose();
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
      if (res.headersSent) res.end();
      else refuseRequest(res, new Failure("mcpListenerEnded"), this.#services);
    };
    this.#clients.add(req, { transport, routes: this.#routes, session, closed, end });
  }
};

// src/transport/accept/routes.ts
var PONG_WITHIN_MS = 6e4;
var McpRoutes = class {
  path;
  /** A self-hosted server turns every `/mcp/` of its configured URL into `/call/` before it dials. */
  socketPaths;
  #services;
  #clients;
  #http;
  #loopbackOnly;
  constructor(services, clients, loopbackOnly = false) {
    this.#services = services;
    this.#clients = clients;
    this.#http = new HttpTransports(services, clients, this);
    this.#loopbackOnly = loopbackOnly;
    this.path = services.config.current.serverPath;
    const spellings = [this.path, `${this.path}/`];
    this.socketPaths = [.../* @__PURE__ */ new Set([...spellings, ...spellings.map((path) => path.replaceAll("/mcp/", "/call/"))])];
  }
  onRequest = async (req, res) => {
    try {
      await this.#route(req, res);
    } catch (error) {
      if (!req.readableAborted) refuseRequest(res, error, this.#services);
    }
  };
  onUpgrade = (req, stream, head) => {
    try {
      const url = urlOf(req);
      if (!this.socketPaths.includes(url.pathname)) throw new Failure("mcpNoRoute");
      demandOwnOrigin(req, this.#loopbackOnly);
      const { serverToken, heartbeatMs } = this.#services.config.current;
      const options = this.#clients.admit(callerOf(req, url, serverToken));
      const { socket, session } = openSocketSession(acceptUpgrade(req, stream, head), options);
      socket.keepAlive(heartbeatMs, PONG_WITHIN_MS);
      const end = () => void socket.close(CLOSE.goingAway);
      this.#clients.add(req, { transport: "websocket", routes: this, session, closed: socket.closed, end });
    } catch (error) {
      const { status, message } = reportRefusal(error, this.#services);
      refuseUpgrade(stream, status, message);
    }
  };
  async #route(req, res) {
    const url = urlOf(req);
    const route = url.pathname.startsWith(this.path) ? url.pathname.slice(this.path.length).replace(/\/$/, "") : void 0;
    if (route !== "" && route !== "/sse" && route !== "/messages") throw new Failure("mcpNoRoute");
    demandOwnOrigin(req, this.#loopbackOnly);
    if (route === "/messages" && req.method === "POST") {
      return this.#http.post(req, res, url.searchParams.get("sessionId") ?? "");
    }
    const caller = callerOf(req, url, this.#services.config.current.serverToken);
    if (route === "" && req.method === "POST") return this.#http.answer(req, res, caller);
    if (route === "/sse" && req.method === "GET")
      return this.#http.openStream(req, res, caller, `${this.path}/messages`);
    throw new Failure("mcpWrongMethod", { path: this.path });
  }
};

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
    if (web && this.#stopIfOutdated("web", serverPath))
      this.#record("web", serverPath, mountOnWeb(web, new McpRoutes(this.#services, this.clients)));
    this.ready = this.ready.then(() => this.#followPort());
  }
  problems() {
    return [...this.#slots.values()].flatMap(({ opened }) => "problem" in opened ? [opened.problem] : []);
  }
  /** Those of `serverPort` first, since other machines can reach them. */
  urls() {
    return [this.#slots.get("port"), this.#slots.get("web")].flatMap(
      (slot) => slot && "routes" in slot.opened ? urlsOf(slot.opened) : []
    );
  }
  async close() {
    this.#closed = true;
    await this.ready;
    clearTimeout(this.#retry);
    const listeners = [...this.#slots.values()].flatMap(({ opened }) => "routes" in opened ? [opened] : []);
    this.#slots.clear();
    await Promise.all([...listeners.map((listener) => this.#stop(listener)), this.clients.close()]);
  }
  async #followPort() {
    const { config } = this.#services;
    const { serverPort, serverPath } = config.current;
    const { listenHost = "0.0.0.0" } = this.#options;
    const key = `${serverPort} ${serverPath}`;
    if (this.#closed || !this.#stopIfOutdated("port", key) || serverPort === 0) return;
    this.#record(
      "port",
      key,
      await listenOnPort(
        listenHost,
        serverPort,
        new McpRoutes(this.#services, this.clients, isLoopback(listenHost)),
        this.#services.log
      )
    );
  }
  /** Stops a listener that was opened for other settings. Returns whether one has to be opened. */
  #stopIfOutdated(name, key) {
    const slot = this.#slots.get(name);
    if (!slot) return true;
    if (slot.key === key) return "problem" in slot.opened;
    this.#slots.delete(name);
    if ("routes" in slot.opened) void this.#stop(slot.opened);
    return true;
  }
  #record(name, key, opened) {
    const again = this.#slots.has(name);
    this.#slots.set(name, { key, opened });
    if (!("problem" in opened)) return;
    if (!again) this.#services.log.add("warn", opened.problem);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.followConfig(), RETRY_MS);
  }
  async #stop(listener) {
    listener.stop();
    await this.clients.retire(listener.routes);
    listener.release?.();
  }
};

// src/transport/causes.ts
var CODES = {
  dialAddress: "address",
  dialRefused: "refused",
  dialUnknownHost: "dns",
  dialTls: "tls",
  dialStatus: "http",
  dialTimeout: "timeout",
  dialHandshake: "protocol",
  dialCertificate: "certificate",
  dialProxyKind: "proxy",
  dialProxy: "proxy",
  linkDuplicate: "duplicate",
  linkHeld: "held",
  linkSilent: "silent",
  linkLost: "lost",
  linkBadFrame: "protocol",
  linkReplaced: "replaced",
  linkTokenRefused: "token",
  linkClosed: "closed"
};
function toCause(error) {
  return { code: error instanceof Failure && CODES[error.code] || "network", text: explain(error).text };
}
function endingFailure({ by, code, reason }, scrub) {
  if (by === "silence") return new Failure("linkSilent");
  if (by === "lost") return new Failure("linkLost");
  if (by === "fault") return new Failure("linkBadFrame", { closeCode: code, reason });
  if (reason.includes(BROKER_SAYS_REPLACED)) return new Failure("linkReplaced");
  if (code === CLOSE.policy) return new Failure("linkTokenRefused");
  return new Failure("linkClosed", { detail: reason ? `${code} ${scrub(reason)}` : String(code) });
}

// src/transport/websocket/dial.ts
import { randomBytes } from "node:crypto";
import { request as requestPlain } from "node:http";
var DIAL_TIMEOUT_MS = 1e4;
function networkFailure(code) {
  if (code === "ECONNREFUSED") return new Failure("dialRefused");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return new Failure("dialUnknownHost");
  if (code === "EPROTO" || code.startsWith("ERR_SSL_")) return new Failure("dialTls");
  return code.startsWith("HPE_") ? new Failure("dialHandshake") : new Failure("dialNetwork", { code });
}
async function proxyFor(target, signal) {
  const named = process.env.https_proxy || process.env.HTTPS_PROXY;
  if (!named) return void 0;
  const { getProxyForUrl } = await import("proxy-from-env");
  const port = target.port || (target.protocol === "https:" ? 443 : 80);
  if (!getProxyForUrl(`https://${target.hostname}:${port}`)) return void 0;
  const proxy = URL.parse(named.includes("://") ? named : `http://${named}`);
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new Failure("dialProxyKind");
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy, { signal });
}
function isSound({ headers }, key) {
  const upgraded = headers.upgrade?.toLowerCase() === "websocket";
  return upgraded && headers["sec-websocket-accept"] === acceptOf(key) && !headers["sec-websocket-extensions"];
}
async function upgrade(url, headers, signal) {
  const target = /^wss?:\/\//i.test(url) ? URL.parse(url.replace(/^ws/i, "http")) : null;
  if (!target) throw new Failure("dialAddress");
  const request = target.protocol === "https:" ? (await import("node:https")).request : requestPlain;
  const agent = await proxyFor(target, signal);
  signal.throwIfAborted();
  const key = randomBytes(16).toString("base64");
  const ours = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": key };
  const req = request(target, { agent: agent ?? false, signal, headers: { ...headers, ...ours } });
  const { promise, resolve, reject } = Promise.withResolvers();
  let beforeTunnel = agent !== void 0;
  signal.addEventListener("abort", () => reject(signal.reason));
  req.on("proxyConnect", ({ statusCode }) => {
    beforeTunnel = false;
    if (statusCode !== 200) reject(new Failure("dialProxy", { detail: `HTTP ${statusCode}` }));
  });
  req.on("error", ({ code = "EIO" }) => {
    const untrusted = req.socket && "authorizationError" in req.socket && req.socket.authorizationError;
    if (beforeTunnel) reject(new Failure("dialProxy", { detail: code }));
    else reject(untrusted ? new Failure("dialCertificate", { code }) : networkFailure(code));
  });
  req.on(
    "response",
    ({ statusCode = 0 }) => reject(statusCode === 101 ? new Failure("dialHandshake") : new Failure("dialStatus", { status: statusCode }))
  );
  req.on("upgrade", (response, stream, head) => {
    stream.on("error", () => {
    }).setNoDelay();
    if (isSound(response, key)) return resolve({ stream, head, role: "client" });
    stream.destroy();
    reject(new Failure("dialHandshake"));
  });
  req.end();
  return promise;
}
async function dial(url, headers, signal) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort(new Failure("dialTimeout", { seconds: DIAL_TIMEOUT_MS / 1e3 }));
  const timer = setTimeout(giveUp, DIAL_TIMEOUT_MS);
  signal?.addEventListener("abort", giveUp);
  if (signal?.aborted) giveUp();
  try {
    return await upgrade(url, headers, attempt.signal);
  } catch (error) {
    attempt.abort();
    if (error instanceof Failure) throw error;
    const unusable = error instanceof TypeError || error instanceof URIError;
    throw unusable ? new Failure("dialAddress") : new Failure("dialNetwork", { code: systemCode(error) });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

// src/transport/link.ts
var PONG_WITHIN_MS2 = 5e3;
var REFUSAL_WITHIN_MS = 2e3;
var MIN_SECRET_CHARS = 6;
var Link = class {
  /** Set once the socket has opened. */
  peer;
  openedAt;
  /** Resolves when the socket opens, or with nothing if the link ended before that. */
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
    return this.peer?.socket.open ?? false;
  }
  /** Starts the pings, or follows a change of `heartbeatMs`. */
  keepAlive() {
    this.peer?.socket.keepAlive(this.#options.config.current.heartbeatMs, PONG_WITHIN_MS2);
  }
  /** Closes once the calls in flight are answered. New calls still run for `graceMs`. */
  async retire(graceMs) {
    this.#cancel.abort();
    await this.peer?.session.retire(graceMs);
    await this.close(CLOSE.normal);
  }
  async close(code = CLOSE.goingAway) {
    this.#cancel.abort();
    void this.peer?.socket.close(code);
    await this.ended;
  }
  async #run(target, locks, onOpen) {
    const { signal } = this.#cancel;
    const release = await locks.acquire(target.url);
    const dials = !signal.aborted;
    try {
      if (!dials) return void 0;
      const peer = openSocketSession(await dial(target.url, target.headers, signal), this.#options);
      this.peer = peer;
      this.openedAt = Date.now();
      this.keepAlive();
      if (signal.aborted) void peer.socket.close();
      else onOpen(peer);
      const ending = await peer.socket.closed;
      return signal.aborted ? void 0 : toCause(endingFailure(ending, (text) => this.#scrub(text, target.url)));
    } catch (error) {
      return signal.aborted ? void 0 : toCause(error);
    } finally {
      release(dials);
    }
  }
  /**
   * Cuts a close reason where it begins to quote the address. The config's own redaction would miss an address that is
   * only being tested, and a token that the peer cut short.
   */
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
var LISTING_MS = 8e3;
function outcomeOf(steps, reused = false) {
  return { ok: steps.every(({ outcome }) => outcome !== "failed"), reused, steps };
}
function noSocket(message) {
  return outcomeOf([{ step: "socket", outcome: "failed", message }]);
}
async function observe(link, saved) {
  const reused = link.open;
  const failure = async () => (await link.ended)?.text ?? linkTest.busy;
  const peer = await within(link.opened, DIAL_TIMEOUT_MS + REFUSAL_WITHIN_MS);
  if (peer === LATE) return noSocket(linkTest.busy);
  if (!peer || reused && !await peer.socket.check(PONG_WITHIN_MS2)) return noSocket(await failure());
  const { session } = peer;
  await within(link.listed, (link.openedAt ?? 0) + REFUSAL_WITHIN_MS - Date.now());
  if (!session.listed) await within(session.idle(), LISTING_MS);
  const steps = [{ step: "socket", outcome: "ok", message: reused ? linkTest.reused : linkTest.opened }];
  if (session.initialized) steps.push({ step: "handshake", outcome: "ok", message: linkTest.greeted });
  const next = session.initialized ? "tools" : "handshake";
  const count = session.listed?.length;
  if (!link.open) steps.push({ step: next, outcome: "failed", message: await failure() });
  else if (count === void 0) {
    steps.push({
      step: next,
      outcome: "pending",
      message: session.initialized ? linkTest.notListed : linkTest.notGreeted
    });
  } else {
    steps.push({ step: "tools", outcome: "ok", message: saved ? linkTest.listed(count) : linkTest.unsaved });
  }
  return outcomeOf(steps, reused);
}
async function testDevice(dialler) {
  const link = dialler.linkNow();
  const { id, name, lastError } = dialler.status();
  return { id, name, ...link ? await observe(link, true) : noSocket(lastError ?? linkTest.off) };
}
async function testUrl(endpoints, url) {
  const holder = endpoints.holderOf(url);
  if (holder) return testDevice(holder);
  const link = endpoints.probe(url);
  const outcome = await observe(link, false);
  const closed = link.close();
  if (link.peer) await closed;
  return outcome;
}
function summaryOf(devices) {
  const last = devices[0]?.steps.at(-1);
  if (devices.length <= 1) return last?.message ?? linkTest.none;
  return linkTest.summary(devices.filter(({ ok }) => ok).length, devices.length);
}
async function testEndpoints(endpoints, { id, url }) {
  const devices = !id && url ? [await testUrl(endpoints, url)] : await Promise.all(
    endpoints.select(id).filter(({ plan }) => id || plan.kind !== "off").map(testDevice)
  );
  return { ok: devices.length > 0 && devices.every(({ ok }) => ok), message: summaryOf(devices), devices };
}

// src/transport/endpoints.ts
import { setImmediate as nextTurn3 } from "node:timers/promises";

// src/transport/dialler.ts
import { isDeepStrictEqual } from "node:util";

// src/transport/tool-redials.ts
var FREE_REDIALS = 3;
var FIRST_GAP_MS = 1e4;
var LONGEST_GAP_MS = 3e5;
var ToolRedials = class {
  #count = 0;
  #lastAt = 0;
  /** How long the next one has to wait. */
  waitMs(now) {
    if (now - this.#lastAt > 2 * LONGEST_GAP_MS) this.reset();
    if (this.#count < FREE_REDIALS) return 0;
    return Math.max(0, this.#lastAt + Math.min(FIRST_GAP_MS * 2 ** (this.#count - FREE_REDIALS), LONGEST_GAP_MS) - now);
  }
  record(now) {
    this.#count++;
    this.#lastAt = now;
  }
  reset() {
    this.#count = 0;
  }
};

// src/transport/dialler.ts
var HEALTHY_AFTER_MS = 1e4;
var UNREGISTERED_AFTER_MS = 3e4;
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
  #toolRedials = new ToolRedials();
  #link;
  /** The access point has accepted the current link: it sent a request, or let the time for a refusal pass. */
  #accepted = false;
  /** The next dial, or the checks that are due on an open link. */
  #timers = [];
  /** A redial for changed tools that has been put off. */
  #toolsTimer;
  #retryAt;
  /** Waits since the last healthy link; absent if there has been no trouble since. */
  #step;
  #failure;
  /** The access point may have held another socket on this token when we dialled. */
  #mayBeUnregistered = false;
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
    this.#toolRedials.reset();
    clearTimeout(this.#toolsTimer);
    this.#toolsTimer = void 0;
    if (isDeepStrictEqual(plan, this.plan)) return;
    this.plan = plan;
    this.#listed = void 0;
    this.staleTools = false;
    this.#failure = void 0;
    if (plan.kind === "duplicate") this.#recordFailure(toCause(new Failure("linkDuplicate", { first: plan.of })));
    if (plan.kind === "held") this.#recordFailure(toCause(new Failure("linkHeld")));
    this.#restart(linkLog.closedForSettings, 0);
  }
  /** Xiaozhi lists tools once per handshake, so other tools need a new socket. */
  followTools() {
    if (!this.#listed) return;
    const now = listingOf(this.#services.toolbox, this.#caller);
    this.staleTools = isOutdated(this.#listed, now);
    if (!isOutdated(this.#link?.peer?.session.listed, now)) return;
    const waitMs = this.#toolRedials.waitMs(Date.now());
    if (waitMs === 0) {
      this.#toolRedials.record(Date.now());
      this.#restart(linkLog.closedForTools);
    } else if (!this.#toolsTimer) {
      this.#note("warn", linkLog.toolsKeepChanging(Math.ceil(waitMs / 1e3)));
      this.#toolsTimer = setTimeout(() => {
        this.#toolsTimer = void 0;
        this.followTools();
      }, waitMs + 1);
    }
  }
  reconnect() {
    this.#restart(linkLog.closedOnRequest);
  }
  /** The link that is open or being dialled. A device that waits to retry is dialled now. */
  linkNow() {
    if (!this.#link) this.#dial();
    return this.#link;
  }
  status() {
    const link = this.#accepted && this.#link?.open ? this.#link : void 0;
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
      toolsListed: link?.peer?.session.listed?.length,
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
    this.#accepted = false;
    for (const link of this.#links) void link.close();
    await this.retire();
  }
  #state() {
    if (this.plan.kind === "off") return "disabled";
    if (!this.#link) return "disconnected";
    if (!this.#accepted || !this.#link.open) return "connecting";
    return this.#link.peer?.session.asked ? "connected" : "waiting";
  }
  #restart(why, graceMs = this.#services.config.current.replyWithinMs) {
    if (this.#accepted) this.#note("info", why);
    this.#accepted = false;
    for (const link of this.#links) void link.retire(graceMs);
    this.#link = void 0;
    this.#step = void 0;
    this.#dial();
  }
  #dial() {
    this.#clearTimers();
    this.#retryAt = void 0;
    if (this.plan.kind !== "dial") return;
    const link = new Link(this.plan, this.#locks, {
      ...this.#services,
      caller: this.#caller,
      onEvent: (event) => this.#onEvent(event, link)
    });
    this.#link = link;
    this.#links.add(link);
    void link.opened.then((peer) => {
      if (peer && link === this.#link) this.#onOpen();
    });
    void link.ended.then((cause) => {
      this.#links.delete(link);
      if (cause && link === this.#link) this.#onEnd(cause, link.peer !== void 0);
    });
  }
  #onOpen() {
    this.#after(this.#failure?.code === "token" ? HEALTHY_AFTER_MS : REFUSAL_WITHIN_MS, () => this.#onAccepted());
    this.#after(HEALTHY_AFTER_MS, () => {
      this.#step = void 0;
      this.#failure = void 0;
    });
    if (!this.#mayBeUnregistered) return;
    this.#after(UNREGISTERED_AFTER_MS, () => {
      this.#mayBeUnregistered = false;
      if (this.#state() === "waiting") this.#restart(linkLog.closedForSilence);
    });
  }
  #onAccepted() {
    if (this.#accepted || !this.#link?.open) return;
    this.#accepted = true;
    this.#opens++;
    this.#note("info", linkLog.connected);
  }
  #onEvent(event, link) {
    if (event.kind === "call") {
      this.#calls++;
      this.#lastCall = { tool: event.tool.length > MAX_TOOL_NAME_CHARS ? "…" : event.tool, at: Date.now() };
    } else if (link !== this.#link) return;
    else if (event.kind === "firstRequest") this.#onAccepted();
    else {
      this.#listed = event.listing;
      this.staleTools = false;
      this.#note("info", linkLog.listed(event.listing.length));
      const bytes = Buffer.byteLength(event.listing.join());
      if (bytes > LARGE_LIST_BYTES) this.#note("warn", linkLog.listTooLarge(Math.round(bytes / 1024)));
    }
  }
  #onEnd(cause, wasOpen) {
    this.#clearTimers();
    this.#link = void 0;
    this.#recordFailure(cause);
    this.#accepted = false;
    this.#mayBeUnregistered ||= cause.code === "silent" || cause.code === "lost" || cause.code === "replaced";
    const waitMs = this.#nextWait(cause, wasOpen);
    this.#retryAt = Date.now() + Math.round(waitMs);
    this.#after(waitMs, () => this.#dial());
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
  /** Every logged connection gets its drop logged. Attempts that keep failing in the same way are logged once. */
  #recordFailure(cause) {
    if (this.#accepted || cause.text.en !== this.#failure?.text.en) this.#note("warn", cause.text);
    this.#failure = { ...cause, at: Date.now() };
  }
  #after(ms, action) {
    this.#timers.push(setTimeout(action, ms));
  }
  #clearTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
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
  /** While set, no device is dialled. Call `followConfig` after changing it. */
  held = false;
  #services;
  #locks = new TokenLocks();
  /** Removed devices that still answer their calls, and the links of tests. */
  #temporary = /* @__PURE__ */ new Set();
  #diallers = /* @__PURE__ */ new Map();
  #closed = false;
  constructor(services) {
    this.#services = services;
  }
  /** In the config's order; with an id, that device alone. */
  select(id) {
    if (!id) return [...this.#diallers.values()];
    const dialler = this.#diallers.get(id);
    if (!dialler) throw new Failure("linkNoSuchDevice");
    return [dialler];
  }
  /** The device that dials this URL's token. */
  holderOf(url) {
    const token = tokenIdentity(url);
    return this.select().find(({ plan }) => "url" in plan && tokenIdentity(plan.url) === token);
  }
  followConfig() {
    if (this.#closed) return;
    const config = this.#services.config.current;
    const previous = this.#diallers;
    const holders = /* @__PURE__ */ new Map();
    const planOf = (device) => {
      if (!config.enabled || config.mode !== "endpoint" || device.disabled) return { kind: "off" };
      const token = tokenIdentity(device.url);
      const holder = holders.get(token);
      if (holder) return { kind: "duplicate", of: holder.name || holder.id };
      holders.set(token, device);
      return { kind: this.held ? "held" : "dial", url: device.url, headers: headersOf(config, device) };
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
      await nextTurn3();
    }
  }
  /** A link to an address that no device dials. It lists no tools, runs none, and sends none of the saved headers. */
  probe(url) {
    const toolbox = {
      list: () => [],
      settled: async () => {
      },
      call: () => Promise.reject(new Failure("linkOnlyTested"))
    };
    const caller = { kind: "device", id: "", voice: true };
    const link = new Link({ url, headers: {} }, this.#locks, { ...this.#services, toolbox, caller });
    this.#keepUntil(link, link.ended);
    if (this.#closed) void link.close();
    return link;
  }
  async close() {
    this.#closed = true;
    await Promise.all([...this.select(), ...this.#temporary].map((part) => part.close()));
    await this.#locks.rested();
  }
  #keepUntil(part, gone) {
    this.#temporary.add(part);
    void gone.then(() => this.#temporary.delete(part));
  }
};

// src/transport/index.ts
var BEST_FIRST = ["connected", "waiting", "connecting", "disconnected"];
function openTransport(options) {
  const { config, toolbox, log } = options;
  const endpoints = new Endpoints({ config, toolbox, log });
  endpoints.held = options.holdDialling ?? false;
  const acceptor = new Acceptor(options, options);
  const comparisons = new Serial();
  let comparisonDue = false;
  function followConfig() {
    endpoints.followConfig();
    acceptor.followConfig();
  }
  function followTools() {
    if (comparisonDue) return;
    comparisonDue = true;
    comparisons.run(async () => {
      comparisonDue = false;
      await toolbox.settled();
      await endpoints.followTools();
      await acceptor.clients.followTools();
    }).catch((error) => log.add("error", linkLog.fault(causeOf(error))));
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
      notice: stale ? listening.toolsChanged : void 0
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
    const fault = lastError ?? (state === "connected" || state === "waiting" ? void 0 : listening.off);
    return { ok: !fault, message: fault ?? listening.on(connectedClients), devices: [], listenUrls, connectedClients };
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
    releaseDialling() {
      endpoints.held = false;
      endpoints.followConfig();
    },
    async close() {
      for (const undo of undos) undo();
      await Promise.all([endpoints.close(), acceptor.close()]);
    }
  };
}

export {
  Toolbox,
  McpSession,
  openTransport
};
