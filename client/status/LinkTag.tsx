import type { DeviceView, Status } from '../../src/admin/types.ts'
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

/** A device that is not dialled though nobody paused it has a mistake in its settings, which a warning names. */
export function isMisconfigured({ id, state }: DeviceView, { config }: Status): boolean {
  const isWanted = config.endpoints.some(device => device.id === id && !device.disabled)
  return state === 'disabled' && isWanted && config.enabled && config.mode === 'endpoint'
}

export function DeviceTag({ device }: { device: DeviceView }) {
  const { t, status } = usePage()
  if (status && isMisconfigured(device, status)) return <Tag tone="bad">{t('misconfigured')}</Tag>
  return <LinkTag state={device.state} />
}
