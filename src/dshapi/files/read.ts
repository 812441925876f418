import { constants } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { systemCode } from '../../core/failure.ts'

const SNIFFED_BYTES = 16_384
const PART_BYTES = 128 * 1024
const UTF16_MARKS = ['fffe', 'feff']

/** Opens a path whose links were already resolved. It fails if a link has been put there since. */
export function openResolved(real: string, flags = constants.O_RDONLY): Promise<FileHandle> {
  return open(real, flags | constants.O_NOFOLLOW)
}

export async function readBytes(real: string, position: number, length: number): Promise<Buffer> {
  const file = await openResolved(real)
  const reading = file.read(Buffer.allocUnsafe(length), 0, length, position)
  const { buffer, bytesRead } = await reading.finally(() => file.close())
  return buffer.subarray(0, bytesRead)
}

/** Undefined if the bytes are not UTF-8. With `more`, they may end in the middle of a character, which is left out. */
function decodeUtf8(bytes: Uint8Array, more: boolean): string | undefined {
  try {
    // A byte order mark stays, so that the text is as long as the bytes that it came from.
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes, { stream: more })
  } catch (error) {
    if (systemCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') return undefined
    throw error
  }
}

/** What a file holds, going by its start. */
export async function sniff(real: string) {
  const bytes = await readBytes(real, 0, SNIFFED_BYTES)
  const head = bytes.toString()
  if (UTF16_MARKS.includes(bytes.toString('hex', 0, 2))) return { kind: 'other-encoding', head } as const
  if (bytes.includes(0) || head.startsWith('%PDF-')) return { kind: 'binary', head } as const
  const isUtf8 = decodeUtf8(bytes, bytes.length === SNIFFED_BYTES) !== undefined
  return { kind: isUtf8 ? 'text' : 'other-encoding', head } as const
}

/** A file that begins in plain ASCII may go on in another encoding. */
export async function isUtf8Throughout(real: string, size: number): Promise<boolean> {
  for (let from = 0; from < size; ) {
    const part = await readTextPart(real, from)
    if (!part) return false
    from = part.end > from ? part.end : size
  }
  return true
}

/** The text from byte `from` up to byte `end`, where the next part starts. Undefined if that is not UTF-8. */
export async function readTextPart(real: string, from: number): Promise<{ text: string; end: number } | undefined> {
  const bytes = await readBytes(real, from, PART_BYTES)
  const more = bytes.length === PART_BYTES
  const whole = decodeUtf8(bytes, more)
  if (whole === undefined) return undefined
  // A part ends after a line or at least after a word, since half of a secret would not be recognised.
  const cut = more && ['\n', ' ', ','].map(mark => whole.lastIndexOf(mark) + 1).find(Boolean)
  const text = cut ? whole.slice(0, cut) : whole
  return { text: text.replace(/^\ufeff/, ''), end: from + Buffer.byteLength(text) }
}
