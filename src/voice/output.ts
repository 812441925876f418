// Which lines of a command's output a listener hears first.
import { stripVTControlCharacters } from 'node:util'

/** Output this short is read whole, and a longer one with no verdict is read from this far before its end. */
const END_CHARS = 160
/** A test runner prints its verdict near the end, though stack traces may follow it. */
const WINDOW_CHARS = 50_000
const MOST_COUNTS = 3
const MOST_FAILING = 2

const COUNTS =
  /\b\d+ (?:tests? )?(?:passed|failed|passing|failing|failures?|errors?|problems?)\b|^(?:pass|fail) \d+$|^(?:Tests run:|Ran) \d+|\d ?[个项条](?:测试|用例)?(?:通过|失败)/
const FAILING = /^\s*(?:[✖✗✕×●]|not ok \d+(?: -)?|--- FAIL:|FAILED(?! \()) (?!failing tests)(.+)/
const DECORATION = /^[\sℹ#=-]+|(?<![\s=-])[\s=-]+$/g
const DURATION = / \([\d.]+ ?m?s\)$/
const BOILERPLATE =
  /^(?:(?:tests|suites|duration_ms) [\d.]+|(?:cancelled|skipped|todo) 0|Ran all test suites.*|Time: .*)$/
const STACK_FRAME = /^\s+at /

export interface Gist {
  /** The first tests that failed, by name. */
  readonly failing: readonly string[]
  readonly lines: readonly string[]
  readonly part: 'whole' | 'verdict' | 'end'
}

const tidy = (line: string) => line.replace(DECORATION, '').replace(DURATION, '')
const isWorthHearing = (line: string) =>
  /[\p{L}\p{N}]/u.test(line) && !STACK_FRAME.test(line) && !BOILERPLATE.test(tidy(line))

function lastLines(lines: readonly string[]): string[] {
  const last = lines.at(-1) ?? ''
  if (last.length > END_CHARS) return [last.slice(-END_CHARS).toWellFormed()]
  let from = lines.length - 1
  while (from > 0 && lines.slice(from - 1).join('').length <= END_CHARS) from--
  return lines.slice(from)
}

/** A test run's counts and failing tests, with its very last line, which may be a later step's error. Else the end. */
export function gistOf(output: string): Gist {
  const all = stripVTControlCharacters(output.trim().slice(-WINDOW_CHARS)).split(/[\r\n]+/)
  const lines = all.filter(isWorthHearing)
  const short = lines.filter(line => line.length <= END_CHARS)
  const counts = short.map(tidy).filter(line => COUNTS.test(line))
  const isShort = all.join('').length <= END_CHARS
  if (isShort && (!counts[0] || all.length <= MOST_COUNTS)) return { failing: [], lines: all, part: 'whole' }
  if (!counts[0]) return { failing: [], lines: lastLines(lines), part: 'end' }

  const failing = new Set(short.flatMap(line => FAILING.exec(line.replace(DURATION, ''))?.[1] ?? []))
  const last = lines.findLast(line => !/^\s/.test(line)) ?? ''
  const isAfterCounts = lines.lastIndexOf(last) > lines.findLastIndex(line => tidy(line) === counts.at(-1))
  const closing = isAfterCounts && !FAILING.test(last) ? lastLines([last]) : []
  return {
    failing: [...failing].slice(0, MOST_FAILING),
    lines: [...counts.slice(-MOST_COUNTS), ...closing],
    part: 'verdict',
  }
}
