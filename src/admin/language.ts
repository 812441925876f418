import type { Context } from 'hono'
import { accepts } from 'hono/accepts'
import type { Language } from '../core/text.ts'

export function requestedLanguage(c: Context): Language {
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
