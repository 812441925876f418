import type { ServerView, ToolView } from '../../src/admin/types.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { ServerTag } from '../status/ServerRow.tsx'
import { Block } from '../ui/Block.tsx'
import { Switch } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'
import { ToolRow } from './ToolRow.tsx'

/** Every tool of a bridged server, those that are switched off included. */
export function ServerTools({ server, listed }: { server: ServerView; listed: readonly ToolView[] }) {
  const { t, api, applied } = usePage()
  const toggle = useAction(async (tool: string, on: boolean) => applied(await api.switchTool(server.name, tool, on)))
  return (
    <Block title={server.name} hint={t('tools.switchHint')} actions={<ServerTag state={server.state} />}>
      <Notice tone="bad">{toggle.error?.message}</Notice>
      <ul className="xz-rows">
        {server.tools.map(({ name, exposedName, description, readOnly, enabled, uses }) => (
          <ToolRow
            key={name}
            name={exposedName}
            description={description}
            writes={readOnly ? 'none' : 'all'}
            inputSchema={listed.find(tool => tool.name === exposedName)?.inputSchema}
            actions={
              <>
                <span className="xz-hint xz-fixed">{t('uses', { n: uses })}</span>
                <Switch aria-label={exposedName} value={enabled} onChange={on => toggle.run(name, on)} />
              </>
            }
          />
        ))}
        {server.tools.length === 0 && <li className="xz-empty">{server.lastError ?? t('tools.noneListed')}</li>}
      </ul>
    </Block>
  )
}
