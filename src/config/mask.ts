import * as secrets from '../core/secrets/index.ts'
import { isRecord, mapValues, own } from '../core/values.ts'
import { KEYS } from './keys.ts'
import type { Shape } from './schema.ts'

interface SecretKind {
  mask(value: never): unknown
  /** `name` is the header or variable that holds the value. A key of our own has none. */
  find(value: never, name?: string): secrets.Secret[]
}

const maskWhole = (value: string) => value && secrets.MASK

/** How each `secret` of a key is masked, beside what is then redacted, so that the two cannot drift apart. */
const KINDS: Record<NonNullable<Shape['secret']>, SecretKind> = {
  value: {
    mask: maskWhole,
    find: (value: string, name) => (name === undefined ? [secrets.certain(value)] : secrets.secretsInPair(name, value)),
  },
  // Never redacted: whoever saw a gap where a number had been would know the PIN.
  pin: { mask: maskWhole, find: () => [] },
  url: { mask: secrets.maskUrl, find: secrets.secretsInUrl },
  webhook: { mask: secrets.maskWebhook, find: secrets.secretsInWebhook },
  args: { mask: secrets.maskArgs, find: secrets.secretsInArgs },
  text: { mask: secrets.maskText, find: secrets.secretsInTextAndUrls },
}

export const CONFIG: Shape = { type: 'object', properties: KEYS }

/** The shape of an object's property or a map's entry. */
export function shapeWithin(shape: Shape | undefined, name: string): Shape | undefined {
  return own(shape?.properties, name) ?? shape?.additionalProperties
}

type Replace = (secret: unknown, kind: NonNullable<Shape['secret']>) => unknown

/** A settled value with each part that its shape calls secret replaced. */
export function replaceSecrets(shape: Shape | undefined, value: unknown, replace: Replace): unknown {
  if (shape?.secret) return replace(value, shape.secret)
  if (Array.isArray(value)) return value.map(item => replaceSecrets(shape?.items, item, replace))
  if (!shape || !isRecord(value)) return value
  return mapValues(value, (inner, name) => replaceSecrets(shapeWithin(shape, name), inner, replace))
}

/** An empty secret stays empty. */
export function mask(shape: Shape | undefined, value: unknown): unknown {
  return replaceSecrets(shape, value, (secret, kind) => KINDS[kind].mask(secret as never))
}

/** What `mask` hides in a settled value. */
export function findSecrets(shape: Shape | undefined, value: unknown, name?: string): secrets.Secret[] {
  if (shape?.secret) return KINDS[shape.secret].find(value as never, name)
  if (Array.isArray(value)) return value.flatMap(item => findSecrets(shape?.items, item))
  if (!shape || !isRecord(value)) return []
  return Object.entries(value).flatMap(([key, inner]) =>
    findSecrets(shapeWithin(shape, key), inner, shape.properties ? undefined : key),
  )
}
