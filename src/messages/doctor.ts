import { type Text, text, verbatim } from '../core/text.ts'

export const OUTCOMES = { ok: text('正常', 'ok'), note: text('提示', 'note'), fix: text('待修', 'FIX') }

export const subjects = {
  config: text('配置', 'config'),
  dsh: verbatim('DSH'),
  bridge: text('桥接', 'bridge'),
  devices: text('设备', 'devices'),
  device: (name: string) => text(`设备 ${name}`, `device ${name}`),
  server: (name: string) => text(`服务 ${name}`, `server ${name}`),
  notices: text('通知', 'notices'),
}

export const findings = {
  pluginOff: text('小智接入已停用。请把 enabled 设为 true。', 'The plugin is disabled. Set enabled to true.'),
  running: (version: string) => text(`${version} 版正在运行。`, `Version ${version} is running.`),
  otherVersion: (running: string, own: string) =>
    text(
      `运行的是 ${running}，这个命令是 ${own}。升级后请重启它。`,
      `It runs ${running} and this command is ${own}. Restart it after an update.`,
    ),
  noDevices: text('还没有设备。请运行 endpoint add 地址。', 'There are none yet. Run endpoint add with an address.'),
  notDialled: text('地址格式正确；没有尝试连接。', 'The address is well formed; it was not dialled.'),
  waiting: text(
    '已连上，小智还没来取工具。请唤醒音箱。',
    'Linked; Xiaozhi has not asked for tools yet. Wake the speaker.',
  ),
  noPin: text(
    '权限是 approve，但没有设置批准口令（approvalPin），所以它不能批准任何操作。请在设置页填一个，或把权限改为 write。',
    'It has approve access but no approvalPin is set, so it cannot grant anything. Set one on the settings page, or lower its access to write.',
  ),
  stillStarting: text(
    '还没有完成 MCP 握手。如果它是第一次下载，请稍后再试；否则请确认它是 MCP 服务。',
    'It has not finished the MCP handshake. If this is its first download, try later. Otherwise check that it is an MCP server.',
  ),
  ready: (count: string) => text(`已就绪，启用的工具：${count}。`, `Ready; tools enabled: ${count}.`),
  readyAgain: (count: string, cause: Text) =>
    text(
      `已就绪，启用的工具：${count}。刚刚重启过：${cause.zh}`,
      `Ready; tools enabled: ${count}. Just restarted: ${cause.en}`,
    ),
  unknownServers: (names: string) =>
    text(
      `它的 servers 里的 ${names} 不存在，请检查拼写。`,
      `Its list of servers names ${names}, which does not exist. Check the spelling.`,
    ),
  unknownTools: (names: string) =>
    text(
      `它的 tools 里的 ${names} 不存在，请检查拼写。`,
      `Its tool filter names ${names}, which does not exist. Check the spelling.`,
    ),
  channelFine: (name: Text) =>
    text(`${name.zh}：设置正确；没有发送任何消息。`, `${name.en}: the settings are sound; nothing was sent.`),
}

export const verdict = (toFix: number) =>
  toFix > 0 ? text(`有 ${toFix} 项要修。`, `To fix: ${toFix}.`) : text('没有要修的。', 'Nothing to fix.')
