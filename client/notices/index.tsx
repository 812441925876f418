import { createContext, useContext, useSyncExternalStore } from 'react'
import type { Language } from '../../src/core/text.ts'
import type { Api } from '../api.ts'
import styles from './notices.css'
import { NoticeTab } from './tab.ts'
import { WORDS } from './words.ts'

export const TabContext = createContext<NoticeTab | undefined>(undefined)

/** DSH 0.2's service for what the page shows. DSH 0.1.0 has none. */
interface Navigation {
  openSession(sessionId: string): void
}

export function createTab(api: Api, navigation: () => Navigation | undefined): NoticeTab {
  return new NoticeTab({
    poll: (report, signal) => api.post('/notices/tab', report, signal),
    openSession(sessionId) {
      navigation()?.openSession(sessionId)
      return navigation() !== undefined
    },
  })
}

export function useTab() {
  const tab = useContext(TabContext)
  if (!tab) throw new Error('useTab needs a TabContext above it')
  return { tab, ...useSyncExternalStore(tab.subscribe, tab.state) }
}

/** Stands over all of DSH, until the click that lifts the block. */
export function SoundBlocked({ tab, language }: { tab: NoticeTab; language: Language }) {
  if (!useSyncExternalStore(tab.subscribe, tab.state).blocked) return null
  return (
    <p className="xz-sound-blocked" role="status" lang={language}>
      <style>{styles}</style>
      {WORDS[language].blocked}
    </p>
  )
}
