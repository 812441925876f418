import { constants } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'

/** Opens a path whose links were already resolved. It fails if a link has been put there since. */
export function openResolved(real: string): Promise<FileHandle> {
  return open(real, constants.O_RDONLY | constants.O_NOFOLLOW)
}

export async function readBytes(real: string, position: number, length: number): Promise<Buffer> {
  const file = await openResolved(real)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

export function holdsPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/.test(text)
}
