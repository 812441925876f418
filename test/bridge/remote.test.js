import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { targetOf } from '../../src/bridge/target.ts'
import { liveConfig } from '../support/config.js'
import { until } from '../support/wait.js'
import {
  EVERYTHING,
  FILESYSTEM,
  folder,
  freePort,
  listen,
  node,
  openRig,
  readyRig,
  serveEverything,
  sessionServer,
} from './rig.js'

async function useEverything(speaker, callWhole) {
  assert.equal(await speaker.say('all__echo', { message: '你好' }), 'Echo: 你好')
  assert.match(await speaker.say('all__get-sum', { a: '2', b: '40' }), /42/)
  const image = await speaker.call('all__get-tiny-image')
  assert.equal(image.content.length, 1)
  assert.match(image.content[0].text, /一张图片/)
  assert.ok((await callWhole('all__get-tiny-image')).content.some(({ type }) => type === 'image'))
  assert.match(await speaker.say('all__echo'), /message/)
}

describe('real servers', { concurrency: 4 }, () => {
  test('server-everything and server-filesystem over stdio', async t => {
    const root = folder(t)
    const servers = { all: node(EVERYTHING, 'stdio'), files: node(FILESYSTEM, root) }
    const { speakers, callWhole, state } = await readyRig(t, servers, { devices: [{}, { access: 'read' }] })
    const [speaker, reader] = speakers
    await useEverything(speaker, callWhole)
    assert.ok(!speaker.names.includes('all__simulate-research-query'))
    assert.match(state('all').warnings[0].en, /only as MCP tasks.*simulate-research-query/)
    const picture = path.join(root, 'dot.png')
    fs.writeFileSync(picture, Buffer.alloc(6000, 7))
    assert.equal(await speaker.say('files__read_media_file', { path: picture }), '（一张图片，无法朗读）')
    assert.match(
      await speaker.say('files__list_directory_with_sizes', { path: root, sortBy: '' }),
      /^\[FILE\] dot\.png/,
    )
    const file = { path: path.join(root, '记事.json') }
    await speaker.say('files__write_file', { ...file, content: '{"action":"list"}' })
    assert.match(await reader.say('files__write_file', { ...file, content: 'no' }), /权限不够/)
    assert.equal(fs.readFileSync(file.path, 'utf8'), '{"action":"list"}')
    assert.equal(await reader.say('files__read_text_file', file), '结果：{"action":"list"}')
  })

  for (const [transport, route, type] of [
    ['sse', 'sse'],
    ['sse', 'sse', 'http'],
    ['streamableHttp', 'mcp'],
  ]) {
    test(`server-everything over ${transport}${type ? ` taken for ${type}` : ''}, across its death in mid-call`, async t => {
      const port = await freePort()
      const kill = await serveEverything(t, transport, port)
      const rig = await readyRig(
        t,
        { all: { type, url: `http://127.0.0.1:${port}/${route}` } },
        { replyWithinMs: 60_000 },
      )
      const { speaker, point, state } = rig
      await useEverything(speaker, rig.callWhole)
      const slow = speaker.call('all__trigger-long-running-operation', { duration: 600, steps: 6000 })
      await speaker.say('all__echo', { message: 'after it' })
      await kill()
      assert.match((await slow).content[0].text, /失败/)
      assert.match(await speaker.say('all__echo', { message: 'down' }), /连不上服务（ECONNREFUSED）/)
      await serveEverything(t, transport, port)
      assert.equal(await speaker.say('all__echo', { message: 'back' }), 'Echo: back')
      assert.equal(state('all').restarts, 1)
      assert.equal(point.providers.length, 1)
    })
  }
})

describe('remote servers', { concurrency: 4 }, () => {
  test('calls that meet an expired session run once each in a new one', async t => {
    const server = await sessionServer(t)
    const { speaker } = await readyRig(t, { a: { url: server.url } })
    server.known = false
    const answers = await Promise.all([1, 2, 3].map(n => speaker.say('a__count', { n })))
    assert.deepEqual(answers.sort(), ['1', '2', '3'])
    assert.equal(server.session, 2)
  })

  test('a stream that ends with no reply fails its call and no other', async t => {
    const { speaker, state } = await readyRig(t, { a: { url: (await sessionServer(t)).url } })
    assert.match(await speaker.say('a__cut'), /连接中断/)
    assert.equal(await speaker.say('a__count'), '1')
    assert.equal(state('a').restarts, 0)
  })

  test("headers and an address's login are sent, and the ModelScope token is not", async t => {
    const server = await sessionServer(t)
    const a = { url: server.url.replace('//', '//me:p%40ss@'), headers: { 'X-Team': 'blue' } }
    await readyRig(t, { a }, { modelscope: { apiKey: 'ms-0123456789' } })
    for (const headers of server.headers) {
      assert.deepEqual([headers['x-team'], headers.authorization], ['blue', `Basic ${btoa('me:p@ss')}`])
    }
    assert.equal(server.headers.at(-1)['mcp-protocol-version'], '2025-03-26')
  })

  test('the ModelScope token goes to its hosts only, and yields to a header', () => {
    const authorizationOf = (url, headers, keys) => {
      const { current } = liveConfig({ mcpServers: { a: { url, headers } }, ...keys }, { MODELSCOPE_API_TOKEN: 'env' })
      return new Headers(targetOf(current.mcpServers.a, current).headers).get('authorization')
    }
    assert.equal(authorizationOf('https://mcp.api-inference.modelscope.net/x/sse'), 'Bearer env')
    assert.equal(authorizationOf('https://modelscope.cn/mcp', {}, { modelscope: { apiKey: 'key' } }), 'Bearer key')
    assert.equal(authorizationOf('https://modelscope.cn/mcp', { authorization: 'own' }), 'own')
    for (const host of ['notmodelscope.cn', 'modelscope.cn.example.com', 'example.com/modelscope.cn']) {
      assert.equal(authorizationOf(`https://${host}/sse`), null)
    }
  })

  test('each way of failing names its cause and no secret', async t => {
    const origin = await listen(t, (req, res) => {
      const status = Number(req.url.split('/')[1])
      if (status) res.writeHead(status, { 'content-type': 'text/html' }).end(req.url)
    })
    const causes = {
      401: /refused the credentials/,
      404: /HTTP 404.*sse or http/,
      200: /content type/i,
      silent: /handshake in 1 s/,
    }
    const cases = Object.keys(causes).flatMap(cause => ['sse', 'http'].map(type => [cause, type]))
    const servers = cases.map(([cause, type]) => [
      `${cause}-${type}`,
      { type, url: `${origin}/${cause}/?key=0123456789abcdef`, timeout: cause === 'silent' ? 1 : 60 },
    ])
    const { state, bridge, logged } = await openRig(t, Object.fromEntries(servers))
    for (const [cause, type] of cases) {
      assert.match((await until(() => state(`${cause}-${type}`).lastError)).en, causes[cause])
    }
    assert.doesNotMatch(JSON.stringify(bridge.states()) + logged(), /0123456789abcdef/)
  })
})
