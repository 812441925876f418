import { type ReactNode, useEffect, useRef } from 'react'
import { type Path, same } from '../../src/config/edits.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Tag } from '../ui/Tag.tsx'

interface Props {
  path: Path
  name: string
  /** How it runs. Absent while it differs from what is saved. */
  state: ReactNode
  /** What is wrong with it, shown even while the card is closed. */
  problems: ReactNode
  fresh: boolean
  paused: boolean
  onPause(paused: boolean): void
  onRemove(): void
  children: ReactNode
}

/** One device or server of the form. */
export function EntryCard({ path, name, state, problems, fresh, paused, onPause, onRemove, children }: Props) {
  const { t, editing } = usePage()
  const card = useRef<HTMLFieldSetElement>(null)
  const sought = same(path, editing)
  useEffect(() => {
    if (sought) card.current?.querySelector<HTMLElement>('textarea, input')?.focus()
  }, [sought])

  const pause = t(paused ? 'resume' : 'pause')
  const title = (
    <span className="xz-wrap">
      <span className="xz-heading">{name}</span>
      {state || <Tag tone="warn">{t('unsaved')}</Tag>}
    </span>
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
    <fieldset ref={card} className="xz-card xz-list" aria-label={name}>
      <Fold title={title} actions={actions} startOpen={fresh || sought}>
        <div className="xz-stack xz-editor">{children}</div>
      </Fold>
      {problems}
    </fieldset>
  )
}
