import { homedir } from 'node:os'
import { localize } from '../core/localize.ts'
import type { Language } from '../core/text.ts'
import type { Parts } from './parts.ts'
import { statusOf } from './status.ts'
import type { EntryView, Logs } from './types.ts'

function lineOf({ time, level, device, server, tool, outcome, durationMs, text }: EntryView): string {
  const call = outcome && `${outcome} ${durationMs} ms`
  const words = [level, device ?? server, tool, call, text === tool ? '' : text]
  return `[${new Date(time).toISOString()}] ${words.filter(Boolean).join(' ')}`
}

export function logsOf({ log }: Parts, language: Language): Logs {
  const entries = localize(log.entries(), language)
  return { lines: entries.map(lineOf), entries }
}

/** For pasting into a bug report: no secret, and not the name of the user's home folder either. */
export function reportOf(parts: Parts, language: Language): string {
  const { plugin, warnings, transport, devices, servers, tools, config } = statusOf(parts, language)
  const home = homedir()
  // Each string is cleaned before it is quoted, since JSON's escapes would hide a secret from the search.
  const clean = (text: string) => parts.settings.redact(home.length > 1 ? text.replaceAll(home, '~') : text)
  const facts = {
    warnings,
    transport,
    devices,
    servers: servers.map(server => ({ ...server, tools: server.tools.length })),
    tools,
    config,
  }
  return [
    `${plugin.name} ${plugin.version}, Node ${process.version}, ${process.platform} ${process.arch}`,
    JSON.stringify(facts, (_key, value) => (typeof value === 'string' ? clean(value) : value), 2),
    logsOf(parts, language).lines.map(clean).join('\n'),
  ].join('\n\n')
}
