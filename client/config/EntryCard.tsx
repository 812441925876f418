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
  /** Stands before Remove. */
  action: ReactNode
  onRemove(): void
  children: ReactNode
}

/** One device, server or notice channel of the form. */
export function EntryCard({ path, name, state, problems, fresh, action, onRemove, children }: Props) {
  const { t, editing } = usePage()
  const card = useRef<HTMLFieldSetElement>(null)
  const sought = same(path, editing)
  useEffect(() => {
    if (sought) card.current?.querySelector<HTMLElement>('textarea, input')?.focus()
  }, [sought])

  const title = (
    <span className="xz-wrap">
      <span className="xz-heading">{name}</span>
      {state || <Tag tone="warn">{t('unsaved')}</Tag>}
    </span>
  )
  const actions = (
    <>
      {action}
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

export function PauseButton(props: { name: string; paused: boolean; onChange(paused: boolean): void }) {
  const word = usePage().t(props.paused ? 'resume' : 'pause')
  return (
    <Button label={`${word} ${props.name}`} onClick={() => props.onChange(!props.paused)}>
      {word}
    </Button>
  )
}
