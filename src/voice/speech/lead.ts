import { cutPage, SENTENCE_END } from '../paging.ts'

export interface Lead {
  opening: string
  /** The question that the answer ends with, and the few words after it. Absent if the opening holds it. */
  closingQuestion?: string
  /** Where the unread rest begins: the length of the speech if nothing is left. */
  restFrom: number
}

/** Lengths are in Chinese characters, each of which takes as long to say as three Latin ones. */
const LONGEST_OPENING = 150
const MOST_SENTENCES = 3
/** A first line shorter than this is a heading, or too little to stand alone. */
const SHORTEST_OPENING = 8
/** A question still closes the answer when this much follows it, such as its options. */
const LONGEST_AFTER_QUESTION = 60
/** More than enough UTF-16 units to hold an opening or a closing question. */
const WINDOW = 2000

const QUESTION = /[?？][”’」』）》"')]*\s*$/

function lengthOf(text: string): number {
  const chinese = text.match(/\p{sc=Han}/gu)?.length ?? 0
  return chinese + (text.length - chinese) / 3
}

/** Each sentence keeps the space that follows it, so that they join up to the text again. */
function sentencesIn(text: string): string[] {
  const ends = [...text.matchAll(SENTENCE_END)].map(found => found.index + found[0].length)
  return [0, ...ends].map((start, at) => text.slice(start, ends[at])).filter(Boolean)
}

function openingOf(speech: string): string {
  const [first = '', ...others] = sentencesIn(speech.slice(0, WINDOW))
  if (lengthOf(first) > LONGEST_OPENING) {
    const maxChars = Math.floor((first.length * LONGEST_OPENING) / lengthOf(first))
    return first.slice(0, cutPage(first, 0, { maxChars, maxBytes: Number.POSITIVE_INFINITY }))
  }
  let opening = first
  for (const sentence of others.slice(0, MOST_SENTENCES - 1)) {
    const paragraphEnded = /[^:：]\n\s*$/.test(opening) && lengthOf(opening) >= SHORTEST_OPENING
    const introducesMore = /[:：]\s*$/.test(sentence)
    if (paragraphEnded || introducesMore || lengthOf(opening + sentence) > LONGEST_OPENING) break
    opening += sentence
  }
  return opening
}

function closingOf(rest: string): string {
  const sentences = sentencesIn(rest.slice(-WINDOW))
  const from = (at: number) => sentences.slice(at).join('')
  let at = sentences.findLastIndex(sentence => QUESTION.test(sentence))
  if (at < 0 || lengthOf(from(at + 1)) > LONGEST_AFTER_QUESTION) return ''
  while (QUESTION.test(sentences[at - 1] ?? '') && lengthOf(from(at - 1)) <= LONGEST_OPENING) at--
  return from(at)
}

/** The part of a spoken answer to say first: its opening one to three sentences, and the question that it ends with. */
export function leadOf(speech: string): Lead {
  const opening = openingOf(speech)
  const rest = speech.slice(opening.length)
  const closing = closingOf(rest)
  return {
    opening: opening.trim(),
    ...(closing && { closingQuestion: closing.trim() }),
    restFrom: closing === rest ? speech.length : opening.length,
  }
}
