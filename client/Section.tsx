import { useMemo, useState } from 'react'
import type { Status } from '../src/admin/types.ts'
import type { Path } from '../src/config/edits.ts'
import { openApi } from './api.ts'
import { CapabilitiesTab } from './capabilities/CapabilitiesTab.tsx'
import { ConfigTab } from './config/ConfigTab.tsx'
import configStyles from './config/config.css'
import { pageLanguage } from './format.ts'
import { useResource } from './hooks.ts'
import type { Translate } from './locales/zh.ts'
import { LogsTab } from './logs/LogsTab.tsx'
import logStyles from './logs/logs.css'
import { type Memory, PageContext } from './page.ts'
import { StatusTab } from './status/StatusTab.tsx'
import statusStyles from './status/status.css'
import { useStore } from './store.ts'
import { ToolsTab } from './tools/ToolsTab.tsx'
import baseStyles from './ui/base.css'
import controlStyles from './ui/controls.css'
import { ignoreStrayClick } from './ui/double-click.ts'
import { Loading } from './ui/Loading.tsx'
import { Tabs } from './ui/Tabs.tsx'

const STYLES = [baseStyles, controlStyles, statusStyles, configStyles, logStyles].join('')
const TABS = ['status', 'config', 'tools', 'capabilities', 'logs'] as const

/** Someone who has just saved is watching, so what is on its way up is looked at sooner. */
function pauseOf({ devices, servers }: Status): number {
  return [...devices, ...servers].some(({ state }) => state === 'connecting' || state === 'starting') ? 700 : 3000
}

export function Section({ t, memory }: { t: Translate; memory: Memory }) {
  const language = pageLanguage(t)
  const api = useMemo(() => openApi(language, t), [language, t])
  const live = useResource(api.status, pauseOf)
  const draft = useStore(memory.draft)
  const edited = draft.length > 0
  const [view, setView] = useState<{ tab: (typeof TABS)[number]; editing?: Path }>({
    tab: edited ? 'config' : 'status',
  })
  const { tab, editing } = view
  const status = live.data
  const openEditor = (path: Path) => setView({ tab: 'config', editing: path })

  const tabs = TABS.map(id => ({ id, label: t(`tab.${id}`) + (id === 'config' && edited ? ' •' : '') }))
  return (
    <PageContext.Provider value={{ t, language, api, memory, status, applied: live.replace, openEditor, editing }}>
      <div className="xz xz-stack" lang={language} onClickCapture={ignoreStrayClick}>
        <style>{STYLES}</style>
        <div className="xz-tight">
          <h2 className="xz-title">{t('title')}</h2>
          <p className="xz-intro">{t('intro')}</p>
        </div>
        <Tabs label={t('title')} tabs={tabs} selected={tab} onSelect={id => setView({ tab: id })}>
          <Loading resource={live} />
          {status && tab === 'status' && <StatusTab status={status} onRefresh={live.reload} />}
          {status && tab === 'config' && <ConfigTab status={status} draft={draft} onRefresh={live.reload} />}
          {status && tab === 'tools' && <ToolsTab status={status} />}
          {status && tab === 'capabilities' && <CapabilitiesTab status={status} />}
          {status && tab === 'logs' && <LogsTab status={status} />}
        </Tabs>
      </div>
    </PageContext.Provider>
  )
}
