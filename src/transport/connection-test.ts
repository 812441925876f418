import { LATE, within } from '../core/deadline.ts'
import type { Text } from '../core/text.ts'
import { linkTest } from '../messages/transport.ts'
import type { Dialler } from './dialler.ts'
import type { Endpoints } from './endpoints.ts'
import { type Link, PONG_WITHIN_MS, REFUSAL_WITHIN_MS } from './link.ts'
import type { DeviceTest, TestReport, TestStep } from './status.ts'
import { DIAL_TIMEOUT_MS } from './websocket/dial.ts'

/** Once the peer has asked for tools, servers that are starting may hold the listing back this long. */
const LISTING_MS = 8000

type Outcome = Omit<DeviceTest, 'id' | 'name'>

function outcomeOf(steps: readonly TestStep[], reused = false): Outcome {
  return { ok: steps.every(({ outcome }) => outcome !== 'failed'), reused, steps }
}

function noSocket(message: Text): Outcome {
  return outcomeOf([{ step: 'socket', outcome: 'failed', message }])
}

async function observe(link: Link, saved: boolean): Promise<Outcome> {
  const reused = link.open
  const failure = async () => (await link.ended)?.text ?? linkTest.busy
  const peer = await within(link.opened, DIAL_TIMEOUT_MS + REFUSAL_WITHIN_MS)
  if (peer === LATE) return noSocket(linkTest.busy)
  if (!peer || (reused && !(await peer.socket.check(PONG_WITHIN_MS)))) return noSocket(await failure())

  const { session } = peer
  await within(link.listed, (link.openedAt ?? 0) + REFUSAL_WITHIN_MS - Date.now())
  if (!session.listed) await within(session.idle(), LISTING_MS)
  const steps: TestStep[] = [{ step: 'socket', outcome: 'ok', message: reused ? linkTest.reused : linkTest.opened }]
  if (session.initialized) steps.push({ step: 'handshake', outcome: 'ok', message: linkTest.greeted })
  const next = session.initialized ? 'tools' : 'handshake'
  const count = session.listed?.length
  if (!link.open) steps.push({ step: next, outcome: 'failed', message: await failure() })
  else if (count === undefined) {
    steps.push({
      step: next,
      outcome: 'pending',
      message: session.initialized ? linkTest.notListed : linkTest.notGreeted,
    })
  } else {
    steps.push({ step: 'tools', outcome: 'ok', message: saved ? linkTest.listed(count) : linkTest.unsaved })
  }
  return outcomeOf(steps, reused)
}

async function testDevice(dialler: Dialler): Promise<DeviceTest> {
  const link = dialler.linkNow()
  const { id, name, lastError } = dialler.status()
  return { id, name, ...(link ? await observe(link, true) : noSocket(lastError ?? linkTest.off)) }
}

async function testUrl(endpoints: Endpoints, url: string): Promise<DeviceTest> {
  const holder = endpoints.holderOf(url)
  if (holder) return testDevice(holder)
  const link = endpoints.probe(url)
  const outcome = await observe(link, false)
  const closed = link.close()
  if (link.peer) await closed
  return outcome
}

function summaryOf(devices: readonly DeviceTest[]): Text {
  const last = devices[0]?.steps.at(-1)
  if (devices.length <= 1) return last?.message ?? linkTest.none
  return linkTest.summary(devices.filter(({ ok }) => ok).length, devices.length)
}

/** Reports what really happens on each link. It opens a socket only for a token that has none. */
export async function testEndpoints(
  endpoints: Endpoints,
  { id, url }: { id?: string; url?: string },
): Promise<TestReport> {
  const devices =
    !id && url
      ? [await testUrl(endpoints, url)]
      : await Promise.all(
          endpoints
            .select(id)
            .filter(({ plan }) => id || plan.kind !== 'off')
            .map(testDevice),
        )
  return { ok: devices.length > 0 && devices.every(({ ok }) => ok), message: summaryOf(devices), devices }
}
