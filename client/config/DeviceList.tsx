import type { Status } from '../../src/admin/types.ts'
import type { Config, Device, Field } from '../../src/config/index.ts'
import { nameOf } from '../format.ts'
import { usePage } from '../page.ts'
import { LinkTag } from '../status/LinkTag.tsx'
import { Button } from '../ui/Button.tsx'
import { DeviceEditor } from './DeviceEditor.tsx'
import { newDevice, same } from './draft.ts'
import { EntryCard } from './EntryCard.tsx'

interface Props {
  fields: readonly Field[]
  status: Status
  config: Config
  onChange(devices: readonly Device[]): void
}

export function DeviceList({ fields, status, config, onChange }: Props) {
  const { t } = usePage()
  const devices = config.endpoints
  return (
    <>
      {devices.map((device, index) => {
        const saved = status.config.endpoints.find(({ id }) => id === device.id)
        const link = status.devices.find(({ id }) => id === device.id)
        const edit = (next: Device) => onChange(devices.with(index, next))
        return (
          <EntryCard
            key={device.id}
            name={nameOf(device)}
            state={link && same(saved, device) && <LinkTag state={link.state} />}
            fresh={!saved}
            paused={device.disabled}
            onPause={disabled => edit({ ...device, disabled })}
            onRemove={() => onChange(devices.toSpliced(index, 1))}
          >
            <DeviceEditor
              fields={fields}
              device={device}
              saved={saved}
              others={devices.toSpliced(index, 1)}
              servers={Object.keys(config.mcpServers)}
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
