import type { LogEntry } from '../core/log.ts'
import type { Language, Text } from '../core/text.ts'

const { LC_ALL, LC_MESSAGES, LANG } = process.env
// Windows sets none of the variables. Elsewhere Intl would only read them again, at a cost of 8 MiB.
const systemLocale = () => (process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '')
const locale = LC_ALL || LC_MESSAGES || LANG || systemLocale()
const LANGUAGE: Language = /^zh/i.test(locale) ? 'zh' : 'en'

export type Words = Text | string

export const local = (words: Words): string => (typeof words === 'string' ? words : words[LANGUAGE])

/** Servers' words are shown, and must not be able to steer the terminal. */
const harmless = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '')

export function print(words: Words): void {
  process.stdout.write(`${harmless(local(words))}\n`)
}

export function warn(words: Words): void {
  process.stderr.write(`${harmless(local(words))}\n`)
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)
}

const WIDE = /[\p{Script=Han}\u3000-\u30ff\uff00-\uff60]/gu
const widthOf = (text: string) => text.length + (text.match(WIDE)?.length ?? 0)

export function printTable(rows: readonly (readonly Words[])[]): void {
  const cells = rows.map(row => row.map(cell => local(cell).replace(/\s+/g, ' ')))
  const width = (column: number) => Math.max(...cells.map(row => widthOf(row[column] ?? '')))
  const widths = cells[0]?.map((_, column) => width(column)) ?? []
  for (const row of cells) {
    const padded = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
    print(padded.join('  ').trimEnd())
  }
}

export function printLogEntry({ time, level, text, device, server, outcome, durationMs }: LogEntry, show = warn): void {
  const about = [device, server].filter(name => name && !text.en.includes(` ${name}:`)).map(name => `[${name}] `)
  const call = outcome ? ` (${outcome}, ${durationMs} ms)` : ''
  show(`${new Date(time).toISOString()} ${level.padEnd(5)} ${about.join('')}${local(text)}${call}`)
}
