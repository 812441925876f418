import type { Caller } from './caller.ts'
import { Failure } from './failure.ts'
import type { Language } from './text.ts'

export type Access = 'read' | 'write' | 'approve'
export type Group = 'system' | 'workspaces' | 'sessions' | 'conversation' | 'files' | 'models' | 'settings' | 'docs'

export interface Grant {
  readonly access: Access
  /** Absent means all. */
  readonly workspaces?: readonly string[]
  readonly servers?: readonly string[]
}

/** The part of the config that says who may do what, and in which language. */
export interface Rules {
  readonly enabled: boolean
  readonly allowWriteTools: boolean
  readonly disabledGroups: readonly Group[]
  readonly serverAccess: Access
  readonly language: Language
  readonly endpoints: readonly (Grant & {
    readonly id: string
    readonly disabled: boolean
    readonly language?: Language
  })[]
}

export interface Need {
  readonly access: Access
  readonly group?: Group
  readonly server?: string
}

const RANK = { read: 0, write: 1, approve: 2 }

function deviceOf(rules: Rules, caller: Caller) {
  return caller.kind === 'device' ? rules.endpoints.find(({ id }) => id === caller.id) : undefined
}

export function languageOf(rules: Rules, caller: Caller): Language {
  return caller.language ?? deviceOf(rules, caller)?.language ?? rules.language
}

/** A caller's rights now; none for a device that was paused or removed. */
export function grantOf(rules: Rules, caller: Caller): Grant | undefined {
  if (caller.kind !== 'device') return { access: rules.serverAccess }
  const device = deviceOf(rules, caller)
  if (!device || device.disabled) return undefined
  // A device that is limited to some workspaces gets only the servers that it names.
  return { access: device.access, workspaces: device.workspaces, servers: device.servers ?? (device.workspaces && []) }
}

/** Why the caller may not do this; undefined if it may. */
export function refusalOf(rules: Rules, caller: Caller, { access, group, server }: Need): Failure | undefined {
  if (!rules.enabled) return new Failure('pluginOff')
  const grant = grantOf(rules, caller)
  if (!grant) return new Failure('devicePaused')
  if (group && rules.disabledGroups.includes(group)) return new Failure('groupOff', { group })
  if (server && grant.servers && !grant.servers.includes(server)) return new Failure('serverNotGranted', { server })
  if (access !== 'read' && !rules.allowWriteTools) return new Failure('writesOff')
  if (RANK[grant.access] >= RANK[access]) return undefined
  return new Failure('accessTooLow', { needed: access, isDevice: caller.kind === 'device' })
}

export function demand(rules: Rules, caller: Caller, need: Need): void {
  const refusal = refusalOf(rules, caller, need)
  if (refusal) throw refusal
}
