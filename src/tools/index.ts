import { type Caller, identityOf } from '../core/caller.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import { languageOf } from '../core/gate.ts'
import type { HomeClaim } from '../core/home-lock.ts'
import type { Arguments, Call, Reply, Tool, ToolSource } from '../core/tool.ts'
import type { Host, TaskEvent, Undo } from '../host/types.ts'
import { causeOf } from '../messages/failures/index.ts'
import { taskFailed } from '../messages/outcomes.ts'
import { logs } from '../messages/plugin.ts'
import { Memory } from '../voice/memory.ts'
import { NameIndex } from '../voice/names/index.ts'
import { type Services, ToolCall } from './calling/call.ts'
import { describe, type ToolDefinition } from './calling/definition.ts'
import { FLAT, GROUPED } from './catalogue.ts'
import type { Talk } from './talking/talk.ts'

export interface VoiceToolsOptions extends Omit<Services, 'tasks' | 'sessionNames'> {
  readonly host: Host
  readonly claim: Pick<HomeClaim, 'held' | 'acquired'>
}

/** DSH's capabilities as tools for someone who has no screen. */
export class VoiceTools implements ToolSource {
  readonly #services: Services
  readonly #host: Host
  readonly #memory: Memory<Talk>
  readonly #undos: Undo[]
  /** By tool mode and language. */
  readonly #lists = new Map<string, readonly Tool[]>()
  #starting: Promise<void> | undefined

  constructor({ host, claim, ...services }: VoiceToolsOptions) {
    const sessionNames = new NameIndex()
    this.#services = { ...services, tasks: host.tasks, sessionNames }
    this.#host = host
    this.#memory = new Memory(services.config.current.homeDir, services.log)
    for (const { id, title = '' } of host.sessions.list().toReversed()) sessionNames.set(id, title)
    this.#undos = [
      host.sessions.onListed((id, row) => (row ? sessionNames.set(id, row.title ?? '') : sessionNames.delete(id))),
      host.tasks.onEvent(event => this.#logFailure(event)),
    ]
    // A second DSH on the same home leaves the file alone until the first has gone.
    if (claim.held) this.#start()
    else void claim.acquired.then(() => this.#start())
  }

  tools(caller: Caller): readonly Tool[] {
    const config = this.#services.config.current
    const language = languageOf(config, caller)
    const key = `${config.toolMode} ${language}`
    const tools =
      this.#lists.get(key) ??
      (config.toolMode === 'flat' ? FLAT : GROUPED).map(
        (tool): Tool => ({ ...describe(tool, language), call: (...call) => this.#call(tool, ...call) }),
      )
    this.#lists.set(key, tools)
    return tools
  }

  async close(): Promise<void> {
    for (const undo of this.#undos) undo()
    await this.#memory.close()
  }

  #start(): void {
    this.#starting = Promise.all([this.#memory.load(), this.#host.ready]).then(async () => {
      await this.#adoptEarlierPrompts()
      this.#starting = undefined
    })
  }

  /** Release 1.0 kept unheard prompts in the dialogue. As tasks, their answers become news again. */
  async #adoptEarlierPrompts(): Promise<void> {
    for (const [caller, dialogue] of this.#memory.all()) {
      const { earlierPrompts } = dialogue.lasting
      for (const { sessionId, requestId } of earlierPrompts ?? []) {
        await this.#host.tasks.adopt(sessionId, requestId, caller).catch(error => {
          const why = logs.earlierPromptUnread(causeOf(error))
          this.#services.log.add('warn', why)
          dialogue.failedLate(why)
        })
      }
      if (earlierPrompts) dialogue.remember({ earlierPrompts: undefined })
    }
  }

  /** A task usually fails long after its call was logged as fine. */
  #logFailure(event: TaskEvent): void {
    const [owner] = event.task.owners
    if (event.type !== 'failed' || !owner) return
    const { kind, error, sessionId } = event.result
    if (kind !== 'error' && kind !== 'interrupted' && kind !== 'blocked') return
    const [callerKind, ...id] = owner.split(':')
    const title = this.#host.sessions.get(sessionId)?.title
    this.#services.log.add('error', taskFailed({ kind, error }, title), {
      device: id.join(':') || callerKind,
      outcome: 'failed',
    })
  }

  async #call(tool: ToolDefinition, given: Arguments, call: Call, quietMs: number): Promise<Reply> {
    const toolCall = new ToolCall(this.#services, call, quietMs)
    if (this.#starting && (await within(this.#starting, toolCall.timeLeft())) === LATE)
      throw new Failure('toolsStarting')
    return toolCall.answer(tool, given, this.#memory.of(identityOf(call.caller)))
  }
}
