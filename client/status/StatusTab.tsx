import type { Status } from '../../src/admin/types.ts'
import { whyNotDialled } from '../format.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { Tag } from '../ui/Tag.tsx'
import { Addresses } from './Addresses.tsx'
import { ClientRow } from './ClientRow.tsx'
import { DeviceRow } from './DeviceRow.tsx'
import { FirstSteps } from './FirstSteps.tsx'
import { Overview } from './Overview.tsx'
import { ServerRow } from './ServerRow.tsx'
import { Warnings } from './Warnings.tsx'

export function StatusTab({ status, onRefresh }: { status: Status; onRefresh(): Promise<void> }) {
  const { t } = usePage()
  const { devices, servers, transport, groups, config } = status
  const capabilities = (some: typeof groups) => some.reduce((sum, group) => sum + group.capabilityCount, 0)
  return (
    <>
      <div className="xz-list">
        <Overview status={status} onRefresh={onRefresh} />
        <Warnings status={status} />
      </div>
      {devices.length === 0 && config.mode === 'endpoint' && <FirstSteps revision={status.revision} />}
      {devices.length > 0 && (
        <Block title={t('devices')} hint={whyNotDialled(config, t)}>
          <ul className="xz-rows">
            {devices.map(device => (
              <DeviceRow key={device.id} device={device} />
            ))}
          </ul>
        </Block>
      )}
      {servers.length > 0 && (
        <Block title={t('servers')}>
          <ul className="xz-rows">
            {servers.map(server => (
              <ServerRow key={server.name} server={server} />
            ))}
          </ul>
        </Block>
      )}
      <Block
        title={t('status.offer')}
        hint={t('status.counts', {
          tools: status.tools.count,
          open: capabilities(groups.filter(group => group.exposed)),
          total: capabilities(groups),
        })}
      >
        <div className="xz-wrap">
          {groups.map(({ group, label, enabled, exposed, capabilityCount }) => (
            <Tag key={group} tone={exposed ? 'good' : 'off'}>
              {label} {enabled ? capabilityCount : t('off')}
            </Tag>
          ))}
        </div>
      </Block>
      <Block title={t('status.clients')} hint={transport.sessions.length ? undefined : t('status.noClients')}>
        {transport.sessions.length > 0 && (
          <ul className="xz-rows">
            {transport.sessions.map(client => (
              <ClientRow key={`${client.remote} ${client.since} ${client.device}`} client={client} />
            ))}
          </ul>
        )}
      </Block>
      <Addresses status={status} />
    </>
  )
}
