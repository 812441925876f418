import { cutPage } from './paging.ts'

/** Something to say, of any length. `Context` is what the call that reads on has at hand. */
export interface Speech<Context> {
  readonly text: string
  /** A short instruction that must not be cut off, so it ends the last page: nobody agrees to half a command. */
  readonly footer?: string
  /** Lines that follow the text as far as its last page has room. */
  readonly asides?: readonly string[]
  readonly failed?: boolean
  /** The session whose answer this is. */
  readonly about?: string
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

export interface Limits {
  readonly maxChars: number
  /** Of the page as a JSON string. */
  readonly maxBytes: number
  /** Tells the listener that there is more. */
  readonly moreNote: string
}

export interface Page {
  readonly text: string
  /** Whether the closing clause found room. */
  readonly withClause: boolean
  /** Moves the reader on. Call it only once the page has really been sent. */
  onSent(): void
}

// It also keeps a later page from being bare JSON, which Xiaozhi would take for a command.
const READING_ON = '接着念：'

function bytesOf(text: string): number {
  return Buffer.byteLength(JSON.stringify(text))
}

/** One caller's place in what was last cut. */
export class Reader<Context> {
  #last: Bookmark<Context> | undefined
  #cut: (Bookmark<Context> & { readonly to: number }) | undefined

  /** The page that was sent last. */
  again(): Bookmark<Context> | undefined {
    return this.#last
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

  /** The page at a bookmark, within the limits, with `clause` at its end if there is room. */
  page({ speech, from, follows }: Bookmark<Context>, limits: Limits, clause = ''): Page {
    const { text } = speech
    const head = from > 0 ? READING_ON : ''
    const footer = speech.footer ? `\n${speech.footer}` : ''
    const cut = (tail: string) => {
      const wrapper = head + footer + tail
      const room = { maxChars: limits.maxChars - wrapper.length, maxBytes: limits.maxBytes - bytesOf(wrapper) }
      return cutPage(text, from, room)
    }
    // With a small limit the clause would crowd out the reply itself. It waits for a shorter one.
    const closing = clause && (clause + footer + limits.moreNote).length * 2 < limits.maxChars ? `\n${clause}` : ''
    const whole = !speech.next && cut(closing) === text.length
    const tail = (whole ? '' : limits.moreNote) + closing
    const to = whole ? text.length : cut(tail)
    let body = head + text.slice(from, to)
    for (const aside of (to === text.length && speech.asides) || []) {
      const longer = `${body}\n${aside}${footer}${tail}`
      if (longer.length > limits.maxChars || bytesOf(longer) > limits.maxBytes) break
      body += `\n${aside}`
    }
    return {
      text: body + (to === text.length ? footer : '') + tail,
      withClause: closing !== '',
      onSent: () => {
        this.#last = { speech, from }
        if (!whole) this.#cut = { speech, from, to }
        else if (follows) this.#cut = undefined
        if (from === 0) speech.onSpoken?.()
        if (to === text.length) speech.onHeard?.()
      },
    }
  }
}
