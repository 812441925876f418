import type { ChannelConfig } from '../config/index.ts'
import { brief } from '../core/brief.ts'
import { systemCode } from '../core/failure.ts'
import { PRODUCT } from '../core/product.ts'
import { certain, createRedactor, secretsInPair, secretsInText, secretsInWebhook } from '../core/secrets/index.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { failures } from '../messages/notify.ts'
import type { Attempt } from './dispatcher.ts'
import { type Answer, post } from './http.ts'
import { SERVICES, serviceType } from './services.ts'
import type { Message, TestResult } from './types.ts'

const TIMEOUT_MS = 10_000
const MINUTE_MS = 60_000
/** Keeps under Feishu's five requests a second. */
const MIN_GAP_MS = 250
const MAX_QUOTED_CHARS = 300

function buildRequest(channel: ChannelConfig, message: Message) {
  const { url, body, headers } = SERVICES[serviceType(channel)].post(message, new URL(channel.url), channel)
  const ours = { 'content-type': 'application/json; charset=utf-8', 'user-agent': `${PRODUCT.name}/${PRODUCT.version}` }
  return {
    url,
    headers: { ...ours, ...headers, ...channel.headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  }
}

export function fits(channel: ChannelConfig, message: Message): boolean {
  return Buffer.byteLength(buildRequest(channel, message).body) <= SERVICES[serviceType(channel)].maxBytes
}

function parseAnswer({ body }: Answer): Fields {
  try {
    const parsed: unknown = JSON.parse(body)
    return isRecord(parsed) ? parsed : {}
  } catch {
    // Not JSON, such as a gateway's error page. The service's row says whether that will do.
    return {}
  }
}

/** A service may quote the request. A channel under test is not in the config yet, so its secrets are named here. */
function redactFor({ url, secret, headers, body = '' }: ChannelConfig, text: string): string {
  const inHeaders = Object.entries(headers).flatMap(([name, value]) => secretsInPair(name, value))
  return createRedactor([...secretsInWebhook(url), certain(secret), ...inHeaders, ...secretsInText(body)]).redact(text)
}

function judge(channel: ChannelConfig, reply: Answer): Attempt & TestResult {
  const service = SERVICES[serviceType(channel)]
  const { status, headers, body } = reply
  const fields = parseAnswer(reply)
  // Written out again, so that Chinese which the service sent as \u escapes can be read.
  const readable = Object.keys(fields).length > 0 ? JSON.stringify(fields) : body
  const answer = brief(`HTTP ${status} ${redactFor(channel, readable)}`, MAX_QUOTED_CHARS)
  if (status < 300 && service.accepted(fields)) return { answer }
  if (status >= 300 && status < 400) return { answer, error: failures.redirected(status) }
  const pauseMs = Number(headers['retry-after']) * 1000 || service.pauseMs?.(fields) || 0
  return { answer, error: failures.refused(answer), pauseMs, refused: status < 500 && status !== 429 && !pauseMs }
}

/** Sends messages to channels, and counts them against each address's rate limit. */
export class ChannelClient {
  /** By address, since two channels may be one robot. Oldest first. */
  readonly #sentAt = new Map<string, number[]>()
  readonly #closing = new AbortController()

  /** When the rate limit allows the next message. */
  readyAt(channel: ChannelConfig): number {
    const times = this.#sentAt.get(channel.url) ?? []
    const oldestThatCounts = times.at(-SERVICES[serviceType(channel)].perMinute) ?? 0
    return Math.max(oldestThatCounts + MINUTE_MS, (times.at(-1) ?? 0) + MIN_GAP_MS)
  }

  /** The channel must be free of mistakes. Never rejects. */
  async send(channel: ChannelConfig, message: Message): Promise<Attempt & TestResult> {
    const now = Date.now()
    const recent = this.#sentAt.get(channel.url)?.filter(time => time > now - MINUTE_MS) ?? []
    this.#sentAt.set(channel.url, [...recent, now])
    const timeout = AbortSignal.timeout(TIMEOUT_MS)
    try {
      const { url, headers, body } = buildRequest(channel, message)
      return judge(channel, await post(url, headers, body, AbortSignal.any([timeout, this.#closing.signal])))
    } catch (error) {
      const cause = redactFor(channel, systemCode(error))
      return { error: timeout.aborted ? failures.noAnswer(TIMEOUT_MS / 1000) : failures.unreachable(cause) }
    }
  }

  /** Ends the requests that are under way. */
  close(): void {
    this.#closing.abort()
  }
}
