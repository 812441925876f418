import {
  findRunning,
  readLines
} from "./chunk-FQ4QP2SE.js";
import {
  openSettings,
  settle
} from "./chunk-F42VHOIU.js";
import {
  isRecord
} from "./chunk-6OTCA6Q7.js";
import {
  Failure,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/cli/exchange.ts
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
var { request } = process.getBuiltinModule("node:http");
var ANSWER_WITHIN_MS = 15e3;
var NO_REPLY = 202;
var WITH_REPLY = [200, 400, 404];
async function post(url, token, message, sending) {
  const { signal, onStreamed } = sending;
  const headers = {
    ...sending.headers,
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: onStreamed ? "application/json, text/event-stream" : "application/json"
  };
  const response = await new Promise((resolve, reject) => {
    request(url, { method: "POST", headers, signal, agent: false }, resolve).on("error", reject).end(message);
  });
  if (response.headers["content-type"] !== "text/event-stream") return [response.statusCode ?? 0, await text(response)];
  const onLine = (line) => line.startsWith("data: ") && onStreamed?.(line.slice("data: ".length));
  readLines(response, { maxChars: Number.POSITIVE_INFINITY, onLine, onOverflow() {
  } });
  await finished(response);
  return [NO_REPLY, ""];
}
function exchangeOverHttp({ url, token }, query, failures) {
  return async (message, sending = {}) => {
    const [status, body] = await post(`${url}?${query}`, token, message, sending).catch((error) => {
      throw failures.unreachable(error);
    });
    if (status === NO_REPLY || WITH_REPLY.includes(status) && body.startsWith('{"jsonrpc"')) return body;
    throw status === 413 ? new Failure("commandRequestTooLarge") : failures.refused(status);
  };
}
async function ask(exchange, method, params = {}, signal) {
  const { result, error } = JSON.parse(
    await exchange(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), { signal })
  );
  if (error) throw new Error(error.message);
  return result;
}
function askStatus(exchange) {
  return ask(exchange, "dsh-xiaozhi/status", {}, AbortSignal.timeout(ANSWER_WITHIN_MS));
}

// src/cli/plugin.ts
var homeDirOf = ({ home }) => settle({ row: { homeDir: home }, env: process.env }).config.homeDir;
async function withSettings(options, work) {
  const homeDir = homeDirOf(options);
  const row = (await findRunning(homeDir))?.row;
  const settings = await openSettings({ row: { ...isRecord(row) && row, homeDir } });
  try {
    return await work(settings);
  } finally {
    await settings.close();
  }
}
function pluginExchange({ current: { homeDir } }, query = "as=cli") {
  return async (message, sending) => {
    const running = await findRunning(homeDir);
    if (!running) throw new Failure("pluginNotRunning", { homeDir });
    const { url } = running;
    return exchangeOverHttp(running, query, {
      unreachable: (error) => new Failure("pluginSilent", { url, cause: sending?.signal?.aborted ? "timeout" : systemCode(error) }),
      refused: (status) => new Failure("pluginRefusedCommand", { status })
    })(message, sending);
  };
}

export {
  ANSWER_WITHIN_MS,
  exchangeOverHttp,
  ask,
  askStatus,
  homeDirOf,
  withSettings,
  pluginExchange
};
