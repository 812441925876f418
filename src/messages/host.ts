import { type Text, text } from '../core/text.ts'

/** What the host writes to the log or shows as a problem. `reason` is the cause, in DSH's or the system's words. */
export const hostLog = {
  childUnread: (reason: Text) =>
    text(`读不了一个子任务的记录：${reason.zh}`, `A sub-agent's log could not be read: ${reason.en}`),
  lostEvent: (reason: Text) =>
    text(
      `有一条 DSH 事件没能处理，会话状态可能暂时不准：${reason.zh}`,
      `An event from DSH could not be handled, so a session may look out of date: ${reason.en}`,
    ),
  notListed: (reason: Text) =>
    text(
      `DSH 的会话列表没能读出，较早的会话暂时找不到：${reason.zh}`,
      `DSH could not list its sessions, so older ones cannot be found for now: ${reason.en}`,
    ),
  servicesMissing: (names: string) =>
    text(
      `DSH 没有提供 ${names} 服务，插件无法操作会话。请查看 DSH 的日志，并检查它的 web 配置是否停用了这些服务。`,
      `DSH does not provide ${names}, so the plugin cannot work with sessions. Read DSH's log, and check whether its web profile switches that off.`,
    ),
  sandboxUnknown: (reason: Text) =>
    text(
      `DSH 没能读出会话的预设，无法确认沙箱是否生效，所以指令会被拒绝：${reason.zh}`,
      `DSH could not read a session's preset, so the sandbox cannot be confirmed and prompts are refused: ${reason.en}`,
    ),
  credentialsUnread: (reason: Text) =>
    text(
      `DSH 保存的密钥没能读出，回答里引用到它们时不会被遮盖：${reason.zh}`,
      `The keys stored in DSH could not be read, so an answer that quotes one will not be masked: ${reason.en}`,
    ),
  tasksNotSaved: (file: string, reason: Text) =>
    text(
      `任务记录没能写入 ${file}，重启后会漏报结果。请检查磁盘空间和权限：${reason.zh}`,
      `Tasks could not be saved to ${file}, so results may go untold after a restart. Check the disk's space and permissions: ${reason.en}`,
    ),
  tasksSetAside: (file: string, reason: Text) =>
    text(
      `任务记录读不出来，已改名为 ${file}。之前的结果不会再播报，但仍在会话历史里：${reason.zh}`,
      `The record of tasks was unreadable and is now ${file}. Earlier results will not be told, but stay in their sessions' history: ${reason.en}`,
    ),
  notStopped: (reason: Text) =>
    text(
      `有一项后台工作没能停下，请在 DSH 的网页里查看：${reason.zh}`,
      `Some background work could not be stopped, so check it on DSH's page: ${reason.en}`,
    ),
  notWithdrawn: (reason: Text) =>
    text(
      `有一条排队的指令没能撤回，它会在下一条指令之前运行：${reason.zh}`,
      `A queued prompt could not be withdrawn and will run before the next one: ${reason.en}`,
    ),
  noQuestions: (reason: Text) =>
    text(
      `暂时收不到 DSH 的提问，请在网页里回答：${reason.zh}`,
      `Questions from DSH are not reaching the plugin, so answer them in the browser: ${reason.en}`,
    ),
  modelsNotListed: (provider: string, reason: Text) =>
    text(`${provider} 的模型没能列出：${reason.zh}`, `The models of ${provider} could not be listed: ${reason.en}`),
  workspacesStale: (reason: Text) =>
    text(`工作区列表没能更新：${reason.zh}`, `The list of workspaces could not be updated: ${reason.en}`),
  titleUnread: (id: string, reason: Text) =>
    text(`会话 ${id} 暂时没有标题：${reason.zh}`, `Session ${id} is listed without a title: ${reason.en}`),
  indexNotSaved: (reason: Text) =>
    text(
      `会话列表的缓存没能存下，下次启动会慢一些：${reason.zh}`,
      `The list of sessions was not cached, so the next start will be slower: ${reason.en}`,
    ),
  routeFailed: (path: string, reason: Text) =>
    text(`处理 ${path} 的请求时出错了：${reason.zh}`, `A request to ${path} failed: ${reason.en}`),
}

/** For a route's own refusals, which come before anything says who asks, or in which language. */
export const routeRefusals = {
  untrustedHost: text(
    'DSH 不信任这个主机名。请用本机地址访问，或在启动 DSH 时加上 --trusted-host。',
    'DSH does not trust this host name. Use a loopback address, or start DSH with --trusted-host.',
  ),
  notLoggedIn: text(
    '还没有登录 DSH。请用 DSH 启动时打印的链接打开页面。',
    'You are not logged in to DSH. Open the link that it printed when it started.',
  ),
  notOwner: text(
    '只有 DSH 的主人能用这个接口。请在运行 DSH 的电脑上打开它的页面。',
    "Only DSH's owner may use this. Open its page on the computer that runs it.",
  ),
  fault: text('插件处理这个请求时出错了，原因见日志。', 'The plugin failed on this request. Its log has the cause.'),
}
