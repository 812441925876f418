import type { DeviceView } from '../../src/admin/types.ts'
import type { LinkState } from '../../src/transport/status.ts'
import { whyNotDialled } from '../format.ts'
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

/** A device that is not dialled though nobody paused it has a mistake in its settings, which a warning names. */
export function DeviceTag({ device: { id, state } }: { device: DeviceView }) {
  const { t, status } = usePage()
  const wanted =
    status?.config.endpoints.some(device => device.id === id && !device.disabled) && !whyNotDialled(status.config, t)
  return state === 'disabled' && wanted ? <Tag tone="bad">{t('misconfigured')}</Tag> : <LinkTag state={state} />
}
