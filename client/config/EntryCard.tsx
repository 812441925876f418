import type { ReactNode } from 'react'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Tag } from '../ui/Tag.tsx'

interface Props {
  name: string
  /** How it runs. Absent while it differs from what is saved. */
  state: ReactNode
  fresh: boolean
  paused: boolean
  onPause(paused: boolean): void
  onRemove(): void
  children: ReactNode
}

/** One device or server of the form. */
export function EntryCard({ name, state, fresh, paused, onPause, onRemove, children }: Props) {
  const { t } = usePage()
  const pause = t(paused ? 'resume' : 'pause')
  const title = (
    <>
      <span className="xz-heading xz-clip">{name}</span>
      {state || <Tag tone="warn">{t('unsaved')}</Tag>}
    </>
  )
  const actions = (
    <>
      <Button label={`${pause} ${name}`} onClick={() => onPause(!paused)}>
        {pause}
      </Button>
      <Button kind="danger" label={`${t('remove')} ${name}`} onClick={onRemove}>
        {t('remove')}
      </Button>
    </>
  )
  return (
    <fieldset className="xz-card" aria-label={name}>
      <Fold title={title} actions={actions} startOpen={fresh}>
        <div className="xz-stack xz-editor">{children}</div>
      </Fold>
    </fieldset>
  )
}
