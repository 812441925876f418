import type { Redactor } from '../core/secrets/index.ts'
import type { SessionEvent, TurnUpdate } from '../host/types.ts'

interface Piece {
  text: string
  /** Where the part of `text` begins that the next piece could complete to a secret. */
  safeEnd: number
  readonly send: (text: string) => void
}

/**
 * Takes secrets out of texts that arrive in pieces, several of them side by side. Every piece is sent once and in
 * order. One that ends like the start of a secret waits for the next piece of its text, and hands that end on to it.
 */
class PieceRedactor {
  readonly #redactor: Redactor
  readonly #queue: Piece[] = []
  readonly #latest = new Map<unknown, Piece>()

  constructor(redactor: Redactor) {
    this.#redactor = redactor
  }

  /** `key` tells the texts apart. */
  add(key: unknown, given: string, send: Piece['send']): void {
    const before = this.#latest.get(key)
    const text = this.#redactor.redactPiece((before?.text.slice(before.safeEnd) ?? '') + given)
    if (before) before.text = before.text.slice(0, before.safeEnd)
    const piece = { text, safeEnd: this.#redactor.safeEnd(text), send }
    this.#latest.set(key, piece)
    this.#enqueue(piece)
  }

  /** For what is no piece of a text, and must keep its place among them. */
  pass(send: () => void): void {
    this.#enqueue({ text: '', safeEnd: 0, send })
  }

  /** Says that these texts are over, by default all of them. */
  end(keys = [...this.#latest.keys()]): void {
    for (const key of keys) {
      const piece = this.#latest.get(key)
      if (piece) piece.safeEnd = piece.text.length
      this.#latest.delete(key)
    }
    this.#sendReady()
  }

  #enqueue(piece: Piece): void {
    this.#queue.push(piece)
    this.#sendReady()
  }

  #sendReady(): void {
    const waiting = this.#queue.findIndex(({ text, safeEnd }) => safeEnd < text.length)
    for (const { text, send } of this.#queue.splice(0, waiting < 0 ? Infinity : waiting)) send(text)
  }
}

/** Passes a turn's updates on with no secret split between deltas. Call `flush` once the turn is over. */
export function redactUpdates(redactor: Redactor, send: (update: TurnUpdate) => void) {
  const pieces = new PieceRedactor(redactor)
  let lastType: TurnUpdate['type'] | undefined
  function push(update: TurnUpdate): void {
    if (update.type !== lastType) pieces.end()
    lastType = update.type
    if ('delta' in update) pieces.add(update.type, update.delta, delta => delta && send({ ...update, delta }))
    else send(update)
  }
  return { push, flush: () => pieces.end() }
}

/** A model's output as DSH logs it. `index` is the block of the message that it belongs to. */
interface Chunk {
  readonly type: string
  readonly index?: number
  text?: string
  argumentsDelta?: string
}

/** DSH 0.2 logs a whole reply as a list of these: one chunk, or the texts of a run of them. */
interface StreamRecord {
  readonly chunk?: Chunk
  readonly index?: number
  readonly texts?: string[]
  readonly args?: string[]
}

/** Rewrites the chunk's piece of text in place, as soon as that is safe. */
function addChunk(pieces: PieceRedactor, chunk: Chunk): void {
  for (const field of ['text', 'argumentsDelta'] as const) {
    if (chunk[field] !== undefined)
      pieces.add(chunk.index, chunk[field], text => Object.assign(chunk, { [field]: text }))
  }
  if (chunk.type === 'block-end') pieces.end([chunk.index])
}

function redactRecords(redactor: Redactor, stream: readonly StreamRecord[]): readonly StreamRecord[] {
  const pieces = new PieceRedactor(redactor)
  const copy = structuredClone(stream)
  for (const { chunk, index, texts, args } of copy) {
    if (chunk) addChunk(pieces, chunk)
    const run = texts ?? args ?? []
    for (const [at, piece] of run.entries()) pieces.add(index, piece, text => run.splice(at, 1, text))
  }
  pieces.end()
  return copy
}

/**
 * Passes a session's raw events on with no secret split between the pieces of a model's output. A secret within one
 * string is left to whoever writes the event out. What still waits when the watch ends is never sent.
 */
export function redactEvents(redactor: Redactor, send: (event: SessionEvent) => void): (event: SessionEvent) => void {
  const pieces = new PieceRedactor(redactor)
  return event => {
    const data = { ...(event.data as { chunk?: Chunk; stream?: readonly StreamRecord[] }) }
    if (!event.type.startsWith('assistant/')) {
      if (event.type === 'step/end' || event.type === 'turn/end') pieces.end()
      return pieces.pass(() => send(event))
    }
    if (data.stream) data.stream = redactRecords(redactor, data.stream)
    // DSH 0.1.0 logs each chunk as an event of its own.
    if (data.chunk) {
      data.chunk = { ...data.chunk }
      addChunk(pieces, data.chunk)
    } else pieces.end()
    pieces.pass(() => send({ ...event, data }))
  }
}
