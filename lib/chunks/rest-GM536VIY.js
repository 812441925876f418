import {
  handlerOf
} from "./chunk-WXTZJSN7.js";
import {
  CAPABILITIES,
  apiBaseOf,
  needsKey,
  openResolved,
  outlineOf,
  takesJson,
  tooLarge
} from "./chunk-ZEJI7LJG.js";
import {
  bearerOf,
  failureBody,
  matchesSecret,
  readBody,
  successBody
} from "./chunk-Y7M5PTP2.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-RF42SO2H.js";
import {
  GROUPS,
  GROUP_LABELS,
  isRecord
} from "./chunk-INF4H6BO.js";
import {
  Failure,
  asFailure,
  messageOf
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/dshapi/rest/index.ts
import { unescape as percentDecode } from "node:querystring";
import { Hono } from "hono";
import { cors } from "hono/cors";

// src/dshapi/rest/docs-page.ts
import { html, raw } from "hono/html";
var STYLE = `
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
details { border-top: 1px solid #8884; padding: .5rem 0 }
summary { cursor: pointer }
summary b { display: inline-block; width: 4.5em }
pre { white-space: pre-wrap; background: #8882; padding: .6rem; border-radius: 6px }
td { padding: .1rem 1rem .1rem 0; vertical-align: top }`;
function sectionOf({ method, path, summary, input, output, rest }) {
  const rows = Object.entries(input.properties).map(
    ([name, field]) => html`<tr>
      <td><code>${name}${input.required?.includes(name) ? "*" : ""}</code></td>
      <td><code>${outlineOf(field)}</code></td>
      <td>${field.description}</td>
    </tr>`
  );
  const other = { events: "text/event-stream", download: "文件的内容 the bytes", page: "text/html" };
  const reply = rest === "events" || rest === "download" || rest === "page" ? other[rest] : outlineOf(output);
  return html`<details>
    <summary><b>${method}</b><code>${path}</code> ${summary.zh} · ${summary.en}</summary>
    <table>${rows}</table>
    <pre>${reply}</pre>
  </details>`;
}
function docsPage(base) {
  const groups = GROUPS.map(
    (group) => html`<h2>${GROUP_LABELS[group].zh} · ${GROUP_LABELS[group].en}</h2>
      ${CAPABILITIES.filter((capability) => capability.group === group).map(sectionOf)}`
  );
  return html`<!doctype html>
    <html lang="zh-CN">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <title>${PRODUCT.name} REST API</title>
      <style>${raw(STYLE)}</style>
      <h1>${PRODUCT.name} REST API</h1>
      <p>密钥在 设置 → 小智接入 里。带 * 的是必填项。 The key is under Settings → Xiaozhi. * marks a required field.</p>
      <pre>curl -H "Authorization: Bearer $API_KEY" ${base}/system/status</pre>
      <p><code>{ok: true, data, timestamp}</code> · <code>{ok: false, error, code, timestamp}</code> ·
        <a href="openapi.json">openapi.json</a></p>
      ${groups}
    </html>`;
}

// src/dshapi/rest/events.ts
import { streamSSE } from "hono/streaming";
var MAX_BACKLOG_CHARS = 8 * 1024 * 1024;
var KEEP_ALIVE_MS = 15e3;
async function streamed(c, work, reply) {
  const opened = Promise.withResolvers();
  const stream = Promise.withResolvers();
  const finished = Promise.withResolvers();
  let written;
  let backlog = 0;
  const open = () => streamSSE(c, async (sse) => {
    stream.resolve(sse);
    const keepAlive = setInterval(() => backlog || void sse.write(": keep-alive\n\n"), KEEP_ALIVE_MS);
    await finished.promise;
    clearInterval(keepAlive);
    await written;
  });
  const emit = (event, value) => {
    if (!written) opened.resolve(open());
    const data = typeof value === "string" ? value : reply.stringify(value);
    if (backlog > MAX_BACKLOG_CHARS) return void c.env.outgoing.destroy();
    backlog += data.length;
    written = (written ?? stream.promise).then(async () => {
      await (await stream.promise).writeSSE({ event, data });
      backlog -= data.length;
    });
  };
  work(emit).then((output) => written || opened.resolve(reply.plain(output))).catch((error) => written ? reply.failed(asFailure(error), emit) : opened.reject(error)).finally(finished.resolve);
  return opened.promise;
}

// src/dshapi/rest/json.ts
import { TextEncoderStream, ReadableStream as WebStream } from "node:stream/web";
import { setImmediate } from "node:timers/promises";
var ITEMS_PER_PIECE = 2e3;
function safeJson({ redact }, data) {
  const text = JSON.stringify(data);
  if (redact(text) === text) return text;
  return JSON.stringify(data, (_key, value) => typeof value === "string" ? redact(value) : value);
}
function isLong(value) {
  if (Array.isArray(value)) return value.length > ITEMS_PER_PIECE;
  return isRecord(value) && Object.values(value).some(isLong);
}
async function* piecesOf(redactor, value) {
  if (!isLong(value)) {
    yield safeJson(redactor, value);
  } else if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at += ITEMS_PER_PIECE) {
      yield (at ? "," : "[") + safeJson(redactor, value.slice(at, at + ITEMS_PER_PIECE)).slice(1, -1);
      await setImmediate();
    }
    yield "]";
  } else {
    const fields = Object.entries(value).filter(([, field]) => field !== void 0);
    for (const [at, [key, field]] of fields.entries()) {
      yield `${at ? "," : "{"}${JSON.stringify(key)}:`;
      yield* piecesOf(redactor, field);
    }
    yield "}";
  }
}
function jsonBody(redactor, data) {
  if (!isLong(data)) return safeJson(redactor, data);
  return WebStream.from(piecesOf(redactor, data)).pipeThrough(new TextEncoderStream());
}

// src/dshapi/rest/transfer.ts
import { on } from "node:events";
import { ReadableStream as WebStream2 } from "node:stream/web";
import busboy from "busboy";
import { getMimeType } from "hono/utils/mime";
var PASSIVE = /^(image\/(png|jpeg|gif|webp|avif|bmp)|audio\/|video\/|text\/plain|application\/(json|pdf))/;
var FORM_SLACK_BYTES = 1024 * 1024;
var READ_BYTES = 512 * 1024;
async function download(file, head) {
  const { name, real, size, binary, inline } = file;
  const own = getMimeType(name);
  const fallback = binary ? "application/octet-stream" : "text/plain; charset=utf-8";
  const encoded = encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const ascii = name.replace(/[^\w.-]/g, "_");
  const headers = {
    "content-type": own && (!inline || PASSIVE.test(own)) ? own : fallback,
    "content-length": String(size),
    "content-disposition": `${inline ? "inline" : "attachment"}; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    // DSH would compress it, which drops the length and is several times slower.
    "cache-control": "no-store, no-transform",
    "content-security-policy": "sandbox; default-src 'none'"
  };
  if (head || size === 0) return new Response(null, { headers });
  const bytes = (await openResolved(real)).createReadStream({ end: size - 1, highWaterMark: READ_BYTES });
  return new Response(WebStream2.from(bytes), { headers });
}
async function* chunksOf(stream) {
  try {
    const events = stream.destroyed ? [] : on(stream, "data", { close: ["end", "close"], highWaterMark: 2 });
    for await (const [chunk] of events) {
      yield chunk;
      if (chunk.length === chunk.buffer.byteLength) chunk.buffer.transfer(0);
    }
    if (!stream.readableEnded) throw stream.errored ?? new Error("aborted");
  } catch (error) {
    throw broken(error);
  }
}
function broken(error) {
  return new Failure("BAD_REQUEST", `上传的内容不完整或格式不对（${messageOf(error)}），没有保存。`);
}
async function* partsOf(req) {
  try {
    const form = busboy({ headers: req.headers, defParamCharset: "utf8" });
    form.on("error", () => {
    }).on("file", (_field, file) => file.on("error", () => {
    }));
    req.on("error", (error) => form.destroy(error));
    if (req.destroyed) throw req.errored;
    const files = on(form, "file", { close: ["close"] });
    req.pipe(form);
    for await (const [, file, { filename, mimeType }] of files) {
      if (filename) yield { name: filename, mimeType, body: chunksOf(file) };
      else file.resume();
    }
  } catch (error) {
    throw broken(error);
  } finally {
    req.unpipe();
  }
}
async function* uploadsOf(req, name, maxBytes) {
  const mimeType = req.headers["content-type"];
  const isForm = /^multipart\/form-data/i.test(mimeType ?? "");
  if (Number(req.headers["content-length"]) > maxBytes + (isForm ? FORM_SLACK_BYTES : 0)) throw tooLarge(maxBytes);
  if (isForm) yield* partsOf(req);
  else yield { name, mimeType, body: chunksOf(req) };
}

// src/dshapi/rest/index.ts
var CALLER = { kind: "rest", id: "", voice: false };
var MAX_JSON_BYTES = 10 * 1024 * 1024;
var JSON_HEADERS = { "content-type": "application/json; charset=utf-8" };
async function inputOf(c, capability) {
  if (!takesJson(capability)) return { ...c.req.query(), ...c.req.param() };
  const text = await readBody(c.env.incoming, MAX_JSON_BYTES);
  if (text === void 0) throw new Failure("PAYLOAD_TOO_LARGE", "JSON 请求体超过了 10 MiB 的上限。");
  let body;
  try {
    body = text.trim() ? JSON.parse(text) : {};
  } catch {
    throw new Failure("BAD_REQUEST", "请求的 body 不是有效的 JSON。");
  }
  if (!isRecord(body)) throw new Failure("BAD_REQUEST", "请求的 body 应该是 JSON 对象。");
  return { ...capability.bodyField ? { [capability.bodyField]: body } : body, ...c.req.param() };
}
function restHandler({ config, invoker, log, signal: lifetime }) {
  const base = apiBaseOf(config.current);
  const app = new Hono().basePath(base);
  const stringify = (data) => safeJson(config, data);
  async function answer(c, capability) {
    const input = await inputOf(c, capability);
    const signal = AbortSignal.any([lifetime, c.req.raw.signal]);
    const invoke = (channel) => invoker.invoke(capability.id, input, CALLER, { signal, ...channel });
    const bare = (output) => c.body(stringify(output), 200, JSON_HEADERS);
    const enveloped = (output) => c.body(jsonBody(config, successBody(output)), capability.created?.(output) ? 201 : 200, JSON_HEADERS);
    switch (capability.rest) {
      case "events":
        return streamed(c, (emit) => invoke({ emit }), {
          stringify,
          plain: enveloped,
          failed({ message, code }, emit) {
            emit("error", { message, code });
            emit("done", "[DONE]");
          }
        });
      case "chat":
        return streamed(c, (emit) => invoke({ emit }), {
          stringify,
          plain: bare,
          failed: ({ message, code }, emit) => emit("", { error: { message, code } })
        });
      case "download":
        return download(await invoke(), c.env.incoming.method === "HEAD");
      case "upload": {
        const name = c.req.query("filename") ?? percentDecode(Buffer.from(c.req.header("x-filename") ?? "", "latin1").toString());
        return enveloped(await invoke({ uploads: uploadsOf(c.env.incoming, name, config.current.maxUploadBytes) }));
      }
      case "page":
        await invoke();
        c.header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
        return c.html(docsPage(`${new URL(c.req.url).origin}${base}`));
      case "document":
        return bare(await invoke());
      default:
        return enveloped(await invoke());
    }
  }
  if (config.current.cors) {
    app.use(cors({ origin: (origin) => origin, allowHeaders: ["Content-Type", "Authorization", "X-API-Key", "Accept"] }));
  }
  app.use(async (c, next) => {
    await next();
    c.header("x-content-type-options", "nosniff");
    if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
  });
  for (const capability of CAPABILITIES.filter((capability2) => !needsKey(capability2))) {
    app.get(capability.path, (c) => answer(c, capability));
  }
  app.use(async (c, next) => {
    const given = [bearerOf(c.req.header("authorization")), c.req.header("x-api-key")];
    if (!given.some((key) => matchesSecret(key, config.current.apiKey))) {
      throw new Failure("UNAUTHORIZED", "缺少 apiKey 或不正确。它在 DSH 的 设置 → 小智接入 里。");
    }
    await next();
  });
  for (const capability of CAPABILITIES.filter(needsKey)) {
    app.on(capability.method, capability.path, (c) => answer(c, capability));
  }
  app.notFound(
    (c) => c.json(failureBody(new Failure("NOT_FOUND", config.redact(`没有 ${c.req.method} ${c.req.path} 这个接口。`))), 404)
  );
  app.onError((error, c) => {
    const failure = asFailure(error);
    if (failure.status >= 500) log.add("error", failure.message, { device: CALLER.kind });
    return c.body(stringify(failureBody(failure)), failure.status, { ...JSON_HEADERS, "x-should-retry": "false" });
  });
  return handlerOf(app);
}
export {
  restHandler
};
