import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { test } from 'node:test'
import { marked } from 'marked'
import { channelProblems, findMistake } from '../../src/notify/check.ts'
import { escapeMarkdown } from '../../src/notify/markup.ts'
import { SERVICES, serviceType } from '../../src/notify/services.ts'
import { liveConfig } from '../support/config.js'
import { NTFY_LOGIN, startNtfy } from './ntfy.js'
import { startRig } from './rig.js'
import { listen, SECRET } from './stand-ins.js'

const TYPES = ['bark', 'feishu', 'dingtalk', 'wecom', 'serverchan', 'webhook']
const everyService = services => ({ notify: TYPES.map(type => services.channel(type)) })
const settled = channel => liveConfig({ notify: [channel] }).current.notify[0]

test('the service is told from a pasted address', () => {
  for (const [type, url] of [
    ['ntfy', 'https://ntfy.sh/my-topic'],
    ['ntfy', 'https://ntfy.example.com/my-topic'],
    ['bark', 'https://api.day.app/Qm7rT2xVb9LkWc4nZp8sHd/推送内容'],
    ['feishu', 'https://open.feishu.cn/open-apis/bot/v2/hook/abc'],
    ['feishu', 'https://open.larksuite.com/open-apis/bot/v2/hook/abc'],
    ['dingtalk', 'https://oapi.dingtalk.com/robot/send?access_token=abc'],
    ['wecom', 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=abc'],
    ['serverchan', 'https://sctapi.ftqq.com/SCT123Tabc.send'],
    ['serverchan', 'https://123.push.ft07.com/send/sctp123tabc.send'],
    ['webhook', 'https://example.com/ntfy.sh/topic'],
    ['webhook', 'http://homeassistant.local:8123/api/webhook/abc'],
  ]) {
    assert.deepEqual([serviceType(settled({ url })), findMistake(settled({ url }))], [type, undefined], url)
  }
})

test('a channel that cannot work is named, without its address', () => {
  for (const [channel, mistake] of [
    [{ url: 'https://ntfy.sh/' }, /end in a topic/],
    [{ url: 'https://api.day.app/push' }, /device's key/],
    [{ url: 'https://oapi.dingtalk.com/robot/send' }, /lacks access_token/],
    [{ url: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=' }, /lacks key/],
    [{ url: 'https://sctapi.ftqq.com/hidden' }, /\.send/],
    [{ url: 'https://ntfy.sh/hidden', type: 'ntfy', body: '{}' }, /Only a webhook/],
    [{ url: 'https://open.feishu.cn/open-apis/bot/v2/hook/hidden', body: '{}' }, /Only a webhook/],
    [{ url: 'https://example.com/hidden', secret: '密码123' }, /only ASCII/],
    [{ url: 'https://example.com/hidden', body: '{"a": {{text}}}' }, /inside quotes/],
    [{ url: 'https://example.com/hidden', body: '{"a": "{{message}}"}' }, /no value for \{\{message\}\}/],
    [{ url: 'https://example.com/hidden', body: '<a>{{text}}</a>', headers: { 'Content-Type': 'text/xml' } }, /one of/],
  ]) {
    const [{ en }] = channelProblems(liveConfig({ notify: [channel] }).current)
    assert.match(en, mistake)
    assert.doesNotMatch(en, /hidden/)
  }
})

test("the manual's examples are sound", () => {
  const manual = fs.readFileSync(new URL('../../docs/notices.md', import.meta.url), 'utf8')
  const examples = [...manual.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json))
  assert.ok(examples.length >= 4)
  for (const example of examples) {
    assert.deepEqual(channelProblems(liveConfig(example.notify ? example : { notify: [example] }).current), [])
  }
})

test("signatures equal those of the services' own recipes, worked out with OpenSSL", t => {
  t.mock.method(Date, 'now', () => 1_599_360_473_000)
  const post = type => SERVICES[type].post({ heading: 'a' }, new URL('https://example.com/'), { secret: 'demo' })
  assert.equal(post('feishu').body.sign, 'l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=')
  assert.equal(
    post('dingtalk').url.search,
    '?timestamp=1599360473000&sign=eblRZvilBzXa6Ce18IeBM4pMy1rYNWKicaCg6VMwQe0%3D',
  )
})

test('every service accepts a notice, with the project, the title and the gist', async t => {
  const rig = await startRig(t, everyService)
  rig.start('修登录').end('## 结果\n\n登录**修好了**。测试通过。第三句不发。')
  for (const shown of await rig.delivered(TYPES.length)) {
    assert.match(shown, /shop 的「修登录」有结果了\n+.*登录修好了。/)
    assert.doesNotMatch(shown, /第三句/)
  }
  const { json } = rig.services.messages.find(({ service }) => service === 'webhook')
  assert.deepEqual(
    { ...json, text: '' },
    { event: 'finished', title: '修登录', workspace: 'shop', text: '', sessionId: '修登录' },
  )
})

test('many long notices stay under every size limit, and none is left out', async t => {
  const rig = await startRig(t, everyService)
  const titles = Array.from({ length: 30 }, (_, index) => `第${index}号${'长'.repeat(80)}`)
  for (const title of titles) rig.start(title).end('答'.repeat(5000))
  await rig.delivered(TYPES.length)
  assert.equal(rig.services.requests.length, rig.services.messages.length)
  for (const type of TYPES) {
    const named = rig.services
      .shown(type)
      .join()
      .match(/第\d+号/g)
    assert.deepEqual(
      named,
      titles.map(title => title.replaceAll('长', '')),
      type,
    )
  }
  assert.equal(rig.services.shown('feishu').length, 1)
})

test("an agent's words mention nobody and add no markup", async t => {
  const words = '<at user_id="all">x</at> <@all> @everyone [a](http://b) ![c](d) **e** `f` "g" \\ {{title}} $&'
  const rig = await startRig(t, services => {
    const { notify } = everyService(services)
    return { notify: [...notify.slice(1), services.channel('webhook', { body: { text: '{{title}}: {{text}}' } })] }
  })
  rig.start('@all\n<b>').ask({ kind: 'approval', toolName: 'bash', command: words })
  for (const shown of await rig.delivered(6)) {
    assert.doesNotMatch(shown, /[<@`]|\]\(|\*\*/)
    assert.match(shown, /＠everyone/)
  }
  assert.ok(rig.services.shown().some(shown => /^＠all ＜b>: .*"g" \\ \{\{title\}\} \$&$/s.test(shown)))
  const html = marked.parse(escapeMarkdown('# a\n- b\n1. c\n> d\n_e_ *f* ~~g~~ [h]: i &amp; | j |\n==='))
  assert.deepEqual(new Set(html.match(/<\w+/g)), new Set(['<p']))
})

test('a template is escaped for its content type, and takes headers and a token', async t => {
  const rig = await startRig(t, services => {
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded', 'X-Room': 'kitchen' }
    return { notify: [services.channel('webhook', { body: 'e={{event}}&t={{ title }}', headers, secret: SECRET })] }
  })
  rig.start('a&e=b c').end()
  await rig.delivered()
  const [{ raw, headers }] = rig.services.messages
  assert.deepEqual([...new URLSearchParams(raw)].flat(), ['e', 'finished', 't', 'a&e=b c'])
  assert.deepEqual([headers['x-room'], headers.authorization], ['kitchen', `Bearer ${SECRET}`])
})

test('an error in the body of an HTTP 200 is a failure, shown as the service worded it', async t => {
  const { notices, services } = await startRig(t)
  const errorOf = async channel => (await notices.test(settled(channel))).error?.en
  assert.match(await errorOf(services.channel('feishu', { secret: 'wrong' })), /HTTP 200 .*19021.*sign match fail/)
  assert.match(await errorOf(services.channel('dingtalk', { secret: 'wrong' })), /HTTP 200 .*sign not match/)
  assert.match(await errorOf({ url: `${services.origin}/cgi-bin/webhook/send?key=wrong` }), /HTTP 200 .*93000/)
  assert.match(await errorOf({ url: `${services.origin}/SCTwrong.send` }), /HTTP 200 .*错误的Key/)
  for (const [type, body, fails] of [
    ['webhook', '{"code":903,"msg":"bad token"}', true],
    ['webhook', '{"code":200}', false],
    ['webhook', '{"code":1000,"success":true}', false],
    ['webhook', '{"ok":false}', true],
    ['webhook', '{"success":false}', true],
    ['webhook', '{"error":"no"}', true],
    ['webhook', '{"errcode":1}', true],
    ['webhook', '[]', false],
    ['webhook', '', false],
    ...[...TYPES.slice(0, -1), 'ntfy'].map(type => [type, '<html>Sign in to this network</html>', true]),
  ]) {
    services.intercept = (_request, res) => res.end(body)
    const url = type === 'ntfy' ? `${services.origin}/topic` : services.channel(type).url
    assert.equal(Boolean((await errorOf({ type, url }))?.includes('HTTP 200')), fails, `${type} ${body}`)
  }
})

test('a redirect is not followed, and an answer that quotes the request shows no secret', async t => {
  const { notices, services } = await startRig(t, () => ({}))
  const channel = settled(services.channel('webhook', { secret: SECRET, headers: { 'x-key': 'plainword' } }))
  services.intercept = ({ path, headers }, res) =>
    res.writeHead(307, { location: '/hook/other' }).end(`${path} ${headers.authorization} ${headers['x-key']}`)
  const { error, answer } = await notices.test(channel)
  assert.match(error.en, /redirected/)
  assert.equal(services.requests.length, 1)
  assert.equal(answer, 'HTTP 307 *** Bearer *** ***')
})

test('the proxy variables are honoured', async t => {
  const { notices, services, config } = await startRig(t)
  const tunnels = []
  const proxy = await listen(
    createServer().on('connect', (req, socket) => {
      tunnels.push(req.url)
      const onward = connect(new URL(services.origin).port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
      socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket)
    }),
  )
  t.after(() => {
    delete process.env.HTTP_PROXY
    delete process.env.NO_PROXY
    return proxy.close()
  })
  process.env.HTTP_PROXY = `http://127.0.0.1:${proxy.port}`
  await notices.test(config.current.notify[0])
  process.env.NO_PROXY = '127.0.0.1'
  await notices.test(config.current.notify[0])
  assert.deepEqual([tunnels, services.messages.length], [[new URL(services.origin).host], 2])
})

test('the real ntfy server takes notices, with a token, a login or neither', async t => {
  const ntfy = await startNtfy()
  t.after(() => ntfy.close())
  const topics = { open1: '', token: ntfy.token, password: NTFY_LOGIN }
  const channel = (topic, secret) => ({ type: 'ntfy', url: `${ntfy.origin}/${topic}`, secret })
  const rig = await startRig(t, () => ({ notify: Object.entries(topics).map(entry => channel(...entry)) }))
  // Polling the server itself would use up its allowance of requests.
  const acceptedSince = time =>
    rig.gathered(() => rig.notices.channels().every(one => one.lastSentAt > time && !one.waiting))
  rig.start('建表').ask()
  await acceptedSince(0)
  for (const topic of Object.keys(topics)) {
    const [{ title, message, priority }] = await ntfy.messages(topic)
    assert.deepEqual([title, message, priority], ['shop 的「建表」有问题要问你', '用哪个数据库？', 4])
  }
  assert.match((await rig.notices.test(settled(channel('token', '')))).error.en, /HTTP 403 .*forbidden/)

  for (let index = 0; index < 40; index++) rig.start(`第${index}号${'长'.repeat(80)}`).end()
  await acceptedSince(Date.now())
  assert.equal(JSON.stringify(await ntfy.messages('open1')).match(/第\d+号/g).length, 40)
  // ntfy keeps one login for each client address, so it may refuse once when a request with none comes at the same time.
  const errors = rig.notices.channels().flatMap(({ lastError }) => lastError?.en ?? [])
  assert.deepEqual(
    errors.filter(error => !error.includes('HTTP 403')),
    [],
  )
})
