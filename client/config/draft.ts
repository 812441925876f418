import type { Status } from '../../src/admin/types.ts'
import { applyEdits, type Edit, isWithin, type Path, same, valueAt, withValue } from '../../src/config/edits.ts'
import type { Config } from '../../src/config/index.ts'

/** Unsaved edits, none of them within another. `seen` is the saved config that each was made on. */
export type Draft = readonly (Edit & { readonly seen: Config })[]

type Saved = Pick<Status, 'config' | 'baseline'>

/** An edit within an earlier one joins it, and one that puts the saved value back leaves nothing. */
export function addEdit(draft: Draft, { config, baseline }: Saved, { path, to, reset }: Edit): Draft {
  const outer = draft.find(other => isWithin(path, other.path))
  const edit = outer
    ? { ...outer, to: withValue(outer.to, path.slice(outer.path.length), to), reset }
    : { path, to, reset, from: valueAt(baseline, path), seen: config }
  const edited = outer ? draft.with(draft.indexOf(outer), edit) : [...dropEdits(draft, path), edit]
  return !reset && same(edit.to, valueAt(config, edit.path)) ? dropEdits(edited, edit.path) : edited
}

export function dropEdits(draft: Draft, path: Path): Draft {
  return draft.filter(edit => !isWithin(edit.path, path))
}

/** What this window has at the path of a conflict, even if it was removed elsewhere. */
export function myValue(draft: Draft, path: Path): unknown {
  const edits = draft.filter(edit => isWithin(edit.path, path))
  return valueAt(applyEdits(edits[0]?.seen, edits), path)
}

/** Settles a conflict by making this window's value again, over what is saved now. */
export function keepMine(draft: Draft, saved: Saved, path: Path): Draft {
  const reset = draft.some(edit => edit.reset && same(edit.path, path))
  return addEdit(dropEdits(draft, path), saved, { path, to: myValue(draft, path), reset })
}

/** What was typed while `sent` was on its way stays, and is no conflict with that save. */
export function afterSave(draft: Draft, sent: Draft, saved: Saved): Draft {
  const later = draft.filter(edit => !sent.includes(edit))
  return later.reduce<Draft>((next, edit) => addEdit(next, saved, edit), [])
}
