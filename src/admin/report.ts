import { homedir } from 'node:os'
import { localize } from '../core/localize.ts'
import { createRedactor } from '../core/secrets/index.ts'
import type { Language } from '../core/text.ts'
import { mapValues } from '../core/values.ts'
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

/** An argument as its flag, such as `-p` or `--port=`, and its value. Either may be empty. */
function splitArgument(arg: string): [flag: string, value: string] {
  const flag = arg.match(/^(--[a-z][\w-]*(=|$)|-[a-z])/i)?.[0] ?? ''
  return [flag, arg.slice(flag.length)]
}

/**
 * For pasting into a bug report. It leaves out secrets, the name of the user's home folder, and the value of every
 * argument, since any of them could be a password.
 */
export function reportOf(parts: Parts, language: Language): string {
  const { plugin, warnings, transport, devices, servers, channels, tools, config } = statusOf(parts, language)
  const home = homedir()
  const values = Object.values(parts.settings.current.mcpServers).flatMap(({ args }) => args.map(splitArgument))
  // A server that fails often prints its arguments.
  const inArguments = createRedactor(values.map(([, value]) => ({ value, certain: false })))
  const withoutValues = (args: readonly string[]) =>
    args.map(splitArgument).map(([flag, value]) => flag + (value && '…'))
  // Each string is cleaned before it is quoted, since JSON's escapes would hide a secret from the search.
  const clean = (text: string) => {
    const safe = inArguments.redact(parts.settings.redact(text))
    return home.length > 1 ? safe.replaceAll(home, '~') : safe
  }
  const facts = {
    warnings,
    transport,
    devices,
    servers: servers.map(server => ({ ...server, tools: server.tools.length })),
    channels,
    tools,
    config: {
      ...config,
      mcpServers: mapValues(config.mcpServers, server => ({ ...server, args: withoutValues(server.args) })),
    },
  }
  return [
    `${plugin.name} ${plugin.version}, Node ${process.version}, ${process.platform} ${process.arch}`,
    JSON.stringify(facts, (_key, value) => (typeof value === 'string' ? clean(value) : value), 2),
    logsOf(parts, language).lines.map(clean).join('\n'),
  ].join('\n\n')
}
