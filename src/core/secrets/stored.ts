import { isSecretName } from './names.ts'
import { looksSecret } from './shapes.ts'

function secretsInRecord(value: unknown, name: string): string[] {
  if (typeof value === 'string') return isSecretName(name) || looksSecret(value) ? [value] : []
  return value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, part]) => secretsInRecord(part, key))
    : []
}

/** The secrets in DSH's credentials. A plain entry is one, while a record also holds such things as a user's name. */
export function secretsInCredentials(stored: Readonly<Record<string, unknown>>): string[] {
  return Object.values(stored).flatMap(value => (typeof value === 'string' ? value : secretsInRecord(value, '')))
}
