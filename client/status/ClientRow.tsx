import type { ClientStatus } from '../../src/transport/status.ts'
import { span } from '../format.ts'
import { usePage } from '../page.ts'
import { Tag } from '../ui/Tag.tsx'
import { LinkTag } from './LinkTag.tsx'

export function ClientRow({ client }: { client: ClientStatus }) {
  const { t } = usePage()
  return (
    <li className="xz-wrap">
      {client.device && <span className="xz-strong">{client.device}</span>}
      <span className="xz-mono">{client.remote}</span>
      <LinkTag state={client.initialized ? 'connected' : 'waiting'} />
      {client.staleTools && <Tag tone="warn">{t('status.staleTools')}</Tag>}
      <span className="xz-hint xz-end">
        {client.transport} · {t('uptime', { time: span(Date.now() - client.since, t) })}
      </span>
    </li>
  )
}
