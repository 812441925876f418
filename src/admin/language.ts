import type { Context } from 'hono'
import { accepts } from 'hono/accepts'
import type { Language } from '../config/index.ts'
import { isRecord } from '../core/coerce.ts'
import type { Localized } from './types.ts'

export function languageOf(c: Context): Language {
  return accepts(c, {
    header: 'Accept-Language',
    supports: ['zh', 'en'],
    default: 'zh',
    match: (wishes, { supports, default: fallback }) =>
      wishes
        .toSorted((a, b) => b.q - a.q)
        .map(({ type }) => type.toLowerCase().replace(/-.*/, ''))
        .find(language => supports.includes(language)) ?? fallback,
  }) as Language
}

/** For our own structures only: a user's map could have the keys `zh` and `en` too. */
export function localize<T>(value: T, language: Language): Localized<T> {
  const pick = (_key: string, part: unknown) => (isRecord(part) && 'zh' in part && 'en' in part ? part[language] : part)
  return JSON.parse(JSON.stringify(value, pick))
}
