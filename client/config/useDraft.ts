import { useState } from 'react'
import type { Status } from '../../src/admin/types.ts'
import type { Key } from '../../src/config/index.ts'
import { type Draft, draftOf, rebased } from './draft.ts'

/** Holds the draft for longer than the component lives. */
export interface DraftMemory {
  draft?: Draft
}

export type Drafts = ReturnType<typeof useDraft>

export function useDraft(memory: DraftMemory) {
  const [draft, show] = useState(memory.draft)
  function put(next: Draft | undefined) {
    memory.draft = next
    show(next)
  }
  return {
    draft,
    /** The first edit fixes the revision that the save will name. */
    edit(status: Status, key: Key, value: unknown) {
      const { revision, base, changes } = memory.draft ?? { revision: status.revision, base: status.config }
      put(draftOf(revision, base, { ...changes, [key]: value }))
    },
    rebase: (status: Status) => put(memory.draft && rebased(memory.draft, status)),
    /** What was typed while `sent` was on its way stays, as edits to the new settings. */
    saved(sent: Draft, status: Status) {
      const now = memory.draft?.changes ?? {}
      const later = Object.entries(now).filter(([key, value]) => value !== sent.changes[key as Key])
      put(draftOf(status.revision, status.config, Object.fromEntries(later)))
    },
    discard: () => put(undefined),
  }
}
