import {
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

// src/transport/session.ts
import { setMaxListeners } from "node:events";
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

// src/transport/session.ts
var SERVER_ERROR = -32e3;
var MAX_IN_FLIGHT = 256;
var XIAOZHI_VERSION = "2024-11-05";
var NEWEST_VERSION = "2025-11-25";
var PROTOCOL_VERSIONS = [XIAOZHI_VERSION, "2025-03-26", "2025-06-18", NEWEST_VERSION];
var ERROR = { parse: -32700, request: -32600, method: -32601, params: -32602, internal: -32603, busy: -32e3 };
var CAPABILITIES = {
  experimental: {},
  prompts: { listChanged: false },
  resources: { subscribe: false, listChanged: false },
  tools: { listChanged: false }
};
var FIXED_RESULTS = /* @__PURE__ */ new Map([
  ["ping", "{}"],
  ["resources/list", '{"resources":[]}'],
  ["resources/templates/list", '{"resourceTemplates":[]}'],
  ["prompts/list", '{"prompts":[]}']
]);
var BUSY = `这个连接上同时进行的调用已到上限 ${MAX_IN_FLIGHT} 个，这一次没有执行。请稍后再试。`;
var RETIRING = "设置刚刚更新，正在重新连接，这一次没有执行。请过几秒再说一次。";
var BAD_ARGUMENTS = "参数 arguments 必须是 JSON 对象，这一次没有执行。请按工具的参数说明再调用一次。";
var RETIRE_SLACK_MS = 5e3;
var QUIET_MS = 1e3;
var HURRIED_QUIET_MS = 200;
var QUIET_WITHIN_MS = 1e3;
function errorMessage(id, code, message) {
  return JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } });
}
function resultMessage(id, resultJson) {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`;
}
function harmless(onSent) {
  return () => {
    try {
      onSent();
    } catch {
    }
  };
}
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
  initialized = false;
  /** The tools that this connection was last given. */
  listed;
  #options;
  #gone = new AbortController();
  #call;
  #closed = false;
  #inFlight = 0;
  #idle;
  #refuseCallsFrom = Number.POSITIVE_INFINITY;
  /** When a request last arrived or was answered. */
  #activeAt = Number.NEGATIVE_INFINITY;
  constructor(options) {
    this.#options = options;
    this.#call = { caller: options.caller, signal: this.#gone.signal };
    setMaxListeners(0, this.#gone.signal);
  }
  get caller() {
    return this.#options.caller;
  }
  /** Takes one message and never throws. `request` gets one reply, `invalid` has had its error, `none` gets nothing. */
  receive(text) {
    if (this.#closed) return "none";
    let message;
    try {
      message = JSON.parse(text);
    } catch {
      return this.#reject(null, ERROR.parse, "Parse error: the message is not JSON");
    }
    if (!isRecord(message))
      return this.#reject(null, ERROR.request, "Invalid request: send one JSON object, not a batch");
    const { id: given = null, method, params } = message;
    const id = typeof given === "string" || typeof given === "number" ? given : null;
    if (typeof method !== "string") {
      if ("result" in message || "error" in message) return "none";
      return this.#reject(id, ERROR.request, "Invalid request: method must be a string");
    }
    if (given === null || method.startsWith("notifications/")) return "none";
    if (id === null) return this.#reject(null, ERROR.request, "Invalid request: id must be a string or a number");
    this.asked = true;
    this.#activeAt = performance.now();
    this.#dispatch(id, method, isRecord(params) ? params : {});
    return "request";
  }
  /** Resolves once no request is unanswered, or the session is closed. */
  idle() {
    if (this.#inFlight === 0 || this.#closed) return Promise.resolve();
    this.#idle ??= Promise.withResolvers();
    return this.#idle.promise;
  }
  /** Waits for a quiet moment, at which the connection can close with nothing lost. New calls run for `graceMs` more. */
  async retire(graceMs) {
    this.#refuseCallsFrom = Math.min(this.#refuseCallsFrom, performance.now() + graceMs);
    const { replyWithinMs, promptTimeoutMs } = this.#options.config.current;
    const deadline = this.#refuseCallsFrom + (this.caller.voice ? replyWithinMs : promptTimeoutMs) + RETIRE_SLACK_MS;
    const lastChance = this.#refuseCallsFrom + QUIET_WITHIN_MS;
    while (!this.#closed) {
      if (await within(this.idle(), deadline - performance.now()) === LATE) return;
      const now = performance.now();
      const quietMs = now < this.#refuseCallsFrom - graceMs / 2 ? QUIET_MS : HURRIED_QUIET_MS;
      const waitMs = Math.min(this.#activeAt + quietMs, lastChance) - now;
      if (waitMs <= 0) return;
      await within(new Promise(() => {
      }), waitMs, this.#gone.signal);
      await nextTurn();
    }
  }
  /** The connection is gone: calls in flight see their signal abort, and their replies are dropped. */
  close() {
    this.#closed = true;
    this.#idle?.resolve();
    this.#gone.abort();
  }
  #dispatch(id, method, params) {
    const { methods, send, caller } = this.#options;
    const fixed = FIXED_RESULTS.get(method);
    const extra = methods && Object.hasOwn(methods, method) ? methods[method] : void 0;
    if (method === "tools/call") this.#callTool(id, params);
    else if (method === "initialize") this.#initialize(id, params.protocolVersion);
    else if (method === "tools/list") this.#answerLater(id, () => this.#list());
    else if (fixed) send(resultMessage(id, fixed));
    else if (extra) this.#answerLater(id, async () => JSON.stringify(await extra(params, caller) ?? {}));
    else this.#reject(id, ERROR.method, "Method not found");
  }
  #initialize(id, asked) {
    const { config, send, announces } = this.#options;
    const { serverName, sendInitializedNotification } = config.current;
    const negotiates = this.caller.kind !== "device" && typeof asked === "string" && asked > XIAOZHI_VERSION;
    const protocolVersion = !negotiates ? XIAOZHI_VERSION : PROTOCOL_VERSIONS.includes(asked) ? asked : NEWEST_VERSION;
    const serverInfo = { name: serverName, version: PRODUCT.version };
    send(resultMessage(id, JSON.stringify({ protocolVersion, capabilities: CAPABILITIES, serverInfo })));
    if (announces && sendInitializedNotification) send('{"jsonrpc":"2.0","method":"notifications/initialized"}');
    this.initialized = true;
  }
  async #list() {
    const { toolbox, onEvent } = this.#options;
    await toolbox.settled();
    const listing = listingOf(toolbox, this.caller);
    if (!this.#closed) {
      this.listed = listing;
      onEvent?.({ kind: "listed", listing });
    }
    return `{"tools":[${listing.join(",")}]}`;
  }
  #callTool(id, { name, arguments: given }) {
    if (typeof name !== "string" || name === "") {
      this.#reject(id, ERROR.params, "Invalid params: name must be the name of a tool");
      return;
    }
    const { toolbox, send, onEvent } = this.#options;
    const args = argumentsOf(given);
    const retiring = this.#refuseCallsFrom !== Number.POSITIVE_INFINITY && performance.now() >= this.#refuseCallsFrom;
    if (!args || retiring || this.#inFlight >= MAX_IN_FLIGHT) {
      send(resultMessage(id, JSON.stringify(textResult(!args ? BAD_ARGUMENTS : retiring ? RETIRING : BUSY))));
      return;
    }
    this.#inFlight++;
    onEvent?.({ kind: "call", tool: name });
    toolbox.call(name, args, this.#call).then(
      (reply) => this.#answerCall(id, reply),
      (error) => this.#fail(id, error)
    );
  }
  #answerCall(id, { result, onSent }) {
    let json;
    try {
      json = JSON.stringify(result);
    } catch (error) {
      this.#fail(id, error);
      return;
    }
    this.#finish(resultMessage(id, json), onSent && harmless(onSent));
  }
  #answerLater(id, resultJson) {
    if (this.#inFlight >= MAX_IN_FLIGHT) {
      this.#reject(id, ERROR.busy, BUSY);
      return;
    }
    this.#inFlight++;
    resultJson().then(
      (json) => this.#finish(resultMessage(id, json)),
      (error) => this.#fail(id, error)
    );
  }
  #fail(id, error) {
    this.#finish(errorMessage(id, ERROR.internal, this.#options.config.redact(messageOf(error))));
  }
  #finish(json, onSent) {
    if (!this.#closed) this.#options.send(json, onSent);
    this.#activeAt = performance.now();
    if (--this.#inFlight > 0 || !this.#idle) return;
    this.#idle.resolve();
    this.#idle = void 0;
  }
  #reject(id, code, message) {
    this.#options.send(errorMessage(id, code, message));
    return "invalid";
  }
};

// src/transport/websocket/frames.ts
import { randomFillSync } from "node:crypto";
var OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };
var CLOSE = {
  normal: 1e3,
  goingAway: 1001,
  protocolError: 1002,
  noStatus: 1005,
  abnormal: 1006,
  invalidData: 1007,
  policy: 1008,
  tooBig: 1009,
  internalError: 1011
};
var MAX_CONTROL_BYTES = 125;
function applyMask(bytes, start, end, key) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, end);
  let at = start;
  for (; at + 4 <= end; at += 4) view.setInt32(at, view.getInt32(at) ^ key);
  let rotated = key;
  for (; at < end; at++) {
    view.setUint8(at, view.getUint8(at) ^ rotated >>> 24);
    rotated = rotated << 8 | rotated >>> 24;
  }
  return rotated;
}
var keys = Buffer.alloc(4096);
var keysUsed = keys.length;
function nextKey() {
  if (keysUsed === keys.length) {
    randomFillSync(keys);
    keysUsed = 0;
  }
  keysUsed += 4;
  return keys.readInt32BE(keysUsed - 4);
}
function lengthBytes(size) {
  return size < 126 ? 0 : size < 65536 ? 2 : 8;
}
function encodeFrames(frames, role) {
  const masked = role === "client";
  let total = 0;
  for (const { size } of frames) total += 2 + lengthBytes(size) + (masked ? 4 : 0) + size;
  const bytes = Buffer.allocUnsafe(total);
  let at = 0;
  for (const { opcode, payload, size } of frames) {
    const extended = lengthBytes(size);
    bytes[at++] = 128 | opcode;
    bytes[at++] = (masked ? 128 : 0) | (extended === 0 ? size : extended === 2 ? 126 : 127);
    if (extended === 2) at = bytes.writeUInt16BE(size, at);
    if (extended === 8) at = bytes.writeBigUInt64BE(BigInt(size), at);
    const key = masked ? nextKey() : 0;
    if (masked) at = bytes.writeInt32BE(key, at);
    if (typeof payload === "string") bytes.write(payload, at, size);
    else bytes.set(payload, at);
    if (masked) applyMask(bytes, at, at + size, key);
    at += size;
  }
  return bytes;
}

// src/transport/websocket/reader.ts
import { isUtf8 } from "node:buffer";
var ProtocolError = class extends Error {
  code;
  constructor(message, code = CLOSE.protocolError) {
    super(message);
    this.code = code;
  }
};
var NOTHING = Buffer.alloc(0);
function isCloseCode(code) {
  return code >= 1e3 && code <= 1003 || code >= 1007 && code <= 1014 || code >= 3e3 && code <= 4999;
}
function demandUtf8(bytes) {
  if (!isUtf8(bytes)) throw new ProtocolError("text is not UTF-8", CLOSE.invalidData);
}
function checkUnfinished(text) {
  for (let back = 1; back <= Math.min(3, text.length); back++) {
    const lead = text.readUInt8(text.length - back);
    const width = Math.clz32(~lead << 24);
    if (width === 1) continue;
    if (width <= back) break;
    const completed = Buffer.alloc(width, back === 1 && (lead === 224 || lead === 240) ? 160 : 128);
    text.copy(completed, 0, text.length - back);
    demandUtf8(completed);
    demandUtf8(text.subarray(0, -back));
    return text.length - back;
  }
  demandUtf8(text);
  return text.length;
}
var FrameReader = class {
  #expectsMask;
  #maxBytes;
  #sink;
  #closed = false;
  /** The start of a header or a control frame, which are read only when whole. */
  #carry = NOTHING;
  // The data frame being read.
  #remaining = 0;
  #final = false;
  #key = 0;
  // The message being put together.
  #opcode = OPCODE.continuation;
  #message = NOTHING;
  #filled = 0;
  #checked = 0;
  constructor(role, maxBytes, sink) {
    this.#expectsMask = role === "server";
    this.#maxBytes = maxBytes;
    this.#sink = sink;
  }
  /** Throws a `ProtocolError`, after which the reader must not be used. What follows a close frame is ignored. */
  push(chunk) {
    const bytes = this.#carry.length > 0 ? Buffer.concat([this.#carry, chunk]) : chunk;
    this.#carry = NOTHING;
    let at = 0;
    while (at < bytes.length && !this.#closed) {
      const next = this.#remaining > 0 ? this.#readPayload(bytes, at) : this.#readFrame(bytes, at);
      if (next === at) {
        this.#carry = Buffer.from(bytes.subarray(at));
        return;
      }
      at = next;
    }
  }
  /** Returns where it stopped, which is `at` if more bytes are needed. */
  #readFrame(bytes, at) {
    const first = bytes[at];
    const second = bytes[at + 1];
    if (first === void 0 || second === void 0) return at;
    const final = first >= 128;
    const opcode = first & 15;
    const masked = second >= 128;
    const short = second & 127;
    const control = opcode >= OPCODE.close;
    if (first & 112) throw new ProtocolError("reserved bits are set");
    if ((opcode & 7) > 2) throw new ProtocolError(`opcode ${opcode} is reserved`);
    if (masked !== this.#expectsMask) throw new ProtocolError(masked ? "frame is masked" : "frame is not masked");
    if (control && (!final || short > MAX_CONTROL_BYTES)) throw new ProtocolError("control frame is split or too long");
    if (!control && opcode === OPCODE.continuation === (this.#opcode === OPCODE.continuation)) {
      throw new ProtocolError("fragments are out of order");
    }
    const start = at + 2 + (short === 126 ? 2 : short === 127 ? 8 : 0) + (masked ? 4 : 0);
    if (start + (control ? short : 0) > bytes.length) return at;
    const size = short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : Number(bytes.readBigUInt64BE(at + 2));
    const key = masked ? bytes.readInt32BE(start - 4) : 0;
    if (control) {
      if (masked) applyMask(bytes, start, start + size, key);
      this.#control(opcode, bytes.subarray(start, start + size));
      return start + size;
    }
    if (this.#filled + size > this.#maxBytes) {
      throw new ProtocolError(`message is over the limit of ${this.#maxBytes / 2 ** 20} MiB`, CLOSE.tooBig);
    }
    if (opcode !== OPCODE.continuation) this.#opcode = opcode;
    this.#remaining = size;
    this.#final = final;
    this.#key = key;
    return this.#readPayload(bytes, start);
  }
  #readPayload(bytes, start) {
    const end = Math.min(bytes.length, start + this.#remaining);
    if (this.#key !== 0) this.#key = applyMask(bytes, start, end, this.#key);
    const needed = this.#filled + this.#remaining;
    this.#remaining -= end - start;
    const complete = this.#final && this.#remaining === 0;
    if (complete && this.#filled === 0) {
      this.#deliver(bytes.subarray(start, end));
      return end;
    }
    if (needed > this.#message.length) {
      const grown = Buffer.allocUnsafe(this.#final ? needed : Math.min(needed * 2, this.#maxBytes));
      this.#message.copy(grown, 0, 0, this.#filled);
      this.#message = grown;
    }
    this.#filled += bytes.copy(this.#message, this.#filled, start, end);
    if (complete) this.#deliver(this.#message.subarray(0, this.#filled));
    else if (this.#opcode === OPCODE.text) {
      this.#checked += checkUnfinished(this.#message.subarray(this.#checked, this.#filled));
    }
    return end;
  }
  #deliver(data) {
    const binary = this.#opcode === OPCODE.binary;
    if (!binary) demandUtf8(this.#checked === 0 ? data : data.subarray(this.#checked));
    this.#opcode = OPCODE.continuation;
    this.#message = NOTHING;
    this.#filled = 0;
    this.#checked = 0;
    this.#sink.message(data, binary);
  }
  #control(opcode, payload) {
    if (opcode === OPCODE.ping) this.#sink.ping(payload);
    if (opcode !== OPCODE.close) return;
    const code = payload.length < 2 ? CLOSE.noStatus : payload.readUInt16BE(0);
    if (payload.length > 0 && !isCloseCode(code)) throw new ProtocolError("close code is not valid");
    const reason = payload.subarray(2);
    demandUtf8(reason);
    this.#closed = true;
    this.#sink.close(code, reason.toString());
  }
};

// src/transport/websocket/socket.ts
var MAX_MESSAGE_BYTES = 4 * 2 ** 20;
var MAX_BACKLOG_BYTES = 2 ** 20;
var CLOSE_TIMEOUT_MS = 2e3;
var Socket = class {
  /** Resolves once the TCP connection is gone. */
  closed;
  #stream;
  #role;
  #reader;
  #ending;
  #queue = [];
  #onSent = [];
  #check;
  #heartbeat;
  #closeTimer;
  /** `onMessage` is first called in a later tick. */
  constructor({ stream, head, role }, onMessage, maxBytes = MAX_MESSAGE_BYTES) {
    this.#stream = stream;
    this.#role = role;
    this.#reader = new FrameReader(role, maxBytes, {
      message: (data, binary) => {
        if (!this.#ending) onMessage(data, binary);
      },
      ping: (payload) => this.#enqueue(OPCODE.pong, payload),
      close: (code, reason) => {
        this.#sendClose({ by: "peer", code, reason }, "");
        stream.end();
      }
    });
    const { promise, resolve } = Promise.withResolvers();
    this.closed = promise;
    const finish = () => {
      clearTimeout(this.#closeTimer);
      clearInterval(this.#heartbeat?.timer);
      this.#settleCheck(false);
      resolve(this.#lose(""));
    };
    stream.on("error", (error) => this.#lose(messageOf(error)));
    stream.on("close", finish);
    if (stream.closed) finish();
    stream.on("end", () => {
      this.#lose("");
      this.#closeTimer ??= setTimeout(() => stream.destroy(), CLOSE_TIMEOUT_MS);
      stream.end();
    });
    stream.on("drain", () => stream.resume());
    if (head.length > 0) stream.unshift(head);
    stream.on("data", (chunk) => this.#receive(chunk));
  }
  get open() {
    return !this.#ending;
  }
  /** A string goes as text. `onSent` runs once the frame was written to a peer that is still there, or never. */
  send(data, onSent) {
    if (this.#ending) return;
    if (onSent) this.#onSent.push(onSent);
    this.#enqueue(typeof data === "string" ? OPCODE.text : OPCODE.binary, data);
  }
  /** Pings, and drops the connection unless some byte arrives within `graceMs`. Resolves with whether one did. */
  check(graceMs) {
    if (this.#ending) return Promise.resolve(false);
    if (!this.#check) {
      const timer = setTimeout(() => setImmediate(() => this.#dropIfSilent(timer)), graceMs);
      this.#check = { answer: Promise.withResolvers(), timer };
      this.#enqueue(OPCODE.ping, "");
    }
    return this.#check.answer.promise;
  }
  /** Repeats `check`. Calling it again with the same interval changes nothing. */
  keepAlive(everyMs, graceMs) {
    if (this.#ending || this.#heartbeat?.everyMs === everyMs) return;
    clearInterval(this.#heartbeat?.timer);
    this.#heartbeat = { everyMs, timer: setInterval(() => void this.check(graceMs), everyMs) };
  }
  /** Sends what is queued and starts the close handshake. Messages that still arrive are dropped. */
  close(code = CLOSE.normal, reason = "") {
    this.#sendClose({ by: "us", code, reason }, reason);
    return this.closed;
  }
  #receive(chunk) {
    if (this.#check) this.#settleCheck(true);
    if (this.#stream.writableEnded) return;
    try {
      this.#reader.push(chunk);
    } catch (error) {
      const { code, message } = error instanceof ProtocolError ? error : { code: CLOSE.internalError, message: "internal error" };
      this.#sendClose({ by: "fault", code, reason: message }, message);
      this.#stream.end();
    }
  }
  #enqueue(opcode, payload) {
    if (this.#ending) return;
    if (this.#queue.push({ opcode, payload, size: Buffer.byteLength(payload) }) === 1) process.nextTick(this.#flush);
  }
  #flush = () => {
    const frames = this.#queue;
    const callbacks = this.#onSent;
    this.#queue = [];
    if (callbacks.length > 0) this.#onSent = [];
    const stream = this.#stream;
    if (frames.length === 0 || !stream.writable) return;
    stream.write(encodeFrames(frames, this.#role), callbacks.length > 0 ? this.#confirm(callbacks) : void 0);
    if (stream.writableLength > MAX_BACKLOG_BYTES) stream.pause();
  };
  #confirm(callbacks) {
    return (error) => {
      if (error || this.#stream.destroyed || this.#ending && this.#ending.by !== "us") return;
      for (const callback of callbacks) callback();
    };
  }
  #sendClose(ending, reason) {
    if (this.#ending) return;
    const payload = Buffer.from(`..${reason}`);
    payload.writeUInt16BE(ending.code);
    this.#enqueue(OPCODE.close, ending.code === CLOSE.noStatus ? "" : payload);
    this.#ending = ending;
    this.#flush();
    this.#closeTimer = setTimeout(() => this.#stream.destroy(), CLOSE_TIMEOUT_MS);
  }
  #lose(reason) {
    this.#ending ??= { by: "lost", code: CLOSE.abnormal, reason };
    return this.#ending;
  }
  #settleCheck(alive) {
    clearTimeout(this.#check?.timer);
    this.#check?.answer.resolve(alive);
    this.#check = void 0;
  }
  #dropIfSilent(expired) {
    if (this.#check?.timer !== expired) return;
    this.#ending ??= { by: "silence", code: CLOSE.abnormal, reason: "" };
    this.#stream.destroy();
  }
};

export {
  listingOf,
  isOutdated,
  SERVER_ERROR,
  PROTOCOL_VERSIONS,
  errorMessage,
  McpSession,
  CLOSE,
  MAX_MESSAGE_BYTES,
  MAX_BACKLOG_BYTES,
  Socket
};
