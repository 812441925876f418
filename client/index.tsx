import type { ComponentType } from 'react'
import type { DraftMemory } from './config/useDraft.ts'
import { en } from './locales/en.ts'
import { type Translate, zh } from './locales/zh.ts'
import { Section } from './Section.tsx'

const NAMESPACE = 'xiaozhi'
const SLOT = 'settings.section'

/** The part of DSH's client context that both generations share. */
interface ClientContext {
  effect(start: () => () => void): void
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
    bind(namespace: string): Translate
  }
  slots: {
    inject(slot: string, register: () => () => void): void
    register(
      entry: { name: string; id: string; order: number; label(): string; locale: string },
      component: ComponentType<{ t: Translate }>,
    ): () => void
  }
}

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext): void {
  ctx.effect(() => ctx.locale.register(NAMESPACE, { zh, en }))
  const t = ctx.locale.bind(NAMESPACE)
  // Escape closes the dialog at once, so unsaved edits are kept out here.
  const memory: DraftMemory = {}
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: NAMESPACE, order: 50, label: () => t('title'), locale: NAMESPACE }, props => (
      <Section t={props.t} memory={memory} />
    )),
  )
}
