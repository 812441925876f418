import { createHmac } from 'node:crypto'
import type { ChannelConfig } from '../config/index.ts'
import { startOf } from '../core/brief.ts'
import type { Text } from '../core/text.ts'
import type { Fields } from '../core/values.ts'
import { mistakes } from '../messages/notify.ts'
import { escapeChat, escapeMarkdown } from './markup.ts'
import { checkTemplate, fillTemplate } from './template.ts'
import type { Message, ServiceType } from './types.ts'

export interface Post {
  readonly url: URL
  /** An object is sent as JSON. */
  readonly body: object | string
  readonly headers?: Readonly<Record<string, string>>
}

interface Service {
  /** Matches the host and path of an address that is plainly this service's. */
  readonly address?: RegExp
  /** Of the whole request body. */
  readonly maxBytes: number
  readonly perMinute: number
  /** `url` is the channel's address, to be changed at will. */
  post(message: Message, url: URL, channel: ChannelConfig): Post
  /** Judges the JSON of a 2xx answer, which is `{}` for any other body. */
  accepted(answer: Fields): boolean
  /** How long the service refuses everything after this answer. */
  pauseMs?(answer: Fields): number
  check?(url: URL, channel: ChannelConfig): Text | undefined
}

const sign = (key: string, data: string) => createHmac('sha256', key).update(data).digest('base64')
const isUrgent = ({ event }: Message) => event === 'question' || event === 'approval'
const wholeText = ({ heading, detail }: Message) => (detail ? `${heading}\n${detail}` : heading)
/** The fixed word lets a robot that is guarded by a keyword take every notice. */
const robotText = (message: Message) => `[DSH] ${escapeChat(wholeText(message))}`
/** A phone shows a title and a body, and the body may not be empty. */
const phoneText = ({ heading, detail }: Message) => (detail ? [heading, detail] : ['DSH', heading])
const needsQuery = (name: string) => (url: URL) => (url.searchParams.get(name) ? undefined : mistakes.noQuery(name))

/** A server may stand under a path of its own, so the topic is the last part. */
function splitTopic(url: URL) {
  const [, root = '/', topic] = url.pathname.match(/^(.*\/)([\w-]{1,64})\/?$/) ?? []
  return { root, topic }
}

/** The app copies its address with sample words after the key. */
function splitDeviceKey({ pathname }: URL) {
  const [, root = '/', key] = pathname.match(/^(.*?\/)([a-z\d]{20,})(\/|$)/i) ?? pathname.match(/^(\/)([^/]+)/) ?? []
  return { root, key }
}

export const SERVICES: Record<ServiceType, Service> = {
  ntfy: {
    address: /^ntfy\./,
    maxBytes: 4096,
    // By default a server allows a burst, and then one request every five seconds.
    perMinute: 12,
    post(message, url, { secret }) {
      const { root, topic } = splitTopic(url)
      const [title, body] = phoneText(message)
      url.pathname = root
      const login = secret.includes(':') ? `Basic ${Buffer.from(secret).toString('base64')}` : `Bearer ${secret}`
      const headers = secret ? { authorization: login } : undefined
      return { url, headers, body: { topic, title, message: body, priority: isUrgent(message) ? 4 : 3 } }
    },
    accepted: answer => answer.event === 'message',
    check: url => (splitTopic(url).topic ? undefined : mistakes.noTopic),
  },
  bark: {
    address: /^(api\.day\.app\/|bark\.)/,
    // Apple allows 4,096 bytes, and Bark's server adds fields of its own.
    maxBytes: 3000,
    perMinute: 20,
    post(message, url) {
      const { root, key } = splitDeviceKey(url)
      const [title, body] = phoneText(message)
      url.pathname = `${root}push`
      return { url, body: { device_key: key, title, body, level: isUrgent(message) ? 'timeSensitive' : 'active' } }
    },
    accepted: answer => answer.code === 200,
    check: url => ((splitDeviceKey(url).key ?? 'push') === 'push' ? mistakes.noDeviceKey : undefined),
  },
  feishu: {
    address: /\/open-apis\/bot\/v2\/hook\//,
    maxBytes: 20_000,
    perMinute: 90,
    post(message, url, { secret }) {
      const timestamp = String(Math.floor(Date.now() / 1000))
      const signature = secret ? { timestamp, sign: sign(`${timestamp}\n${secret}`, '') } : {}
      return { url, body: { ...signature, msg_type: 'text', content: { text: robotText(message) } } }
    },
    accepted: answer => answer.code === 0,
  },
  dingtalk: {
    address: /^oapi\.dingtalk\.com\/|\/robot\/send$/,
    maxBytes: 4000,
    perMinute: 18,
    post(message, url, { secret }) {
      if (secret) {
        const timestamp = String(Date.now())
        url.searchParams.set('timestamp', timestamp)
        url.searchParams.set('sign', sign(secret, `${timestamp}\n${secret}`))
      }
      return { url, body: { msgtype: 'text', text: { content: robotText(message) } } }
    },
    accepted: answer => answer.errcode === 0,
    pauseMs: ({ errcode }) => (errcode === 410100 || errcode === 130101 ? 600_000 : 0),
    check: needsQuery('access_token'),
  },
  wecom: {
    address: /\/cgi-bin\/webhook\/send$/,
    maxBytes: 2048,
    perMinute: 18,
    post: (message, url) => ({ url, body: { msgtype: 'text', text: { content: robotText(message) } } }),
    accepted: answer => answer.errcode === 0,
    pauseMs: ({ errcode }) => (errcode === 45009 ? 60_000 : 0),
    check: needsQuery('key'),
  },
  serverchan: {
    address: /^(sctapi\.ftqq\.com|\w+\.push\.ft07\.com)\/|\/sct\w+\.send$/i,
    maxBytes: 30_000,
    perMinute: 5,
    post: (message, url) => ({
      url,
      body: { title: startOf(escapeChat(message.heading), 31), desp: escapeMarkdown(wholeText(message)) },
    }),
    accepted: answer => answer.code === 0,
    check: url => (/\w\.send$/.test(url.pathname) ? undefined : mistakes.noSendKey),
  },
  webhook: {
    // Both limits are Telegram's, the tightest of the usual receivers.
    maxBytes: 4096,
    perMinute: 20,
    post(message, url, channel) {
      const { event, title, workspace, sessionId } = message
      const values = { event, title, workspace, text: wholeText(message), sessionId }
      const headers = channel.secret ? { authorization: `Bearer ${channel.secret}` } : undefined
      // Slack and Mattermost take this JSON as it is, and post its `text` to a group.
      const plain = { ...values, text: escapeChat(values.text) }
      return { url, headers, body: channel.body ? fillTemplate(channel, values) : plain }
    },
    accepted({ ok, success = ok, error, errcode, code }) {
      // Services give 0, 1 or 200 as the `code` of a success.
      const isBadCode = success !== true && (Number(code) < 0 || Number(code) >= 300)
      return ok !== false && success !== false && !error && !Number(errcode) && !isBadCode
    },
    check: (_url, channel) => checkTemplate(channel),
  },
}

/** The type that is written, or else the one that the address shows. */
export function serviceType({ type, url }: ChannelConfig): ServiceType {
  if (type) return type
  const parsed = URL.parse(url)
  if (!parsed) return 'webhook'
  const types = Object.keys(SERVICES) as ServiceType[]
  return types.find(name => SERVICES[name].address?.test(parsed.hostname + parsed.pathname)) ?? 'webhook'
}
