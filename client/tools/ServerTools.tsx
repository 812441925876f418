import type { ServerView, ToolView } from '../../src/admin/types.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { ServerTag } from '../status/ServerRow.tsx'
import { Block } from '../ui/Block.tsx'
import { Switch } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'
import { ToolRow } from './ToolRow.tsx'

interface Props {
  server: ServerView
  listed: readonly ToolView[]
  /** Shows only what is listed, and no switches, since those are not the device's own. */
  forDevice: boolean
}

/** The tools of a bridged server, those that are switched off included. */
export function ServerTools({ server, listed, forDevice }: Props) {
  const { t, api, applied } = usePage()
  const toggle = useAction(async (tool: string, on: boolean) => applied(await api.switchTool(server.name, tool, on)))
  const tools = server.tools.filter(tool => !forDevice || listed.some(({ name }) => name === tool.exposedName))
  const whyNone = server.tools.length > 0 ? t('tools.notForDevice') : (server.lastError ?? t('tools.noneListed'))
  return (
    <Block
      title={server.name}
      hint={t(forDevice ? 'tools.switchElsewhere' : 'tools.switchHint')}
      actions={<ServerTag server={server} />}
    >
      <Notice tone="bad">{toggle.error?.message}</Notice>
      <Notice tone="warn">{server.warnings.join('\n')}</Notice>
      <ul className="xz-rows">
        {tools.map(({ name, exposedName, description, readOnly, enabled, uses }) => (
          <ToolRow
            key={name}
            name={exposedName}
            description={description}
            writes={readOnly ? 'none' : 'all'}
            inputSchema={listed.find(tool => tool.name === exposedName)?.inputSchema}
            actions={
              <>
                <span className="xz-hint xz-fixed">{t('uses', { n: uses })}</span>
                {!forDevice && (
                  <Switch aria-label={exposedName} value={enabled} onChange={on => toggle.run(name, on)} />
                )}
              </>
            }
          />
        ))}
        {tools.length === 0 && <li className="xz-empty">{whyNone}</li>}
      </ul>
    </Block>
  )
}
