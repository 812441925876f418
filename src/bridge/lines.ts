import type { Readable } from 'node:stream'

const EDGE_CHARS = 200

export interface LineOptions {
  readonly maxChars: number
  readonly onLine: (line: string) => void
  /** A longer line is never held whole: only its two ends are handed over. */
  readonly onOverflow: (head: string, tail: string) => void
}

export function readLines(stream: Readable, { maxChars, onLine, onOverflow }: LineOptions): void {
  let held = ''
  let head: string | undefined
  const hold = (piece: string) => {
    held += piece
    if (head === undefined && held.length > maxChars) head = held.slice(0, EDGE_CHARS)
    if (head !== undefined) held = held.slice(-EDGE_CHARS)
  }
  const finish = () => {
    if (head !== undefined) onOverflow(head, held)
    else if (held.trim()) onLine(held)
    held = ''
    head = undefined
  }
  stream.setEncoding('utf8').on('end', finish)
  stream.on('data', (chunk: string) => {
    let start = 0
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      hold(chunk.slice(start, end))
      finish()
      start = end + 1
    }
    hold(chunk.slice(start))
  })
}
