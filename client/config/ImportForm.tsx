import { useState } from 'react'
import type { ImportResult } from '../../src/admin/types.ts'
import { own } from '../../src/core/values.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Field } from '../ui/Field.tsx'
import { TextArea, TextInput } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'

const EXAMPLE = '{ "mcpServers": { "calculator": { "command": "python", "args": ["calculator.py"] } } }'

export function ImportForm({ onClose }: { onClose(): void }) {
  const { t, api, applied } = usePage()
  const [text, setText] = useState('')
  const [asked, setAsked] = useState<ImportResult['missing']>([])
  const [values, setValues] = useState<Record<string, string>>({})
  const load = useAction(async () => {
    const askFirst = asked.length === 0
    const result = await api.importConfig(text, values, askFirst)
    applied(result.status)
    if (askFirst && result.missing.length > 0) return void setAsked(result.missing)
    // It may hold secrets, so it stays on screen only while some of it still needs mending.
    if (result.skipped.length === 0) edit('')
    return result
  })
  function edit(next: string) {
    setText(next)
    setAsked([])
    setValues({})
  }
  function fill(name: string, value: string) {
    const { [name]: _, ...others } = values
    setValues(value ? { ...others, [name]: value } : others)
  }
  const { added, skipped = [], notes = [] } = load.result ?? {}
  return (
    <div className="xz-card xz-list">
      <Field label={t('import.label')} help={t('import.hint')} error={load.error?.message}>
        {control => (
          <TextArea {...control} mono autoFocus rows={7} placeholder={EXAMPLE} value={text} onChange={edit} />
        )}
      </Field>
      <Notice tone="busy">{asked.length > 0 && t('import.ask')}</Notice>
      {asked.map(({ name, placeholder, description }) => (
        <Field key={name} label={placeholder} help={description}>
          {control => (
            <TextInput {...control} type="password" value={own(values, name) ?? ''} onChange={to => fill(name, to)} />
          )}
        </Field>
      ))}
      <Notice tone={added?.length ? 'good' : 'off'}>
        {added && (added.length ? t('import.added', { names: added.join(t('comma')) }) : t('import.nothing'))}
      </Notice>
      <Notice tone="warn">{[...skipped, ...notes].join('\n')}</Notice>
      <div className="xz-row xz-end">
        <Button kind="quiet" onClick={onClose}>
          {t('dismiss')}
        </Button>
        <Button kind="primary" disabled={!text.trim()} busy={load.busy} onClick={load.run}>
          {t('import.run')}
        </Button>
      </div>
    </div>
  )
}
