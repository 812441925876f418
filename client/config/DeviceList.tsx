import type { ReactNode } from 'react'
import type { Status } from '../../src/admin/types.ts'
import { same } from '../../src/config/edits.ts'
import type { Config, Device, Field } from '../../src/config/index.ts'
import { nameOf } from '../format.ts'
import { usePage } from '../page.ts'
import { LastError } from '../status/LastError.tsx'
import { DeviceTag } from '../status/LinkTag.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import { DeviceEditor } from './DeviceEditor.tsx'
import { EntryCard, PauseButton } from './EntryCard.tsx'
import { newDevice } from './new-device.ts'

interface Props {
  fields: readonly Field[]
  status: Status
  config: Config
  /** The editor of the approval PIN. */
  pin: ReactNode
  onChange(devices: readonly Device[]): void
}

export function DeviceList({ fields, status, config, pin, onChange }: Props) {
  const { t } = usePage()
  const devices = config.endpoints
  return (
    <>
      {devices.map((device, index) => {
        const saved = status.config.endpoints.find(({ id }) => id === device.id)
        const link = status.devices.find(({ id }) => id === device.id)
        const running = same(saved, device) ? link : undefined
        const edit = (next: Device) => onChange(devices.with(index, next))
        return (
          <EntryCard
            key={device.id}
            name={nameOf(device)}
            path={['endpoints', device.id]}
            state={running && <DeviceTag device={running} />}
            problems={
              <>
                {running?.state === 'disconnected' && <LastError of={running} recovered={false} />}
                <Notice tone="warn">{device.access === 'approve' && !config.approvalPin && t('pin.missing')}</Notice>
              </>
            }
            fresh={!saved}
            action={
              <PauseButton
                name={nameOf(device)}
                paused={device.disabled}
                onChange={disabled => edit({ ...device, disabled })}
              />
            }
            onRemove={() => onChange(devices.toSpliced(index, 1))}
          >
            <DeviceEditor
              fields={fields}
              device={device}
              saved={saved}
              others={devices.toSpliced(index, 1)}
              servers={Object.keys(config.mcpServers)}
              pin={pin}
              onChange={edit}
            />
          </EntryCard>
        )
      })}
      <Button kind="add" onClick={() => onChange([...devices, newDevice(devices, t)])}>
        {t('addDevice')}
      </Button>
    </>
  )
}
