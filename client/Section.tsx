import { useMemo, useState } from 'react'
import type { Status } from '../src/admin/types.ts'
import { openApi } from './api.ts'
import { CapabilitiesTab } from './capabilities/CapabilitiesTab.tsx'
import { ConfigTab } from './config/ConfigTab.tsx'
import configStyles from './config/config.css'
import { type DraftMemory, useDraft } from './config/useDraft.ts'
import { useResource } from './hooks.ts'
import type { Translate } from './locales/zh.ts'
import { LogsTab } from './logs/LogsTab.tsx'
import logStyles from './logs/logs.css'
import { PageContext } from './page.ts'
import { StatusTab } from './status/StatusTab.tsx'
import statusStyles from './status/status.css'
import { ToolsTab } from './tools/ToolsTab.tsx'
import baseStyles from './ui/base.css'
import controlStyles from './ui/controls.css'
import { Loading } from './ui/Loading.tsx'
import { Tabs } from './ui/Tabs.tsx'

const STYLES = [baseStyles, controlStyles, statusStyles, configStyles, logStyles].join('')
const TABS = ['status', 'config', 'tools', 'capabilities', 'logs'] as const

/** Someone who has just saved is watching, so what is on its way up is looked at sooner. */
function pauseOf({ devices, servers }: Status): number {
  return [...devices, ...servers].some(({ state }) => state === 'connecting' || state === 'starting') ? 700 : 3000
}

export function Section({ t, memory }: { t: Translate; memory: DraftMemory }) {
  const language = t('language') === 'zh' ? 'zh' : 'en'
  const api = useMemo(() => openApi(language, t), [language, t])
  const live = useResource(api.status, pauseOf)
  const drafts = useDraft(memory)
  const [tab, setTab] = useState<(typeof TABS)[number]>(drafts.draft ? 'config' : 'status')
  const status = live.data

  function applied(next: Status) {
    // This window's own write must not make its unsaved edits stale.
    if (memory.draft?.revision === status?.revision) drafts.rebase(next)
    live.replace(next)
  }

  const tabs = TABS.map(id => ({ id, label: t(`tab.${id}`) + (id === 'config' && drafts.draft ? ' •' : '') }))
  return (
    <PageContext.Provider value={{ t, language, api, applied }}>
      <div className="xz xz-stack" lang={language}>
        <style>{STYLES}</style>
        <div className="xz-tight">
          <h2 className="xz-title">{t('title')}</h2>
          <p className="xz-intro">{t('intro')}</p>
        </div>
        <Tabs label={t('title')} tabs={tabs} selected={tab} onSelect={id => setTab(id)}>
          <Loading resource={live} />
          {status && tab === 'status' && <StatusTab status={status} onRefresh={live.reload} />}
          {status && tab === 'config' && <ConfigTab status={status} drafts={drafts} onRefresh={live.reload} />}
          {status && tab === 'tools' && <ToolsTab status={status} />}
          {status && tab === 'capabilities' && <CapabilitiesTab status={status} />}
          {status && tab === 'logs' && <LogsTab status={status} />}
        </Tabs>
      </div>
    </PageContext.Provider>
  )
}
