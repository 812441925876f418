export interface PageLimits {
  /** UTF-16 units. */
  maxChars: number
  /** UTF-8 bytes of the page once JSON-escaped, without the enclosing quotes. */
  maxBytes: number
}

/** A full stop counts only before a space, and not after a list's number or an abbreviation. */
export const SENTENCE_END =
  /(?:[。！？…]|[!?](?![\w=&.])|(?<!^ ?\d{1,3}|\b(?:e\.g|i\.e|vs|cf|approx|mrs?|dr))\.(?=["'”’)]*(?:\s|$)))[。！？!?…”’」』）》"')]*\s*|\n\s*/gim

/** Places to pause, best first. */
const PAUSES = [
  SENTENCE_END,
  /(?:[；，、：—]|[;,:–](?=\s))\s*/g,
  /\s+/g,
  /[^\w.#+*%-](?=\w)|\w(?=\p{sc=Han})|\p{sc=Han}(?=\p{sc=Han})/gu,
]

/** How far past the limit to look, to tell whether a pause or a grapheme really ends there. */
const LOOKAHEAD = 2

let graphemes: Intl.Segmenter | undefined

/**
 * The end offset of the page that starts at `from`.
 * A page holds at least one code point, even under limits too small for it.
 */
export function cutPage(text: string, from: number, limits: PageLimits): number {
  const room = fittingEnd(text, from, limits) - from
  if (from + room >= text.length) return text.length

  const window = text.slice(from, from + room + LOOKAHEAD)
  graphemes ??= new Intl.Segmenter()
  const segments = graphemes.segment(window)
  const graphemeStart = (offset: number) => segments.containing(offset)?.index ?? offset

  for (const pause of PAUSES) {
    const end = [...window.matchAll(pause)]
      .map(found => found.index + (found.index + found[0].length > room ? found[0].trimEnd() : found[0]).length)
      .findLast(end => end <= room && end >= room / 2 && graphemeStart(end) === end)
    if (end) return from + end
  }
  return from + (graphemeStart(room) || room)
}

function fittingEnd(text: string, from: number, { maxChars, maxBytes }: PageLimits): number {
  // Most replies fit whole, and measuring them a character at a time would take a fifth of the call.
  if (text.length - from <= maxChars && Buffer.byteLength(JSON.stringify(text.slice(from))) - 2 <= maxBytes)
    return text.length
  let end = from
  let bytes = 0
  for (const char of text.slice(from)) {
    bytes += Buffer.byteLength(JSON.stringify(char)) - 2
    if (end > from && (bytes > maxBytes || end + char.length - from > maxChars)) break
    end += char.length
  }
  return end
}
