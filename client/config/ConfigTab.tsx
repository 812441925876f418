import type { Status } from '../../src/admin/types.ts'
import { applyEdits, diff, type Edit } from '../../src/config/edits.ts'
import type { Config, Field, Key, Section } from '../../src/config/index.ts'
import { whyNotDialled } from '../format.ts'
import { useResource } from '../hooks.ts'
import { NoticesBlock } from '../notices/NoticesBlock.tsx'
import { usePage } from '../page.ts'
import { Warnings } from '../status/Warnings.tsx'
import { Block } from '../ui/Block.tsx'
import { Button } from '../ui/Button.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Loading } from '../ui/Loading.tsx'
import { Tag } from '../ui/Tag.tsx'
import { DeviceList } from './DeviceList.tsx'
import { addEdit, type Draft } from './draft.ts'
import { GroupSwitches, SessionsWarning } from './GroupSwitches.tsx'
import { Incoming } from './Incoming.tsx'
import { SaveBar } from './SaveBar.tsx'
import { ServerList } from './ServerList.tsx'
import { Setting } from './Setting.tsx'

/** These have editors of their own. A lone `endpointUrl` shows as a device. */
const OWN_EDITOR: readonly Key[] = ['endpoints', 'endpointUrl', 'mcpServers', 'disabledGroups', 'notify']

interface Props {
  status: Status
  draft: Draft
  onRefresh(): Promise<void>
}

export function ConfigTab({ status, draft, onRefresh }: Props) {
  const { t, api, memory } = usePage()
  const form = useResource(api.form)
  if (!form.data) return <Loading resource={form} />

  const config: Config = applyEdits(status.config, draft)
  const add = (edits: readonly Edit[]) =>
    memory.draft.update(earlier => edits.reduce((next, edit) => addEdit(next, status, edit), earlier))
  const editor = (key: Key) => (value: unknown) => add(diff(config[key], value, [key]))

  function badgeOf(key: Key) {
    if (!(key in status.overrides) || draft.some(({ path, reset }) => reset && path[0] === key)) return null
    return (
      <>
        <Tag>{t('overridden')}</Tag>
        <Button
          kind="quiet"
          label={`${t('resetOne')} ${key}`}
          onClick={() => add([{ path: [key], to: status.overrides[key], reset: true }])}
        >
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
  // There is one PIN. It also stands beside each device's access, where a person looks for it.
  const pin = form.data.keys
    .filter(({ key }) => key === 'approvalPin')
    .map(field => <Setting key={field.key} field={field} value={config.approvalPin} onChange={editor(field.key)} />)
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
        <DeviceList
          fields={form.data.device}
          status={status}
          config={config}
          pin={pin}
          onChange={editor('endpoints')}
        />
      </Block>
      <div className="xz-list">
        <NoticesBlock fields={form.data.channel} status={status} channels={config.notify} onChange={editor('notify')} />
        {fieldsIn('notices')}
      </div>
      <Block title={t('config.basic')}>{fieldsIn('basic')}</Block>
      <Block title={t('config.groups')} hint={t('config.groupsHint')} actions={badgeOf('disabledGroups')}>
        <GroupSwitches groups={status.groups} disabled={config.disabledGroups} onChange={editor('disabledGroups')} />
        <SessionsWarning disabled={config.disabledGroups} />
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
      <SaveBar status={status} draft={draft} config={config} form={form.data} onRefresh={onRefresh} />
    </>
  )
}
