import { type Text, text } from '../core/text.ts'

/** What the log and the status say of a bridged server. */
export const serverLog = {
  ready: (server: string, tools: number) =>
    text(`MCP 服务 ${server}：已就绪，有 ${tools} 个工具。`, `MCP server ${server}: Ready; tools: ${tools}.`),
  failed: (server: string, cause: Text) =>
    text(
      `MCP 服务 ${server} 失败：${cause.zh} 会自动重试。`,
      `MCP server ${server} failed: ${cause.en} It will be tried again.`,
    ),
  listFailed: (server: string, cause: Text) =>
    text(
      `MCP 服务 ${server} 的工具列表更新失败，仍用旧的：${cause.zh}`,
      `Listing the tools of MCP server ${server} again failed, so the older list stays: ${cause.en}`,
    ),
  tooMuchOutput: text('输出太多，暂时不再记录。', 'Too much output; the rest is left out for a moment.'),
  needTasks: (server: string, tools: readonly string[]) =>
    text(
      `MCP 服务 ${server} 的 ${tools.join('、')} 只能作为 MCP 任务（tasks）运行，这里不支持，所以没有列出。`,
      `These tools of MCP server ${server} run only as MCP tasks, which are not supported, so they are left out: ${tools.join(', ')}.`,
    ),
  listTooLarge: (server: string, kb: number) =>
    text(
      `MCP 服务 ${server} 的工具列表有 ${kb} KB，可能拖慢小智的模型或被它拒绝。请用 tools.allow 只留下需要的工具。`,
      `The list of tools of MCP server ${server} takes ${kb} KB, which may slow Xiaozhi's model down or be refused. Keep only those that you need, with tools.allow.`,
    ),
}

/** What a caller is told beside, or in place of, a bridged tool's own words. */
export const bridged = {
  callFailed: (server: string, tool: string, cause: Text) =>
    text(`调用 ${server} 的 ${tool} 失败：${cause.zh}`, `Calling ${tool} of ${server} failed: ${cause.en}`),
  noReason: text('工具没有说明原因。', 'The tool gave no reason.'),
  noContent: text('工具已执行，没有返回内容。', 'The tool ran and returned nothing.'),
  picture: text('（一张图片，无法朗读）', '(a picture, which cannot be read aloud)'),
  sound: text('（一段音频，无法朗读）', '(a sound, which cannot be read aloud)'),
  file: text('（一个文件，无法朗读）', '(a file, which cannot be read aloud)'),
  labelled: (result: string) => text(`结果：${result}`, `Result: ${result}`),
  cutShort: (chars: number) =>
    text(
      `……（结果共 ${chars} 字，太长，后面的已省略。）`,
      `… (The result has ${chars} characters. The rest is left out.)`,
    ),
  stillRunning: (tool: string) =>
    text(
      `${tool} 还在运行。稍后用同样的参数再调用一次就能取到结果，不会重复执行。`,
      `${tool} is still running. Call it again later with the same arguments to get the result; it will not run twice.`,
    ),
  stillRunningOnce: (tool: string) =>
    text(
      `${tool} 还在运行，没有重复执行。稍后用同样的参数再调用一次就能取到结果。`,
      `${tool} is still running, and was not started again. Call it later with the same arguments to get the result.`,
    ),
}
