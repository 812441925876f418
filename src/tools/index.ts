import type { LiveConfig } from '../config/index.ts'
import { identityOf } from '../core/caller.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import { grantOf } from '../core/gate.ts'
import type { Log } from '../core/log.ts'
import { type Arguments, type Call, type Reply, type Tool, type ToolSource, textResult } from '../core/tool.ts'
import { type LocalInvoker, needOf } from '../dshapi/invoker.ts'
import type { Host } from '../host/types.ts'
import { Memory } from '../voice/memory.ts'
import { NameIndex } from '../voice/names/index.ts'
import { readArguments } from './arguments.ts'
import { confirming } from './confirming.ts'
import { describe, stepFor, type ToolDefinition } from './definition.ts'
import { deliver } from './delivery.ts'
import { FLAT } from './flat.ts'
import { GROUPED } from './grouped.ts'
import { Ask, type Talk } from './talk.ts'
import { Tracker } from './tracker.ts'

// Waits end this much before the deadline, and anything else is given up a little later, so the reply is still in time.
const WAIT_MARGIN_MS = 250
const REPLY_MARGIN_MS = 100

export interface VoiceToolsOptions {
  readonly config: LiveConfig
  readonly host: Host
  readonly invoker: LocalInvoker
  readonly log: Log
}

/** DSH's capabilities as tools for someone who has no screen. */
export class VoiceTools implements ToolSource {
  readonly #config: LiveConfig
  readonly #invoker: LocalInvoker
  readonly #memory: Memory<Talk>
  readonly #tracker: Tracker<Talk>
  readonly #sessionNames = new NameIndex()
  readonly #unlisten: () => void
  readonly #byMode = { grouped: GROUPED.map(tool => this.#toolOf(tool)), flat: FLAT.map(tool => this.#toolOf(tool)) }
  #starting: Promise<void> | undefined

  constructor({ config, host, invoker, log }: VoiceToolsOptions) {
    this.#config = config
    this.#invoker = invoker
    this.#memory = new Memory(config.current.homeDir, log)
    this.#tracker = new Tracker(host, this.#memory)
    const names = this.#sessionNames
    for (const { id, title = '' } of host.sessions.list().toReversed()) names.set(id, title)
    this.#unlisten = host.sessions.onListed((id, row) => (row ? names.set(id, row.title ?? '') : names.delete(id)))
    this.#starting = Promise.all([this.#memory.load(), host.ready]).then(async () => {
      await this.#tracker.resume()
      this.#starting = undefined
    })
  }

  tools(): readonly Tool[] {
    return this.#byMode[this.#config.current.toolMode]
  }

  async close(): Promise<void> {
    this.#unlisten()
    this.#tracker.close()
    await this.#memory.close()
  }

  #toolOf(definition: ToolDefinition): Tool {
    return { ...describe(definition), call: (given, call, quietMs) => this.#call(definition, given, call, quietMs) }
  }

  async #call(definition: ToolDefinition, given: Arguments, { caller, signal }: Call, quietMs: number): Promise<Reply> {
    const started = performance.now()
    const { replyWithinMs, promptTimeoutMs } = this.#config.current
    const allowedMs = caller.voice ? replyWithinMs : promptTimeoutMs
    const until = (ms: number) => Math.max(0, started + ms - performance.now())
    if (this.#starting && (await within(this.#starting, until(allowedMs - WAIT_MARGIN_MS))) === LATE) {
      return { result: textResult('DSH 还在启动，没有执行。请稍后再说一遍。') }
    }

    const step = stepFor(definition, given.action)
    const need = needOf(step.capabilities[0])
    const scope = await this.#invoker.scope(caller)
    scope.demand(need)
    const args = await readArguments(definition.args, given)
    const dialogue = this.#memory.of(identityOf(caller))
    const rights = JSON.stringify([grantOf(scope.config, caller)?.workspaces, scope.config.disabledGroups])
    const talk: Talk = {
      scope,
      dialogue,
      reader: dialogue.readerFor(rights),
      sessionNames: this.#sessionNames,
      tracker: this.#tracker,
      signal,
      redact: text => this.#config.redact(text),
      timeLeft: (capMs = allowedMs) => until(Math.min(capMs, allowedMs) - WAIT_MARGIN_MS),
      invoke: (id, input, channel) => {
        const confirm = confirming(dialogue.confirmation, id, args.confirm, quietMs)
        return this.#invoker.invoke(id, input, caller, { confirm, ...channel })
      },
    }

    const work = (async () => step.run(talk, args))()
    try {
      const said = await within(work, until(allowedMs - REPLY_MARGIN_MS))
      if (said !== LATE) return deliver(talk, said)
    } catch (error) {
      if (error instanceof Ask) return deliver(talk, error.speech)
      throw error
    }
    if (need.access === 'read')
      throw new Failure('unworded', { kind: 'CONFLICT', message: 'DSH 正忙，没来得及回答。请稍后再问一次。' })
    dialogue.watchLate(work)
    return deliver(talk, { text: 'DSH 还没做完这件事，仍在进行。稍后可以问“有什么进展”。' })
  }
}
