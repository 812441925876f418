import { isUtf8 } from 'node:buffer'
import { Failure } from '../../core/failure.ts'
import { applyMask, CLOSE, MAX_CONTROL_BYTES, OPCODE, type Role } from './frames.ts'

/** The peer broke RFC 6455 or the size limit. `reason` goes into the close frame, so it is short and in English. */
function badFrame(reason: string, closeCode: number = CLOSE.protocolError): Failure {
  return new Failure('linkBadFrame', { closeCode, reason })
}

export interface FrameSink {
  message(data: Buffer, binary: boolean): void
  ping(payload: Buffer): void
  close(code: number, reason: string): void
}

const NOTHING: Buffer = Buffer.alloc(0)

function isCloseCode(code: number): boolean {
  return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999)
}

function demandUtf8(bytes: Buffer): void {
  if (!isUtf8(bytes)) throw badFrame('text is not UTF-8', CLOSE.invalidData)
}

/** Checks text that may stop inside a character, and returns how many bytes are whole characters. */
function checkUnfinished(text: Buffer): number {
  for (let back = 1; back <= Math.min(3, text.length); back++) {
    const lead = text.readUInt8(text.length - back)
    const width = Math.clz32(~lead << 24)
    if (width === 1) continue
    if (width <= back) break
    // The last character is sound so far if some ending completes it. After E0 and F0 the lowest ending is overlong.
    const completed = Buffer.alloc(width, back === 1 && (lead === 0xe0 || lead === 0xf0) ? 0xa0 : 0x80)
    text.copy(completed, 0, text.length - back)
    demandUtf8(completed)
    demandUtf8(text.subarray(0, -back))
    return text.length - back
  }
  demandUtf8(text)
  return text.length
}

/**
 * Turns bytes into messages. It holds at most one message, in one buffer however finely the peer splits it, and
 * refuses a fault at the first byte that shows it. Chunks are unmasked in place.
 */
export class FrameReader {
  readonly #expectsMask: boolean
  readonly #maxBytes: number
  readonly #sink: FrameSink
  #closed = false
  /** The start of a header or a control frame, which are read only when whole. */
  #carry = NOTHING

  // The data frame being read.
  #remaining = 0
  #final = false
  #key = 0

  // The message being put together.
  #opcode: number = OPCODE.continuation
  #message = NOTHING
  #filled = 0
  #checked = 0

  constructor(role: Role, maxBytes: number, sink: FrameSink) {
    this.#expectsMask = role === 'server'
    this.#maxBytes = maxBytes
    this.#sink = sink
  }

  /** Throws `linkBadFrame`, after which the reader must not be used. What follows a close frame is ignored. */
  push(chunk: Buffer): void {
    const bytes = this.#carry.length > 0 ? Buffer.concat([this.#carry, chunk]) : chunk
    this.#carry = NOTHING
    let at = 0
    while (at < bytes.length && !this.#closed) {
      const next = this.#remaining > 0 ? this.#readPayload(bytes, at) : this.#readFrame(bytes, at)
      if (next === at) {
        this.#carry = Buffer.from(bytes.subarray(at))
        return
      }
      at = next
    }
  }

  /** Returns where it stopped, which is `at` if more bytes are needed. */
  #readFrame(bytes: Buffer, at: number): number {
    const first = bytes[at]
    const second = bytes[at + 1]
    if (first === undefined || second === undefined) return at
    const final = first >= 0x80
    const opcode = first & 0x0f
    const masked = second >= 0x80
    const short = second & 0x7f
    const control = opcode >= OPCODE.close
    if (first & 0x70) throw badFrame('reserved bits are set')
    if ((opcode & 7) > 2) throw badFrame(`opcode ${opcode} is reserved`)
    if (masked !== this.#expectsMask) throw badFrame(masked ? 'frame is masked' : 'frame is not masked')
    if (control && (!final || short > MAX_CONTROL_BYTES)) throw badFrame('control frame is split or too long')
    if (!control && (opcode === OPCODE.continuation) === (this.#opcode === OPCODE.continuation)) {
      throw badFrame('fragments are out of order')
    }

    const start = at + 2 + (short === 126 ? 2 : short === 127 ? 8 : 0) + (masked ? 4 : 0)
    if (start + (control ? short : 0) > bytes.length) return at
    const size =
      short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : Number(bytes.readBigUInt64BE(at + 2))
    const key = masked ? bytes.readInt32BE(start - 4) : 0
    if (control) {
      if (masked) applyMask(bytes, start, start + size, key)
      this.#control(opcode, bytes.subarray(start, start + size))
      return start + size
    }

    if (this.#filled + size > this.#maxBytes) {
      throw badFrame(`message is over the limit of ${this.#maxBytes / 2 ** 20} MiB`, CLOSE.tooBig)
    }
    if (opcode !== OPCODE.continuation) this.#opcode = opcode
    this.#remaining = size
    this.#final = final
    this.#key = key
    return this.#readPayload(bytes, start)
  }

  #readPayload(bytes: Buffer, start: number): number {
    const end = Math.min(bytes.length, start + this.#remaining)
    if (this.#key !== 0) this.#key = applyMask(bytes, start, end, this.#key)
    const needed = this.#filled + this.#remaining
    this.#remaining -= end - start
    const complete = this.#final && this.#remaining === 0
    if (complete && this.#filled === 0) {
      this.#deliver(bytes.subarray(start, end))
      return end
    }

    if (needed > this.#message.length) {
      const grown = Buffer.allocUnsafe(this.#final ? needed : Math.min(needed * 2, this.#maxBytes))
      this.#message.copy(grown, 0, 0, this.#filled)
      this.#message = grown
    }
    this.#filled += bytes.copy(this.#message, this.#filled, start, end)
    if (complete) this.#deliver(this.#message.subarray(0, this.#filled))
    else if (this.#opcode === OPCODE.text) {
      this.#checked += checkUnfinished(this.#message.subarray(this.#checked, this.#filled))
    }
    return end
  }

  #deliver(data: Buffer): void {
    const binary = this.#opcode === OPCODE.binary
    if (!binary) demandUtf8(this.#checked === 0 ? data : data.subarray(this.#checked))
    this.#opcode = OPCODE.continuation
    this.#message = NOTHING
    this.#filled = 0
    this.#checked = 0
    this.#sink.message(data, binary)
  }

  #control(opcode: number, payload: Buffer): void {
    if (opcode === OPCODE.ping) this.#sink.ping(payload)
    if (opcode !== OPCODE.close) return
    const code = payload.length < 2 ? CLOSE.noStatus : payload.readUInt16BE(0)
    if (payload.length > 0 && !isCloseCode(code)) throw badFrame('close code is not valid')
    const reason = payload.subarray(2)
    demandUtf8(reason)
    this.#closed = true
    this.#sink.close(code, reason.toString())
  }
}
