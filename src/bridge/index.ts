import type { LiveConfig } from '../config/index.ts'
import { Listeners } from '../core/listeners.ts'
import type { Log } from '../core/log.ts'
import type { Tool, ToolSource } from '../core/tool.ts'
import { prefixesOf } from './names.ts'
import { BridgedServer } from './server.ts'
import type { ServerStatus } from './status.ts'

export type * from './status.ts'

export interface Bridge extends Required<ToolSource> {
  /** One row per configured server, in the config's order. */
  states(): ServerStatus[]
  /** Resolves once every child process is gone. */
  close(): Promise<void>
}

const same = (a: readonly Tool[], b: readonly Tool[]) => a.length === b.length && a.every((tool, i) => tool === b[i])

/** The servers of `mcpServers` as one list of tools, which follows the config. */
export function openBridge({ config, log }: { config: LiveConfig; log: Log }): Bridge {
  const listeners = new Listeners()
  const closing = new Set<Promise<unknown>>()
  let servers = new Map<string, BridgedServer>()
  let spoken: readonly Tool[] = []
  let whole: readonly Tool[] = []

  /** Returns whether they changed. */
  function collectTools(): boolean {
    const next = [...servers.values()].flatMap(server => server.spoken)
    if (same(next, spoken)) return false
    spoken = next
    whole = [...servers.values()].flatMap(server => server.whole)
    return true
  }

  function changed(): void {
    if (collectTools()) listeners.emit()
  }

  function follow(wanted = config.current.mcpServers): void {
    const before = servers
    servers = new Map()
    for (const [name, prefixes] of prefixesOf(Object.keys(wanted))) {
      const settings = wanted[name]
      if (!settings) continue
      const server = before.get(name) ?? new BridgedServer(name, settings, { config, log, changed })
      before.delete(name)
      servers.set(name, server)
      server.configure(settings, prefixes)
    }
    for (const server of before.values()) {
      const closed: Promise<unknown> = server.close().then(() => closing.delete(closed))
      closing.add(closed)
    }
    collectTools()
  }

  follow()
  const unfollow = config.onChange(() => follow())

  return {
    tools: ({ voice }) => (voice ? spoken : whole),
    onChange: listener => listeners.add(listener),
    states: () => [...servers.values()].map(server => server.status()),
    async settled() {
      await Promise.all([...servers.values()].map(server => server.starting))
    },
    async close() {
      unfollow()
      follow({})
      await Promise.all(closing)
    },
  }
}
