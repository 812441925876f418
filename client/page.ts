import { createContext, useContext } from 'react'
import type { Status } from '../src/admin/types.ts'
import type { Path } from '../src/config/edits.ts'
import type { Language } from '../src/core/text.ts'
import type { Api } from './api.ts'
import type { Draft } from './config/draft.ts'
import type { Translate } from './locales/zh.ts'
import type { Store } from './store.ts'
import type { Trial } from './tools/TrialForm.tsx'

/** What must outlast a change of tab, and Escape, which closes DSH's dialog at once. */
export interface Memory {
  readonly draft: Store<Draft>
  /** By the tool's name. */
  readonly trials: Store<ReadonlyMap<string, Trial>>
}

export interface Page {
  t: Translate
  language: Language
  api: Api
  memory: Memory
  /** Absent until the first reply. */
  status?: Status
  /** Takes the status that a write from this window returned. */
  applied(status: Status): void
  /** Goes to Setup, with the device or server at this path open. */
  openEditor(path: Path): void
  /** The path that `openEditor` was called with, until the tab changes. */
  editing?: Path
}

export const PageContext = createContext<Page | undefined>(undefined)

export function usePage(): Page {
  const page = useContext(PageContext)
  if (!page) throw new Error('usePage needs a PageContext above it')
  return page
}
