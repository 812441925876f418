import type { DeviceView } from '../../src/admin/types.ts'
import { nameOf, span } from '../format.ts'
import { useAction } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import { LastError } from './LastError.tsx'
import { DeviceTag } from './LinkTag.tsx'
import { RowHead } from './RowHead.tsx'
import { TestResult } from './TestResult.tsx'

export function DeviceRow({ device }: { device: DeviceView }) {
  const { t, api, applied } = usePage()
  const { id, state, connected, connectedAt, lastCall } = device
  const test = useAction(() => api.test({ id }))
  const reconnect = useAction(async () => applied(await api.reconnect(id)))
  const name = nameOf(device)
  const since = (time: number) => span(Date.now() - time, t)
  return (
    <li className="xz-tight" aria-label={name}>
      <RowHead name={name} path={['endpoints', id]} tag={<DeviceTag device={device} />}>
        {state !== 'disabled' && (
          <>
            <Button label={`${t('testOne')} ${name}`} busy={test.busy} onClick={test.run}>
              {t(test.busy ? 'testing' : 'testOne')}
            </Button>
            <Button label={`${t('reconnect')} ${name}`} busy={reconnect.busy} onClick={reconnect.run}>
              {t('reconnect')}
            </Button>
          </>
        )}
      </RowHead>
      <p className="xz-hint xz-mono">{device.endpointUrl}</p>
      <p className="xz-hint xz-facts">
        {connected && connectedAt && <span>{t('uptime', { time: since(connectedAt) })}</span>}
        <span>{t('reconnects', { n: device.reconnects })}</span>
        <span>{lastCall ? t('lastCall', { tool: lastCall.tool, ago: since(lastCall.at) }) : t('noCalls')}</span>
      </p>
      {connected && device.calls === 0 && <p className="xz-hint">{t(state === 'waiting' ? 'wakeIt' : 'sayThis')}</p>}
      <LastError of={device} recovered={connected} />
      <Notice tone="bad">{reconnect.error?.message}</Notice>
      <TestResult test={test} />
    </li>
  )
}
