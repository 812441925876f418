import { useState } from 'react'
import type { Status } from '../../src/admin/types.ts'
import type { Field, Key } from '../../src/config/index.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Confirm } from '../ui/Confirm.tsx'
import { Notice } from '../ui/Notice.tsx'
import { rangeErrorOf } from './Setting.tsx'
import type { Drafts } from './useDraft.ts'

interface Props {
  status: Status
  drafts: Drafts
  fields: readonly Field<Key>[]
  onRefresh(): Promise<void>
}

export function SaveBar({ status, drafts, fields, onRefresh }: Props) {
  const { t, language, api, applied } = usePage()
  const { draft } = drafts

  async function save() {
    if (!draft) return undefined
    for (const field of fields) {
      const error = rangeErrorOf(field, draft.changes[field.key], t)
      if (error) throw new Error(t('notSaved', { field: field.label[language], error }))
    }
    const next = await api.save(draft.changes, draft.revision).catch(async error => {
      // The refusal may be for a change elsewhere that this window has not seen yet.
      await onRefresh()
      throw error
    })
    drafts.saved(draft, next)
    applied(next)
    return t('saved')
  }
  async function reset() {
    const next = await api.reset(status.revision)
    drafts.discard()
    applied(next)
    return next.backup ? t('resetWithBackup', { file: next.backup }) : t('resetDone')
  }
  const write = useAction((work: () => Promise<string | undefined>) => work())
  // An outcome is about the edits as they were, so the next edit, merge or discard takes it away.
  const [shownFor, setShownFor] = useState(draft)
  if (shownFor !== draft) {
    setShownFor(draft)
    if (write.error || (draft && write.result)) write.clear()
  }

  const stale = draft && draft.revision !== status.revision && !write.busy
  const warned = status.warnings.length > 0 || status.transport.notice
  const done = !draft && write.result
  return (
    <div className="xz-savebar xz-list" data-sticky={Boolean(draft || done || write.error)}>
      {stale ? (
        <Notice
          tone={write.error ? 'bad' : 'warn'}
          actions={<Button onClick={() => drafts.rebase(status)}>{t('merge')}</Button>}
        >
          {t(write.error ? 'staleRefused' : 'stale')}
        </Notice>
      ) : (
        <Notice tone="bad">{write.error?.message}</Notice>
      )}
      <Notice tone={warned ? 'warn' : 'good'}>{done && (warned ? `${done} ${t('seeWarnings')}` : done)}</Notice>
      <div className="xz-wrap">
        <Confirm label={t('resetAll')} question={t('resetQuestion')} onConfirm={() => write.run(reset)} />
        <div className="xz-row xz-end">
          {draft && (
            <Button kind="quiet" onClick={drafts.discard}>
              {t('discard')}
            </Button>
          )}
          <Button kind="primary" disabled={!draft} busy={write.busy} onClick={() => write.run(save)}>
            {t('save')}
          </Button>
        </div>
      </div>
    </div>
  )
}
