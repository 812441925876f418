import { isDeepStrictEqual } from 'node:util'
import type { LiveConfig, ServerConfig } from '../config/index.ts'
import { coerce } from '../core/coerce.ts'
import { within } from '../core/deadline.ts'
import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import { type Arguments, errorResult, type Tool, type ToolListing } from '../core/tool.ts'
import { isRecord } from '../core/values.ts'
import type { Watch } from './client.ts'
import { textOf } from './fault.ts'
import { LateCalls } from './late-calls.ts'
import { exposedNames } from './names.ts'
import { speakerResult, wholeResult } from './results.ts'
import { speakerSchema } from './schema.ts'
import type { ServerStatus, ToolStatus } from './status.ts'
import { type Target, targetOf } from './target.ts'
import { Upstream } from './upstream.ts'

/** How long after its start a server may hold up a listing. One that takes longer costs its devices a redial. */
const BRIEF_MS = 3000
/** A talkative server must not push all else out of the log. */
const OUTPUT_LINES = 40
const OUTPUT_WINDOW_MS = 10_000
const MAX_ERROR_CHARS = 500

interface Entry extends Pick<ToolStatus, 'exposedName' | 'readOnly' | 'enabled'> {
  readonly listing: ToolListing
}

export interface Surroundings {
  readonly config: LiveConfig
  readonly log: Log
  /** A server has listed other tools than before. */
  readonly changed: () => void
}

/** One entry of `mcpServers` as tools. It outlasts restarts and edits, so that the same tools stay the same objects. */
export class BridgedServer {
  /** The enabled tools, for speakers and for `?voice=0`. */
  spoken: readonly Tool[] = []
  whole: readonly Tool[] = []
  starting: Promise<unknown> | undefined
  readonly #name: string
  readonly #around: Surroundings
  readonly #late = new LateCalls()
  readonly #usage = new Map<string, { uses: number; lastUsedAt?: number }>()
  #settings: ServerConfig
  #prefix = ''
  #upstream: Upstream | undefined
  #stopping: Promise<unknown> = Promise.resolve()
  #listed: readonly ToolListing[] = []
  #entries: readonly Entry[] = []
  #output = { since: 0, lines: 0 }

  constructor(name: string, settings: ServerConfig, around: Surroundings) {
    this.#name = name
    this.#settings = settings
    this.#around = around
  }

  /** Restarts the server only for a change that it would notice. */
  configure(settings: ServerConfig, prefix: string): void {
    const config = this.#around.config.current
    const target = config.enabled && !settings.disabled ? targetOf(settings, config) : undefined
    this.#settings = settings
    this.#prefix = prefix
    if (!isDeepStrictEqual(target, this.#upstream?.target)) {
      void this.close()
      if (target) this.#start(target)
      else this.#listed = []
    }
    this.#expose()
  }

  status(): ServerStatus {
    const { lastError, ...link } = this.#upstream?.status() ?? { state: 'disabled', restarts: 0 }
    const safe = (text: string) => this.#redact(text).slice(0, MAX_ERROR_CHARS).toWellFormed()
    return {
      name: this.#name,
      type: this.#settings.type,
      ...link,
      ...(lastError && { lastError: { zh: safe(lastError.zh), en: safe(lastError.en) } }),
      tools: this.#entries.map(({ listing: { name, description = '' }, ...entry }) => ({
        name,
        description: this.#redact(description),
        ...entry,
        ...this.#usageOf(name),
      })),
    }
  }

  close(): Promise<unknown> {
    if (this.#upstream) this.#stopping = this.#upstream.close()
    this.#upstream = undefined
    this.#late.clear()
    return this.#stopping
  }

  readonly #redact = (text: string) => this.#around.config.redact(text)

  #start(target: Target): void {
    const { log, changed } = this.#around
    const server = this.#name
    const listed = (tools: readonly ToolListing[]) => {
      this.#listed = tools
      if (this.#expose()) changed()
    }
    const named = ({ zh, en }: Text) => ({ zh: `MCP 服务 ${server}：${zh}`, en: `MCP server ${server}: ${en}` })
    const upstream = new Upstream(
      target,
      { listed, report: (level, text) => log.add(level, named(text), { server }), output: line => this.#print(line) },
      this.#stopping,
    )
    this.#upstream = upstream
    this.starting = within(upstream.tried, BRIEF_MS)
    // The tools from before an edit stay listed only while the edited server may still offer the same.
    void upstream.tried.then(() => this.#upstream === upstream && upstream.status().state !== 'ready' && listed([]))
  }

  #print(line: string): void {
    if (Date.now() - this.#output.since > OUTPUT_WINDOW_MS) this.#output = { since: Date.now(), lines: 0 }
    const count = ++this.#output.lines
    const tooMuch = { zh: '输出太多，暂时不再记录。', en: 'Too much output; the rest is left out for a moment.' }
    if (count <= OUTPUT_LINES)
      this.#around.log.add('info', count < OUTPUT_LINES ? line : tooMuch, { server: this.#name })
  }

  /** True if anything changed. */
  #expose(): boolean {
    const { allow, deny } = this.#settings.tools
    const names = exposedNames(
      this.#prefix,
      this.#listed.map(({ name }) => name),
    )
    const entries = this.#listed.map(listing => {
      const exposedName = names.get(listing.name) ?? listing.name
      // People copy the name that they see, and a deny that missed for that would fail open.
      const inList = (list: readonly string[]) => list.includes(listing.name) || list.includes(exposedName)
      const readOnly = isRecord(listing.annotations) && listing.annotations.readOnlyHint === true
      return { listing, exposedName, readOnly, enabled: !inList(deny) && (allow.length === 0 || inList(allow)) }
    })
    const byName = (list: readonly Entry[]) => new Map(list.map(entry => [entry.exposedName, entry]))
    if (isDeepStrictEqual(byName(entries), byName(this.#entries))) return false
    this.#entries = entries
    const enabled = entries.filter(entry => entry.enabled)
    this.spoken = enabled.map(entry => this.#spokenTool(entry))
    this.whole = enabled.map(entry => this.#wholeTool(entry))
    return true
  }

  #spokenTool({ listing, exposedName, readOnly }: Entry): Tool {
    const inputSchema = speakerSchema(listing.inputSchema)
    const description = this.#redact(listing.description || String(listing.title ?? listing.name))
    return {
      listing: { name: exposedName, description, inputSchema },
      writes: readOnly ? 'none' : 'all',
      server: this.#name,
      call: (given, call) => {
        const args = coerce(inputSchema, given) as Arguments
        const run = async (watch: Watch) => speakerResult(await this.#run(listing.name, args, watch), this.#redact)
        return this.#late.reply(exposedName, args, call, this.#around.config.current.replyWithinMs, run)
      },
    }
  }

  #wholeTool({ listing, exposedName, readOnly }: Entry): Tool {
    return {
      listing: { ...listing, name: exposedName, description: listing.description && this.#redact(listing.description) },
      writes: readOnly ? 'none' : 'all',
      server: this.#name,
      call: async (args, call) => ({
        result: wholeResult(await this.#run(listing.name, args, call), this.#redact),
      }),
    }
  }

  /** Never rejects. */
  async #run(tool: string, args: Arguments, watch: Watch): Promise<Record<string, unknown>> {
    const usage = this.#usageOf(tool)
    usage.uses++
    usage.lastUsedAt = Date.now()
    try {
      return (await this.#upstream?.call(tool, args, watch)) ?? errorResult(`${this.#name} 已停用，没有执行。`)
    } catch (error) {
      return errorResult(`调用 ${this.#name} 的 ${tool} 失败：${textOf(error).zh}`)
    }
  }

  #usageOf(tool: string): { uses: number; lastUsedAt?: number } {
    let usage = this.#usage.get(tool)
    if (!usage) {
      usage = { uses: 0 }
      this.#usage.set(tool, usage)
    }
    return usage
  }
}
