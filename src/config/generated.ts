import { randomBytes } from 'node:crypto'
import { writeWhole } from '../core/disk.ts'
import { readJsonc } from './jsonc.ts'
import type { GeneratedKey } from './types.ts'

export type Generated = Readonly<Record<GeneratedKey, string>>

/** Hex cannot spell `key` or `call`, which a self-hosted Xiaozhi server refuses anywhere in an address. */
export function newSecret(): string {
  return randomBytes(24).toString('hex')
}

/** Those that the file holds. Throws a `Failure` if it cannot be read. */
export async function readGenerated(file: string): Promise<Partial<Generated>> {
  const { apiKey, serverToken } = (await readJsonc(file))?.value ?? {}
  return {
    ...(typeof apiKey === 'string' && apiKey && { apiKey }),
    ...(typeof serverToken === 'string' && serverToken && { serverToken }),
  }
}

export function writeGenerated(file: string, secrets: Generated): Promise<void> {
  return writeWhole(file, `${JSON.stringify(secrets, null, 2)}\n`)
}
