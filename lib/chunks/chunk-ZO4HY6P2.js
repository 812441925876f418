import {
  MAX_MESSAGE_BYTES,
  SERVER_ERROR,
  errorMessage
} from "./chunk-TW3JQLQZ.js";
import {
  readLines
} from "./chunk-OARLNOTB.js";
import {
  pluginExchange,
  pluginStatus,
  withSettings
} from "./chunk-GFOT6GIV.js";
import {
  pick
} from "./chunk-CUPJBVW2.js";
import {
  isRecord
} from "./chunk-INF4H6BO.js";
import {
  messageOf
} from "./chunk-UXU4E3X3.js";

// src/cli/stdio.ts
import { finished } from "node:stream/promises";
function writeMessage(json, onSent) {
  process.stdout.write(`${json}
`, (error) => !error && onSent?.());
}
function readMessages(onLine) {
  const tooLarge = pick("请求超过了 4 MiB 的上限。", "The request is over the 4 MiB limit.");
  const onOverflow = () => writeMessage(errorMessage(null, SERVER_ERROR, tooLarge));
  readLines(process.stdin, { maxChars: MAX_MESSAGE_BYTES, onLine: (line) => onLine(line.trim()), onOverflow });
  return finished(process.stdin, { writable: false }).catch(() => {
  });
}
function peek(line) {
  try {
    const message = JSON.parse(line);
    return isRecord(message) ? message : {};
  } catch {
    return {};
  }
}
var stdio = (_, options) => withSettings(options, async (settings) => {
  await pluginStatus(settings);
  const exchange = pluginExchange(settings, `device=stdio&voice=${options.voice ? 1 : 0}`);
  const inFlight = /* @__PURE__ */ new Map();
  async function relay(line, id, signal) {
    try {
      const reply = await exchange(line, signal);
      if (reply) writeMessage(reply);
    } catch (error) {
      const owed = (typeof id === "string" || typeof id === "number") && !signal.aborted;
      if (owed) writeMessage(errorMessage(id, SERVER_ERROR, messageOf(error)));
    }
  }
  await readMessages((line) => {
    const { id, method, params } = peek(line);
    if (method === "notifications/cancelled" && isRecord(params)) {
      for (const request of inFlight.values()) if (request.id === params.requestId) request.abort.abort();
      return;
    }
    const abort = new AbortController();
    const done = relay(line, method && id, abort.signal).then(() => void inFlight.delete(done));
    inFlight.set(done, { id, abort });
  });
  await Promise.all(inFlight.keys());
  return 0;
});

export {
  writeMessage,
  readMessages,
  stdio
};
