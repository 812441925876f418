import type { ServerView } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Tag } from '../ui/Tag.tsx'
import { LastError } from './LastError.tsx'

const TONES = { disabled: 'off', starting: 'busy', ready: 'good', failed: 'bad' } as const

export function ServerTag({ state }: Pick<ServerView, 'state'>) {
  const { t } = usePage()
  return <Tag tone={TONES[state]}>{t(`server.${state}`)}</Tag>
}

export function ServerRow({ server }: { server: ServerView }) {
  const { t } = usePage()
  const { name, state, tools } = server
  return (
    <li className="xz-tight" aria-label={name}>
      <div className="xz-row">
        <h4 className="xz-heading xz-clip">{name}</h4>
        <ServerTag state={state} />
      </div>
      <p className="xz-hint xz-facts">
        <span>{server.type}</span>
        <span>{t('toolsOn', { on: tools.filter(tool => tool.enabled).length, total: tools.length })}</span>
        <span>{t('uses', { n: tools.reduce((sum, tool) => sum + tool.uses, 0) })}</span>
        <span>{t('restarts', { n: server.restarts })}</span>
      </p>
      <LastError of={server} recovered={state === 'ready'} />
    </li>
  )
}
