// The services that cannot run here, each written from its own documentation: routes, signatures, limits and answers.
import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'

export const SECRET = 'SEC5f1c0b7e9a3d42e6b8c1'
const KEYS = {
  bark: 'Qm7rT2xVb9LkWc4nZp8sHd',
  feishu: '3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c',
  dingtalk: '9c4e1b7a2d5f8036c9e2b5a8d1f4073e',
  wecom: '6d1a9e3c-2b7f-4c8d-a5e0-9f8e7d6c5b4a',
  serverchan: 'SCT204817TkQ7xVb9LmWc4nZp8sHd2r',
}
const PATHS = {
  bark: `/${KEYS.bark}/这里改成你自己的推送内容`,
  feishu: `/open-apis/bot/v2/hook/${KEYS.feishu}`,
  dingtalk: `/robot/send?access_token=${KEYS.dingtalk}`,
  wecom: `/cgi-bin/webhook/send?key=${KEYS.wecom}`,
  serverchan: `/${KEYS.serverchan}.send`,
  webhook: '/hook/Hs83kd72Lq0x',
}

const hmac = (key, data) => createHmac('sha256', key).update(data).digest('base64')
const withinAnHour = ms => Math.abs(Date.now() - ms) < 3_600_000

/** Each gives the JSON of its answer, the `shown` text if it took the message, and a `status` other than 200. */
const SERVICES = [
  [
    /^\/push$/,
    function bark({ json }) {
      if (json.device_key !== KEYS.bark) return { status: 400, code: 400, message: 'failed to get device token' }
      const payload = JSON.stringify({ aps: { alert: json, sound: '1107', category: 'myNotificationCategory' } })
      if (Buffer.byteLength(payload) > 4096) return { status: 500, code: 500, message: 'push failed: PayloadTooLarge' }
      return { code: 200, message: 'success', shown: `${json.title}\n${json.body}` }
    },
  ],
  [
    /^\/open-apis\/bot\/v2\/hook\//,
    function feishu({ json, raw }) {
      if (json.msg_type !== 'text' || Buffer.byteLength(raw) > 20_480) return { code: 9499, msg: 'Bad Request' }
      if (json.sign !== hmac(`${json.timestamp}\n${SECRET}`, '') || !withinAnHour(json.timestamp * 1000)) {
        return { code: 19021, msg: 'sign match fail or timestamp is not within one hour from current time' }
      }
      return { code: 0, data: {}, msg: 'success', shown: json.content.text }
    },
  ],
  [
    /^\/robot\/send$/,
    function dingtalk({ json, query }) {
      if (query.get('access_token') !== KEYS.dingtalk) return { errcode: 300001, errmsg: 'token is not exist' }
      const timestamp = query.get('timestamp')
      if (query.get('sign') !== hmac(SECRET, `${timestamp}\n${SECRET}`) || !withinAnHour(Number(timestamp))) {
        return { errcode: 310000, errmsg: 'sign not match' }
      }
      if (!json.text.content.includes('DSH')) return { errcode: 310000, errmsg: 'keywords not in content' }
      return { errcode: 0, errmsg: 'ok', shown: json.text.content }
    },
  ],
  [
    /^\/cgi-bin\/webhook\/send$/,
    function wecom({ json, query }) {
      if (query.get('key') !== KEYS.wecom) return { errcode: 93000, errmsg: 'invalid webhook url' }
      if (Buffer.byteLength(json.text.content) > 2048)
        return { errcode: 40058, errmsg: 'text.content exceed max length' }
      return { errcode: 0, errmsg: 'ok', shown: json.text.content }
    },
  ],
  [
    /\.send$/,
    function serverchan({ json, path }) {
      if (path !== PATHS.serverchan) return { code: 40001, message: '[AUTH]错误的Key' }
      if (!json.title || [...json.title].length > 32) return { code: 20001, message: 'title 不能为空，最长 32' }
      return { code: 0, message: '', data: { error: 'SUCCESS', errno: 0 }, shown: json.desp }
    },
  ],
  [
    /^\/hook\//,
    function webhook({ json, raw }) {
      return { ok: true, shown: json?.text ?? raw }
    },
  ],
]

export async function listen(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const close = () => {
    server.closeAllConnections()
    return once(server.close(), 'close')
  }
  return { port: server.address().port, close }
}

/** `requests` has every request and `messages` those that were accepted. `intercept(request, res)` may answer instead. */
export async function startStandIns() {
  const server = createServer(async (req, res) => {
    const raw = await readText(req)
    const { pathname: path, searchParams: query } = new URL(req.url, 'http://127.0.0.1')
    const json = req.headers['content-type'].startsWith('application/json') ? JSON.parse(raw) : undefined
    const service = SERVICES.find(([route]) => route.test(path))?.[1]
    const request = { service: service?.name, path, query, raw, json, headers: req.headers, at: Date.now() }
    services.requests.push(request)
    if (services.intercept?.(request, res)) return
    const { status = 200, shown, ...answer } = service?.(request) ?? { status: 404 }
    if (shown) services.messages.push({ ...request, shown })
    res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer))
  })
  const { port, close } = await listen(server)
  const origin = `http://127.0.0.1:${port}`
  const services = {
    origin,
    close,
    requests: [],
    messages: [],
    intercept: undefined,
    /** The settings that a person would paste. Only Bark's address does not show its service. */
    channel: (type, more) => ({
      url: origin + PATHS[type],
      ...(type === 'bark' && { type }),
      ...((type === 'feishu' || type === 'dingtalk') && { secret: SECRET }),
      ...more,
    }),
    shown: (type = 'webhook') => services.messages.filter(({ service }) => service === type).map(({ shown }) => shown),
  }
  return services
}
