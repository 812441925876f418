import { Failure } from '../core/failure.ts'

export const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  json: { type: 'boolean' },
  plugin: { type: 'boolean' },
  home: { type: 'string' },
  config: { type: 'string', short: 'c' },
  raw: { type: 'boolean' },
  voice: { type: 'boolean' },
  name: { type: 'string' },
  url: { type: 'string' },
  access: { type: 'string' },
  servers: { type: 'string' },
  workspaces: { type: 'string' },
  pause: { type: 'boolean' },
  resume: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  daemon: { type: 'boolean', short: 'd' },
  all: { type: 'boolean' },
  endpoint: { type: 'string' },
  stdio: { type: 'boolean' },
  dial: { type: 'boolean' },
  port: { type: 'string' },
  host: { type: 'string' },
  language: { type: 'string' },
  'metrics-port': { type: 'string' },
  'log-level': { type: 'string' },
} as const

export type Option = keyof typeof OPTIONS
export type Options = { readonly [K in Option]?: (typeof OPTIONS)[K]['type'] extends 'string' ? string : boolean }

/** Resolves with the exit code. */
export type Action = (args: readonly string[], options: Options) => Promise<number>

const CLASHES: readonly (readonly [Option, Option])[] = [
  ['pause', 'resume'],
  ['daemon', 'stdio'],
  ['config', 'plugin'],
]

/** Checked here and not by strict parsing, whose messages are English only. */
export function checkOptions(options: Options, allowed: readonly Option[]): void {
  for (const [name, value] of Object.entries(options)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`
    const option = allowed.find(known => known === name)
    if (!option) throw new Failure('optionUnknown', { flag })
    if (OPTIONS[option].type === 'boolean') {
      if (value !== true) throw new Failure('optionTakesNoValue', { flag })
    } else if (value === true || String(value).startsWith('--')) {
      throw new Failure('optionNeedsValue', { flag })
    }
  }
  const clash = CLASHES.find(pair => pair.every(option => option in options))
  if (clash) throw new Failure('optionsClash', { first: `--${clash[0]}`, second: `--${clash[1]}` })
}
