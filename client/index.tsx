import type { ComponentType } from 'react'
import { openApi } from './api.ts'
import type { Draft } from './config/draft.ts'
import { pageLanguage } from './format.ts'
import { en } from './locales/en.ts'
import { type Translate, zh } from './locales/zh.ts'
import { createTab, SoundBlocked, TabContext } from './notices/index.tsx'
import type { Memory } from './page.ts'
import { Section } from './Section.tsx'
import { Store } from './store.ts'
import type { Trial } from './tools/TrialForm.tsx'

const NAMESPACE = 'xiaozhi'
const OVERLAY = 'shell.overlay'
const SLOT = 'settings.section'

/** The part of DSH's client context that both generations share. */
interface ClientContext {
  effect(start: () => () => void): void
  get(name: 'uiWorkspace'): { openSession(id: string): void } | undefined
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
    bind(namespace: string): Translate
  }
  slots: {
    inject(slot: string, register: () => () => void): void
    register(
      entry: { name: string; id: string; order?: number; label?(): string; locale: string },
      component: ComponentType<{ t: Translate }>,
    ): () => void
  }
}

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext): void {
  ctx.effect(() => ctx.locale.register(NAMESPACE, { zh, en }))
  const t = ctx.locale.bind(NAMESPACE)
  const memory: Memory = { draft: new Store<Draft>([]), trials: new Store<ReadonlyMap<string, Trial>>(new Map()) }
  const tab = createTab(openApi(pageLanguage(t), t), () => ctx.get('uiWorkspace'))
  ctx.effect(() => tab.start())
  ctx.slots.inject(OVERLAY, () =>
    ctx.slots.register({ name: OVERLAY, id: `${NAMESPACE}.sound`, locale: NAMESPACE }, () => (
      <SoundBlocked tab={tab} language={pageLanguage(t)} />
    )),
  )
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 50, label: () => t('title'), locale: NAMESPACE }, props => (
      <TabContext.Provider value={tab}>
        <Section t={props.t} memory={memory} />
      </TabContext.Provider>
    )),
  )
}
