import type { COMMAND_HELP } from '../messages/cli-help.ts'
import type { Action, Option } from './options.ts'

export type CommandName = keyof typeof COMMAND_HELP

interface Command {
  readonly options: readonly Option[]
  readonly args: readonly [least: number, most: number]
  readonly load: () => Promise<Action>
}

/** These choose between the plugin and a bridge. */
const TARGET = ['config', 'plugin', 'home'] as const
const BRIDGE = ['config', 'all', 'endpoint', 'port', 'host', 'language', 'metrics-port', 'log-level'] as const
const FOREGROUND = ['stdio', 'dial', 'voice'] as const

export const COMMANDS: Readonly<Record<CommandName, Command>> = {
  status: { options: ['json', ...TARGET], args: [0, 0], load: async () => (await import('./status.ts')).status },
  doctor: { options: ['json', ...TARGET], args: [0, 0], load: async () => (await import('./doctor.ts')).doctor },
  tools: { options: ['json', 'raw', ...TARGET], args: [0, 0], load: async () => (await import('./tools.ts')).tools },
  call: { options: ['json', 'raw', ...TARGET], args: [1, 2], load: async () => (await import('./tools.ts')).call },
  endpoint: {
    options: ['name', 'url', 'access', 'servers', 'workspaces', 'pause', 'resume', 'json', ...TARGET],
    args: [1, Number.POSITIVE_INFINITY],
    load: async () => (await import('./endpoint.ts')).endpoint,
  },
  import: {
    options: ['dry-run', 'json', 'home'],
    args: [1, 1],
    load: async () => (await import('./import.ts')).importFile,
  },
  stdio: { options: ['voice', 'home'], args: [0, 0], load: async () => (await import('./stdio.ts')).stdio },
  init: { options: ['endpoint'], args: [0, 1], load: async () => (await import('./init.ts')).init },
  run: { options: [...BRIDGE, ...FOREGROUND], args: [0, 1], load: async () => (await import('./run.ts')).run },
  start: {
    options: ['daemon', ...BRIDGE, ...FOREGROUND],
    args: [0, 1],
    load: async () => (await import('./background.ts')).start,
  },
  stop: { options: ['config'], args: [0, 1], load: async () => (await import('./background.ts')).stop },
  restart: {
    options: ['daemon', ...BRIDGE],
    args: [0, 1],
    load: async () => (await import('./background.ts')).restart,
  },
  attach: { options: ['config'], args: [0, 1], load: async () => (await import('./background.ts')).attach },
}
