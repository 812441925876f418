import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { EVERYTHING, firstListing, freePort, isAlive, node, serveEverything, toy } from '../bridge/rig.js'
import { startAccessPoint } from '../support/access-point.js'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { expect, shell } from './command.js'

test('the built command and the bridge in a real DSH', async t => {
  const [point, ssePort, httpPort] = await Promise.all([startAccessPoint(), freePort(), freePort()])
  t.after(() => point.close())
  const mcpServers = {
    local: node(EVERYTHING, 'stdio'),
    sse: { url: `http://127.0.0.1:${ssePort}/sse` },
    http: { url: `http://127.0.0.1:${httpPort}/mcp` },
  }
  await Promise.all([serveEverything(t, 'sse', ssePort), serveEverything(t, 'streamableHttp', httpPort)])
  const row = { serverPath: '/mcp/from-the-row', serverToken: 'the-rows-own-secret' }
  const dsh = await startDsh({ row, settings: { mcpServers } })
  t.after(() => dsh.stop())
  const main = path.join(profileFolder(dsh.home), 'node_modules/dsh-xiaozhi/lib/cli.js')
  const files = { 'mcp_config.json': { mcpServers: { toy: toy({}, 'stubborn') } } }
  const { run, start, editor, asServer } = shell(t, files, { main, env: { DSH_HOME: dsh.home } })
  const json = async args => JSON.parse((await run(`${args} --json`)).out)

  await t.test('import and endpoint reach the running plugin, and a speaker gets every tool', async () => {
    assert.equal((await run('import mcp_config.json')).code, 0)
    assert.equal((await run(['endpoint', 'add', point.url, '--name', 'hall'])).code, 0)
    const wanted = ['dsh_status', 'local__echo', 'sse__echo', 'http__echo', 'toy__who']
    await until(async () => {
      const names = await firstListing(point)
      return wanted.every(name => names.includes(name))
    })
    for (const server of Object.keys(mcpServers)) {
      assert.equal(await point.say(`${server}__echo`, { message: server }), `Echo: ${server}`)
    }
    assert.equal((await point.call('dsh_status')).isError, false)
  })

  await t.test('status, tools, call and doctor', async () => {
    const { devices, servers } = await json('status')
    assert.deepEqual(
      [...devices, ...servers].map(({ state }) => state),
      ['connected', ...Array(4).fill('ready')],
    )
    const { out } = await run('status')
    assert.match(out, /hall +connected[\s\S]*sse +sse +ready/)
    assert.ok(!out.includes(point.token))
    assert.ok((await json('tools')).some(({ name }) => name === 'dsh_say'))
    assert.deepEqual(await run(['call', 'toy__who']), { code: 0, out: 'toy\n', err: '' })
    assert.equal((await json('call dsh_status')).isError, false)
    assert.ok((await json('call local__get-tiny-image --raw')).content.some(({ data }) => data))
    assert.equal((await run('call toy__fail')).code, 1)
    assert.equal((await run('call no_such_tool')).code, 1)
    expect(await run('doctor'), 0, /Nothing to fix/)

    await run(['endpoint', 'add', `ws://127.0.0.1:${await freePort()}/mcp/?token=nobody-there`, '--name', 'attic'])
    await until(async () => {
      const { code, out } = await run('doctor')
      return code === 1 && /FIX +device attic +\S/.test(out)
    })
  })

  await t.test('a bridge in this folder comes before the plugin, and says so', async () => {
    const bridge = start(['run', '--port', await freePort()])
    const { out, err } = await until(async () => {
      const result = await run('status')
      return result.out.includes('The bridge is running') && result
    })
    assert.doesNotMatch(out, /hall/)
    assert.match(err, /add --plugin/)
    assert.match((await run('status --plugin')).out, /hall +connected/)
    assert.match((await run('status', { from: '..' })).out, /hall +connected/)
    await bridge.stop()
  })

  for (const mode of ['legacy', { pin: '2026-07-28' }]) {
    await t.test(`stdio carries progress and cancellation, in the mode ${JSON.stringify(mode)}`, async t => {
      const client = new Client({ name: 'editor', version: '0' }, { versionNegotiation: { mode } })
      t.after(() => client.close())
      await client.connect(new StdioClientTransport(asServer('stdio')))
      const steps = []
      const operate = (args, options) =>
        client.callTool({ name: 'local__trigger-long-running-operation', arguments: args }, options)
      const { content } = await operate({ duration: 0.1, steps: 3 }, { onprogress() {} })
      assert.match(content[0].text, /completed/)
      // The client drops progress that it reads together with the result, so this call outlasts its first report.
      const heard = new AbortController()
      const options = { onprogress: ({ progress }) => steps.push(progress), signal: heard.signal }
      const long = assert.rejects(operate({ duration: 120, steps: 600 }, options))
      await until(() => steps.length > 0)
      heard.abort()
      await long
      assert.equal(steps[0], 1)

      const counts = async () => JSON.parse((await client.callTool({ name: 'toy__held' })).content[0].text)
      const before = await counts()
      const abort = new AbortController()
      const call = assert.rejects(client.callTool({ name: 'toy__hold' }, { signal: abort.signal }))
      await until(async () => (await counts()).held > before.held)
      abort.abort()
      await call
      await until(async () => (await counts()).cancelled > before.cancelled)
    })
  }

  await t.test('stdio serves an editor across a crash of DSH, which leaves no child behind', async () => {
    const client = await editor('stdio')
    assert.ok((await client.listTools()).tools.some(({ name }) => name === 'dsh_status'))
    assert.ok((await client.callTool({ name: 'local__get-tiny-image' })).content.some(({ data }) => data))
    const pid = Number((await client.callTool({ name: 'toy__pid' })).content[0].text)
    await dsh.restart({
      signal: 'SIGKILL',
      async whileStopped() {
        await assert.rejects(client.listTools(), /not running|did not answer/)
        await until(() => !isAlive(pid))
      },
    })
    await until(async () => (await client.callTool({ name: 'toy__who' })).content[0].text === 'toy')
  })
})
