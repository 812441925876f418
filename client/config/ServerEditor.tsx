import type { Field as Metadata, ServerConfig } from '../../src/config/index.ts'
import { usePage } from '../page.ts'
import { Field } from '../ui/Field.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Select } from '../ui/inputs.tsx'
import { settingsOf } from './Setting.tsx'

const TYPES = ['stdio', 'http', 'sse'] as const

interface Props {
  fields: readonly Metadata[]
  server: ServerConfig
  saved: ServerConfig | undefined
  onChange(server: ServerConfig): void
}

export function ServerEditor({ fields, server, saved, onChange }: Props) {
  const { t } = usePage()
  const settings = settingsOf(fields, server, onChange)
  const local = server.type === 'stdio'
  const types = TYPES.map(value => ({ value, label: t(`transport.${value}`) }))
  // Both kinds' fields stay in the draft. The save drops those of the kind that was not chosen.
  const setType = (type: string) => onChange({ ...server, type } as ServerConfig)
  const switched = saved && local !== (saved.type === 'stdio')
  return (
    <>
      <Field inline label={t('transport')} help={switched ? t('transport.switched') : undefined}>
        {control => <Select {...control} options={types} value={server.type} onChange={setType} />}
      </Field>
      {local ? settings('command', 'args', 'env') : settings('url', 'headers')}
      <Fold title={t('config.more')}>
        {local && settings('cwd')}
        <div className="xz-columns">{settings('timeout', 'sse_read_timeout')}</div>
        {settings('tools')}
      </Fold>
    </>
  )
}
