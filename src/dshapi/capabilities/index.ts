import type { Capability } from '../capability.ts'
import type { Static } from '../schema.ts'
import { activity } from './activity.ts'
import { chat } from './chat.ts'
import { conversation } from './conversation.ts'
import { docs } from './docs.ts'
import { files } from './files.ts'
import { models } from './models.ts'
import { requests } from './requests.ts'
import { sessions } from './sessions.ts'
import { settings } from './settings.ts'
import { system } from './system.ts'
import { workspaces } from './workspaces.ts'

const ALL = [
  ...system,
  ...workspaces,
  ...sessions,
  ...activity,
  ...requests,
  ...files,
  ...conversation,
  chat,
  ...models,
  ...settings,
  ...docs,
] as const

type ById = { [C in (typeof ALL)[number] as C['id']]: C }

export type CapabilityId = keyof ById
export type InputOf<Id extends CapabilityId> = Static<ById[Id]['input']>
export type OutputOf<Id extends CapabilityId> = Static<ById[Id]['output']>

export const CAPABILITIES: readonly Capability<unknown, unknown, CapabilityId>[] = ALL

const byId = Object.fromEntries(CAPABILITIES.map(capability => [capability.id, capability]))

export function capabilityOf(id: CapabilityId): Capability {
  return byId[id] as Capability
}
