import {
  MAX_MESSAGE_BYTES,
  errorMessage,
  readMessage
} from "./chunk-FNEMIE4Y.js";
import {
  RPC_ERROR,
  STATELESS_VERSION,
  encodeHeader
} from "./chunk-PUF2LWCF.js";
import {
  askStatus,
  pluginExchange,
  withSettings
} from "./chunk-A3XN2II5.js";
import {
  readLines
} from "./chunk-FQ4QP2SE.js";
import {
  local
} from "./chunk-YK3YYBKF.js";
import {
  causeOf
} from "./chunk-D2JJKB4D.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/cli/stdio.ts
import { finished } from "node:stream/promises";
function writeMessage(json, onSent) {
  process.stdout.write(`${json}
`, (error) => !error && onSent?.());
}
function writeError(id, error) {
  writeMessage(errorMessage(id, RPC_ERROR.server, local(causeOf(error))));
}
function readMessages(onLine) {
  const onOverflow = () => writeError(null, new Failure("commandRequestTooLarge"));
  readLines(process.stdin, { maxChars: MAX_MESSAGE_BYTES, onLine: (line) => onLine(line.trim()), onOverflow });
  return finished(process.stdin, { writable: false }).catch(() => {
  });
}
function mirroredHeaders(message) {
  if (message.kind !== "request" || !message.stateless) return {};
  const { name } = message.params;
  return {
    "mcp-protocol-version": STATELESS_VERSION,
    "mcp-method": encodeHeader(message.method),
    ...typeof name === "string" && { "mcp-name": encodeHeader(name) }
  };
}
var stdio = (_, options) => withSettings(options, async (settings) => {
  await askStatus(pluginExchange(settings));
  const exchange = pluginExchange(settings, `device=stdio&voice=${options.voice ? 1 : 0}`);
  const session = { "mcp-session-id": crypto.randomUUID() };
  const inFlight = /* @__PURE__ */ new Map();
  async function relay(line, message, signal) {
    try {
      const headers = { ...session, ...mirroredHeaders(message) };
      const reply = await exchange(line, { signal, headers, onStreamed: writeMessage });
      if (reply) writeMessage(reply);
    } catch (error) {
      if (message.kind === "request" && !signal.aborted) writeError(message.id, error);
    }
    if (message.kind !== "cancel") return;
    for (const { message: other, abort } of inFlight.values()) {
      if (other.kind === "request" && other.id === message.id) abort.abort();
    }
  }
  await readMessages((line) => {
    const [message, abort] = [readMessage(line), new AbortController()];
    const done = relay(line, message, abort.signal).then(() => void inFlight.delete(done));
    inFlight.set(done, { message, abort });
  });
  await Promise.all(inFlight.keys());
  return 0;
});

export {
  writeMessage,
  readMessages,
  stdio
};
