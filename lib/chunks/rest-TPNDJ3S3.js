import {
  handlerOf
} from "./chunk-WXTZJSN7.js";
import {
  ROUTES,
  apiBaseOf,
  localize,
  manual,
  needsKey,
  openResolved,
  outlineOf,
  pathFieldsOf,
  routeFailed,
  takesJson
} from "./chunk-3VY6DNG6.js";
import "./chunk-63HQ3APN.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  GROUPS,
  GROUP_LABELS
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import {
  bearerOf,
  failureBody,
  matchesSecret,
  readBody,
  successBody
} from "./chunk-EKZYH7LC.js";
import {
  isRecord
} from "./chunk-6OTCA6Q7.js";
import "./chunk-XFUHQHHS.js";
import "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  explain
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure,
  messageOf
} from "./chunk-6BIL7IQJ.js";
import "./chunk-5BKEC765.js";
import "./chunk-WSFCRVEQ.js";

// src/dshapi/rest/index.ts
import { unescape as percentDecode } from "node:querystring";
import { Hono } from "hono";
import { cors } from "hono/cors";

// src/dshapi/rest/docs-page.ts
import { html, raw } from "hono/html";

// src/dshapi/rest/examples.ts
var prompt = { prompt: "Run the tests" };
var file = { path: "README.md" };
var lines = { ...file, content: "Release on Friday" };
var INPUTS = {
  "workspaces.create": { path: "/home/me/shop", title: "Shop" },
  "workspaces.update": { title: "Web shop" },
  "sessions.list": { search: "login", limit: 10 },
  "sessions.search": { words: "timeout" },
  "sessions.create": { workspaceId: "WORKSPACE_ID", title: "Fix login" },
  "sessions.update": { title: "Fix the login timeout" },
  "sessions.history": { maxMessages: 10 },
  "sessions.events": { seconds: 1 },
  "sessions.answers": { answers: [{ id: "db", selected: ["PostgreSQL"] }] },
  "files.list": { search: "readme" },
  "files.download": file,
  "files.downloadInWorkspace": file,
  "files.append": lines,
  "files.appendInWorkspace": lines,
  "conversation.prompt": prompt,
  "conversation.promptStream": prompt,
  "conversation.chat": { messages: [{ role: "user", content: "Hello" }] },
  "models.setDefault": { provider: "PROVIDER", model: "MODEL" },
  "settings.patch": { namespace: "ui-theme", patch: { preference: "dark" } }
};
function sampleOf(name, schema, { path }) {
  if (name === "id") return path.startsWith("/workspaces") ? "WORKSPACE_ID" : "SESSION_ID";
  return schema?.example ?? schema?.enum?.[0] ?? schema?.minimum;
}
function exampleOf(route) {
  const { id, method, input, bodyField, rest } = route;
  const required = (input.required ?? []).map((name) => [name, sampleOf(name, input.properties[name], route)]);
  const values = { ...Object.fromEntries(required), ...INPUTS[id] };
  const others = Object.entries(values).filter(([name]) => !pathFieldsOf(route).includes(name));
  const path = route.path.replace(/:(\w+)/g, (_, name) => String(values[name]));
  const query = takesJson(route) ? "" : String(new URLSearchParams(others));
  const body = JSON.stringify(bodyField ? values[bodyField] : Object.fromEntries(others));
  return [
    "curl",
    rest === "events" && "-N",
    method !== "GET" && `-X ${method}`,
    needsKey(route) && '-H "X-API-Key: $KEY"',
    `"$API${path}${query && `?${query}`}"`,
    rest === "upload" && "-F file=@report.pdf",
    takesJson(route) && body !== "{}" && `-d '${body.replaceAll("'", "'\\''")}'`
  ].filter(Boolean).join(" ");
}

// src/dshapi/rest/docs-page.ts
var STYLE = `
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
details { border-top: 1px solid #8884; padding: .5rem 0 }
summary { cursor: pointer }
summary b { display: inline-block; width: 4.5em }
h3 { font-size: 1em; margin: .8rem 0 .2rem }
pre { white-space: pre-wrap; background: #8882; padding: .6rem; border-radius: 6px; margin: .2rem 0 }
dl, p { margin: .2rem 0 }
dd { margin: 0 0 .3rem 1.5rem }
dt code + code { opacity: .7 }`;
function fieldsOf(title, names, { input }, language) {
  if (!names[0]) return "";
  const rows = Object.entries(input.properties).flatMap(
    ([name, field]) => names.includes(name) ? html`<dt><code>${name}${input.required?.includes(name) ? "*" : ""}</code> <code>${outlineOf(field)}</code></dt>
          <dd>${localize(field, language).description}</dd>` : []
  );
  return html`<h3>${title}</h3><dl>${rows}</dl>`;
}
function requestOf(route, words, language) {
  const inPath = pathFieldsOf(route);
  const others = Object.keys(route.input.properties).filter((name) => !inPath.includes(name));
  const wholeBody = (what) => html`<h3>${words.body}</h3><p>${what}</p>`;
  return [
    fieldsOf(words.inPath, inPath, route, language),
    route.bodyField ? wholeBody(words.patchBody) : fieldsOf(takesJson(route) ? words.inJson : words.inQuery, others, route, language),
    route.rest === "upload" ? wholeBody(words.uploadBody) : ""
  ];
}
function replyOf({ rest, output }, words) {
  switch (rest) {
    case "events":
      return "text/event-stream";
    case "download":
      return words.bytes;
    case "page":
      return "text/html";
    case "chat":
    case "document":
      return outlineOf(output);
    default:
      return `{ok: true, data: ${outlineOf(output)}, timestamp}`;
  }
}
function docsPage(base, language) {
  const words = localize(manual, language);
  const sectionOf = (route) => html`<details id="${route.id}">
    <summary><b>${route.method}</b><code>${route.path}</code> ${route.summary[language]}</summary>
    ${requestOf(route, words, language)}
    <h3>${words.example}</h3>
    <pre class="example">${exampleOf(route)}</pre>
    <h3>${words.reply}</h3>
    <pre>${replyOf(route, words)}</pre>
  </details>`;
  const groups = GROUPS.map(
    (group) => html`<h2>${GROUP_LABELS[group][language]}</h2>
      ${ROUTES.filter((route) => route.group === group).map(sectionOf)}`
  );
  return html`<!doctype html>
    <html lang="${language}">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <title>${PRODUCT.name} REST API</title>
      <style>${raw(STYLE)}</style>
      <h1>${PRODUCT.name} REST API</h1>
      <p>${words.variables}</p>
      <pre>API=${base}
KEY=…</pre>
      <p>${words.placeholders}</p>
      <p>${words.failureReply} <code>{ok: false, error, code, timestamp}</code></p>
      <p>${words.openAiBase} <code>${base}/openai</code></p>
      <p><a href="openapi.json">openapi.json</a></p>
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
  work(emit).then((output) => written || opened.resolve(reply.plain(output))).catch((error) => written ? reply.failed(error, emit) : opened.reject(error)).finally(finished.resolve);
  return opened.promise;
}

// src/dshapi/rest/json.ts
import { TextEncoderStream, ReadableStream as WebStream } from "node:stream/web";
import { setImmediate } from "node:timers/promises";
var ITEMS_PER_PIECE = 2e3;
function safeJson({ redactContent }, data) {
  const text = JSON.stringify(data);
  if (!text.includes("\\\\") && redactContent(text) === text) return text;
  return JSON.stringify(data, (_key, value) => typeof value === "string" ? redactContent(value) : value);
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
var PASSIVE = /^(image\/(png|jpeg|gif|webp|avif|bmp)|audio\/|video\/|text\/plain|application\/(json|pdf))/;
var PLAIN_TYPES = {
  text: "text/plain; charset=utf-8",
  "other-encoding": "text/plain",
  binary: "application/octet-stream"
};
var JSON_TYPE = /^application\/([\w.-]+\+)?json/i;
var JSON_START = /^\s*(\[\s*)?\{\s*"/;
var FORM_SLACK_BYTES = 1024 * 1024;
var READ_BYTES = 512 * 1024;
async function download(file2, head) {
  const { name, real, size, kind, inline, mimeType } = file2;
  const type = mimeType && (!inline || PASSIVE.test(mimeType)) ? mimeType : PLAIN_TYPES[kind];
  const encoded = encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const ascii = name.replace(/[^\w.-]/g, "_");
  const headers = {
    "content-type": kind === "text" ? type : type.replace(/; charset=.*/, ""),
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
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw broken(error);
  }
}
function broken(error) {
  return new Failure("uploadBroken", { cause: messageOf(error) });
}
async function* partsOf(req) {
  try {
    const form = busboy({ headers: req.headers, defParamCharset: "utf8" });
    form.on("error", () => {
    }).on("file", (_field, file2) => file2.on("error", () => {
    }));
    req.on("error", (error) => form.destroy(error));
    if (req.destroyed) throw req.errored;
    const files = on(form, "file", { close: ["close"] });
    req.pipe(form);
    for await (const [, file2, { filename, mimeType }] of files) {
      if (filename) yield { name: filename, mimeType, body: chunksOf(file2) };
      else file2.resume();
    }
  } catch (error) {
    throw broken(error);
  } finally {
    req.unpipe();
  }
}
async function* unlessJson(chunks, mimeType = "") {
  if (JSON_TYPE.test(mimeType)) throw new Failure("uploadNamelessJson");
  let isFirst = true;
  for await (const chunk of chunks) {
    if (isFirst && JSON_START.test(String(chunk.subarray(0, 64)))) throw new Failure("uploadNamelessJson");
    isFirst = false;
    yield chunk;
  }
}
async function* uploadsOf(req, name, maxBytes) {
  const mimeType = req.headers["content-type"];
  const isForm = /^multipart\/form-data/i.test(mimeType ?? "");
  if (Number(req.headers["content-length"]) > maxBytes + (isForm ? FORM_SLACK_BYTES : 0))
    throw new Failure("uploadTooLarge", { maxBytes });
  if (isForm) yield* partsOf(req);
  else yield { name, mimeType, body: name ? chunksOf(req) : unlessJson(chunksOf(req), mimeType) };
}

// src/dshapi/rest/index.ts
var CALLER = { kind: "rest", id: "", voice: false };
var MAX_JSON_MIB = 10;
var OPENAI = "/openai";
var JSON_HEADERS = { "content-type": "application/json; charset=utf-8" };
async function inputOf(c, capability) {
  if (!takesJson(capability)) return { ...c.req.query(), ...c.req.param() };
  const text = await readBody(c.env.incoming, MAX_JSON_MIB * 1024 * 1024);
  if (text === void 0) throw new Failure("restBodyTooLarge", { maxMib: MAX_JSON_MIB });
  let body;
  try {
    body = text.trim() ? JSON.parse(text) : {};
  } catch {
    throw new Failure("restBodyNotJson");
  }
  if (!isRecord(body)) throw new Failure("restBodyNotObject");
  return { ...capability.bodyField ? { [capability.bodyField]: body } : body, ...c.req.param() };
}
function pathsOf({ path, rest }) {
  if (rest === "chat") return [path, OPENAI + path, `${OPENAI}/v1${path}`];
  return path.startsWith(OPENAI) ? [path, path.replace(OPENAI, `${OPENAI}/v1`)] : [path];
}
function restHandler({ config, invoker, log, signal: lifetime }) {
  const base = apiBaseOf(config.current);
  const app = new Hono().basePath(base);
  const stringify = (data) => safeJson(config, data);
  function report(c, error) {
    const { kind, status, text } = explain(error);
    if (status >= 500) log.add("error", routeFailed(`${c.req.method} ${c.req.path}`, text), { device: CALLER.kind });
    return { code: kind, message: config.redact(text[config.current.language]) };
  }
  function refuse(c, error) {
    const headers = { ...JSON_HEADERS, "x-should-retry": "false" };
    const failure = report(c, error);
    const body = c.req.path.startsWith(base + OPENAI) ? { error: { ...failure, type: failure.code } } : failureBody(failure);
    return c.json(body, explain(error).status, headers);
  }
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
          failed(error, emit) {
            emit("error", report(c, error));
            emit("done", "[DONE]");
          }
        });
      case "chat":
        return streamed(c, (emit) => invoke({ emit }), {
          stringify,
          plain: bare,
          failed: (error, emit) => emit("", { error: report(c, error) })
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
        return c.html(docsPage(`${new URL(c.req.url).origin}${base}`, config.current.language));
      case "document":
        return bare(await invoke());
      default:
        return enveloped(await invoke());
    }
  }
  if (config.current.cors) {
    const origin = (given) => given;
    app.use(`${OPENAI}/*`, cors({ origin }));
    app.use(cors({ origin, allowHeaders: ["Content-Type", "Authorization", "X-API-Key", "X-Filename", "Accept"] }));
  }
  app.use(async (c, next) => {
    await next();
    c.header("x-content-type-options", "nosniff");
    if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
  });
  for (const capability of ROUTES.filter((capability2) => !needsKey(capability2))) {
    app.get(capability.path, (c) => answer(c, capability));
  }
  app.use(async (c, next) => {
    const given = [bearerOf(c.req.header("authorization")), c.req.header("x-api-key")];
    if (!given.some((key) => matchesSecret(key, config.current.apiKey))) {
      throw new Failure("apiKeyWrong");
    }
    await next();
  });
  for (const capability of ROUTES.filter(needsKey)) {
    app.on(capability.method, pathsOf(capability), (c) => answer(c, capability));
  }
  app.notFound((c) => refuse(c, new Failure("routeNotFound", { method: c.req.method, path: c.req.path })));
  app.onError((error, c) => refuse(c, error));
  return handlerOf(app);
}
export {
  restHandler
};
