import {
  failureBody,
  isLoopback
} from "./chunk-EKZYH7LC.js";
import {
  redactForeignError
} from "./chunk-6OTCA6Q7.js";
import {
  causeOf,
  hostLog,
  routeRefusals,
  text
} from "./chunk-D2JJKB4D.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/host/web.ts
import { STATUS_CODES } from "node:http";
import { isIPv6 } from "node:net";

// src/host/errors.ts
function reasonOf(error) {
  const { zh, en } = causeOf(error);
  return text(redactForeignError(zh), redactForeignError(en));
}
function publicEvent(event) {
  const { seq, type, time, data } = event;
  const mayQuoteProvider = type === "turn/end" || type === "llm/retry" || type === "assistant/attempt" || event.type === "assistant/chunk" && event.data.chunk.type === "finish";
  if (!mayQuoteProvider) return { seq, type, time, data };
  const clean = (key, value) => key === "message" && typeof value === "string" ? redactForeignError(value) : value;
  return { seq, type, time, data: JSON.parse(JSON.stringify(data, clean)) };
}
var REFUSALS = [
  [/^agent-preset.(not-found|invalid)$/, "dshHasNoPreset"],
  [/^workspace.not-found$/, "dshHasNoWorkspace"],
  [/not-found$/, "dshHasNoSession"],
  [/writer-held$/, "sessionHeldElsewhere"],
  [/(conflict|agent-busy)$/, "dshRefusedNow"],
  [/attachment-(error|invalid)$/, "dshRefusedImage"],
  [/model-unavailable$/, "dshRefusedModel"],
  [/title-invalid$/, "dshRefusedTitle"],
  [/bad-request$/, "dshRefusedRequest"]
];
function failureOf(error) {
  if (error instanceof Failure) return error;
  const dshCode = String(error?.code);
  if (dshCode.endsWith("fork-unavailable")) return new Failure("nothingToFork");
  const code = REFUSALS.find(([pattern]) => pattern.test(dshCode))?.[1] ?? "dshFault";
  return new Failure(code, { reason: reasonOf(error) });
}
function rethrow(error) {
  throw failureOf(error);
}
function refuseAs(code) {
  return (error) => {
    throw new Failure(code, { reason: reasonOf(error) });
  };
}

// src/host/web.ts
var refusal = (status, code, { zh, en }) => ({ status, code, message: `${zh} ${en}` });
var UNTRUSTED = refusal(403, "FORBIDDEN_HOST", routeRefusals.untrustedHost);
var NOT_LOGGED_IN = refusal(401, "FORBIDDEN_HOST", routeRefusals.notLoggedIn);
var NOT_OWNER = refusal(403, "FORBIDDEN_HOST", routeRefusals.notOwner);
var FAULT = refusal(500, "INTERNAL_ERROR", routeRefusals.fault);
var JSON_TYPE = "application/json; charset=utf-8";
function authorityOf(text2) {
  return text2 && !/[@/\\?#]/.test(text2) ? URL.parse(`http://${text2}`) : null;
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
function openWeb(ctx, log) {
  const report = (path, error) => log?.add("error", hostLog.routeFailed(path, reasonOf(error)));
  const server = () => ctx.get("webServer");
  const connection = () => ctx.get("connection");
  function isTrusted(host) {
    const bound = server().host;
    const listed = connection()?.trustedHosts ?? ctx.get("webStartup")?.trustedHosts ?? [];
    const own = bound === "0.0.0.0" ? [] : [bracketed(bound)];
    return [...own, ...listed].some((entry) => matches(entry, host));
  }
  function ownerRefusal(req, host, peer) {
    if (peer) return peer.principal?.kind === "owner" ? void 0 : NOT_OWNER;
    const login = connection();
    if (login?.requestRejection) {
      const status = login.requestRejection(req);
      if (status === void 0) return void 0;
      return status === 401 ? NOT_LOGGED_IN : NOT_OWNER;
    }
    return ctx.get("apiProxy") && !ctx.get("sessionController") && isLoopback(host.hostname) ? void 0 : NOT_OWNER;
  }
  function refusalOf(path, req, auth, peer) {
    try {
      const host = authorityOf(req.headers.host);
      if (!host || !(isLoopback(host.hostname) || isTrusted(host))) return UNTRUSTED;
      return auth === "required" ? ownerRefusal(req, host, peer) : void 0;
    } catch (error) {
      report(path, error);
      return auth === "required" ? NOT_OWNER : UNTRUSTED;
    }
  }
  function mount(path, auth, handle) {
    async function handler(req, res, peer) {
      const refusal2 = refusalOf(path, req, auth, peer);
      if (refusal2) return send(res, refusal2);
      try {
        await handle(req, res);
      } catch (error) {
        report(path, error);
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
        const refusal2 = refusalOf(path, req, "anonymous");
        try {
          if (refusal2) socket.end(rawResponse(refusal2), () => socket.destroy());
          else await handle(req, socket, head);
        } catch (error) {
          report(path, error);
          socket.destroy();
        }
      };
      return once(server().registerUpgrade({ path, auth: "anonymous", handler }));
    }
  };
}

export {
  reasonOf,
  publicEvent,
  failureOf,
  rethrow,
  refuseAs,
  openWeb
};
