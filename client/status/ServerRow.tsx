import type { ServerView } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Notice } from '../ui/Notice.tsx'
import { Tag } from '../ui/Tag.tsx'
import { LastError } from './LastError.tsx'
import { RowHead } from './RowHead.tsx'

const TONES = { disabled: 'off', starting: 'busy', ready: 'good', failed: 'bad' } as const

export function ServerTag({ server: { name, state } }: { server: ServerView }) {
  const { t, status } = usePage()
  const wanted = status?.config.enabled && status.config.mcpServers[name]?.disabled === false
  if (state === 'disabled' && wanted) return <Tag tone="bad">{t('misconfigured')}</Tag>
  return <Tag tone={TONES[state]}>{t(`server.${state}`)}</Tag>
}

export function ServerProblems({ server }: { server: ServerView }) {
  return (
    <>
      <LastError of={server} recovered={server.state === 'ready'} />
      <Notice tone="warn">{server.warnings.join('\n')}</Notice>
    </>
  )
}

export function ServerRow({ server }: { server: ServerView }) {
  const { t } = usePage()
  const { name, tools } = server
  return (
    <li className="xz-tight" aria-label={name}>
      <RowHead name={name} path={['mcpServers', name]} tag={<ServerTag server={server} />} />
      <p className="xz-hint xz-facts">
        <span>{server.type}</span>
        <span>{t('toolsOn', { on: tools.filter(tool => tool.enabled).length, total: tools.length })}</span>
        <span>{t('uses', { n: tools.reduce((sum, tool) => sum + tool.uses, 0) })}</span>
        <span>{t('restarts', { n: server.restarts })}</span>
      </p>
      <ServerProblems server={server} />
    </li>
  )
}
