import { useState } from 'react'
import type { Form, Status } from '../../src/admin/types.ts'
import { findConflicts, removedEntries } from '../../src/config/edits.ts'
import type { Config } from '../../src/config/index.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Confirm } from '../ui/Confirm.tsx'
import { Notice } from '../ui/Notice.tsx'
import { Conflicts } from './Conflicts.tsx'
import { describe } from './describe.ts'
import { afterSave, type Draft } from './draft.ts'
import { rangeErrorOf } from './Setting.tsx'

interface Props {
  status: Status
  draft: Draft
  /** The saved settings with the draft's edits. */
  config: Config
  form: Form
  onRefresh(): Promise<void>
}

export function SaveBar({ status, draft, config, form, onRefresh }: Props) {
  const page = usePage()
  const { t, language, api, memory, applied } = page
  const discard = () => memory.draft.update(() => [])
  const conflicts = findConflicts(status.baseline, draft)

  async function save() {
    for (const field of form.keys) {
      const error = rangeErrorOf(field, config[field.key], t)
      if (error) throw new Error(t('notSaved', { field: field.label[language], error }))
    }
    const next = await api.save(draft.map(({ seen, ...edit }) => edit)).catch(async error => {
      // The refusal may be for a conflict that this window has not seen yet.
      await onRefresh()
      throw error
    })
    applied(next)
    memory.draft.update(now => afterSave(now, draft, next))
    return t('saved')
  }
  async function reset() {
    const next = await api.reset(status.revision)
    discard()
    applied(next)
    return next.backup ? t('resetWithBackup', { file: next.backup }) : t('resetDone')
  }
  const write = useAction((work: () => Promise<string>) => work())
  const edited = draft.length > 0
  // An outcome is about the edits as they were, so the next edit, choice or discard takes it away.
  const [shownFor, setShownFor] = useState(draft)
  if (shownFor !== draft) {
    setShownFor(draft)
    if (write.error || (edited && write.result)) write.clear()
  }

  const removed = removedEntries(status.config, config).map(path => describe(path, [status.config], form, page).name)
  // While a save is on its way, a refresh may already show it, and it would look like someone else's.
  const mustChoose = conflicts.length > 0 && !write.busy
  const warned = status.warnings.length > 0 || status.transport.notice
  const done = !edited && write.result
  return (
    <div className="xz-savebar xz-list" data-sticky={Boolean(edited || done || write.error)}>
      {mustChoose ? (
        <Conflicts paths={conflicts} draft={draft} status={status} form={form} />
      ) : (
        <Notice tone="bad">{write.error?.message}</Notice>
      )}
      <Notice tone="warn">{removed.length > 0 && t('willRemove', { names: removed.join(t('comma')) })}</Notice>
      <Notice tone={warned ? 'warn' : 'good'}>{done && (warned ? `${done} ${t('seeWarnings')}` : done)}</Notice>
      <div className="xz-wrap">
        <Confirm label={t('resetAll')} question={t('resetQuestion')} onConfirm={() => write.run(reset)} />
        <div className="xz-wrap xz-end">
          {edited && (
            <Button kind="quiet" onClick={discard}>
              {t('discard')}
            </Button>
          )}
          <Button kind="primary" disabled={!edited || mustChoose} busy={write.busy} onClick={() => write.run(save)}>
            {t('save')}
          </Button>
        </div>
      </div>
    </div>
  )
}
