import { randomFillSync } from 'node:crypto'

export const OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 } as const

export const CLOSE = {
  normal: 1000,
  goingAway: 1001,
  protocolError: 1002,
  noStatus: 1005,
  abnormal: 1006,
  invalidData: 1007,
  policy: 1008,
  tooBig: 1009,
  internalError: 1011,
} as const

export const MAX_CONTROL_BYTES = 125

export type Role = 'client' | 'server'

export interface Frame {
  readonly opcode: number
  readonly payload: string | Buffer
  /** The payload's length in bytes. */
  readonly size: number
}

/** XORs a range in place, four bytes at a time. Returns the key, rotated for the byte that follows the range. */
export function applyMask(bytes: Buffer, start: number, end: number, key: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, end)
  let at = start
  for (; at + 4 <= end; at += 4) view.setInt32(at, view.getInt32(at) ^ key)
  let rotated = key
  for (; at < end; at++) {
    view.setUint8(at, view.getUint8(at) ^ (rotated >>> 24))
    rotated = (rotated << 8) | (rotated >>> 24)
  }
  return rotated
}

// One call to the system's random source serves 1,024 frames.
const keys = Buffer.alloc(4096)
let keysUsed = keys.length

function nextKey(): number {
  if (keysUsed === keys.length) {
    randomFillSync(keys)
    keysUsed = 0
  }
  keysUsed += 4
  return keys.readInt32BE(keysUsed - 4)
}

function lengthBytes(size: number): number {
  return size < 126 ? 0 : size < 0x10000 ? 2 : 8
}

/** Unfragmented frames in one buffer, so that they cost one system call. */
export function encodeFrames(frames: readonly Frame[], role: Role): Buffer {
  const masked = role === 'client'
  let total = 0
  for (const { size } of frames) total += 2 + lengthBytes(size) + (masked ? 4 : 0) + size
  const bytes = Buffer.allocUnsafe(total)
  let at = 0
  for (const { opcode, payload, size } of frames) {
    const extended = lengthBytes(size)
    bytes[at++] = 0x80 | opcode
    bytes[at++] = (masked ? 0x80 : 0) | (extended === 0 ? size : extended === 2 ? 126 : 127)
    if (extended === 2) at = bytes.writeUInt16BE(size, at)
    if (extended === 8) at = bytes.writeBigUInt64BE(BigInt(size), at)
    const key = masked ? nextKey() : 0
    if (masked) at = bytes.writeInt32BE(key, at)
    if (typeof payload === 'string') bytes.write(payload, at, size)
    else bytes.set(payload, at)
    if (masked) applyMask(bytes, at, at + size, key)
    at += size
  }
  return bytes
}
