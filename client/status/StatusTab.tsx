import type { Status } from '../../src/admin/types.ts'
import { SessionsWarning } from '../config/GroupSwitches.tsx'
import { whyNotDialled } from '../format.ts'
import { AllowNotices } from '../notices/AllowNotices.tsx'
import { ChannelRows } from '../notices/ChannelRows.tsx'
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
  const sum = (count: 'usableCount' | 'capabilityCount') => groups.reduce((total, group) => total + group[count], 0)
  return (
    <>
      <div className="xz-list">
        <Overview status={status} onRefresh={onRefresh} />
        <Warnings status={status} />
      </div>
      {devices.length === 0 && config.mode === 'endpoint' && <FirstSteps />}
      {devices.length > 0 && (
        <Block title={t('devices')} hint={whyNotDialled(config, t)}>
          <ul className="xz-rows">
            {devices.map(device => (
              <DeviceRow key={device.id} device={device} />
            ))}
          </ul>
          <AllowNotices config={config} />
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
      <ChannelRows channels={status.channels} />
      <Block
        title={t('status.offer')}
        hint={t('status.counts', {
          tools: status.tools.count,
          open: sum('usableCount'),
          total: sum('capabilityCount'),
        })}
      >
        <div className="xz-wrap">
          {groups.map(({ group, label, enabled, exposed, usableCount, capabilityCount }) => (
            <Tag key={group} tone={exposed ? 'good' : 'off'}>
              {label} {enabled ? `${usableCount}/${capabilityCount}` : t('off')}
            </Tag>
          ))}
        </div>
        <SessionsWarning disabled={config.disabledGroups} />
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
