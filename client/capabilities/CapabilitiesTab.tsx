import type { Status } from '../../src/admin/types.ts'
import { useResource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { WritesTag } from '../tools/WritesTag.tsx'
import { Block } from '../ui/Block.tsx'
import { Loading } from '../ui/Loading.tsx'
import { Tag } from '../ui/Tag.tsx'

export function CapabilitiesTab({ status }: { status: Status }) {
  const { t, api } = usePage()
  const list = useResource(api.capabilities)
  if (!list.data) return <Loading resource={list} />
  return (
    <>
      <p className="xz-hint">{t('capabilities.intro', { n: list.data.total, base: status.paths.apiBase })}</p>
      {list.data.groups.map(({ group, label, capabilities }) => (
        <Block
          key={group}
          title={`${label} · ${capabilities.length}`}
          actions={status.config.disabledGroups.includes(group) && <Tag tone="off">{t('off')}</Tag>}
        >
          <ul className="xz-rows">
            {capabilities.map(({ id, method, path, write, summary }) => (
              <li key={id} className="xz-wrap">
                <div className="xz-grow xz-words">
                  <p>{summary}</p>
                  <p className="xz-hint xz-mono xz-facts">
                    <span>
                      {method} {path}
                    </span>
                    <span>{id}</span>
                  </p>
                </div>
                <WritesTag writes={write ? 'all' : 'none'} />
              </li>
            ))}
          </ul>
        </Block>
      ))}
    </>
  )
}
