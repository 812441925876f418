import type { Field as Metadata, ServerConfig } from '../../src/config/index.ts'
import { usePage } from '../page.ts'
import { Field } from '../ui/Field.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Select } from '../ui/inputs.tsx'
import { settingsOf } from './Setting.tsx'

const TYPES = ['stdio', 'http', 'sse'] as const
const NO_COMMAND = { command: undefined, cwd: undefined, args: [], env: {} }

interface Props {
  fields: readonly Metadata[]
  server: ServerConfig
  onChange(server: ServerConfig): void
}

export function ServerEditor({ fields, server, onChange }: Props) {
  const { t } = usePage()
  const settings = settingsOf(fields, server, onChange)
  const local = server.type === 'stdio'
  const types = TYPES.map(value => ({ value, label: t(`transport.${value}`) }))
  // A command means stdio whatever the type says, and hidden fields could not be mended, so the other kind's go.
  const setType = (type: string) =>
    onChange(
      type === 'stdio'
        ? { ...server, type, command: '', url: undefined, headers: {} }
        : { ...server, type: type === 'sse' ? 'sse' : 'http', url: server.url ?? '', ...NO_COMMAND },
    )
  return (
    <>
      <Field inline label={t('transport')}>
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
