import type { TestView } from '../../src/admin/types.ts'
import type { Action } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'

const MARKS = { ok: '✓', pending: '…', failed: '✕' }

export function TestResult({ test }: { test: Action<[], TestView> }) {
  const { t } = usePage()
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
