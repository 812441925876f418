import { useCallback, useState } from 'react'
import type { Status } from '../../src/admin/types.ts'
import { nameOf } from '../format.ts'
import { useResource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { Field } from '../ui/Field.tsx'
import { Select } from '../ui/inputs.tsx'
import { Loading } from '../ui/Loading.tsx'
import { ListSize } from './ListSize.tsx'
import { ServerTools } from './ServerTools.tsx'
import { ToolRow } from './ToolRow.tsx'

export function ToolsTab({ status }: { status: Status }) {
  const { t, api } = usePage()
  const [chosen, setChosen] = useState('')
  const device = status.devices.some(({ id }) => id === chosen) ? chosen : ''
  // The list is loaded again whenever this changes.
  const version = `${status.revision} ${status.tools.names}`
  const list = useResource(useCallback(() => api.tools(device), [api, device, version]))
  if (!list.data) return <Loading resource={list} />

  const { tools } = list.data
  const own = tools.filter(tool => !tool.server)
  const viewers = [
    { value: '', label: t('tools.console') },
    ...status.devices.map(row => ({ value: row.id, label: nameOf(row) })),
  ]
  return (
    <>
      <div className="xz-card xz-stack">
        <ListSize list={list.data} />
        {status.devices.length > 0 && (
          <Field inline label={t('tools.viewer')} help={t('tools.viewerHint')}>
            {control => <Select {...control} options={viewers} value={device} onChange={setChosen} />}
          </Field>
        )}
      </div>
      <Block title="DSH" hint={t('tools.tryHint')}>
        <ul className="xz-rows">
          {own.map(tool => (
            <ToolRow key={tool.name} {...tool} />
          ))}
          {own.length === 0 && <li className="xz-empty">{t('tools.none')}</li>}
        </ul>
      </Block>
      {status.servers.map(server => (
        <ServerTools key={server.name} server={server} listed={tools} forDevice={device !== ''} />
      ))}
    </>
  )
}
