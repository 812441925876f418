import {
  pluginStatus,
  withSettings
} from "./chunk-GFOT6GIV.js";
import {
  local,
  pick,
  print,
  printJson,
  printTable
} from "./chunk-CUPJBVW2.js";
import {
  messageOf
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";

// src/cli/status.ts
var STATES = {
  disabled: pick("已停用", "disabled"),
  connecting: pick("连接中", "connecting"),
  waiting: pick("等待小智", "waiting"),
  connected: pick("已连接", "connected"),
  disconnected: pick("已断开", "disconnected"),
  starting: pick("启动中", "starting"),
  ready: pick("已就绪", "ready"),
  failed: pick("出错", "failed")
};
var status = async (_, options) => {
  const found = await withSettings(options, pluginStatus).catch((error) => {
    if (options.json) printJson({ running: false, error: messageOf(error) });
    throw error;
  });
  if (options.json) {
    printJson({ running: true, ...found });
    return 0;
  }
  const { version, problems, devices, servers } = found;
  print(pick(`${PRODUCT.name} ${version} 正在运行。
`, `${PRODUCT.name} ${version} is running.
`));
  if (devices.length === 0)
    print(pick("还没有设备。用 endpoint add 添加。", "No devices yet. Add one with endpoint add."));
  else {
    printTable([
      pick("设备 状态 调用 重连 最近的错误", "DEVICE STATE CALLS REDIALS ERROR").split(" "),
      ...devices.map(({ id, name, state, calls, reconnects, lastError }) => [
        name || id,
        STATES[state],
        String(calls),
        String(reconnects),
        lastError ? local(lastError) : ""
      ])
    ]);
  }
  if (servers.length > 0) {
    print("");
    printTable([
      pick("服务 方式 状态 工具 调用 重启 最近的错误", "SERVER TYPE STATE TOOLS CALLS RESTARTS ERROR").split(" "),
      ...servers.map(({ name, type, state, tools, restarts, lastError }) => [
        name,
        type,
        STATES[state],
        String(tools.filter((tool) => tool.enabled).length),
        String(tools.reduce((sum, tool) => sum + tool.uses, 0)),
        String(restarts),
        lastError ? local(lastError) : ""
      ])
    ]);
  }
  for (const problem of problems) print(`
! ${local(problem)}`);
  return 0;
};

export {
  STATES,
  status
};
