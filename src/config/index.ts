export { KEYS, type Key } from './keys.ts'
export { type Access, GROUP_LABELS, GROUPS, type Group, MAX_DEVICES, MAX_SERVERS, type Section } from './schema.ts'
export type { Language, Text } from './text.ts'
export type * from './types.ts'
