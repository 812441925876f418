import type { LiveConfig } from '../config/index.ts'
import { type Caller, identityOf, isSpeaker } from '../core/caller.ts'
import { Failure } from '../core/failure.ts'
import { languageOf, type Need, refusalOf } from '../core/gate.ts'
import type { CallOutcome, Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import {
  type Arguments,
  type Call,
  errorResult,
  type Reply,
  type Tool,
  type ToolSource,
  textResult,
} from '../core/tool.ts'
import { explain } from '../messages/failures/index.ts'

const MAX_NAME_CHARS = 64
// A failure carries its text twice, and both copies must fit one frame.
const MAX_FAILURE_CHARS = 1200
const MAX_CALLERS = 5000

interface Activity {
  inFlight: number
  endedAt: number
}

function needOf(tool: Tool): Need {
  return { access: tool.writes === 'all' ? 'write' : 'read', group: tool.group, server: tool.server }
}

function looseName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '_')
}

/** Every tool behind the access gate. This is all that a transport sees. */
export class Toolbox {
  readonly #config: LiveConfig
  readonly #log: Log
  readonly #sources: readonly ToolSource[]
  readonly #onSpeakerCall: () => void
  readonly #activity = new Map<string, Activity>()
  readonly #byName = new WeakMap<readonly Tool[], Map<string, Tool>>()

  /** `onSpeakerCall` runs at the start and at the end of each call from a speaker, whichever tool it is for. */
  constructor(config: LiveConfig, log: Log, sources: readonly ToolSource[], onSpeakerCall = () => {}) {
    this.#config = config
    this.#log = log
    this.#sources = sources
    this.#onSpeakerCall = onSpeakerCall
  }

  list(caller: Caller): Tool[] {
    const config = this.#config.current
    return this.#sources.flatMap(source =>
      source.tools(caller).filter(tool => !refusalOf(config, caller, needOf(tool))),
    )
  }

  /** Xiaozhi lists tools once per handshake, so a listing waits for this first. */
  async settled(): Promise<void> {
    await Promise.all(this.#sources.map(source => source.settled?.()))
  }

  /** Fires when any caller's list may have changed. Returns the undo. */
  onChange(listener: () => void): () => void {
    const undos = [this.#config, ...this.#sources].map(source => source.onChange?.(listener))
    return () => {
      for (const undo of undos) undo?.()
    }
  }

  /** Never rejects: a refusal is an ordinary result, and a fault is a result with `isError`. */
  async call(name: string, args: Arguments, call: Call): Promise<Reply> {
    const activity = this.#activityOf(call.caller)
    const quietMs = activity.inFlight++ ? 0 : performance.now() - activity.endedAt
    if (isSpeaker(call.caller)) this.#onSpeakerCall()
    try {
      return await this.#run(name, args, call, quietMs)
    } finally {
      activity.inFlight--
      activity.endedAt = performance.now()
      if (isSpeaker(call.caller)) this.#onSpeakerCall()
    }
  }

  #activityOf(caller: Caller): Activity {
    const identity = identityOf(caller)
    let activity = this.#activity.get(identity)
    if (!activity) {
      // Accepted callers name themselves, so there is no end to their names.
      if (this.#activity.size >= MAX_CALLERS) this.#activity.clear()
      activity = { inFlight: 0, endedAt: performance.now() }
      this.#activity.set(identity, activity)
    }
    return activity
  }

  async #run(name: string, args: Arguments, call: Call, quietMs: number): Promise<Reply> {
    const started = performance.now()
    const { caller } = call
    let tool = this.#find(name, caller)
    if (!tool) {
      // A call needs no handshake, so it can arrive before its server is up.
      await this.settled()
      tool = this.#find(name, caller)
    }
    const toolName = tool?.listing.name ?? this.#config.redact(name).slice(0, MAX_NAME_CHARS)
    const finish = (reply: Reply, outcome: CallOutcome, text: Text | string = toolName) => {
      if (outcome === 'failed' || this.#config.current.logToolCalls) {
        const durationMs = Math.round((performance.now() - started) * 10) / 10
        const detail = { device: caller.id || caller.kind, server: tool?.server, tool: toolName, durationMs, outcome }
        this.#log.add(outcome === 'failed' ? 'error' : outcome === 'refused' ? 'warn' : 'info', text, detail)
      }
      return reply
    }
    const decline = (error: unknown) => {
      const { status, text } = explain(error)
      const said = this.#bounded(text[languageOf(this.#config.current, caller)])
      const refused = status < 500
      // Xiaozhi speaks an error result raw. As an ordinary one, the model can correct a bridged tool's name and try again.
      const isOrdinary = refused || (isSpeaker(caller) && name.includes('__'))
      return finish({ result: isOrdinary ? textResult(said) : errorResult(said) }, refused ? 'refused' : 'failed', text)
    }

    if (!tool) return decline(new Failure('noSuchTool', { name: toolName }))
    const refusal = refusalOf(this.#config.current, caller, needOf(tool))
    if (refusal) return decline(refusal)
    try {
      const reply = await tool.call(args, call, quietMs)
      if (reply.problem) return finish(reply, reply.problem.outcome, reply.problem.text)
      return reply.result.isError ? finish(reply, 'failed', reply.result.error) : finish(reply, 'ok')
    } catch (error) {
      return decline(error)
    }
  }

  #bounded(message: string): string {
    const text = this.#config.redact(message)
    const limit = Math.min(this.#config.current.maxVoiceChars, MAX_FAILURE_CHARS)
    return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text
  }

  #find(name: string, caller: Caller): Tool | undefined {
    for (const source of this.#sources) {
      const tool = this.#index(source.tools(caller)).get(name)
      if (tool) return tool
    }
    const loose = looseName(name)
    return this.#sources.flatMap(source => source.tools(caller)).find(tool => looseName(tool.listing.name) === loose)
  }

  #index(tools: readonly Tool[]): Map<string, Tool> {
    let index = this.#byName.get(tools)
    if (!index) {
      index = new Map(tools.map(tool => [tool.listing.name, tool]))
      this.#byName.set(tools, index)
    }
    return index
  }
}
