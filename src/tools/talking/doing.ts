import { brief } from '../../core/brief.ts'
import type { Text } from '../../core/text.ts'
import type { Background, Job, RunningCall } from '../../host/types.ts'
import { rows } from '../../messages/replies/common.ts'
import { background, doing } from '../../messages/replies/progress.ts'
import type { Talk } from './talk.ts'

const MAX_LABELS = 3
const MAX_LABEL_CHARS = 40
const MAX_COMMAND_CHARS = 60
const LONG_PATH = /(?:\b[a-z]+:\/\/|(?<![\w.])(?:[a-z]:[\\/]|~?\/))(?:[^\s\\/'"]+[\\/])+(?=[^\s\\/'"])/gi

/** The first match wins. Each looks at a program and its subcommand, so that `rm -r test` is not taken for a test run. */
const COMMANDS = [
  [
    'testing',
    /^(?:(?:npm|pnpm|yarn|bun)(?: run)? test|(?:go|cargo|mvn|gradle|\S*gradlew|dotnet|make|deno) test|pytest|vitest|jest|mocha|ctest|python3? -m (?:pytest|unittest)|node --test)\b/,
  ],
  ['installing', /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry) (?:install|ci|add|sync|i)\b/],
  ['building', /^(?:(?:npm|pnpm|yarn|bun)(?: run)? build|(?:go|cargo|dotnet|docker|gradle|vite) build|tsc)\b/],
  ['checking', /^(?:(?:npm|pnpm|yarn|bun)(?: run)? lint|eslint|biome|ruff|cargo clippy)\b/],
] as const

/** A command or a label as a listener can take it in: short, and with names in place of absolute paths. */
export function shortened(talk: Talk, words: string, chars = MAX_LABEL_CHARS): string {
  if (!talk.terse) return brief(words, chars * 5)
  const start = talk.redact(words).slice(0, chars * 20)
  return brief(start.replace(LONG_PATH, ''), chars)
}

export function shortCommand(talk: Talk, command: string): string {
  return shortened(talk, command, MAX_COMMAND_CHARS)
}

export function labels(talk: Talk, items: readonly { readonly label: string }[]): string {
  const named = items.slice(0, MAX_LABELS).map(({ label }) => talk.say(rows.quoted(shortened(talk, label))))
  return talk.say(rows.some(named, items.length - named.length))
}

function kindOf({ command = '' }: RunningCall) {
  const steps = command.split(/&&|\|\||[;|\n]/).map(step => step.trim().replace(/^(?:\w+=\S+ |npx |uv run )+/, ''))
  return COMMANDS.find(([, pattern]) => steps.some(step => pattern.test(step)))?.[0]
}

/** Whether `callWords` can say what a command is for, so that a listener does not need the command itself. */
export function hasWords(call: RunningCall): boolean {
  return Boolean(kindOf(call) ?? call.description)
}

function commandWords(talk: Talk, call: RunningCall): Text {
  const kind = kindOf(call)
  return kind ? doing[kind] : doing.command(call.description && shortened(talk, call.description))
}

/** What a turn is doing, in words that follow the session's name. */
export function callWords(talk: Talk, call: RunningCall | undefined): string {
  const file = call?.path?.split(/[\\/]/).at(-1) ?? ''
  switch (call?.tool) {
    case undefined:
      return talk.say(doing.thinking)
    case 'bash':
    case 'pwsh':
      return talk.say(commandWords(talk, call))
    case 'edit':
    case 'write':
    case 'str_replace_editor':
      return talk.say(doing.editing(file))
    case 'read':
    case 'read_image':
      return talk.say(doing.reading(file))
    case 'grep':
    case 'glob':
      return talk.say(doing.searchingCode)
    case 'web_search':
    case 'web_fetch':
      return talk.say(doing.searchingWeb)
    case 'subagent':
    case 'job_output':
      return talk.say(doing.waitingForWork)
    default:
      return talk.say(doing.working)
  }
}

/** A sentence for each kind of work that goes on outside the turn. */
export function backgroundWords(talk: Talk, { subagents, jobs, goal }: Background): string {
  return talk.say(
    subagents[0] && background.subagents(labels(talk, subagents), subagents.length),
    jobs[0] && background.jobs(labels(talk, jobs), jobs.length),
    goal && background.goal(goal),
  )
}

export function olderJobsWords(talk: Talk, jobs: readonly Job[]): string {
  return talk.say(jobs[0] && background.olderJobs(labels(talk, jobs), jobs.length))
}
