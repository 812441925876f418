/** Something for a person to read or hear, in both languages. */
export interface Text {
  readonly zh: string
  readonly en: string
}

export type Language = keyof Text

export const text = (zh: string, en: string): Text => ({ zh, en })

/** Words that are not ours to translate, such as a server's own error. */
export const verbatim = (words: string): Text => ({ zh: words, en: words })
