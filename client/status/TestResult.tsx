import { useEffect } from 'react'
import type { Status, TestView } from '../../src/admin/types.ts'
import type { Action } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'

const MARKS = { ok: '✓', pending: '…', failed: '✕' }

/** Whether a link has gone down since it passed, or come up since it failed. */
function isOutdated({ devices, startedAt, endedAt }: TestView, status: Status): boolean {
  return devices.some(({ id, ok }) => {
    const link = status.devices.find(device => device.id === id)
    if (!link) return false
    if (ok) return !link.connected && (link.lastErrorAt ?? 0) >= startedAt
    return link.connected && (link.connectedAt ?? 0) > endedAt
  })
}

export function TestResult({ test }: { test: Action<[], TestView> }) {
  const { t, status } = usePage()
  const outdated = test.result && status && isOutdated(test.result, status)
  // Cleared, and not only hidden, so that it does not come back with the link.
  useEffect(() => {
    if (outdated) test.clear()
  })
  // A save may have paused or changed what was tested.
  useEffect(test.clear, [status?.revision])
  if (outdated) return null
  const close = (
    <Button kind="quiet" onClick={test.clear}>
      {t('dismiss')}
    </Button>
  )
  if (!test.result) {
    return (
      <Notice tone="bad" actions={close}>
        {test.error?.message}
      </Notice>
    )
  }
  const { ok, message, devices } = test.result
  const several = devices.length > 1
  const tone = ok ? 'good' : devices.some(device => device.ok) ? 'warn' : 'bad'
  return (
    <Notice tone={tone} actions={close}>
      <div className="xz-list">
        {/* For one device the summary only repeats its last step. */}
        {(several || !devices[0]?.steps.length) && <p className="xz-strong">{message}</p>}
        {devices.map(({ id, name, steps }) => (
          <div key={id ?? ''}>
            {several && <p className="xz-strong">{name || id}</p>}
            <ol>
              {steps.map(step => (
                <li key={step.step}>
                  {MARKS[step.outcome]} <span className="xz-strong">{t(`step.${step.step}`)}</span> {step.message}
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </Notice>
  )
}
