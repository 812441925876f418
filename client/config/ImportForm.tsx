import { useState } from 'react'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Field } from '../ui/Field.tsx'
import { TextArea } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'

const EXAMPLE = '{ "mcpServers": { "calculator": { "command": "python", "args": ["calculator.py"] } } }'

export function ImportForm({ onClose }: { onClose(): void }) {
  const { t, api, applied } = usePage()
  const [text, setText] = useState('')
  const load = useAction(async () => {
    const result = await api.importConfig(text)
    applied(result.status)
    // It may hold secrets, so it stays on screen only while some of it still needs mending.
    if (result.skipped.length === 0) setText('')
    return result
  })
  const { added, skipped } = load.result ?? {}
  return (
    <div className="xz-card xz-list">
      <Field label={t('import.label')} help={t('import.hint')} error={load.error?.message}>
        {control => (
          <TextArea {...control} mono autoFocus rows={7} placeholder={EXAMPLE} value={text} onChange={setText} />
        )}
      </Field>
      <Notice tone={added?.length ? 'good' : 'off'}>
        {added && (added.length ? t('import.added', { names: added.join(', ') }) : t('import.nothing'))}
      </Notice>
      <Notice tone="warn">{skipped?.join('\n')}</Notice>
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
