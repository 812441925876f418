import { useState } from 'react'
import type { Status } from '../../src/admin/types.ts'
import { same } from '../../src/config/edits.ts'
import type { Config, Field, ServerConfig } from '../../src/config/index.ts'
import { own } from '../../src/core/values.ts'
import { usePage } from '../page.ts'
import { ServerProblems, ServerTag } from '../status/ServerRow.tsx'
import { Button } from '../ui/Button.tsx'
import { EntryCard, PauseButton } from './EntryCard.tsx'
import { ImportForm } from './ImportForm.tsx'
import { NewServer } from './NewServer.tsx'
import { ServerEditor } from './ServerEditor.tsx'

const BLANK: ServerConfig = {
  type: 'stdio',
  command: '',
  args: [],
  env: {},
  headers: {},
  disabled: false,
  tools: { allow: [], deny: [] },
}

interface Props {
  fields: readonly Field[]
  status: Status
  servers: Config['mcpServers']
  onChange(servers: Config['mcpServers']): void
}

export function ServerList({ fields, status, servers, onChange }: Props) {
  const { t } = usePage()
  const [adding, setAdding] = useState<'name' | 'import'>()
  const close = () => setAdding(undefined)
  const put = (name: string, server: ServerConfig) => onChange({ ...servers, [name]: server })
  function add(name: string) {
    close()
    put(name, BLANK)
  }
  return (
    <>
      {Object.entries(servers).map(([name, server]) => {
        const saved = own(status.config.mcpServers, name)
        const running = status.servers.find(other => other.name === name)
        return (
          <EntryCard
            key={name}
            name={name}
            path={['mcpServers', name]}
            state={running && same(saved, server) && <ServerTag server={running} />}
            problems={running && running.state !== 'ready' && <ServerProblems server={running} />}
            fresh={!saved}
            action={
              <PauseButton
                name={name}
                paused={server.disabled}
                onChange={disabled => put(name, { ...server, disabled })}
              />
            }
            onRemove={() => onChange(Object.fromEntries(Object.entries(servers).filter(([other]) => other !== name)))}
          >
            <ServerEditor fields={fields} server={server} saved={saved} onChange={next => put(name, next)} />
          </EntryCard>
        )
      })}
      {adding === 'name' && <NewServer taken={Object.keys(servers)} onAdd={add} onClose={close} />}
      {adding === 'import' && <ImportForm onClose={close} />}
      {!adding && (
        <div className="xz-wrap">
          <Button kind="add" onClick={() => setAdding('name')}>
            {t('addServer')}
          </Button>
          <Button kind="add" onClick={() => setAdding('import')}>
            {t('import.open')}
          </Button>
        </div>
      )}
    </>
  )
}
