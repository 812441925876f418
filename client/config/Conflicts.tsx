import type { Form, Status } from '../../src/admin/types.ts'
import { type Path, same, valueAt } from '../../src/config/edits.ts'
import type { Field } from '../../src/config/index.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { describe } from './describe.ts'
import { type Draft, dropEdits, keepMine, myValue } from './draft.ts'

interface Props {
  paths: readonly Path[]
  draft: Draft
  status: Status
  form: Form
}

/** What was changed both here and elsewhere, each with the choice of which to keep. */
export function Conflicts({ paths, draft, status, form }: Props) {
  const page = usePage()
  const { t, language, memory } = page

  function whatHappened(path: Path, field: Field | undefined): string {
    const [mine, theirs] = [myValue(draft, path), valueAt(status.config, path)]
    const isPlain = field && !field.secret && [mine, theirs].every(value => typeof value !== 'object')
    const shown = (value: unknown) => {
      if (typeof value === 'boolean') return t(value ? 'on' : 'off')
      return field?.labels?.[String(value)]?.[language] ?? (String(value ?? '') || t('unset'))
    }
    if (isPlain) return t('conflict.values', { mine: shown(mine), theirs: shown(theirs) })
    if (field) return t('conflict.bothChanged')
    if (theirs === undefined) return t('conflict.removedThere')
    if (mine === undefined) return t('conflict.removedHere')
    const isNew = draft.some(edit => same(edit.path, path) && edit.from === undefined)
    return t(path.length === 2 && isNew ? 'conflict.bothAdded' : 'conflict.bothChanged')
  }

  return (
    <div className="xz-notice xz-list xz-conflicts" data-tone="warn" role="alert">
      <p className="xz-strong">{t('conflict.title')}</p>
      <ul className="xz-list">
        {paths.map(path => {
          const { name, field } = describe(path, [status.config, ...draft.map(({ seen }) => seen)], form, page)
          return (
            <li key={JSON.stringify(path)} className="xz-wrap" aria-label={name}>
              <p className="xz-grow xz-words">
                <span className="xz-strong">{name}</span> {whatHappened(path, field)}
              </p>
              <div className="xz-wrap xz-end">
                <Button onClick={() => memory.draft.update(edits => keepMine(edits, status, path))}>
                  {t('conflict.mine')}
                </Button>
                <Button onClick={() => memory.draft.update(edits => dropEdits(edits, path))}>
                  {t('conflict.theirs')}
                </Button>
              </div>
            </li>
          )
        })}
      </ul>
    </div>
  )
}
