import type { LinkState } from '../../src/transport/status.ts'
import { usePage } from '../page.ts'
import { Tag, type Tone } from '../ui/Tag.tsx'

export const LINK_TONES: Record<LinkState, Tone> = {
  disabled: 'off',
  connecting: 'busy',
  waiting: 'good',
  connected: 'good',
  disconnected: 'bad',
}

export function LinkTag({ state }: { state: LinkState }) {
  const { t } = usePage()
  return <Tag tone={LINK_TONES[state]}>{t(`link.${state}`)}</Tag>
}
