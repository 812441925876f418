import {
  Stop
} from "./chunk-CUPJBVW2.js";
import {
  findRunning
} from "./chunk-HGIURP3T.js";
import {
  isRecord,
  openSettings,
  settle
} from "./chunk-INF4H6BO.js";

// src/cli/plugin.ts
import { request } from "node:http";
import { text } from "node:stream/consumers";
var STATUS_WITHIN_MS = 15e3;
async function withSettings({ home }, work) {
  const { homeDir } = settle({ row: { homeDir: home }, env: process.env }).config;
  const row = (await findRunning(homeDir))?.row;
  const settings = await openSettings({ row: { ...isRecord(row) && row, homeDir } });
  try {
    return await work(settings);
  } finally {
    await settings.close();
  }
}
function notRunning(homeDir) {
  return new Stop(
    `没有找到运行中的插件（${homeDir}）。请启动 dsh web；如果 DSH 用的是别的目录，请设置 DSH_HOME 或加上 --home。`,
    `The plugin is not running (${homeDir}). Start dsh web. If DSH has another home, set DSH_HOME or add --home.`
  );
}
function post(url, token, message, signal) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept: "application/json" };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", headers, signal, agent: false }, (response) => {
      text(response).then((body) => resolve([response.statusCode ?? 0, body]), reject);
    }).on("error", reject).end(message);
  });
}
function pluginExchange(settings, query) {
  return async (message, signal) => {
    const { homeDir, serverToken } = settings.current;
    const running = await findRunning(homeDir);
    if (!running) throw notRunning(homeDir);
    const token = running.token ?? serverToken;
    const [status, body] = await post(`${running.url}?${query}`, token, message, signal).catch((error) => {
      const why = `${running.url}, ${signal?.aborted ? "timeout" : error.code}`;
      throw new Stop(`DSH 没有回应（${why}）。请重启 dsh web。`, `DSH did not answer (${why}). Restart dsh web.`);
    });
    if (status === 202 || (status === 200 || status === 400) && body.startsWith('{"jsonrpc"')) return body;
    if (status === 413) throw new Stop("请求超过了 4 MiB 的上限。", "The request is over the 4 MiB limit.");
    throw new Stop(
      `插件拒绝了请求（HTTP ${status}）。请在 DSH 的 设置 → 小智接入 里查看 serverToken 和 serverPath。`,
      `The plugin refused the request (HTTP ${status}). Check serverToken and serverPath on its settings page in DSH.`
    );
  };
}
async function ask(exchange, method, params = {}, signal) {
  const { result, error } = JSON.parse(
    await exchange(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), signal)
  );
  if (error) throw new Error(error.message);
  return result;
}
function pluginStatus(settings) {
  return ask(pluginExchange(settings, "as=cli"), "dsh-xiaozhi/status", {}, AbortSignal.timeout(STATUS_WITHIN_MS));
}

export {
  withSettings,
  pluginExchange,
  ask,
  pluginStatus
};
