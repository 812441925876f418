import type { Config } from '../../src/config/index.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import { useTab } from './index.tsx'
import { isSupported } from './tab.ts'
import { WORDS } from './words.ts'

/** The one button that lets this browser give notices, and what still stands in their way. */
export function AllowNotices({ config }: { config: Pick<Config, 'notifyInPage' | 'language'> }) {
  const words = WORDS[usePage().language]
  const { tab, allowed, desktop, voices } = useTab()
  const { notifyInPage: mode, language } = config
  const allow = useAction(() => tab.allow({ mode, language }))
  if (mode === 'off') return null
  if (!isSupported()) return <Notice tone="off">{words.unsupported}</Notice>

  const wantsSpeech = mode === 'speak' && voices !== undefined
  const speaks = wantsSpeech && voices.includes(language)
  const obstacles = [wantsSpeech && !speaks && words.noVoice, !desktop && words.noDesktop, allow.error?.message]
  const lines = [speaks ? words.speaks : desktop && words.shows, ...obstacles].filter(Boolean)
  const offering = !allowed || allow.busy
  const button = (
    <Button kind={allowed ? undefined : 'primary'} busy={allow.busy} onClick={allow.run}>
      {allowed ? words.replay : words.allow}
    </Button>
  )
  return (
    <Notice tone={offering ? 'busy' : obstacles.some(Boolean) ? 'warn' : 'off'} actions={button}>
      {offering ? words.offer : lines.join('\n')}
    </Notice>
  )
}
