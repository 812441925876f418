import type { ChannelConfig } from '../config/index.ts'
import type { Text } from '../core/text.ts'
import { own } from '../core/values.ts'
import { mistakes } from '../messages/notify.ts'
import { escapeChat } from './markup.ts'

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g
const NAMES = ['event', 'title', 'workspace', 'text', 'sessionId'] as const
export type Values = Record<(typeof NAMES)[number], string>

const ESCAPES: Record<string, (value: string) => string> = {
  'application/json': value => JSON.stringify(value).slice(1, -1),
  'application/x-www-form-urlencoded': encodeURIComponent,
  'text/plain': value => value,
}

function mediaType({ headers }: ChannelConfig): string {
  const named = Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1]
  return named?.replace(/;.*/, '').trim().toLowerCase() ?? 'application/json'
}

/** A webhook's `body` with its placeholders filled in. The template must have passed `checkTemplate`. */
export function fillTemplate(channel: ChannelConfig, values: Values): string {
  const encode = ESCAPES[mediaType(channel)] as (value: string) => string
  return (channel.body ?? '').replace(PLACEHOLDER, (_, name: keyof Values) => encode(escapeChat(values[name])))
}

export function checkTemplate(channel: ChannelConfig): Text | undefined {
  const { body } = channel
  if (!body) return undefined
  const unknown = [...body.matchAll(PLACEHOLDER)].find(([, name]) => !NAMES.some(known => known === name))
  if (unknown) return mistakes.unknownPlaceholder(unknown[0], NAMES)
  const type = mediaType(channel)
  if (!own(ESCAPES, type)) return mistakes.unknownMediaType(Object.keys(ESCAPES))
  if (type !== 'application/json') return undefined
  try {
    // A bare word is valid only inside quotes, which is the one place where an escaped value is safe.
    JSON.parse(body.replace(PLACEHOLDER, 'word'))
    return undefined
  } catch {
    // The parser's message quotes the template, which may hold a secret.
    return mistakes.notJson
  }
}
