import { existsSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { within } from '../core/deadline.ts'
import { messageOf } from '../core/failure.ts'
import { isRecord } from '../core/values.ts'
import type { Channel, ChannelEvents, Message } from './client.ts'
import { Fault } from './fault.ts'
import { readLines } from './lines.ts'
import { type Launch, type ProcessTree, startTree } from './process-tree.ts'

const MAX_MESSAGE_CHARS = 16 * 2 ** 20
const MAX_OUTPUT_CHARS = 8192
const DRAIN_MS = 100
const MESSAGE_START = /\{\s*"(?:jsonrpc|id|result|error|method)"\s*:/

function parse(text: string): Message | undefined {
  try {
    const value: unknown = JSON.parse(text)
    const fits = isRecord(value) && ('result' in value || 'error' in value || typeof value.method === 'string')
    return fits && value.jsonrpc === '2.0' ? value : undefined
  } catch {
    return undefined
  }
}

function startFault(error: unknown, { command, cwd }: Launch): Fault {
  if (cwd && !existsSync(cwd)) {
    return new Fault(`工作目录 ${cwd} 不存在，请修改 cwd。`, `The directory ${cwd} does not exist. Correct its cwd.`)
  }
  if (!isRecord(error) || error.code !== 'ENOENT') {
    return new Fault(`无法启动 ${command}：${messageOf(error)}`, `${command} could not be started: ${messageOf(error)}`)
  }
  return new Fault(
    `找不到命令 ${command}。请安装它或写出完整路径；参数要放在 args 里。`,
    `The command ${command} was not found. Install it or give its full path, and put its arguments in args.`,
  )
}

/** A child process that speaks one JSON message a line. Whatever else it prints goes to `onOutput`. */
export class StdioChannel implements Channel {
  readonly #launch: Launch
  readonly #onOutput: (line: string) => void
  #starting: Promise<ProcessTree> | undefined
  #tree: ProcessTree | undefined
  #unsent = ''
  #lastLine = ''
  #lastError = ''

  constructor(launch: Launch, onOutput: (line: string) => void) {
    this.#launch = launch
    this.#onOutput = onOutput
  }

  async start(events: ChannelEvents): Promise<void> {
    this.#starting = startTree(this.#launch)
    const tree = await this.#starting.catch(error => {
      throw startFault(error, this.#launch)
    })
    this.#tree = tree
    const { child } = tree
    const { stdin, stdout, stderr } = child
    if (!stdin || !stdout || !stderr) throw new Error('The child has no pipes')
    // A broken pipe is reported below, with the exit code that explains it.
    for (const stream of [stdin, stdout, stderr]) stream.on('error', () => {})
    readLines(stderr, {
      maxChars: MAX_OUTPUT_CHARS,
      onLine: line => this.#output(line),
      onOverflow: () => this.#output('…'),
    })
    readLines(stdout, {
      maxChars: MAX_MESSAGE_CHARS,
      onLine: line => this.#read(line, events),
      onOverflow: (head, tail) => {
        // The two official SDKs put the id at opposite ends.
        const id = /^\{[^{]*"id":\s*(\d+)/.exec(head) ?? /"id":\s*(\d+)[^}]*\}\s*$/.exec(tail)
        events.failed(Number(id?.[1]), new Fault('结果超过了 16 MiB 的上限。', 'Its result is over the 16 MiB limit.'))
      },
    })
    child.on('error', error => events.lost(startFault(error, this.#launch)))
    // Its own children may keep the pipes open, so its last words get only a moment to arrive.
    const closed = new Promise(resolve => child.once('close', resolve))
    const gone = () => void within(closed, DRAIN_MS).then(() => events.lost(this.#exitFault()))
    child.once('exit', gone)
    stdout.once('end', gone)
  }

  /** The messages of one tick share a write. */
  send(message: Message): undefined {
    const line = `${JSON.stringify(message)}\n`
    if (!this.#unsent) {
      process.nextTick(() => {
        this.#tree?.child.stdin?.write(this.#unsent)
        this.#unsent = ''
      })
    }
    this.#unsent += line
  }

  async close(): Promise<void> {
    await (await this.#starting?.catch(() => undefined))?.stop()
  }

  #read(line: string, events: ChannelEvents): void {
    // A print with no line break puts junk in front of the next message.
    const message = parse(line) ?? parse(line.slice(Math.max(0, line.search(MESSAGE_START))))
    if (message) events.message(message)
    else this.#output(line.length > MAX_OUTPUT_CHARS ? '…' : line)
  }

  #output(raw: string): void {
    const line = stripVTControlCharacters(raw).trim()
    this.#lastLine = line
    if (/^\S*(error|exception|fatal|panic)\b|^npm err/i.test(line)) this.#lastError = line
    this.#onOutput(line)
  }

  #exitFault(): Fault {
    const child = this.#tree?.child
    const how = child?.signalCode ?? child?.exitCode ?? 'EOF'
    // Node ends a crash report with its version, and Python with the cause.
    const words = /^Node\.js v|^npm /.test(this.#lastLine) ? this.#lastError : this.#lastLine
    return new Fault(
      `进程已退出（${how}）。${words && `最后的输出：${words}`}`,
      `Its process ended (${how}).${words && ` Last output: ${words}`}`,
    )
  }
}
