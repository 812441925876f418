import { cutPage } from './paging.ts'

/** Something to say, of any length. `Context` is what the call that reads on has at hand. */
export interface Speech<Context> {
  readonly text: string
  /** For the voice model and not for the person. It comes with the last page, so nobody agrees to half a command. */
  readonly hint?: string
  /** What `page=next` gives after the last page. */
  readonly next?: (context: Context) => Promise<Speech<Context>>
  /** The first page reached the caller. */
  readonly onSpoken?: () => void
  /** The last page reached the caller. */
  readonly onHeard?: () => void
}

export interface Bookmark<Context> {
  readonly speech: Speech<Context>
  readonly from: number
  /** Whether this reads on in what was last cut. */
  readonly follows?: boolean
}

/** The limits of a page, and the words around it in the caller's language. */
export interface PageFrame {
  readonly maxChars: number
  /** Of the page as a JSON string. */
  readonly maxBytes: number
  /** Opens a later page. It also keeps that from being bare JSON, which Xiaozhi would take for a command. */
  readonly readingOn: string
  /** Tell the person, and the model, that there is more. `offerAtEnd` follows a speech's last words. */
  readonly more: { readonly offer: string; readonly offerAtEnd?: string; readonly hint?: string }
  /** The last line, which holds the hints. */
  hintLine(hints: string): string
}

export interface Page {
  readonly text: string
  /** Where the page ends in the speech's text. */
  readonly to: number
  /** Whether the closing clause found room. */
  readonly withClause: boolean
  /** Whether it ends by asking if it should read on. */
  readonly asksToReadOn: boolean
  /** Moves the reader on. Call it only once the page has really been sent. */
  onSent(): void
}

type Cut<Context> = Bookmark<Context> & { readonly to: number }

function bytesOf(text: string): number {
  return Buffer.byteLength(JSON.stringify(text))
}

/** One caller's place in what was last cut. */
export class Reader<Context> {
  #last: Bookmark<Context> | undefined
  #cut: Cut<Context> | undefined
  #aside: Cut<Context> | undefined

  /** The page that was sent last. */
  again(): Bookmark<Context> | undefined {
    return this.#last
  }

  /** Words that went out by another way, such as a refusal. The place in what was last cut stays. */
  keepForAgain(speech: Speech<Context>): void {
    this.#last = { speech, from: 0 }
  }

  /** `next` no longer reads on in what was last cut, and `takeAside` gives its rest. */
  setPlaceAside(): void {
    this.#aside = this.#cut
    this.#cut = undefined
  }

  takeAside(): Speech<Context>['next'] {
    if (!this.#aside) return undefined
    const { speech, to } = this.#aside
    this.#aside = undefined
    const { text, hint, next } = speech
    return to < text.length ? async () => ({ text: text.slice(to), hint, next }) : next
  }

  /** What `next` would read on in. */
  get unfinished(): Speech<Context> | undefined {
    return this.#cut?.speech
  }

  async next(context: Context): Promise<Bookmark<Context> | undefined> {
    if (!this.#cut) return undefined
    const { speech, to } = this.#cut
    if (to < speech.text.length) return { speech, from: to, follows: true }
    return speech.next && { speech: await speech.next(context), from: 0, follows: true }
  }

  /** The page at a bookmark, within the limits, with `clause` near its end if there is room. */
  page({ speech, from, follows }: Bookmark<Context>, frame: PageFrame, clause = ''): Page {
    const { text } = speech
    const head = from > 0 ? frame.readingOn : ''
    const tailOf = (isLast: boolean, closing: string) => {
      if (isLast && !closing && !speech.next && !speech.hint) return ''
      const more = !isLast || speech.next ? frame.more : undefined
      const hints = [isLast && speech.hint, more?.hint].filter(Boolean).join(' ')
      const lines = [closing, (isLast && more?.offerAtEnd) || more?.offer, hints && frame.hintLine(hints)].filter(
        Boolean,
      )
      return lines.map(line => `\n${line}`).join('')
    }
    const cut = (tail: string) =>
      cutPage(text, from, {
        maxChars: frame.maxChars - head.length - tail.length,
        maxBytes: frame.maxBytes - bytesOf(head + tail),
      })
    // With a small limit the clause would crowd out the reply itself. It waits for a shorter one.
    const fits = (isLast: boolean) => tailOf(isLast, clause).length * 2 < frame.maxChars
    const closing = clause && fits(true) && fits(false) ? clause : ''
    let to = cut(tailOf(true, closing))
    if (to < text.length) {
      const longer = cut(tailOf(false, closing))
      // The rest may fit only because a long hint is left out, and then the hint would never come.
      if (longer < text.length) to = longer
    }
    const isLast = to === text.length
    return {
      text: head + text.slice(from, to) + tailOf(isLast, closing),
      to,
      withClause: closing !== '',
      asksToReadOn: Boolean(frame.more.hint && (!isLast || (speech.next && !frame.more.offerAtEnd))),
      onSent: () => {
        this.#last = { speech, from }
        if (!isLast || speech.next) this.#cut = { speech, from, to }
        else if (follows) this.#cut = undefined
        if (from === 0) speech.onSpoken?.()
        if (isLast) speech.onHeard?.()
      },
    }
  }
}
