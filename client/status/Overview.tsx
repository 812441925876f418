import type { Status } from '../../src/admin/types.ts'
import { useAction } from '../hooks.ts'
import type { Translate } from '../locales/zh.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import type { Tone } from '../ui/Tag.tsx'
import { isMisconfigured, LINK_TONES } from './LinkTag.tsx'
import { TestResult } from './TestResult.tsx'

function verdictOf(status: Status, t: Translate): [Tone, string] {
  const { config, devices, transport } = status
  if (!config.enabled) return ['off', t('overall.off')]
  if (config.mode === 'server') {
    return [LINK_TONES[transport.state], transport.connected ? t('link.connected') : t('overall.listening')]
  }
  if (devices.length === 0) return ['off', t('overall.empty')]
  const wrong = devices.filter(device => isMisconfigured(device, status))
  const active = devices.filter(device => device.state !== 'disabled' || wrong.includes(device))
  if (wrong.length > 0 && wrong.length === active.length) return ['bad', t('misconfigured')]
  const online = active.filter(device => device.connected).length
  if (online > 0 && online < active.length) return ['warn', t('overall.partly', { online, total: active.length })]
  return [LINK_TONES[transport.state], t(`link.${transport.state}`)]
}

export function Overview({ status, onRefresh }: { status: Status; onRefresh(): Promise<void> }) {
  const { t, api, applied } = usePage()
  const test = useAction(() => api.test({}))
  const reconnect = useAction(async () => applied(await api.reconnect()))
  const refresh = useAction(onRefresh)
  const [linkTone, verdict] = verdictOf(status, t)
  // A good link is not all that a speaker needs: DSH itself may be at fault.
  const tone = linkTone === 'good' && status.warnings.length > 0 ? 'warn' : linkTone
  const dials = status.devices.some(device => device.state !== 'disabled')
  return (
    <div className="xz-card xz-list">
      <div className="xz-wrap">
        <div className="xz-tight">
          <p className="xz-overall" data-tone={tone} role="status">
            <span className="xz-dot" />
            {verdict}
          </p>
          <p className="xz-hint">
            {t(`mode.${status.config.mode}`)} · v{status.plugin.version}
          </p>
        </div>
        <div className="xz-wrap xz-end">
          {(dials || status.config.mode === 'server') && (
            <Button busy={test.busy} onClick={test.run}>
              {t(test.busy ? 'testing' : 'test')}
            </Button>
          )}
          {dials && (
            <Button busy={reconnect.busy} onClick={reconnect.run}>
              {t('reconnectAll')}
            </Button>
          )}
          <Button busy={refresh.busy} onClick={refresh.run}>
            {t('refresh')}
          </Button>
        </div>
      </div>
      <Notice tone="bad">{reconnect.error?.message}</Notice>
      <TestResult test={test} />
    </div>
  )
}
