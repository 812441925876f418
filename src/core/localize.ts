import type { Language, Text } from './text.ts'
import { isRecord } from './values.ts'

/** `T` with each `Text` in it as a string in one language. */
export type Localized<T> = T extends Text ? string : T extends object ? { [K in keyof T]: Localized<T[K]> } : T

/** For our own structures only: a user's map could have the keys `zh` and `en` too. */
export function localize<T>(value: T, language: Language): Localized<T> {
  const pick = (_key: string, part: unknown) => (isRecord(part) && 'zh' in part && 'en' in part ? part[language] : part)
  return JSON.parse(JSON.stringify(value, pick))
}
