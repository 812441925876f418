import type { ReactNode } from 'react'
import type { Device, Field } from '../../src/config/index.ts'
import { useAction, useResource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { TestResult } from '../status/TestResult.tsx'
import { Button } from '../ui/Button.tsx'
import { Loading } from '../ui/Loading.tsx'
import { AddressField } from './AddressField.tsx'
import { Limit } from './Limit.tsx'
import { settingsOf } from './Setting.tsx'

interface Props {
  fields: readonly Field[]
  device: Device
  saved: Device | undefined
  others: readonly Device[]
  servers: readonly string[]
  pin: ReactNode
  onChange(device: Device): void
}

function Limits({ fields, device, servers, onChange }: Props) {
  const { t, language, api } = usePage()
  const workspaces = useResource(api.workspaces)
  const labelOf = (key: string) => fields.find(field => field.key === key)?.label[language] ?? key
  if (!workspaces.data) return <Loading resource={workspaces} />
  return (
    <>
      <Limit
        label={labelOf('workspaces')}
        unlimited={t('limit.allWorkspaces')}
        options={workspaces.data.map(({ id, title, path }) => ({ value: id, label: title || path }))}
        value={device.workspaces}
        onChange={ids => onChange({ ...device, workspaces: ids })}
      />
      {(servers.length > 0 || device.servers) && (
        <Limit
          label={labelOf('servers')}
          unlimited={t(device.workspaces ? 'limit.noServers' : 'limit.allServers')}
          options={servers.map(name => ({ value: name, label: name }))}
          value={device.servers}
          onChange={names => onChange({ ...device, servers: names })}
        />
      )}
    </>
  )
}

export function DeviceEditor(props: Props) {
  const { fields, device, saved, others, onChange } = props
  const { t, api } = usePage()
  const unchanged = device.url === saved?.url
  // Only a save can put the stored token back into an edited address.
  const needsSave = !unchanged && device.url.includes('***')
  const test = useAction(() => api.test(unchanged ? { id: device.id } : { url: device.url }))
  const settings = settingsOf(fields, device, onChange)
  function editAddress(url: string) {
    test.clear()
    onChange({ ...device, url })
  }
  return (
    <>
      <AddressField
        label={t('address')}
        value={device.url}
        saved={saved?.url}
        others={others}
        autoFocus={!saved}
        onChange={editAddress}
      />
      <div className="xz-columns">{settings('name', 'language')}</div>
      <div className="xz-columns">
        {settings('access')}
        {props.pin}
      </div>
      <Limits {...props} />
      {settings('headers')}
      <div className="xz-wrap">
        <Button disabled={needsSave || !device.url.trim()} busy={test.busy} onClick={test.run}>
          {t(test.busy ? 'testing' : 'test')}
        </Button>
        {(needsSave || (!unchanged && Object.keys(device.headers).length > 0)) && (
          <p className="xz-hint">{t(needsSave ? 'test.saveFirst' : 'test.noHeaders')}</p>
        )}
      </div>
      <TestResult test={test} />
    </>
  )
}
