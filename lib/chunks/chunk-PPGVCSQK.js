import {
  PRODUCT,
  text
} from "./chunk-D2JJKB4D.js";

// src/messages/cli.ts
var { name: command } = PRODUCT;
function headings(zh, en) {
  const english = en.split(" ");
  return zh.split(" ").map((word, column) => text(word, english[column] ?? ""));
}
var STATES = {
  disabled: text("已停用", "disabled"),
  connecting: text("连接中", "connecting"),
  waiting: text("等待小智", "waiting"),
  connected: text("已连接", "connected"),
  disconnected: text("已断开", "disconnected"),
  starting: text("启动中", "starting"),
  ready: text("已就绪", "ready"),
  failed: text("出错", "failed")
};
var statusWords = {
  pluginRuns: (version) => text(`${command} ${version} 正在运行。`, `${command} ${version} is running.`),
  bridgeRuns: (file, pid) => text(`桥接正在运行 ${file}（进程 ${pid}）。`, `The bridge is running ${file} (process ${pid}).`),
  bridgeChosen: (file) => text(
    `针对的是正在运行 ${file} 的桥接。要针对 DSH 插件，请加上 --plugin。`,
    `This is about the bridge that runs ${file}. For the DSH plugin, add --plugin.`
  ),
  noDevices: text("还没有设备。用 endpoint add 添加。", "No devices yet. Add one with endpoint add."),
  noTools: text("没有可用的工具。", "No tools are available."),
  deviceColumns: headings("设备 状态 调用 重连 最近的错误", "DEVICE STATE CALLS REDIALS ERROR"),
  serverColumns: headings("服务 方式 状态 工具 调用 重启 最近的错误", "SERVER TYPE STATE TOOLS CALLS RESTARTS ERROR")
};
var endpointWords = {
  columns: headings("编号 名称 权限 服务 工作区 地址", "ID NAME ACCESS SERVERS WORKSPACES ADDRESS"),
  paused: (access) => text(`${access}（已暂停）`, `${access} (paused)`),
  added: (device) => text(`已添加 ${device}`, `Added ${device}`),
  removed: (device) => text(`已移除 ${device}`, `Removed ${device}`),
  saved: (file) => text(`已保存到 ${file}。`, `Saved to ${file}.`),
  notThisFile: (file) => text(
    `这些是 DSH 插件的设备。要针对 ${file}，请加上 --config 和它的路径。`,
    `These are the devices of the DSH plugin. For those of ${file}, add --config and its path.`
  )
};
var importWords = {
  added: (item) => text(`已添加  ${item.zh}`, `Added  ${item.en}`),
  toAdd: (item) => text(`将添加  ${item.zh}`, `To add  ${item.en}`),
  skipped: (item) => text(`已跳过  ${item.zh}`, `Skipped  ${item.en}`),
  note: (item) => text(`注意  ${item.zh}`, `Note  ${item.en}`),
  unchanged: text("没有改动。", "Nothing was changed."),
  stopOldBridge: text(
    "请停掉原来的桥接程序：一个接入点只能连一个。新设备也能给 DSH 下达任务，可以用 endpoint set 限制。",
    "Stop the old bridge: an access point takes only one. New devices can also give DSH tasks; endpoint set limits that."
  )
};
var initWords = {
  wrote: (config, server) => text(`已写入 ${config} 和 ${server}。`, `Wrote ${config} and ${server}.`),
  fillAddress: text(
    "请把小智的 MCP 接入点地址填到 mcpEndpoint。",
    "Put your Xiaozhi access point address in mcpEndpoint."
  ),
  howToRun: (config) => text(
    `不用 DSH 运行：${command} run --config "${config}"`,
    `To run it without DSH: ${command} run --config "${config}"`
  ),
  howToImport: (config) => text(`加到 DSH 插件里：${command} import "${config}"`, `To add it to the plugin: ${command} import "${config}"`)
};
var exampleWords = {
  addTools: text(
    "一个不需要任何依赖的小型 MCP 服务。把你自己的工具加到 TOOLS 里。",
    "A small MCP server that needs no packages. Add your own tools to TOOLS."
  ),
  printToStderr: text(
    "标准输出用来传协议，所以请用 console.error 打印。",
    "Standard output carries the protocol, so print with console.error."
  ),
  now: text("查询这台电脑现在的日期和时间。", "Tells the date and time on this computer."),
  add: text("计算两个数的和。", "Adds two numbers."),
  notNumbers: text("a 和 b 都必须是数字。", "a and b must both be numbers.")
};
var runWords = {
  using: (file) => text(`使用 ${file}`, `Using ${file}`),
  notDialling: text(
    "用了 --stdio，所以不连接配置里的接入点。要连接请加上 --dial。",
    "With --stdio the file's access points are not dialled. Add --dial to dial them."
  ),
  noDeviceGetsIt: text("没有接入点，所以没有设备能用它。", "It has no access point, so no device gets it."),
  httpAddress: (url) => text(`Streamable HTTP 地址：${url}`, `Streamable HTTP address: ${url}`),
  sseAddress: (url) => text(`SSE 地址：${url}`, `SSE address: ${url}`),
  tokenChanges: text(
    "这个令牌每次启动都会变。设置 DSH_XIAOZHI_TOKEN 可以固定它。",
    "This token changes at each start. Set DSH_XIAOZHI_TOKEN to keep one."
  ),
  started: (pid, log) => text(
    `桥接已在后台运行（进程 ${pid}），日志在 ${log}。用 status 查看连接，attach 跟踪日志，stop 停止。`,
    `The bridge runs in the background (process ${pid}) and logs to ${log}. status shows its links, attach follows its log and stop ends it.`
  ),
  stopped: (file) => text(`已停止运行 ${file} 的桥接。`, `Stopped the bridge of ${file}.`),
  attached: (file) => text(
    `正在跟踪 ${file} 的日志。按 Ctrl-C 退出，桥接会继续运行。`,
    `Following the log of ${file}. Ctrl-C leaves the bridge running.`
  )
};

export {
  STATES,
  statusWords,
  endpointWords,
  importWords,
  initWords,
  exampleWords,
  runWords
};
