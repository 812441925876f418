import { isDeepStrictEqual } from 'node:util'
import type { LiveConfig, ServerConfig } from '../config/index.ts'
import { within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { Level, Log } from '../core/log.ts'
import { LARGE_LIST_BYTES } from '../core/mcp.ts'
import type { Text } from '../core/text.ts'
import type { Arguments, Tool, ToolListing } from '../core/tool.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { serverLog } from '../messages/bridge.ts'
import type { RequestOptions } from './client.ts'
import { LateCalls } from './late-calls.ts'
import { exposedNames, type Spellings } from './names.ts'
import type { ServerStatus, ToolStatus } from './status.ts'
import { type Target, targetOf } from './target.ts'
import { type BridgedTool, speakerTool, wholeTool } from './tools.ts'
import { Upstream, type UpstreamEvents } from './upstream.ts'

/** How long after its start a server may hold up a listing. One that takes longer costs its devices a redial. */
const LISTING_WAITS_MS = 3000
/** A talkative server must not push all else out of the log. */
const OUTPUT_LINES = 40
const OUTPUT_WINDOW_MS = 10_000
const MAX_ERROR_CHARS = 500

interface Entry extends Pick<ToolStatus, 'exposedName' | 'aliases' | 'readOnly' | 'enabled'> {
  readonly listing: ToolListing
}

export interface ServerServices {
  readonly config: LiveConfig
  readonly log: Log
  /** A server has listed other tools than before. */
  readonly changed: () => void
}

const needsTask = ({ execution }: ToolListing) => isRecord(execution) && execution.taskSupport === 'required'

/** One entry of `mcpServers` as tools. It outlasts restarts and edits, so that the same tools stay the same objects. */
export class BridgedServer {
  /** The enabled tools, for speakers and for `?voice=0`. */
  spoken: readonly Tool[] = []
  whole: readonly Tool[] = []
  starting: Promise<unknown> | undefined
  readonly #name: string
  readonly #services: ServerServices
  readonly #late = new LateCalls()
  readonly #usage = new Map<string, { uses: number; lastUsedAt?: number }>()
  #settings: ServerConfig
  #prefixes: Spellings = { ascii: '', former: '' }
  #upstream: Upstream | undefined
  #stopping: Promise<unknown> = Promise.resolve()
  #listed: readonly ToolListing[] = []
  #entries: readonly Entry[] = []
  #warnings: readonly Text[] = []
  #output = { since: 0, lines: 0 }

  constructor(name: string, settings: ServerConfig, services: ServerServices) {
    this.#name = name
    this.#settings = settings
    this.#services = services
  }

  /** Restarts the server only for a change that it would notice. */
  configure(settings: ServerConfig, prefixes: Spellings): void {
    const config = this.#services.config.current
    const target = config.enabled && !settings.disabled ? targetOf(settings, config) : undefined
    this.#settings = settings
    this.#prefixes = prefixes
    if (!isDeepStrictEqual(target, this.#upstream?.target)) {
      void this.close()
      if (target) this.#start(target)
      else this.#listed = []
    }
    this.#updateTools()
    this.#updateWarnings()
  }

  status(): ServerStatus {
    const { config } = this.#services
    const { lastError, ...link } = this.#upstream?.status() ?? { state: 'disabled', restarts: 0 }
    const safe = (text: string) => config.redact(text).slice(0, MAX_ERROR_CHARS).toWellFormed()
    return {
      name: this.#name,
      type: this.#settings.type,
      ...link,
      ...(lastError && { lastError: { zh: safe(lastError.zh), en: safe(lastError.en) } }),
      warnings: this.#warnings,
      tools: this.#entries.map(({ listing: { name, description = '' }, ...entry }) => ({
        name,
        description: config.redactContent(description),
        ...entry,
        ...(this.#usage.get(name) ?? { uses: 0 }),
      })),
    }
  }

  close(): Promise<unknown> {
    if (this.#upstream) this.#stopping = this.#upstream.close()
    this.#upstream = undefined
    this.#late.clear()
    return this.#stopping
  }

  #start(target: Target): void {
    const listed = (tools: readonly ToolListing[]) => {
      this.#listed = tools
      if (this.#updateTools()) this.#services.changed()
      this.#updateWarnings()
    }
    const events: UpstreamEvents = {
      listed,
      ready: tools => {
        this.#log('info', serverLog.ready(this.#name, tools.filter(tool => !needsTask(tool)).length))
        listed(tools)
      },
      listFailed: cause => this.#log('warn', serverLog.listFailed(this.#name, cause)),
      failed: cause => this.#log('error', serverLog.failed(this.#name, cause)),
      output: line => this.#logOutput(line),
    }
    const upstream = new Upstream(target, events, this.#stopping)
    this.#upstream = upstream
    this.starting = within(upstream.tried, LISTING_WAITS_MS)
    // The tools from before an edit stay listed only while the edited server may still offer the same.
    void upstream.tried.then(() => this.#upstream === upstream && upstream.status().state !== 'ready' && listed([]))
  }

  #log(level: Level, line: Text | string): void {
    this.#services.log.add(level, line, { server: this.#name })
  }

  #logOutput(line: string): void {
    if (Date.now() - this.#output.since > OUTPUT_WINDOW_MS) this.#output = { since: Date.now(), lines: 0 }
    const count = ++this.#output.lines
    if (count <= OUTPUT_LINES) this.#log('info', count < OUTPUT_LINES ? line : serverLog.tooMuchOutput)
  }

  /** Returns whether anything changed. */
  #updateTools(): boolean {
    const { allow, deny } = this.#settings.tools
    const names = exposedNames(
      this.#prefixes,
      this.#listed.map(({ name }) => name),
    )
    const entries = this.#listed
      .filter(listing => !needsTask(listing))
      .map(listing => {
        const { ascii, former } = names.get(listing.name) ?? { ascii: listing.name, former: listing.name }
        // People copy the name that they see, and a deny that missed for that would leave the tool on.
        const aliases = [...new Set([listing.name, ascii, former])]
        const inList = (list: readonly string[]) => aliases.some(alias => list.includes(alias))
        const readOnly = isRecord(listing.annotations) && listing.annotations.readOnlyHint === true
        const enabled = !inList(deny) && (allow.length === 0 || inList(allow))
        return { listing, exposedName: ascii, aliases, readOnly, enabled }
      })
    const byName = (list: readonly Entry[]) => new Map(list.map(entry => [entry.exposedName, entry]))
    if (isDeepStrictEqual(byName(entries), byName(this.#entries))) return false
    this.#entries = entries
    const tools = entries
      .filter(entry => entry.enabled)
      .map(
        (entry): BridgedTool => ({
          ...entry,
          server: this.#name,
          config: this.#services.config,
          run: (args, options) => this.#run(entry.listing, args, options),
        }),
      )
    this.spoken = tools.map(tool => speakerTool(tool, this.#late))
    this.whole = tools.map(wholeTool)
    return true
  }

  #updateWarnings(): void {
    const leftOut = this.#listed.filter(needsTask).map(({ name }) => name)
    const bytes = Buffer.byteLength(JSON.stringify(this.spoken.map(({ listing }) => listing)))
    const warnings = [
      ...(leftOut.length > 0 ? [serverLog.needTasks(this.#name, leftOut)] : []),
      ...(bytes > LARGE_LIST_BYTES ? [serverLog.listTooLarge(this.#name, Math.round(bytes / 1024))] : []),
    ]
    for (const warning of warnings) if (!this.#warnings.some(({ en }) => en === warning.en)) this.#log('warn', warning)
    this.#warnings = warnings
  }

  #run(tool: ToolListing, args: Arguments, options: RequestOptions): Promise<Fields> {
    const usage = this.#usage.get(tool.name) ?? { uses: 0, lastUsedAt: 0 }
    usage.lastUsedAt = Date.now()
    if (usage.uses++ === 0) this.#usage.set(tool.name, usage)
    return this.#upstream?.call(tool, args, options) ?? Promise.reject(new Failure('serverNotRunning', {}))
  }
}
