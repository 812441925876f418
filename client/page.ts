import { createContext, useContext } from 'react'
import type { Status } from '../src/admin/types.ts'
import type { Language } from '../src/core/text.ts'
import type { Api } from './api.ts'
import type { Translate } from './locales/zh.ts'

export interface Page {
  t: Translate
  language: Language
  api: Api
  /** Takes the status that a write from this window returned. */
  applied(status: Status): void
}

export const PageContext = createContext<Page | undefined>(undefined)

export function usePage(): Page {
  const page = useContext(PageContext)
  if (!page) throw new Error('usePage needs a PageContext above it')
  return page
}
