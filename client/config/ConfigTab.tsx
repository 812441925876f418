import type { Status } from '../../src/admin/types.ts'
import type { Config, Field, Key, Section } from '../../src/config/index.ts'
import { whyNotDialled } from '../format.ts'
import { useResource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Warnings } from '../status/Warnings.tsx'
import { Block } from '../ui/Block.tsx'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Loading } from '../ui/Loading.tsx'
import { Tag } from '../ui/Tag.tsx'
import { DeviceList } from './DeviceList.tsx'
import { GroupSwitches } from './GroupSwitches.tsx'
import { Incoming } from './Incoming.tsx'
import { SaveBar } from './SaveBar.tsx'
import { ServerList } from './ServerList.tsx'
import { Setting } from './Setting.tsx'
import type { Drafts } from './useDraft.ts'

/** These have editors of their own. A lone `endpointUrl` shows as a device. */
const OWN_EDITOR: readonly Key[] = ['endpoints', 'endpointUrl', 'mcpServers', 'disabledGroups', 'notify']

interface Props {
  status: Status
  drafts: Drafts
  onRefresh(): Promise<void>
}

export function ConfigTab({ status, drafts, onRefresh }: Props) {
  const { t, api } = usePage()
  const form = useResource(api.form)
  if (!form.data) return <Loading resource={form} />

  const { base = status.config, changes = {} } = drafts.draft ?? {}
  const edited = Object.entries(changes).map(([key, value]) => [key, value ?? status.overrides[key as Key]])
  const config: Config = { ...base, ...Object.fromEntries(edited.filter(([, value]) => value !== undefined)) }
  const editor = (key: Key) => (value: unknown) => drafts.edit(status, key, value)

  function badgeOf(key: Key) {
    if (!(key in status.overrides) || changes[key] === null) return null
    return (
      <>
        <Tag>{t('overridden')}</Tag>
        <Button kind="quiet" label={`${t('resetOne')} ${key}`} onClick={() => editor(key)(null)}>
          {t('resetOne')}
        </Button>
      </>
    )
  }
  /** A list with nothing beneath it overrides nothing worth going back to. */
  const listBadgeOf = (key: Key) => Object.keys(status.overrides[key] ?? {}).length > 0 && badgeOf(key)
  const setting = (field: Field<Key>) => (
    <Setting
      key={field.key}
      inline
      field={field}
      badge={
        <>
          {/* Refusals and the manual call a setting by its key. */}
          <span className="xz-key">{field.key}</span>
          {badgeOf(field.key)}
        </>
      }
      value={config[field.key]}
      onChange={editor(field.key)}
    />
  )
  const plain = form.data.keys.filter(field => !OWN_EDITOR.includes(field.key))
  const fieldsIn = (...sections: Section[]) => (
    <div className="xz-fields">
      {sections.flatMap(section => plain.filter(field => field.section === section)).map(setting)}
    </div>
  )

  return (
    <>
      <Warnings status={status} />
      <Block
        title={t('devices')}
        hint={whyNotDialled(status.config, t) ?? t('config.devicesHint')}
        actions={listBadgeOf('endpoints')}
      >
        <DeviceList fields={form.data.device} status={status} config={config} onChange={editor('endpoints')} />
      </Block>
      <Block title={t('config.basic')}>{fieldsIn('basic', 'notices')}</Block>
      <Block title={t('config.groups')} hint={t('config.groupsHint')} actions={badgeOf('disabledGroups')}>
        <GroupSwitches groups={status.groups} disabled={config.disabledGroups} onChange={editor('disabledGroups')} />
      </Block>
      <Block title={t('servers')} hint={t('config.serversHint')} actions={listBadgeOf('mcpServers')}>
        <ServerList
          fields={form.data.server}
          status={status}
          servers={config.mcpServers}
          onChange={editor('mcpServers')}
        />
      </Block>
      <Incoming status={status} />
      <Fold title={<span className="xz-heading">{t('config.advanced')}</span>}>
        {fieldsIn('advanced', 'devices', 'servers')}
      </Fold>
      <SaveBar status={status} drafts={drafts} fields={form.data.keys} onRefresh={onRefresh} />
    </>
  )
}
