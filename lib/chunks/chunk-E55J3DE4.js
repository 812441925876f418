import {
  McpSession
} from "./chunk-RYWLKKSB.js";
import {
  MAX_MESSAGE_BYTES
} from "./chunk-FNEMIE4Y.js";
import {
  bearerOf,
  matchesSecret,
  readBody
} from "./chunk-EKZYH7LC.js";

// src/cli/control.ts
import { randomBytes } from "node:crypto";

// src/cli/loopback.ts
import { once } from "node:events";
import { createServer } from "node:http";
async function listenOnLoopback(port, answer) {
  const server = createServer(answer);
  await once(server.listen(port, "127.0.0.1"), "listening");
  server.on("error", () => {
  });
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections()
  };
}

// src/cli/control.ts
function localExchange(parts, voice) {
  const caller = { kind: "cli", id: "", voice };
  return (message) => new Promise((send) => new McpSession({ ...parts, caller, send }).receive(message));
}
async function serveControl(parts, answers) {
  const token = randomBytes(24).toString("hex");
  const methods = Object.fromEntries(Object.entries(answers).map(([name, answer2]) => [`dsh-xiaozhi/${name}`, answer2]));
  async function answer(req, res) {
    if (!matchesSecret(bearerOf(req.headers.authorization), token)) return res.writeHead(401).end();
    const message = await readBody(req, MAX_MESSAGE_BYTES);
    if (message === void 0) return res.writeHead(413).end();
    return res.end(await localExchange({ ...parts, methods }, !req.url?.includes("voice=0"))(message));
  }
  return { token, ...await listenOnLoopback(0, (req, res) => void answer(req, res).catch(() => res.destroy())) };
}

export {
  listenOnLoopback,
  localExchange,
  serveControl
};
