import {
  HANDSHAKE_VERSIONS,
  META,
  RPC_ERROR,
  STATELESS_VERSION
} from "./chunk-PUF2LWCF.js";
import {
  isRecord,
  parseJson
} from "./chunk-6OTCA6Q7.js";
import {
  text
} from "./chunk-D2JJKB4D.js";
import {
  Failure,
  isFailure,
  messageOf
} from "./chunk-6BIL7IQJ.js";

// src/messages/transport.ts
var BROKER_SAYS_REPLACED = "新连接替换";
var linkLog = {
  connected: text("已连上接入点。", "Connected to the access point."),
  listed: (count) => text(`小智获取了 ${count} 个工具。`, `Xiaozhi listed ${count} tools.`),
  listTooLarge: (kb) => text(
    `这台设备的工具列表有 ${kb} KB，可能拖慢小智的模型或被它拒绝。请关掉用不到的工具，或给这台设备限定 servers。`,
    `This device's list of tools takes ${kb} KB, which may slow Xiaozhi's model down or be refused. Switch unused tools off, or limit the device's servers.`
  ),
  closedForTools: text(
    "工具有变化，重新连接以更新小智的列表。",
    "The tools changed; redialling so that Xiaozhi lists them again."
  ),
  closedForSettings: text("设置变了，已断开原来的连接。", "The settings changed, so the link was closed."),
  closedOnRequest: text("按要求断开，正在重新连接。", "The link was closed on request, and is redialled."),
  closedForSilence: text(
    "重连之后小智一直没有发来请求，再重新连接一次。",
    "Xiaozhi has sent nothing since the link came back, so it is dialled once more."
  ),
  toolsKeepChanging: (seconds) => text(
    `工具变化太频繁，${seconds} 秒后再重新连接。在那之前小智用的是旧的列表。`,
    `The tools keep changing, so the next redial is in ${seconds} s. Until then Xiaozhi has the older list.`
  ),
  clientCame: (remote) => text(`客户端 ${remote} 已连接。`, `A client connected from ${remote}.`),
  clientLeft: (remote) => text(`客户端 ${remote} 已断开。`, `The client at ${remote} disconnected.`),
  fault: (cause) => text(`处理 MCP 连接时出错：${cause.zh}`, `Serving an MCP connection failed: ${cause.en}`)
};
var listening = {
  toolsChanged: text(
    "工具有变化。自建小智服务每次对话只获取一次工具，请结束当前对话后重新唤醒音箱；编辑器请重新连接。",
    "The tools have changed. A self-hosted Xiaozhi server lists them once per conversation, so start a new one. In an editor, reconnect."
  ),
  off: text(
    "没有在接受连接。请启用小智接入，并检查 serverPort。",
    "No connections are being served. Enable the plugin and check serverPort."
  ),
  on: (clients) => text(`正在监听，已有 ${clients} 个客户端连入。`, `Listening. Clients connected: ${clients}.`),
  pathTaken: (path, cause) => text(
    `路径 ${path} 已被 DSH 或其他插件占用（${cause}），客户端无法通过 DSH 的端口连入。请换一个 serverPath。`,
    `The path ${path} is taken by DSH or another plugin (${cause}), so clients cannot connect on DSH's port. Choose another serverPath.`
  ),
  portTaken: (port) => text(
    `端口 ${port} 已被其他程序占用，客户端无法从这个端口连入。请释放它或换一个端口。`,
    `Port ${port} is taken by another program, so clients cannot connect on it. Free it or choose another port.`
  ),
  portUnusable: (port, code) => text(
    `端口 ${port} 无法监听（${code}），客户端无法从这个端口连入。请换一个端口。`,
    `Port ${port} cannot be opened (${code}), so clients cannot connect on it. Choose another port.`
  )
};
var linkTest = {
  opened: text("已建立连接。", "The socket opened."),
  reused: text("连接本来就通，接入点回应了心跳。", "The link was open already and answered a ping."),
  greeted: text("小智已完成 MCP 握手。", "Xiaozhi completed the MCP handshake."),
  notGreeted: text(
    "连接正常，小智还没有发起握手。自建服务要等音箱开始对话才会握手，请唤醒音箱。",
    "The link is up, but Xiaozhi has not started a handshake. A self-hosted server does so when a conversation starts: wake the speaker."
  ),
  listed: (count) => text(`小智已获取 ${count} 个工具。`, `Xiaozhi listed ${count} tools.`),
  notListed: text(
    "小智还没有获取工具列表。请唤醒音箱开始对话。",
    "Xiaozhi has not listed the tools yet. Wake the speaker."
  ),
  unsaved: text(
    "小智请求了工具列表。保存这台设备后才会提供工具。",
    "Xiaozhi asked for the tools. It gets them once this device is saved."
  ),
  busy: text(
    "上一个连接还在处理调用，或者设置刚刚变了，没有测试完。请稍后再试。",
    "The previous link is still answering calls, or the settings just changed, so the test did not finish. Try again shortly."
  ),
  off: text(
    "这台设备没有在连接：它已暂停，或者小智接入已停用或处于 server 模式。请在接入配置里恢复。",
    "This device is not dialled: it is paused, or the plugin is off or in server mode. Change that in the settings."
  ),
  none: text("没有可测试的设备。请先添加或恢复一台设备。", "There is no device to test. Add or resume one first."),
  summary: (good, all) => text(`${all} 台设备中有 ${good} 台连接正常。`, `${good} of ${all} devices are reachable.`)
};
var rpc = {
  notJson: text("这条消息不是 JSON。", "Parse error: the message is not JSON."),
  notObject: text("请发送一个 JSON 对象，不支持批量请求。", "Invalid request: send one JSON object, not a batch."),
  badMethod: text("method 必须是字符串。", "Invalid request: method must be a string."),
  badId: text("id 必须是字符串或数字。", "Invalid request: id must be a string or a number."),
  noSuchMethod: text("没有这个方法（Method not found）。", "Method not found."),
  noToolName: text("name 必须是工具的名字。", "Invalid params: name must be the name of a tool."),
  metaMissing: (key) => text(`_meta 里缺少 ${key}。`, `Invalid params: _meta lacks ${key}.`),
  badVersion: (supported) => text(
    `不支持这个 MCP 协议版本。支持的版本：${supported.join("、")}。`,
    `Unsupported protocol version. These are supported: ${supported.join(", ")}.`
  ),
  headerMismatch: (header) => text(`请求头 ${header} 缺失，或与请求内容不一致。`, `The header ${header} is missing or does not match the body.`),
  busy: (limit) => text(
    `这个连接上同时进行的调用已到上限 ${limit} 个，这一次没有执行。请稍后再试。`,
    `This connection has reached its limit of ${limit} calls at once, so this one did not run. Try again shortly.`
  ),
  reconnecting: text(
    "设置刚刚更新，正在重新连接，这一次没有执行。请过几秒再说一次。",
    "The settings just changed and the link is being renewed, so this did not run. Say it again in a few seconds."
  ),
  badArguments: text(
    "参数 arguments 必须是 JSON 对象，这一次没有执行。请按工具的参数说明再调用一次。",
    "The arguments must be a JSON object, so this did not run. Call again as the tool's schema describes."
  )
};

// src/transport/rpc.ts
var VERSIONS = [STATELESS_VERSION, ...HANDSHAKE_VERSIONS.toReversed()];
function invalid(id, code, text2, data) {
  return { kind: "invalid", id, code, text: text2, data };
}
function unsupportedVersion(id, requested) {
  return invalid(id, RPC_ERROR.version, rpc.badVersion(VERSIONS), { supported: VERSIONS, requested });
}
function readRequest(id, method, params) {
  const meta = isRecord(params._meta) ? params._meta : void 0;
  const version = meta?.[META.version];
  const stateless = version === STATELESS_VERSION;
  if (typeof version === "string" && !VERSIONS.includes(version)) return unsupportedVersion(id, version);
  if (!stateless && method === "server/discover") return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.version));
  if (stateless && !isRecord(meta?.[META.capabilities]))
    return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.capabilities));
  return { kind: "request", id, method, params, stateless };
}
function readMessage(json) {
  const message = parseJson(json);
  if (message === void 0) return invalid(null, RPC_ERROR.parse, rpc.notJson);
  if (!isRecord(message)) return invalid(null, RPC_ERROR.request, rpc.notObject);
  const { id: given = null, method } = message;
  const id = typeof given === "string" || typeof given === "number" ? given : null;
  const params = isRecord(message.params) ? message.params : {};
  if (typeof method !== "string") {
    return "result" in message || "error" in message ? { kind: "ignored" } : invalid(id, RPC_ERROR.request, rpc.badMethod);
  }
  if (method === "notifications/cancelled") return { kind: "cancel", id: params.requestId };
  if (given === null || method.startsWith("notifications/")) return { kind: "ignored" };
  return id === null ? invalid(null, RPC_ERROR.request, rpc.badId) : readRequest(id, method, params);
}
function errorMessage(id, code, message, data) {
  return JSON.stringify({ jsonrpc: "2.0", id, error: { code, message, data } });
}
function resultMessage(id, resultJson) {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`;
}
function notification(method, params) {
  return JSON.stringify({ jsonrpc: "2.0", method, params });
}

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
function badFrame(reason, closeCode = CLOSE.protocolError) {
  return new Failure("linkBadFrame", { closeCode, reason });
}
var NOTHING = Buffer.alloc(0);
function isCloseCode(code) {
  return code >= 1e3 && code <= 1003 || code >= 1007 && code <= 1014 || code >= 3e3 && code <= 4999;
}
function demandUtf8(bytes) {
  if (!isUtf8(bytes)) throw badFrame("text is not UTF-8", CLOSE.invalidData);
}
function checkUnfinished(text2) {
  for (let back = 1; back <= Math.min(3, text2.length); back++) {
    const lead = text2.readUInt8(text2.length - back);
    const width = Math.clz32(~lead << 24);
    if (width === 1) continue;
    if (width <= back) break;
    const completed = Buffer.alloc(width, back === 1 && (lead === 224 || lead === 240) ? 160 : 128);
    text2.copy(completed, 0, text2.length - back);
    demandUtf8(completed);
    demandUtf8(text2.subarray(0, -back));
    return text2.length - back;
  }
  demandUtf8(text2);
  return text2.length;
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
  /** Throws `linkBadFrame`, after which the reader must not be used. What follows a close frame is ignored. */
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
    if (first & 112) throw badFrame("reserved bits are set");
    if ((opcode & 7) > 2) throw badFrame(`opcode ${opcode} is reserved`);
    if (masked !== this.#expectsMask) throw badFrame(masked ? "frame is masked" : "frame is not masked");
    if (control && (!final || short > MAX_CONTROL_BYTES)) throw badFrame("control frame is split or too long");
    if (!control && opcode === OPCODE.continuation === (this.#opcode === OPCODE.continuation)) {
      throw badFrame("fragments are out of order");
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
      throw badFrame(`message is over the limit of ${this.#maxBytes / 2 ** 20} MiB`, CLOSE.tooBig);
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
    if (payload.length > 0 && !isCloseCode(code)) throw badFrame("close code is not valid");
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
      const ending = isFailure(error, "linkBadFrame") ? { code: error.values.closeCode, reason: error.values.reason } : { code: CLOSE.internalError, reason: "internal error", error };
      this.#sendClose({ by: "fault", ...ending }, ending.reason);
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
  BROKER_SAYS_REPLACED,
  linkLog,
  listening,
  linkTest,
  rpc,
  VERSIONS,
  invalid,
  unsupportedVersion,
  readMessage,
  errorMessage,
  resultMessage,
  notification,
  CLOSE,
  MAX_MESSAGE_BYTES,
  MAX_BACKLOG_BYTES,
  Socket
};
