import {
  LARGE_LIST_BYTES,
  META,
  RPC_ERROR,
  STATELESS_VERSION,
  encodeHeader
} from "./chunk-PUF2LWCF.js";
import {
  readLines
} from "./chunk-FQ4QP2SE.js";
import {
  languageOf
} from "./chunk-HAYFNFVY.js";
import {
  coerce
} from "./chunk-G4GK4JOV.js";
import {
  Listeners
} from "./chunk-F42VHOIU.js";
import {
  isRecord,
  mapValues,
  own,
  parseJson
} from "./chunk-6OTCA6Q7.js";
import {
  LATE,
  within
} from "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  causeOf,
  text,
  verbatim
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure,
  messageOf,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/bridge/names.ts
import { hash } from "node:crypto";
import { createRequire } from "node:module";
var MAX_NAME = 64;
var MAX_PREFIX = 24;
var withChinese = (name) => name.replace(/[^\w\u4e00-\u9fff-]/gu, "_");
function toPinyin(chinese) {
  const { pinyin } = createRequire(import.meta.url)("pinyin-pro");
  return pinyin(chinese, { toneType: "none", separator: "", v: true });
}
var inAscii = (name) => name.replace(/[\u4e00-\u9fff]+/g, toPinyin).replace(/[^\w-]/gu, "_");
var loose = (name) => name.toLowerCase().replaceAll("-", "_");
function assign(names, limit, spell) {
  const taken = /* @__PURE__ */ new Set();
  const given = /* @__PURE__ */ new Map();
  for (const name of names) {
    const wanted = spell(name);
    let choice = wanted;
    for (let salt = 0; !choice || choice.length > limit || taken.has(loose(choice)); salt++) {
      const stem = wanted.slice(0, limit - 7).replace(/[-_]+$/, "");
      choice = `${stem || "mcp"}_${hash("sha256", `${salt}:${name}`).slice(0, 6)}`;
    }
    taken.add(loose(choice));
    given.set(name, choice);
  }
  return given;
}
function bothSpellings(give) {
  const former = give(withChinese, "former");
  return new Map(
    [...give(inAscii, "ascii")].map(([name, ascii]) => [name, { ascii, former: former.get(name) ?? ascii }])
  );
}
function prefixesOf(servers) {
  const tidy = (name) => name.replace(/[-_]{2,}/g, "_").replace(/^[-_]|[-_]$/g, "");
  return bothSpellings((spell) => assign(servers, MAX_PREFIX, (name) => tidy(spell(name))));
}
function exposedNames(prefixes, tools) {
  return bothSpellings((spell, which) => {
    const prefix = prefixes[which];
    const altered = new Set(tools.filter((name) => spell(name) !== name));
    const ordered = tools.toSorted().sort((a, b) => Number(altered.has(a)) - Number(altered.has(b)));
    const names = assign(ordered, MAX_NAME - prefix.length - 2, spell);
    return new Map([...names].map(([tool, name]) => [tool, `${prefix}__${name}`]));
  });
}

// src/bridge/server.ts
import { isDeepStrictEqual as isDeepStrictEqual4 } from "node:util";

// src/messages/bridge.ts
var serverLog = {
  ready: (server, tools) => text(`MCP 服务 ${server}：已就绪，有 ${tools} 个工具。`, `MCP server ${server}: Ready; tools: ${tools}.`),
  failed: (server, cause) => text(
    `MCP 服务 ${server} 失败：${cause.zh} 会自动重试。`,
    `MCP server ${server} failed: ${cause.en} It will be tried again.`
  ),
  listFailed: (server, cause) => text(
    `MCP 服务 ${server} 的工具列表更新失败，仍用旧的：${cause.zh}`,
    `Listing the tools of MCP server ${server} again failed, so the older list stays: ${cause.en}`
  ),
  tooMuchOutput: text("输出太多，暂时不再记录。", "Too much output; the rest is left out for a moment."),
  needTasks: (server, tools) => text(
    `MCP 服务 ${server} 的 ${tools.join("、")} 只能作为 MCP 任务（tasks）运行，这里不支持，所以没有列出。`,
    `These tools of MCP server ${server} run only as MCP tasks, which are not supported, so they are left out: ${tools.join(", ")}.`
  ),
  listTooLarge: (server, kb) => text(
    `MCP 服务 ${server} 的工具列表有 ${kb} KB，可能拖慢小智的模型或被它拒绝。请用 tools.allow 只留下需要的工具。`,
    `The list of tools of MCP server ${server} takes ${kb} KB, which may slow Xiaozhi's model down or be refused. Keep only those that you need, with tools.allow.`
  )
};
var bridged = {
  callFailed: (server, tool, cause) => text(`调用 ${server} 的 ${tool} 失败：${cause.zh}`, `Calling ${tool} of ${server} failed: ${cause.en}`),
  noReason: text("工具没有说明原因。", "The tool gave no reason."),
  noContent: text("工具已执行，没有返回内容。", "The tool ran and returned nothing."),
  picture: text("（一张图片，无法朗读）", "(a picture, which cannot be read aloud)"),
  sound: text("（一段音频，无法朗读）", "(a sound, which cannot be read aloud)"),
  file: text("（一个文件，无法朗读）", "(a file, which cannot be read aloud)"),
  labelled: (result) => text(`结果：${result}`, `Result: ${result}`),
  cutShort: (chars) => text(
    `……（结果共 ${chars} 字，太长，后面的已省略。）`,
    `… (The result has ${chars} characters. The rest is left out.)`
  ),
  stillRunning: (tool) => text(
    `${tool} 还在运行。稍后用同样的参数再调用一次就能取到结果，不会重复执行。`,
    `${tool} is still running. Call it again later with the same arguments to get the result; it will not run twice.`
  ),
  stillRunningOnce: (tool) => text(
    `${tool} 还在运行，没有重复执行。稍后用同样的参数再调用一次就能取到结果。`,
    `${tool} is still running, and was not started again. Call it later with the same arguments to get the result.`
  )
};

// src/bridge/late-calls.ts
import { isDeepStrictEqual } from "node:util";

// src/core/tool.ts
var MAX_FRAME_BYTES = 8192;
var MAX_RESULT_BYTES = MAX_FRAME_BYTES - 256;
function textResult(text2) {
  return { content: [{ type: "text", text: text2 }], isError: false };
}
function errorResult(text2) {
  return { content: [{ type: "text", text: text2 }], isError: true, error: text2 };
}

// src/bridge/late-calls.ts
var KEEP_MS = 12e4;
var MARGIN_MS = 100;
var LateCalls = class {
  #runs = /* @__PURE__ */ new Set();
  /** Joins an earlier run of the same call, or starts one. `start` must not reject. */
  reply(asked, start) {
    const { tool, call, withinMs, language } = asked;
    const earlier = this.#findUnheard(asked);
    const run = earlier ?? { first: asked, reply: start(), call, late: false };
    run.call = call;
    this.#runs.add(run);
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        run.late = true;
        resolve({ result: textResult((earlier ? bridged.stillRunningOnce : bridged.stillRunning)(tool)[language]) });
      }, withinMs - MARGIN_MS);
      void run.reply.then(({ result, problem }) => {
        clearTimeout(timer);
        run.endedAt ??= Date.now();
        resolve({ result, problem, onSent: () => this.#runs.delete(run) });
      });
    });
  }
  clear() {
    this.#runs.clear();
  }
  /** A run whose caller still waits for it is not joined: the same call twice in a row is meant twice. */
  #findUnheard({ tool, args, call: { caller } }) {
    const expired = Date.now() - KEEP_MS;
    for (const run of this.#runs) {
      const { first, endedAt, late, call } = run;
      if (endedAt !== void 0 && endedAt < expired) this.#runs.delete(run);
      else if (first.tool !== tool || !(late || call.signal.aborted)) continue;
      else if (isFailure(first.call.signal.reason, "callCancelled")) this.#runs.delete(run);
      else if (call.caller.kind === caller.kind && call.caller.id === caller.id && isDeepStrictEqual(first.args, args))
        return run;
    }
    return void 0;
  }
};

// src/bridge/target.ts
var MODELSCOPE = /(^|\.)modelscope\.(net|cn)$/;
function targetOf(server, { modelscope }) {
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

// src/bridge/results.ts
var TEXT_BYTES = MAX_RESULT_BYTES - 200;
var READ_CHARS = 8 * MAX_RESULT_BYTES;
var MAX_DEPTH = 256;
var PICTURE = /(?:data:image\/[\w.+-]+;base64,|iVBORw0KGgo|\/9j\/|R0lGOD|UklGR.{6}XRUJQ)[A-Za-z0-9+/=]{100}[A-Za-z0-9+/=]*/g;
var BINARY = /(?<![\w+/\\])[\w+/\\]{1000}[\w+/\\]*[\w+/]=*/g;
var HALF_OF_BINARY = /[\w+/\\]{500}/y;
function mayHoldBinary(text2) {
  for (let at = 0; at + 500 <= text2.length; at += 500) {
    HALF_OF_BINARY.lastIndex = at;
    if (HALF_OF_BINARY.test(text2)) return true;
  }
  return false;
}
function withoutBase64(text2, language) {
  const rest = text2.length > 100 ? text2.replace(PICTURE, bridged.picture[language]) : text2;
  if (!mayHoldBinary(rest)) return rest;
  const isBinary = (run) => /[a-z]/.test(run) && /[A-Z]/.test(run) && /\d/.test(run);
  return rest.replace(BINARY, (run) => isBinary(run) ? bridged.file[language] : run);
}
function announcementOf(block, language) {
  const { data, blob, mimeType } = isRecord(block.resource) ? block.resource : block;
  const isBlock = block.type === "image" || block.type === "audio" || typeof mimeType === "string";
  if (!isBlock || typeof (data ?? blob) !== "string") return void 0;
  const kind = `${block.type} ${mimeType}`;
  return (kind.includes("image") ? bridged.picture : kind.includes("audio") ? bridged.sound : bridged.file)[language];
}
function wordsOf(block, language) {
  if (!isRecord(block)) return String(block ?? "");
  const { text: text2, uri } = isRecord(block.resource) ? block.resource : block;
  if (typeof text2 === "string") return text2;
  if (block.type === "resource_link") return [block.name, uri].filter(Boolean).join(" ");
  return announcementOf(block, language) ?? bridged.file[language];
}
function dataBeside(parts, structured, language) {
  const json = JSON.stringify(structured, (_, value) => isRecord(value) && announcementOf(value, language) || value);
  const said = /* @__PURE__ */ new Set([...parts, ...parts.map((part) => JSON.stringify(parseJson(part)))]);
  const isSaid = (value) => {
    if (said.has(JSON.stringify(value))) return true;
    if (typeof value !== "object" || value === null) return said.has(String(value));
    const inner = Object.values(value);
    return (Array.isArray(value) ? inner.length > 0 : inner.length === 1) && inner.every(isSaid);
  };
  return isSaid(JSON.parse(json)) ? void 0 : json;
}
function resultText({ content, structuredContent }, language) {
  const parts = (Array.isArray(content) ? content : [content]).map((block) => wordsOf(block, language)).filter((words) => words.trim());
  const data = structuredContent === void 0 || structuredContent === null ? void 0 : dataBeside(parts, structuredContent, language);
  return withoutBase64((data ? [...parts, data] : parts).join("\n"), language);
}
function looksLikeAction(text2) {
  const value = text2.trimStart().startsWith("{") ? parseJson(text2) : void 0;
  return isRecord(value) && "action" in value;
}
function fitsFrame(text2) {
  return text2.length * 6 <= TEXT_BYTES || Buffer.byteLength(JSON.stringify(text2)) <= TEXT_BYTES;
}
function cutToFrame(text2, note) {
  const cutAt = (end) => `${text2.slice(0, end).replace(/[\ud800-\udbff]$/, "")}
${note}`;
  let low = 0;
  for (let high = Math.min(text2.length, TEXT_BYTES); low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (fitsFrame(cutAt(middle))) low = middle;
    else high = middle - 1;
  }
  return cutAt(low);
}
function speakable(whole, language, redact) {
  const safe = redact(whole.slice(0, READ_CHARS)).toWellFormed();
  const text2 = whole.length <= READ_CHARS && fitsFrame(safe) ? safe : cutToFrame(safe, bridged.cutShort(whole.length)[language]);
  return looksLikeAction(text2) ? bridged.labelled(text2)[language] : text2;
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
function targetOf2(root, reference) {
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
    const local = Object.fromEntries(kept.map(([key, value]) => [key, visit(value, open, depth + 1)]));
    const target = refers ? targetOf2(root, reference) : void 0;
    if (!isRecord(target)) return local;
    if (open.includes(target) || budget-- <= 0) return { type: target.type ?? "object", ...local };
    return { ...visit(target, [...open, target], depth + 1), ...local };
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
function choicesOf(schema) {
  return isRecord(schema) ? [schema, ...listOf(schema.anyOf ?? schema.oneOf).filter(isRecord)] : [];
}
function isBlank(field, value) {
  if (typeof value !== "string" || value.trim() !== "" || !isRecord(field)) return false;
  const choices = choicesOf(field);
  if (choices.some((choice) => listOf(choice.enum).includes(value))) return false;
  return value === "" || !choices.some((choice) => [choice.type].flat().includes("string") && !choice.enum);
}
function withoutBlanks(schema, value) {
  if (typeof value !== "object") return value;
  const choices = choicesOf(schema);
  if (Array.isArray(value)) return value.map((item) => withoutBlanks(choices.find(({ items }) => items)?.items, item));
  const { properties, required } = choices.find((choice) => choice.properties) ?? {};
  if (!isRecord(value) || !isRecord(properties)) return value;
  return mapValues(value, (given, key) => {
    const field = own(properties, key);
    return isBlank(field, given) && !listOf(required).includes(key) ? void 0 : withoutBlanks(field, given);
  });
}
function argumentReader(schema) {
  const plainTypes = /* @__PURE__ */ new Map();
  for (const [key, field] of Object.entries(schema.properties)) {
    if (!isRecord(field) || field.enum || field.anyOf || field.oneOf || field.type === "object") continue;
    plainTypes.set(key, field.type === "integer" ? "number" : field.type);
  }
  return (given) => {
    for (const key in given) {
      if (given[key] === "" || typeof given[key] !== plainTypes.get(key))
        return withoutBlanks(schema, coerce(schema, given));
    }
    return given;
  };
}
var HEADER_KEY = "x-mcp-header";
function argumentHeaders(schema, value) {
  if (!isRecord(schema) || value === void 0 || value === null) return [];
  const { properties, [HEADER_KEY]: name } = schema;
  if (typeof name === "string") return [[`Mcp-Param-${name}`, encodeHeader(String(value))]];
  if (!isRecord(properties) || !isRecord(value)) return [];
  return Object.entries(properties).flatMap(([key, field]) => argumentHeaders(field, own(value, key)));
}
function withoutHeaderMarks(schema, depth = 0) {
  const { [HEADER_KEY]: _, ...rest } = schema;
  if (!isRecord(rest.properties) || depth > MAX_DEPTH2) return rest;
  const properties = mapValues(
    rest.properties,
    (field) => isRecord(field) ? withoutHeaderMarks(field, depth + 1) : field
  );
  return { ...rest, properties };
}

// src/bridge/tools.ts
function describe({ server, listing, config }, words) {
  const chinese = [server, listing.name].filter((name) => /[^ -~]/.test(name));
  const description = chinese.length > 0 ? `[${chinese.join(" ")}] ${words ?? ""}`.trim() : words;
  return description && config.redactContent(description);
}
function problemOf({ server, listing }, cause, error) {
  const outcome = isFailure(error, "serverCallAbandoned") ? "refused" : "failed";
  return { outcome, text: bridged.callFailed(server, listing.name, cause) };
}
function reasonIn(result, language) {
  const words = resultText(result, language);
  return words ? verbatim(words) : bridged.noReason;
}
async function runForSpeaker(tool, args, options, language) {
  const { config } = tool;
  const failed = (cause, error) => {
    const problem = problemOf(tool, cause, error);
    return { result: textResult(speakable(problem.text[language], language, (text2) => config.redact(text2))), problem };
  };
  let result;
  try {
    result = await tool.run(args, options);
    if (result.isError) return failed(reasonIn(result, language));
    const words = resultText(result, language) || bridged.noContent[language];
    return { result: textResult(speakable(words, language, (text2) => config.redactContent(text2))) };
  } catch (error) {
    return failed(causeOf(result ? new Failure("serverResultUnreadable", { cause: messageOf(error) }) : error), error);
  }
}
function withErrorFlag(reply) {
  return reply.problem ? { ...reply, result: { ...reply.result, isError: true } } : reply;
}
function speakerTool(tool, late) {
  const { server, listing, exposedName, readOnly, config } = tool;
  const inputSchema = withoutHeaderMarks(speakerSchema(listing.inputSchema));
  const readArguments = argumentReader(inputSchema);
  const description = describe(tool, listing.description || String(listing.title ?? listing.name));
  return {
    listing: { name: exposedName, description, inputSchema },
    writes: readOnly ? "none" : "all",
    server,
    call(given, call) {
      const args = readArguments(given);
      const language = languageOf(config.current, call.caller);
      const options = { signal: call.signal, onProgress: call.onProgress, outlivesCaller: true };
      const asked = { tool: exposedName, args, call, language, withinMs: config.current.replyWithinMs };
      const reply = late.reply(asked, () => runForSpeaker(tool, args, options, language));
      return call.caller.kind === "cli" ? reply.then(withErrorFlag) : reply;
    }
  };
}
function wholeTool(tool) {
  const { server, listing, exposedName, readOnly, config } = tool;
  const inputSchema = withoutHeaderMarks(listing.inputSchema);
  return {
    listing: { ...listing, name: exposedName, description: describe(tool, listing.description), inputSchema },
    writes: readOnly ? "none" : "all",
    server,
    async call(args, { caller, signal, onProgress }) {
      const language = languageOf(config.current, caller);
      try {
        const result = await tool.run(args, { signal, onProgress });
        if (!result.isError) return { result: wholeResult(result, (text2) => config.redactContent(text2)) };
        const problem = problemOf(tool, reasonIn(result, language));
        return { result: wholeResult(result, (text2) => config.redact(text2)), problem };
      } catch (error) {
        const problem = problemOf(tool, causeOf(error), error);
        return { result: errorResult(config.redact(problem.text[language])), problem };
      }
    }
  };
}

// src/bridge/upstream.ts
import { setTimeout as sleep2 } from "node:timers/promises";
import { isDeepStrictEqual as isDeepStrictEqual3 } from "node:util";

// src/bridge/client.ts
var STATELESS_META = { [META.version]: STATELESS_VERSION, [META.capabilities]: {}, [META.client]: PRODUCT };
function rpcFailure(error) {
  const { code, message } = isRecord(error) ? error : { code: void 0, message: error };
  return new Failure("serverError", {
    rpcCode: code,
    message: typeof message === "string" ? message : "JSON-RPC error"
  });
}
function isAbandoned({ signal, outlivesCaller }) {
  return signal?.aborted === true && (!outlivesCaller || isFailure(signal.reason, "callCancelled"));
}
var Client = class {
  connection;
  /** Set for a server that follows the revision without a handshake. */
  stateless = false;
  /** Counts the progress reports, which show that a server is alive though it answers nothing. */
  progressReports = 0;
  #pending = /* @__PURE__ */ new Map();
  #nextId = 1;
  #ended;
  #closing;
  constructor(connection) {
    this.connection = connection;
  }
  start(events) {
    return this.connection.start({
      message: (message) => this.#receive(message, events),
      failed: (id, error) => this.#take(id)?.reject(error),
      lost: (error) => {
        if (this.#ended) return;
        this.#end(error);
        events.lost(error);
      }
    });
  }
  /** Gives up after `seconds` with neither a reply nor a progress report, and tells the server. */
  request(method, params, seconds, options = {}) {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      if (isAbandoned(options)) throw new Failure("serverCallAbandoned");
      const id = this.#nextId++;
      const wantsMeta = this.stateless || options.onProgress;
      const _meta = wantsMeta && {
        ...this.stateless && STATELESS_META,
        ...options.onProgress && { progressToken: id }
      };
      void this.connection.send(
        { jsonrpc: "2.0", id, method, params: _meta ? { ...params, _meta } : params },
        options.headers
      );
      const timer = setTimeout(() => this.#giveUp(id, new Failure("serverSilent", { seconds })), seconds * 1e3);
      const onAbort = () => isAbandoned(options) && this.#giveUp(id, new Failure("serverCallAbandoned"));
      options.signal?.addEventListener("abort", onAbort);
      this.#pending.set(id, { method, options, resolve, reject, timer, onAbort });
    });
  }
  notify(method, params) {
    return this.connection.send({ jsonrpc: "2.0", method, params });
  }
  close(error = new Failure("serverStopped")) {
    this.#end(error);
    this.#closing ??= this.connection.close();
    return this.#closing;
  }
  #giveUp(id, error) {
    const pending = this.#take(id);
    if (!pending) return;
    const told = this.connection.hangUp?.(id);
    if (!told && pending.method !== "initialize") void this.notify("notifications/cancelled", { requestId: id });
    pending.reject(error);
  }
  #end(error) {
    this.#ended ??= error;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
  }
  #take(id) {
    const pending = this.#pending.get(id);
    if (!pending) return void 0;
    this.#pending.delete(id);
    clearTimeout(pending.timer);
    pending.options.signal?.removeEventListener("abort", pending.onAbort);
    return pending;
  }
  #receive({ id, method, params, result, error }, events) {
    if (this.#ended) return;
    if (method === void 0) {
      const pending = this.#take(typeof id === "string" ? Number(id) : id);
      if (!error) pending?.resolve(isRecord(result) ? result : {});
      else pending?.reject(rpcFailure(error));
    } else if (typeof id === "string" || typeof id === "number") {
      const answer = method === "ping" ? { result: {} } : { error: { code: RPC_ERROR.method, message: "Method not found" } };
      void this.connection.send({ jsonrpc: "2.0", id, ...answer });
    } else if (method === "notifications/tools/list_changed") events.toolsChanged();
    else if (method === "notifications/progress" && isRecord(params)) this.#onProgress(params);
    else if (method === "notifications/cancelled" && isRecord(params)) {
      if (this.#pending.get(params.requestId)?.method === "subscriptions/listen")
        this.#take(params.requestId)?.resolve({});
    }
  }
  #onProgress({ progressToken, message, progress, total }) {
    const pending = this.#pending.get(progressToken);
    if (!pending) return;
    this.progressReports++;
    pending.timer.refresh();
    const amount = typeof progress === "number" ? { progress, total: typeof total === "number" ? total : void 0 } : void 0;
    pending.options.onProgress?.(typeof message === "string" ? message : "", amount);
  }
};

// src/bridge/remote.ts
var GOODBYE_MS = 500;
function reasonOf(error) {
  return error instanceof Error && isRecord(error.cause) ? String(error.cause.code ?? error.cause.message) : messageOf(error);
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
function errorIn(body) {
  const message = body.includes('"error"') ? parseJson(body) : void 0;
  return isRecord(message) && message.error ? message : void 0;
}
var RemoteConnection = class {
  #remote;
  /** The requests that have no reply yet, each with the means to hang up on it. */
  #open = /* @__PURE__ */ new Map();
  #transport;
  #events;
  /** Set once the revision is settled. */
  #version;
  #closed = false;
  constructor(remote) {
    this.#remote = remote;
  }
  async start(events) {
    const { SSEClientTransport, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    if (this.#closed) return;
    const Remote = this.#remote.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
    const { address, headers } = requestOf(this.#remote);
    this.#events = events;
    this.#transport = new Remote(address, { requestInit: { headers }, fetch: (url, init) => this.#fetch(url, init) });
    this.#transport.onmessage = (message) => {
      if (message.method === void 0) this.#open.delete(message.id);
      events.message(message);
    };
    await this.#transport.start();
  }
  send(message, headers) {
    const id = message.method === void 0 ? void 0 : message.id;
    const request = new AbortController();
    if (id !== void 0) this.#open.set(id, request);
    const fail = (error) => {
      this.#open.delete(id);
      this.#events?.failed(id, error);
    };
    const params = message.method === "tools/call" ? message.params : void 0;
    const sent = params ? { ...message, params: { ...params, _meta: { ...params._meta, progressToken: id } } } : message;
    const onRequestStreamEnd = () => this.#open.has(id) && fail(new Failure("serverCutOff"));
    return this.#transport?.send(sent, { headers, requestSignal: request.signal, onRequestStreamEnd }).catch(fail);
  }
  setProtocolVersion(version) {
    this.#version = version;
    this.#transport?.setProtocolVersion?.(version);
  }
  hangUp(id) {
    this.#open.get(id)?.abort();
    this.#open.delete(id);
    return this.#remote.type === "http" && this.#version === STATELESS_VERSION;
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
    const needed = post || sse || new Headers(init.headers).has("last-event-id");
    const response = await fetch(url, init).catch((error) => {
      const cause = reasonOf(error);
      if (!init.signal?.aborted && (needed || cause === "ECONNREFUSED"))
        this.#lose(new Failure("serverUnreachable", { cause }));
      throw error;
    });
    const { status, body, headers } = response;
    const isStream = headers.get("content-type")?.includes("text/event-stream");
    if (post && (status >= 400 || status === 200 && !isStream)) return this.#readReply(response);
    if (status >= 400 && needed) {
      await body?.cancel();
      if (this.#hasExpired(status)) this.#lose(new Failure("serverCutOff"));
      if (sse) this.#lose(new Failure("serverStatus", { status }));
    }
    if (!sse || post || !body || !isStream) return response;
    const { readable, writable } = new TransformStream();
    const ended2 = () => setImmediate(() => this.#events?.lost(new Failure("serverCutOff")));
    body.pipeTo(writable).then(ended2, ended2);
    return new Response(readable, response);
  }
  /** The standard says 404 for an unknown session, and many servers say 400. */
  #hasExpired(status) {
    return this.#version !== void 0 && this.#version !== STATELESS_VERSION && (status === 404 || status === 400);
  }
  /** Throws what a reply says went wrong. The SDK would drop an error that names no request, and leave its call waiting. */
  async #readReply(response) {
    const { status } = response;
    const body = await response.text();
    if (this.#hasExpired(status)) throw new Failure("serverSessionExpired", { status });
    const message = errorIn(body);
    const isAnswer = status === 200 || (status === 400 || status === 404) && typeof message?.id === "number";
    if (message && isAnswer) throw rpcFailure(message.error);
    if (status >= 400) throw new Failure("serverStatus", { status });
    if (this.#remote.type === "http" && body.startsWith("{") && !body.includes('"jsonrpc"')) throw rpcFailure(body);
    return new Response(body, response);
  }
  #lose(failure) {
    this.#events?.lost(failure);
    throw failure;
  }
};

// src/bridge/requests.ts
import { setTimeout as sleep } from "node:timers/promises";
var MAX_PAGES = 100;
var MAX_ROUNDS = 20;
var ROUND_PAUSE_MS = 250;
var isVersionError = (error) => isFailure(error, "serverError") && error.values.rpcCode === RPC_ERROR.version;
async function discover(client, seconds, refusal) {
  client.stateless = true;
  const result = await client.request("server/discover", {}, seconds).catch((error) => {
    throw isVersionError(error) ? new Failure("serverTooNew") : refusal;
  });
  if (!Array.isArray(result.supportedVersions)) throw refusal;
  if (!result.supportedVersions.includes(STATELESS_VERSION)) throw new Failure("serverTooNew");
  return { ...result, protocolVersion: STATELESS_VERSION };
}
async function greet(client, seconds) {
  const greeting = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: PRODUCT };
  const { protocolVersion, capabilities } = await client.request("initialize", greeting, seconds).catch((error) => {
    if (isFailure(error, "serverError", "serverStatus")) return discover(client, seconds, error);
    throw error;
  });
  client.connection.setProtocolVersion?.(String(protocolVersion));
  if (!client.stateless) await client.notify("notifications/initialized");
  return isRecord(capabilities) ? capabilities : {};
}
async function listTools(client, seconds) {
  const tools = /* @__PURE__ */ new Map();
  let cursor;
  for (let page = 0; page === 0 || cursor && page < MAX_PAGES; page++) {
    const result = await client.request("tools/list", cursor ? { cursor } : {}, seconds);
    if (result.isError) throw rpcFailure(resultText(result, "en"));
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
async function callStateless(client, tool, args, seconds, options) {
  const headers = Object.fromEntries(argumentHeaders(tool.inputSchema, args));
  let requestState;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const params = { name: tool.name, arguments: args, requestState };
    const { resultType, _meta, ...result } = await client.request("tools/call", params, seconds, {
      ...options,
      headers
    });
    if (resultType !== "input_required") {
      const { [META.server]: _, ...rest } = isRecord(_meta) ? _meta : {};
      return Object.keys(rest).length > 0 ? { ...result, _meta: rest } : result;
    }
    if (isRecord(result.inputRequests) && Object.keys(result.inputRequests).length > 0) break;
    requestState = result.requestState;
    await sleep(ROUND_PAUSE_MS);
  }
  throw new Failure("serverWantsInput");
}
function callTool(client, tool, args, seconds, options) {
  if (client.stateless) return callStateless(client, tool, args, seconds, options);
  return client.request("tools/call", { name: tool.name, arguments: args }, seconds, options);
}

// src/bridge/stdio.ts
import { existsSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";

// src/bridge/process-tree.ts
import { execFile, spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setImmediate as setImmediate2, setTimeout as setTimeout2 } from "node:timers/promises";
import { promisify } from "node:util";
var WINDOWS = process.platform === "win32";
var POLITE_MS = 300;
var TERM_MS = 1500;
var TASKKILL_MS = 5e3;
var PYTHON_UTF8 = { PYTHONUTF8: "1", PYTHONIOENCODING: "utf-8" };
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
function environment(own2) {
  const spelled = (name) => WINDOWS ? name.toUpperCase() : name;
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return Object.fromEntries(
    [...inherited, ...Object.entries({ ...PYTHON_UTF8, ...own2 })].map(([name, value]) => [spelled(name), value])
  );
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
function taskkill(child) {
  const program = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return [program, ["/pid", String(child.pid), "/t", "/f"]];
}
function killAllAtExit() {
  for (const child of onWindows) {
    spawnSync(...taskkill(child), { windowsHide: true, timeout: TASKKILL_MS });
    child.kill("SIGKILL");
  }
}
function windowsTree(child) {
  if (onWindows.add(child).size === 1) process.on("exit", killAllAtExit);
  child.once("exit", () => {
    onWindows.delete(child);
    if (onWindows.size === 0) process.off("exit", killAllAtExit);
  });
  return async () => {
    if (!onWindows.has(child)) return;
    try {
      await promisify(execFile)(...taskkill(child), { windowsHide: true, timeout: TASKKILL_MS });
    } catch {
      child.stdin?.destroy();
      child.kill("SIGKILL");
    }
  };
}
var starts = new Serial();
async function startTree({ command, args, env, cwd }) {
  const { spawn: start } = await import("cross-spawn");
  await starts.run(() => setImmediate2());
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
var EXIT_MS = 2e3;
var MESSAGE_START = /\{\s*"(?:jsonrpc|id|result|error|method)"\s*:/;
function parse(text2) {
  const value = parseJson(text2);
  const fits = isRecord(value) && ("result" in value || "error" in value || typeof value.method === "string");
  return fits && value.jsonrpc === "2.0" ? value : void 0;
}
function startFailure(error, { command, cwd }) {
  if (cwd && !existsSync(cwd)) return new Failure("serverNoFolder", { cwd });
  if (systemCode(error) === "ENOENT") return new Failure("serverNoCommand", { command });
  return new Failure("serverNotStarted", { command, cause: messageOf(error) });
}
var StdioConnection = class {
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
      throw startFailure(error, this.#launch);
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
        events.failed(Number(id?.[1]), new Failure("serverResultTooLarge", { mib: MAX_MESSAGE_CHARS / 2 ** 20 }));
      }
    });
    child.on("error", (error) => events.lost(startFailure(error, this.#launch)));
    const closed = new Promise((resolve) => child.once("close", resolve));
    const goneWithin = (ms) => async () => {
      await within(closed, ms);
      await nextTurn();
      events.lost(this.#exitFailure());
    };
    child.once("exit", goneWithin(DRAIN_MS));
    stdout.once("end", goneWithin(EXIT_MS));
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
  #exitFailure() {
    const child = this.#tree?.child;
    const how = child?.signalCode ?? child?.exitCode ?? "EOF";
    const words = /^Node\.js v|^npm /.test(this.#lastLine) ? this.#lastError : this.#lastLine;
    return new Failure("serverExited", { how: String(how), output: words });
  }
};

// src/bridge/upstream.ts
var FIRST_RETRY_MS = 250;
var LAST_RETRY_MS = 3e4;
var HEALTHY_MS = 1e4;
var SOON_MS = 2e3;
var EXPIRY_MS = 2e3;
var CHECK_EVERY_MS = 45e3;
var CHECK_WITHIN_S = 60;
var SUBSCRIPTION_S = 86400;
var RESUBSCRIBE_MS = 5e3;
var refusesPosts = (error) => isFailure(error, "serverStatus") && [404, 405].includes(error.values.status);
var Upstream = class {
  target;
  /** Resolves when the first attempt is over, however it went. */
  tried;
  #events;
  /** The current client, and older ones that are still closing. */
  #clients = /* @__PURE__ */ new Set();
  #stopped = new AbortController();
  #client;
  /** The current client, once its tools are listed. */
  #ready;
  /** The client whose health is being checked. */
  #checking;
  #offersTools = true;
  #attempt;
  /** Resolves once earlier processes are gone. */
  #released;
  /** The next attempt while down, and the health checks while up. */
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
  async call(tool, args, options) {
    for (let mayRepeat = true; ; mayRepeat = false) {
      const client = this.#ready ?? await this.#waitForClient();
      try {
        return await callTool(client, tool, args, this.target.answerWithin, options);
      } catch (error) {
        if (mayRepeat && isFailure(error, "serverSessionExpired")) this.#lose(client, error);
        else {
          if (this.target.type !== "stdio" && !isFailure(error, "serverCallAbandoned")) void this.#check(client);
          throw error;
        }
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
  async #waitForClient() {
    const due = this.target.type !== "stdio" || (this.#retryAt ?? 0) - Date.now() <= SOON_MS;
    if (!this.#client && due && !this.#stopped.signal.aborted) this.#attempt = this.#connect();
    await this.#attempt;
    if (this.#ready) return this.#ready;
    throw new Failure("serverNotRunning", { cause: this.#failure?.lastError });
  }
  /** Never rejects. */
  async #connect(target = this.target) {
    const output = (line) => {
      if (this.#ready || this.#failures < 2) this.#events.output(line);
    };
    const client = new Client(
      target.type === "stdio" ? new StdioConnection(target, output) : new RemoteConnection(target)
    );
    clearTimeout(this.#timer);
    this.#retryAt = void 0;
    this.#client = client;
    this.#clients.add(client);
    try {
      await this.#released;
      if (this.#client !== client) return;
      const tools = await within(this.#start(client), target.startWithin * 1e3, this.#stopped.signal);
      if (tools === LATE) throw new Failure("serverSlowToStart", { seconds: target.startWithin });
      if (this.#client !== client) return;
      this.#ready = client;
      this.#upAt = Date.now();
      this.#ups++;
      if (target.type !== "stdio") this.#timer = setInterval(() => void this.#check(client), CHECK_EVERY_MS);
      this.#events.ready(tools);
    } catch (error) {
      if (target.type !== "http" || this.#client !== client || !refusesPosts(error)) return this.#lose(client, error);
      void client.close().then(() => this.#clients.delete(client));
      return this.#connect({ ...target, type: "sse" });
    }
  }
  /** Starts the client and returns its first list of tools. Later lists go to `events.listed`. */
  async #start(client) {
    const seconds = this.target.startWithin + 1;
    let changedMeanwhile = false;
    let listing = true;
    const list = async () => {
      listing = true;
      try {
        for (let round = 0; ; round++) {
          changedMeanwhile = false;
          const tools2 = await this.#list(client, seconds);
          if (!changedMeanwhile || round === 2) return tools2;
        }
      } finally {
        listing = false;
      }
    };
    const toolsChanged = () => {
      changedMeanwhile = true;
      if (listing) return;
      list().then((tools2) => this.#client === client && this.#events.listed(tools2)).catch((error) => this.#client === client && this.#events.listFailed(causeOf(error)));
    };
    const { promise: lost, reject } = Promise.withResolvers();
    const started = client.start({
      toolsChanged,
      lost: (error) => {
        reject(error);
        this.#lose(client, error);
      }
    });
    await Promise.race([started, lost]);
    const { tools } = await greet(client, seconds);
    this.#offersTools = tools !== void 0;
    if (client.stateless && isRecord(tools) && tools.listChanged) this.#subscribe(client, toolsChanged);
    return list();
  }
  /** A server with only prompts or resources may refuse the request. It is healthy, and has nothing for us. */
  async #list(client, seconds) {
    try {
      const tools = await listTools(client, seconds);
      this.#offersTools = true;
      return tools;
    } catch (error) {
      if (this.#offersTools || !isFailure(error, "serverError")) throw error;
      return [];
    }
  }
  /** A stateless server tells of changed tools only while a request for that is open. */
  #subscribe(client, toolsChanged) {
    const renew = () => {
      if (this.#client !== client) return;
      this.#subscribe(client, toolsChanged);
      toolsChanged();
    };
    const later = () => void setTimeout(renew, RESUBSCRIBE_MS).unref();
    client.request("subscriptions/listen", { notifications: { toolsListChanged: true } }, SUBSCRIPTION_S).then(later, (error) => {
      if (!isFailure(error, "serverError")) later();
      else if (this.#client === client) this.#events.listFailed(causeOf(error));
    });
  }
  /**
   * Finds a remote server that has gone mute or has forgotten the session. It lists the tools, because servers answer a
   * ping without a session, and the stateless revision has none. Never rejects.
   */
  async #check(client) {
    if (this.#ready !== client || this.#checking === client) return;
    this.#checking = client;
    const { progressReports } = client;
    try {
      const tools = await this.#list(client, CHECK_WITHIN_S);
      if (this.#ready === client) this.#events.listed(tools);
    } catch (error) {
      const atWork = isFailure(error, "serverSilent") && client.progressReports > progressReports;
      const rateLimited = isFailure(error, "serverStatus") && error.values.status === 429;
      if (!atWork && !rateLimited) this.#lose(client, error);
    } finally {
      if (this.#checking === client) this.#checking = void 0;
    }
  }
  #lose(client, error) {
    if (this.#client !== client) return;
    const wasReady = this.#ready === client;
    if (this.#healthy) this.#failures = 0;
    this.#client = void 0;
    this.#ready = void 0;
    const expired = isFailure(error, "serverSessionExpired");
    const release = () => client.close(expired ? new Failure("serverCutOff") : error).then(() => this.#clients.delete(client));
    if (expired) void sleep2(EXPIRY_MS, 0, { signal: this.#stopped.signal }).then(release, release);
    else this.#released = Promise.all([this.#released, release()]).then(() => {
    });
    const lastError = causeOf(error);
    if (wasReady || !isDeepStrictEqual3(lastError, this.#failure?.lastError)) this.#events.failed(lastError);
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
var LISTING_WAITS_MS = 3e3;
var OUTPUT_LINES = 40;
var OUTPUT_WINDOW_MS = 1e4;
var MAX_ERROR_CHARS = 500;
var needsTask = ({ execution }) => isRecord(execution) && execution.taskSupport === "required";
var BridgedServer = class {
  /** The enabled tools, for speakers and for `?voice=0`. */
  spoken = [];
  whole = [];
  starting;
  #name;
  #services;
  #late = new LateCalls();
  #usage = /* @__PURE__ */ new Map();
  #settings;
  #prefixes = { ascii: "", former: "" };
  #upstream;
  #stopping = Promise.resolve();
  #listed = [];
  #entries = [];
  #warnings = [];
  #output = { since: 0, lines: 0 };
  constructor(name, settings, services) {
    this.#name = name;
    this.#settings = settings;
    this.#services = services;
  }
  /** Restarts the server only for a change that it would notice. */
  configure(settings, prefixes) {
    const config = this.#services.config.current;
    const target = config.enabled && !settings.disabled ? targetOf(settings, config) : void 0;
    this.#settings = settings;
    this.#prefixes = prefixes;
    if (!isDeepStrictEqual4(target, this.#upstream?.target)) {
      void this.close();
      if (target) this.#start(target);
      else this.#listed = [];
    }
    this.#updateTools();
    this.#updateWarnings();
  }
  status() {
    const { config } = this.#services;
    const { lastError, ...link } = this.#upstream?.status() ?? { state: "disabled", restarts: 0 };
    const safe = (text2) => config.redact(text2).slice(0, MAX_ERROR_CHARS).toWellFormed();
    return {
      name: this.#name,
      type: this.#settings.type,
      ...link,
      ...lastError && { lastError: { zh: safe(lastError.zh), en: safe(lastError.en) } },
      warnings: this.#warnings,
      tools: this.#entries.map(({ listing: { name, description = "" }, ...entry }) => ({
        name,
        description: config.redactContent(description),
        ...entry,
        ...this.#usage.get(name) ?? { uses: 0 }
      }))
    };
  }
  close() {
    if (this.#upstream) this.#stopping = this.#upstream.close();
    this.#upstream = void 0;
    this.#late.clear();
    return this.#stopping;
  }
  #start(target) {
    const listed = (tools) => {
      this.#listed = tools;
      if (this.#updateTools()) this.#services.changed();
      this.#updateWarnings();
    };
    const events = {
      listed,
      ready: (tools) => {
        this.#log("info", serverLog.ready(this.#name, tools.filter((tool) => !needsTask(tool)).length));
        listed(tools);
      },
      listFailed: (cause) => this.#log("warn", serverLog.listFailed(this.#name, cause)),
      failed: (cause) => this.#log("error", serverLog.failed(this.#name, cause)),
      output: (line) => this.#logOutput(line)
    };
    const upstream = new Upstream(target, events, this.#stopping);
    this.#upstream = upstream;
    this.starting = within(upstream.tried, LISTING_WAITS_MS);
    void upstream.tried.then(() => this.#upstream === upstream && upstream.status().state !== "ready" && listed([]));
  }
  #log(level, line) {
    this.#services.log.add(level, line, { server: this.#name });
  }
  #logOutput(line) {
    if (Date.now() - this.#output.since > OUTPUT_WINDOW_MS) this.#output = { since: Date.now(), lines: 0 };
    const count = ++this.#output.lines;
    if (count <= OUTPUT_LINES) this.#log("info", count < OUTPUT_LINES ? line : serverLog.tooMuchOutput);
  }
  /** Returns whether anything changed. */
  #updateTools() {
    const { allow, deny } = this.#settings.tools;
    const names = exposedNames(
      this.#prefixes,
      this.#listed.map(({ name }) => name)
    );
    const entries = this.#listed.filter((listing) => !needsTask(listing)).map((listing) => {
      const { ascii, former } = names.get(listing.name) ?? { ascii: listing.name, former: listing.name };
      const aliases = [.../* @__PURE__ */ new Set([listing.name, ascii, former])];
      const inList = (list) => aliases.some((alias) => list.includes(alias));
      const readOnly = isRecord(listing.annotations) && listing.annotations.readOnlyHint === true;
      const enabled = !inList(deny) && (allow.length === 0 || inList(allow));
      return { listing, exposedName: ascii, aliases, readOnly, enabled };
    });
    const byName = (list) => new Map(list.map((entry) => [entry.exposedName, entry]));
    if (isDeepStrictEqual4(byName(entries), byName(this.#entries))) return false;
    this.#entries = entries;
    const tools = entries.filter((entry) => entry.enabled).map(
      (entry) => ({
        ...entry,
        server: this.#name,
        config: this.#services.config,
        run: (args, options) => this.#run(entry.listing, args, options)
      })
    );
    this.spoken = tools.map((tool) => speakerTool(tool, this.#late));
    this.whole = tools.map(wholeTool);
    return true;
  }
  #updateWarnings() {
    const leftOut = this.#listed.filter(needsTask).map(({ name }) => name);
    const bytes = Buffer.byteLength(JSON.stringify(this.spoken.map(({ listing }) => listing)));
    const warnings = [
      ...leftOut.length > 0 ? [serverLog.needTasks(this.#name, leftOut)] : [],
      ...bytes > LARGE_LIST_BYTES ? [serverLog.listTooLarge(this.#name, Math.round(bytes / 1024))] : []
    ];
    for (const warning of warnings) if (!this.#warnings.some(({ en }) => en === warning.en)) this.#log("warn", warning);
    this.#warnings = warnings;
  }
  #run(tool, args, options) {
    const usage = this.#usage.get(tool.name) ?? { uses: 0, lastUsedAt: 0 };
    usage.lastUsedAt = Date.now();
    if (usage.uses++ === 0) this.#usage.set(tool.name, usage);
    return this.#upstream?.call(tool, args, options) ?? Promise.reject(new Failure("serverNotRunning", {}));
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
  function collectTools() {
    const next = [...servers.values()].flatMap((server) => server.spoken);
    if (same(next, spoken)) return false;
    spoken = next;
    whole = [...servers.values()].flatMap((server) => server.whole);
    return true;
  }
  function changed() {
    if (collectTools()) listeners.emit();
  }
  function follow(wanted = config.current.mcpServers) {
    const before = servers;
    servers = /* @__PURE__ */ new Map();
    for (const [name, prefixes] of prefixesOf(Object.keys(wanted))) {
      const settings = wanted[name];
      if (!settings) continue;
      const server = before.get(name) ?? new BridgedServer(name, settings, { config, log, changed });
      before.delete(name);
      servers.set(name, server);
      server.configure(settings, prefixes);
    }
    for (const server of before.values()) {
      const closed = server.close().then(() => closing.delete(closed));
      closing.add(closed);
    }
    collectTools();
  }
  follow();
  const unfollow = config.onChange(() => follow());
  return {
    tools: ({ voice }) => voice ? spoken : whole,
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
  #clean(text2) {
    const safe = this.#redact(text2);
    return safe.length > MAX_CHARS ? [...safe.slice(0, MAX_CHARS).toWellFormed(), "…"].join("") : safe;
  }
};

export {
  MAX_RESULT_BYTES,
  textResult,
  errorResult,
  openBridge,
  Log
};
