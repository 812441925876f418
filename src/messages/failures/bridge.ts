import { type Text, text, verbatim } from '../../core/text.ts'
import { failure } from './kinds.ts'

interface Place {
  readonly file: string
  readonly line: number
}

const DOWN = 'SERVICE_UNAVAILABLE'

/** What went wrong with a bridged server. The sentence that quotes one of these names the server. */
const servers = {
  serverNoFolder: failure(DOWN, ({ cwd }: { cwd: string }) =>
    text(`工作目录 ${cwd} 不存在，请修改 cwd。`, `The directory ${cwd} does not exist. Correct its cwd.`),
  ),
  serverNoCommand: failure(DOWN, ({ command }: { command: string }) =>
    text(
      `找不到命令 ${command}。请安装它或写出完整路径；参数要放在 args 里。`,
      `The command ${command} was not found. Install it or give its full path, and put its arguments in args.`,
    ),
  ),
  serverNotStarted: failure(DOWN, ({ command, cause }: { command: string; cause: string }) =>
    text(`无法启动 ${command}：${cause}`, `${command} could not be started: ${cause}`),
  ),
  serverExited: failure(DOWN, ({ how, output }: { how: string; output: string }) =>
    output
      ? text(`进程已退出（${how}）。最后的输出：${output}`, `Its process ended (${how}). Last output: ${output}`)
      : text(`进程已退出（${how}）。`, `Its process ended (${how}).`),
  ),
  serverUnreachable: failure(DOWN, ({ cause }: { cause: string }) =>
    text(
      `连不上服务（${cause}）。请确认它在运行，并检查 url。`,
      `It cannot be reached (${cause}). Check that it is running, and its url.`,
    ),
  ),
  serverStatus: failure(DOWN, ({ status }: { status: number }) => {
    if (status === 401 || status === 403) {
      return text(
        `服务拒绝了凭据（HTTP ${status}）。请检查 headers 里的令牌。`,
        `It refused the credentials (HTTP ${status}). Check the token in its headers.`,
      )
    }
    if (status === 400 || status === 404 || status === 405) {
      return text(
        `服务返回了 HTTP ${status}。请检查 url，以及 type 应该是 sse 还是 http。`,
        `It answered HTTP ${status}. Check its url, and whether its type is sse or http.`,
      )
    }
    return text(`服务返回了 HTTP ${status}。`, `It answered HTTP ${status}.`)
  }),
  /** It turned a request away unread, so sending that again is safe. */
  serverSessionExpired: failure(DOWN, ({ status }: { status: number }) =>
    text(`服务不再认得这次连接（HTTP ${status}）。`, `It no longer knows this session (HTTP ${status}).`),
  ),
  serverCutOff: failure(DOWN, () => text('连接中断了。', 'The connection was cut.')),
  serverSlowToStart: failure(DOWN, ({ seconds }: { seconds: number }) =>
    text(
      `${seconds} 秒内没有完成 MCP 握手。请确认它是 MCP 服务，或者调大 timeout。`,
      `It did not finish the MCP handshake in ${seconds} s. Check that it is an MCP server, or raise its timeout.`,
    ),
  ),
  serverSilent: failure(DOWN, ({ seconds }: { seconds: number }) =>
    text(`${seconds} 秒内没有回应。`, `It gave no answer within ${seconds} s.`),
  ),
  /** It answered with a JSON-RPC error. */
  serverError: failure(DOWN, ({ message }: { rpcCode: unknown; message: string }) => verbatim(message)),
  serverTooNew: failure(DOWN, () =>
    text(
      '它用的 MCP 版本这个插件还不支持。请更新插件。',
      'It speaks only revisions of MCP that this plugin does not. Update the plugin.',
    ),
  ),
  serverWantsInput: failure(DOWN, () =>
    text(
      '这个工具中途需要更多输入，而这里无法提供，所以没有完成。',
      'The tool asked for further input, which cannot be given here, so it did not finish.',
    ),
  ),
  serverResultTooLarge: failure(DOWN, ({ mib }: { mib: number }) =>
    text(`结果超过了 ${mib} MiB 的上限。`, `Its result is over the ${mib} MiB limit.`),
  ),
  serverResultUnreadable: failure(DOWN, ({ cause }: { cause: string }) =>
    text(`工具已执行，但它的结果无法读取（${cause}）。`, `The tool ran, but its result cannot be read (${cause}).`),
  ),
  serverStopped: failure(DOWN, () => text('服务已停止。', 'It was stopped.')),
  serverNotRunning: failure(DOWN, ({ cause }: { cause?: Text }) =>
    text(
      `服务没有在运行，没有执行。${cause?.zh ?? ''}`,
      `It is not running, so nothing was done. ${cause?.en ?? ''}`.trim(),
    ),
  ),
  serverCallAbandoned: failure('CONFLICT', () =>
    text('调用方取消了这次调用，或者已经断开。', 'The caller cancelled the call, or has gone.'),
  ),
}

export const bridge = {
  ...servers,
  importNotJson5: failure('BAD_REQUEST', ({ file, line }: Place) =>
    text(
      `${file} 第 ${line} 行有误：不是有效的 JSON 或 JSON5。请检查引号、逗号和括号。`,
      `${file}, line ${line}: this is not valid JSON or JSON5. Check the quotes, commas and brackets.`,
    ),
  ),
  importLoneBackslash: failure('BAD_REQUEST', ({ file, line }: Place) =>
    text(
      `${file} 第 ${line} 行有误：反斜杠要写两个（\\\\）。`,
      `${file}, line ${line}: a backslash must be doubled (\\\\).`,
    ),
  ),
}
