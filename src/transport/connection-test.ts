import { LATE, within } from '../core/deadline.ts'
import type { Text } from '../core/text.ts'
import type { Dialler } from './dialler.ts'
import type { Endpoints } from './endpoints.ts'
import { type Link, PONG_WITHIN_MS } from './link.ts'
import type { DeviceTest, TestReport, TestStep } from './status.ts'
import { DIAL_TIMEOUT_MS } from './websocket/dial.ts'

/** How long a new socket is watched for a handshake or a refusal, counted from its opening. */
const WATCH_MS = 2000
/** Once the peer has asked for tools, servers that are starting may hold the listing back this long. */
const LISTING_MS = 8000

const WORDS = {
  opened: { zh: '已建立连接。', en: 'The socket opened.' },
  reused: { zh: '连接本来就通，接入点回应了心跳。', en: 'The link was open already and answered a ping.' },
  greeted: { zh: '小智已完成 MCP 握手。', en: 'Xiaozhi completed the MCP handshake.' },
  notGreeted: {
    zh: '连接正常，小智还没有发起握手。自建服务要等音箱开始对话才会握手，请唤醒音箱。',
    en: 'The link is up, but Xiaozhi has not started a handshake. A self-hosted server does so when a conversation starts: wake the speaker.',
  },
  notListed: {
    zh: '小智还没有获取工具列表。请唤醒音箱开始对话。',
    en: 'Xiaozhi has not listed the tools yet. Wake the speaker.',
  },
  unsaved: {
    zh: '小智请求了工具列表。保存这台设备后才会提供工具。',
    en: 'Xiaozhi asked for the tools. It gets them once this device is saved.',
  },
  busy: {
    zh: '上一个连接还在处理调用，或者设置刚刚变了，没有测试完。请稍后再试。',
    en: 'The previous link is still answering calls, or the settings just changed, so the test did not finish. Try again shortly.',
  },
  off: {
    zh: '这台设备没有在连接：它已暂停，或者小智接入已停用或处于 server 模式。请在接入配置里恢复。',
    en: 'This device is not dialled: it is paused, or the plugin is off or in server mode. Change that in the settings.',
  },
  none: {
    zh: '没有可测试的设备。请先添加或恢复一台设备。',
    en: 'There is no device to test. Add or resume one first.',
  },
}

type Outcome = Omit<DeviceTest, 'id' | 'name'>

function outcomeOf(steps: readonly TestStep[], reused = false): Outcome {
  return { ok: steps.every(({ outcome }) => outcome !== 'failed'), reused, steps }
}

function noSocket(message: Text): Outcome {
  return outcomeOf([{ step: 'socket', outcome: 'failed', message }])
}

async function observe(link: Link, saved: boolean): Promise<Outcome> {
  const reused = link.open
  const failure = async () => (await link.ended)?.text ?? WORDS.busy
  const channel = await within(link.opened, DIAL_TIMEOUT_MS + WATCH_MS)
  if (channel === LATE) return noSocket(WORDS.busy)
  if (!channel || (reused && !(await channel.socket.check(PONG_WITHIN_MS)))) return noSocket(await failure())

  const { session } = channel
  await within(link.listed, (link.openedAt ?? 0) + WATCH_MS - Date.now())
  if (!session.listed) await within(session.idle(), LISTING_MS)
  const steps: TestStep[] = [{ step: 'socket', outcome: 'ok', message: reused ? WORDS.reused : WORDS.opened }]
  if (session.initialized) steps.push({ step: 'handshake', outcome: 'ok', message: WORDS.greeted })
  const next = session.initialized ? 'tools' : 'handshake'
  const count = session.listed?.length
  if (!link.open) steps.push({ step: next, outcome: 'failed', message: await failure() })
  else if (count === undefined) {
    steps.push({ step: next, outcome: 'pending', message: session.initialized ? WORDS.notListed : WORDS.notGreeted })
  } else {
    const listed = { zh: `小智已获取 ${count} 个工具。`, en: `Xiaozhi listed ${count} tools.` }
    steps.push({ step: 'tools', outcome: 'ok', message: saved ? listed : WORDS.unsaved })
  }
  return outcomeOf(steps, reused)
}

async function testDevice(dialler: Dialler): Promise<DeviceTest> {
  const link = dialler.linkNow()
  const { id, name, lastError } = dialler.status()
  return { id, name, ...(link ? await observe(link, true) : noSocket(lastError ?? WORDS.off)) }
}

async function testUrl(endpoints: Endpoints, url: string): Promise<DeviceTest> {
  const holder = endpoints.holderOf(url)
  if (holder) return testDevice(holder)
  const link = endpoints.probe(url)
  const outcome = await observe(link, false)
  const closed = link.close()
  if (link.channel) await closed
  return outcome
}

function summaryOf(devices: readonly DeviceTest[]): Text {
  const last = devices[0]?.steps.at(-1)
  if (devices.length <= 1) return last?.message ?? WORDS.none
  const good = devices.filter(({ ok }) => ok).length
  return {
    zh: `${devices.length} 台设备中有 ${good} 台连接正常。`,
    en: `${good} of ${devices.length} devices are reachable.`,
  }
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
