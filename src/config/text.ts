/** A message for a person, in both languages of the settings page. Spoken replies use `zh`. */
export interface Text {
  readonly zh: string
  readonly en: string
}

export type Language = keyof Text
