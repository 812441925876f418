import type { Config } from '../src/config/index.ts'
import type { Language } from '../src/core/text.ts'
import type { Translate } from './locales/zh.ts'

/** A stretch of time in its largest whole unit. */
export function span(ms: number, t: Translate): string {
  const seconds = Math.max(0, Math.round(ms / 1000))
  if (seconds < 60) return t('seconds', { n: seconds })
  if (seconds < 3600) return t('minutes', { n: Math.floor(seconds / 60) })
  if (seconds < 172_800) return t('hours', { n: Math.floor(seconds / 3600) })
  return t('days', { n: Math.floor(seconds / 86_400) })
}

export function duration(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`
  return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`
}

export function nameOf(device: { id: string; name?: string }): string {
  return device.name || device.id
}

export function whyNotDialled({ enabled, mode }: Config, t: Translate): string | undefined {
  if (!enabled) return t('notDialled.off')
  return mode === 'server' ? t('notDialled.server') : undefined
}

export function pageLanguage(t: Translate): Language {
  return t('language') === 'zh' ? 'zh' : 'en'
}
