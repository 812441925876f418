import type { Language, Text } from '../core/text.ts'

const { LC_ALL, LC_MESSAGES, LANG } = process.env
// Windows sets none of the variables. Elsewhere Intl would only read them again, at a cost of 8 MiB.
const systemLocale = () => (process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '')
const locale = LC_ALL || LC_MESSAGES || LANG || systemLocale()
export const LANGUAGE: Language = /^zh/i.test(locale) ? 'zh' : 'en'

export const pick = (zh: string, en: string): string => ({ zh, en })[LANGUAGE]
export const local = (text: Text): string => text[LANGUAGE]

/** Ends the command with its message and exit code 1. */
export class Stop extends Error {
  readonly exitCode: number = 1

  constructor(zh: string, en: string) {
    super(pick(zh, en))
  }
}

export class UsageError extends Stop {
  override readonly exitCode = 2
}

/** Servers' words are shown, and must not be able to steer the terminal. */
const harmless = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '')

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`)
}

export function warn(text: string): void {
  process.stderr.write(`${harmless(text)}\n`)
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)
}

const WIDE = /[\p{Script=Han}\u3000-\u30ff\uff00-\uff60]/gu
const widthOf = (text: string) => text.length + (text.match(WIDE)?.length ?? 0)

export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map(row => row.map(cell => cell.replace(/\s+/g, ' ')))
  const width = (column: number) => Math.max(...cells.map(row => widthOf(row[column] ?? '')))
  const widths = cells[0]?.map((_, column) => width(column)) ?? []
  for (const row of cells) {
    const padded = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
    print(padded.join('  ').trimEnd())
  }
}
