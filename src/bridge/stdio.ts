import { existsSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { within } from '../core/deadline.ts'
import { Failure, messageOf, systemCode } from '../core/failure.ts'
import { isRecord, parseJson } from '../core/values.ts'
import type { ConnectionEvents, Message, ServerConnection } from './client.ts'
import { readLines } from './lines.ts'
import { type Launch, type ProcessTree, startTree } from './process-tree.ts'

const MAX_MESSAGE_CHARS = 16 * 2 ** 20
const MAX_OUTPUT_CHARS = 8192
const DRAIN_MS = 100
/** A process that has closed its output has usually died, and its exit code is about to tell how. */
const EXIT_MS = 2000
const MESSAGE_START = /\{\s*"(?:jsonrpc|id|result|error|method)"\s*:/

function parse(text: string): Message | undefined {
  const value = parseJson(text)
  const fits = isRecord(value) && ('result' in value || 'error' in value || typeof value.method === 'string')
  return fits && value.jsonrpc === '2.0' ? value : undefined
}

function startFailure(error: unknown, { command, cwd }: Launch): Failure {
  if (cwd && !existsSync(cwd)) return new Failure('serverNoFolder', { cwd })
  if (systemCode(error) === 'ENOENT') return new Failure('serverNoCommand', { command })
  return new Failure('serverNotStarted', { command, cause: messageOf(error) })
}

/** A child process that speaks one JSON message a line. Whatever else it prints goes to `onOutput`. */
export class StdioConnection implements ServerConnection {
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

  async start(events: ConnectionEvents): Promise<void> {
    this.#starting = startTree(this.#launch)
    const tree = await this.#starting.catch(error => {
      throw startFailure(error, this.#launch)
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
        events.failed(Number(id?.[1]), new Failure('serverResultTooLarge', { mib: MAX_MESSAGE_CHARS / 2 ** 20 }))
      },
    })
    child.on('error', error => events.lost(startFailure(error, this.#launch)))
    // Its own children may keep the pipes open, so its last output gets only a moment to arrive.
    const closed = new Promise(resolve => child.once('close', resolve))
    const goneWithin = (ms: number) => async () => {
      await within(closed, ms)
      // Timers run before pipes are read, so after a stall its last words may be waiting.
      await nextTurn()
      events.lost(this.#exitFailure())
    }
    child.once('exit', goneWithin(DRAIN_MS))
    stdout.once('end', goneWithin(EXIT_MS))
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
    // A start that failed was reported by `start`, and left nothing to stop.
    await (await this.#starting?.catch(() => undefined))?.stop()
  }

  #read(line: string, events: ConnectionEvents): void {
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

  #exitFailure(): Failure {
    const child = this.#tree?.child
    const how = child?.signalCode ?? child?.exitCode ?? 'EOF'
    // Node ends a crash report with its version, and Python with the cause.
    const words = /^Node\.js v|^npm /.test(this.#lastLine) ? this.#lastError : this.#lastLine
    return new Failure('serverExited', { how: String(how), output: words })
  }
}
