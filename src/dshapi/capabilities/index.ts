import type { Capability } from '../capability.ts'
import type { Static } from '../schema.ts'
import { activity } from './activity.ts'
import { changes } from './changes.ts'
import { chat } from './chat.ts'
import { conversation } from './conversation.ts'
import { details } from './details.ts'
import { docs } from './docs.ts'
import { files } from './files.ts'
import { lifecycle } from './lifecycle.ts'
import { models } from './models.ts'
import { requests } from './requests.ts'
import { sessions } from './sessions.ts'
import { settings } from './settings.ts'
import { system } from './system.ts'
import { tasks } from './tasks.ts'
import { workspaces } from './workspaces.ts'

const ALL = [
  ...system,
  ...workspaces,
  ...sessions,
  ...tasks,
  ...lifecycle,
  ...activity,
  ...details,
  ...changes,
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
/** The 35 that have a flat tool each. */
export type MainCapabilityId = { [Id in CapabilityId]: ById[Id]['partOf'] extends undefined ? Id : never }[CapabilityId]
export type InputOf<Id extends CapabilityId> = Static<ById[Id]['input']>
export type OutputOf<Id extends CapabilityId> = Static<ById[Id]['output']>

/** All that can be invoked, and all that REST serves. */
export const ROUTES: readonly Capability<unknown, unknown, CapabilityId>[] = ALL
export const CAPABILITIES = ROUTES.filter(({ partOf }) => !partOf)

const byId = Object.fromEntries(ROUTES.map(capability => [capability.id, capability]))

export function capabilityOf(id: CapabilityId): Capability {
  return byId[id] as Capability
}
