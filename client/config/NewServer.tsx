import { useState } from 'react'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Field } from '../ui/Field.tsx'
import { TextInput } from '../ui/inputs.tsx'

interface Props {
  taken: readonly string[]
  onAdd(name: string): void
  onClose(): void
}

/** The name comes first and then stays, because tool names, devices and stored secrets all refer to it. */
export function NewServer({ taken, onAdd, onClose }: Props) {
  const { t } = usePage()
  const [typed, setTyped] = useState('')
  const name = typed.trim()
  const error = taken.includes(name) ? t('serverTaken') : undefined
  const usable = Boolean(name) && !error
  return (
    <div className="xz-card xz-list">
      <Field label={t('serverName')} help={t('serverNameHint')} error={error}>
        {control => (
          <TextInput
            {...control}
            autoFocus
            value={typed}
            onChange={setTyped}
            onKeyDown={event => event.key === 'Enter' && !event.nativeEvent.isComposing && usable && onAdd(name)}
          />
        )}
      </Field>
      <div className="xz-row xz-end">
        <Button kind="quiet" onClick={onClose}>
          {t('cancel')}
        </Button>
        <Button kind="primary" disabled={!usable} onClick={() => onAdd(name)}>
          {t('next')}
        </Button>
      </div>
    </div>
  )
}
