import assert from 'node:assert/strict'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { describe, it } from 'node:test'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { until } from '../support/wait.js'
import { API, API_KEY, onDsh, SERVER_TOKEN } from '../support/world.js'
import { chatCases } from './rest/chat.cases.js'
import { docsCases } from './rest/docs.cases.js'
import { fileCases } from './rest/files.cases.js'
import { confirmedCases, toolCases } from './rest/tools.cases.js'

const MAX_UPLOAD = 256 * 1024
const SECRET = 'Vq7xK2mP9wLr4TzB8nYc'

/** The events of a stream so far, growing as they come. */
function follow(response) {
  const events = []
  const ended = (async () => {
    let rest = ''
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const frames = (rest + text).split('\n\n')
      rest = frames.pop()
      for (const [, event, data] of frames.map(frame => frame.match(/^event: (.*)\ndata: (.*)$/)).filter(Boolean)) {
        events.push({ event, data: data === '[DONE]' ? data : JSON.parse(data) })
      }
    }
  })()
  return {
    events,
    ended,
    names: () => events.map(({ event }) => event).filter((name, at, all) => name !== all[at - 1]),
  }
}

function routeCases(world) {
  async function inFolder(files) {
    const cwd = world.folder(undefined, files)
    return { cwd, route: `/sessions/${await world.session('文件', { cwd })}/files` }
  }

  it('lets no secret out of a stream, whole or in pieces', async () => {
    const id = await world.session('密钥')
    const watching = new AbortController()
    const url = new URL(`${API}/sessions/${id}/events`, world.dsh.url)
    const raw = follow(await fetch(url, { headers: { 'x-api-key': API_KEY }, signal: watching.signal }))
    const prompt = `[[bash echo ${SECRET}]] [[say run npm test with ${SECRET}, not Vq7]]`
    const turn = follow(await world.http('POST', `/sessions/${id}/prompt-stream`, { prompt }))
    await turn.ended
    await until(() => raw.events.some(({ data }) => data.type === 'turn/end'))
    watching.abort()
    await assert.rejects(raw.ended, { name: 'AbortError' })
    const said = 'run npm test with ***, not Vq7'
    assert.equal(turn.events.flatMap(({ data }) => data.delta ?? []).join(''), `先调用工具。${said}`)
    const { stream } = raw.events.findLast(({ data }) => data.type === 'assistant/message').data.data
    assert.equal(stream.flatMap(({ texts }) => texts ?? []).join(''), said)
    assert.doesNotMatch(JSON.stringify([raw.events, turn.events]), /K2mP|9wLr|4TzB|8nYc/)
  })

  it('logs a fault, in a stream too, and no refusal', async () => {
    const id = await world.session('日志')
    await world.http('GET', `/sessions/${id}/files?path=absent`)
    await (await world.http('POST', `/sessions/${id}/prompt-stream`, { prompt: '[[http 401]]' })).text()
    const log = JSON.stringify(await world.admin('GET', '/logs'))
    assert.ok(log.includes(`POST ${API}/sessions/${id}/prompt-stream`))
    assert.ok(!log.includes(`${id}/files`))
  })

  it('streams a prompt while the model is still writing', async () => {
    const id = await world.session('流')
    const prompt = '[[bash echo hi]] [[think]] [[say 前八个字先到了，后面的等一等]] [[hold stream]]'
    const { events, ended, names } = follow(await world.http('POST', `/sessions/${id}/prompt-stream`, { prompt }))
    await until(() => events.some(({ data }) => data.delta === '前八个字先到了，'))
    assert.equal(names().includes('turn_end'), false)
    world.llm.release('stream')
    await ended
    const order = ['connected', 'delta', 'tool_call', 'tool_result', 'reasoning', 'delta', 'turn_end', 'done']
    assert.deepEqual(
      names().filter(name => name !== 'usage'),
      order,
    )
    assert.ok(names().includes('usage'))
    assert.match(events.find(({ event }) => event === 'tool_result').data.result, /hi/)
    assert.deepEqual(events.at(-2).data.reason, { kind: 'completed' })
  })

  it('reports a failed turn as a failure, and a time-out with the text so far', async () => {
    const id = await world.session('失败')
    const failed = await world.http('POST', `/sessions/${id}/prompt`, { prompt: '[[http 401]]' })
    assert.deepEqual([failed.status, (await failed.json()).code], [502, 'TURN_FAILED'])
    const stream = follow(await world.http('POST', `/sessions/${id}/prompt-stream`, { prompt: '[[http 401]]' }))
    await stream.ended
    assert.deepEqual(stream.names(), ['connected', 'error', 'done'])
    // The time can be up before the model has written anything. The next prompt then gets twice as long.
    let timeoutMs = 750
    const late = await until(async () => {
      timeoutMs *= 2
      const prompt = `[[say 一二三四五六七八九]] [[hold late ${timeoutMs}]]`
      const reply = await world.rest('POST', `/sessions/${id}/prompt`, { prompt, timeoutMs })
      world.llm.release(`late ${timeoutMs}`)
      return reply.content && reply
    }, 'some text in time')
    assert.deepEqual([late.status, late.content], ['running', '一二三四五六七八'])
  })

  it('pages history by beforeSeq and throughSeq, and lists up to a limit', async () => {
    const id = await world.session('历史')
    for (const prompt of ['a', 'b']) await world.rest('POST', `/sessions/${id}/prompt`, { prompt })
    const page = query => world.rest('GET', `/sessions/${id}/history?${query}`)
    const contents = ({ messages }) => messages.map(({ content }) => content)
    const last = await page('maxMessages=2')
    assert.deepEqual([contents(last), last.hasMore, last.totalMessages], [['b', 'echo: b'], true, 4])
    assert.deepEqual(contents(await page(`beforeSeq=${last.messages[0].seq}`)), ['a', 'echo: a'])
    assert.deepEqual(contents(await page(`throughSeq=${last.messages[0].seq}`)), ['a', 'echo: a', 'b'])
    await world.session('另一个')
    assert.equal((await world.rest('GET', '/sessions?limit=1')).length, 1)
  })

  it('gives each field of a new session its effect', async () => {
    const { models } = await world.rest('GET', '/models')
    const { provider, id: model, reasoning } = models.find(({ isDefault, reasoning }) => !isDefault && reasoning)
    const chosen = { provider, model, reasoningEffort: reasoning.efforts.at(-1).id }
    const cwd = path.join(world.folder(), 'made')
    const agentPreset = 'ptc'
    const response = await world.http('POST', '/sessions', {
      sessionId: 'my-own-id',
      cwd,
      agentPreset,
      ...chosen,
    })
    assert.equal(response.status, 201)
    const session = await world.rest('GET', '/sessions/my-own-id')
    assert.deepEqual([session.cwd, session.model, session.title], [cwd, chosen, 'Untitled Session'])
    assert.match(
      JSON.stringify((await world.dsh.api.sessions()).find(row => row.sessionId === 'my-own-id')),
      new RegExp(`"${agentPreset}"`),
    )
    assert.equal((await world.http('POST', '/sessions', { sessionId: 'my-own-id', cwd })).status, 409)
    assert.equal((await world.http('POST', '/workspaces', { path: cwd })).status, 201)
    assert.equal((await world.http('POST', '/workspaces', { path: cwd })).status, 200)
  })

  for (const [Transport, suffix] of [
    [StreamableHTTPClientTransport, ''],
    [SSEClientTransport, '/sse'],
  ]) {
    it(`serves the MCP SDK's ${Transport.name}`, async t => {
      const client = new Client({ name: 'editor', version: '1' })
      t.after(() => client.close())
      await client.connect(new Transport(new URL(`/mcp/xiaozhi${suffix}?token=${SERVER_TOKEN}&voice=0`, world.dsh.url)))
      assert.equal((await client.listTools()).tools.length, 16)
      const id = await world.session('编辑器')
      const { content } = await client.callTool({ name: 'dsh_say', arguments: { id, prompt: '[[say **粗体**]]' } })
      assert.match(content[0].text, /\*\*粗体\*\*/)
    })
  }

  it('lists a large folder whole, folders first', async () => {
    const names = Array.from({ length: 4001 }, (_, at) => `文件${String(at).padStart(4, '0')}`)
    const { route } = await inFolder({ ...Object.fromEntries(names.map(name => [name, ''])), 'z/inner': '' })
    const { count, entries } = await world.rest('GET', route)
    assert.deepEqual([count, entries.map(({ name }) => name)], [4002, ['z', ...names]])
    assert.deepEqual((await world.rest('GET', `${route}?offset=1&limit=1`)).entries[0].name, names[0])
  })

  it('answers a CORS preflight', async () => {
    const headers = { origin: 'http://app.example', 'access-control-request-method': 'PATCH' }
    const response = await fetch(new URL(`${API}/sessions`, world.dsh.url), { method: 'OPTIONS', headers })
    assert.deepEqual([response.status, response.headers.get('access-control-allow-origin')], [204, headers.origin])
    assert.match(response.headers.get('access-control-allow-headers'), /X-API-Key/)
  })

  it('saves the files of a form under safe names, and downloads them again', async () => {
    const { cwd, route } = await inFolder({ '报告.txt': 'kept' })
    const form = new FormData()
    form.set('note', 'not a file')
    form.append('a', new Blob(['新的']), '报告.txt')
    form.append('b', new Blob([]), 'empty.txt')
    form.append('c', new Blob(['long']), `${'长'.repeat(200)}.txt`)
    const { files, totalBytes } = await world.rest('POST', route, form)
    assert.deepEqual([files.map(({ name }) => name), totalBytes], [['报告-1.txt', `${'长'.repeat(78)}.txt`], 10])
    await world.rest('POST', route, Buffer.from('raw'), { 'x-filename': encodeURIComponent('C:\\x\\头\r\n.txt') })
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['头.txt', '报告-1.txt', '报告.txt', files[1].name])
    assert.equal(fs.readFileSync(path.join(cwd, '报告.txt'), 'utf8'), 'kept')
    const response = await world.http('GET', `${route}/download?name=报告-1.txt`)
    assert.equal(await response.text(), '新的')
    fs.writeFileSync(path.join(cwd, 'long.txt'), 'x'.repeat(600_000))
    const long = await world.http('GET', `${route}/download?path=long.txt`)
    assert.deepEqual([long.headers.get('content-length'), (await long.text()).length], ['600000', 600_000])
    assert.match(response.headers.get('content-disposition'), /filename\*=UTF-8''%E6%8A%A5%E5%91%8A-1.txt/)
  })

  it('leaves no file of an upload that is too large, broken or cut off', async () => {
    const { cwd, route } = await inFolder()
    const big = Buffer.alloc(MAX_UPLOAD + 1, 'x')
    const form = new FormData()
    form.append('small', new Blob(['fits']), 'small.txt')
    form.append('big', new Blob([big]), 'big.txt')
    for (const body of [big, new Blob([big]).stream(), form]) {
      const response = await world.http('POST', route, body)
      assert.equal(response.status, 413)
      assert.match((await response.json()).error, /maxUploadBytes/)
    }
    const multipart = { 'content-type': 'multipart/form-data; boundary=b' }
    const part = '--b\r\nContent-Disposition: form-data; name="f"; filename="f.txt"\r\n\r\nhalf'
    assert.equal((await world.http('POST', route, part, multipart)).status, 400)
    assert.equal((await world.http('POST', route, Buffer.alloc(0))).status, 400)
    for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
      const json = await world.http('POST', route, { filename: 'a.txt', content: 'x' }, { 'content-type': type })
      assert.deepEqual([json.status, /filename=/.test((await json.json()).error)], [400, true], type)
    }
    assert.deepEqual(fs.readdirSync(cwd), [])

    for (const type of [multipart, {}]) {
      const headers = { 'x-api-key': API_KEY, 'content-length': 100_000, ...type }
      const request = http
        .request(new URL(API + route, world.dsh.url), { method: 'POST', headers })
        .on('error', () => {})
      request.write(part)
      await until(() => fs.readdirSync(cwd).length === 1)
      request.destroy()
      await until(() => fs.readdirSync(cwd).length === 0)
    }
  })

  it('names the field of bad input, and changes nothing', async () => {
    const workspace = await world.workspace('不变', { 'file.txt': 'x' })
    const id = await world.session('不变', { workspaceId: workspace.id })
    const S = `/sessions/${id}`
    const provider = (await world.rest('GET', '/models/default')).provider
    for (const [status, field, ...request] of [
      [400, /JSON/, 'POST', '/sessions', '{oops'],
      [400, /JSON 对象/, 'PUT', S, '[]'],
      [413, /10 MiB/, 'PUT', S, ' '.repeat(10 * 1024 * 1024 + 1)],
      [400, /path/, 'POST', '/workspaces', {}],
      [400, /path/, 'POST', '/workspaces', { path: 'relative' }],
      [400, /path/, 'POST', '/workspaces', { path: path.join(workspace.path, 'file.txt') }],
      [400, /title/, 'PUT', `/workspaces/${workspace.id}`, { title: ' ' }],
      [404, /id/, 'GET', '/workspaces/absent'],
      [404, /workspaceId/, 'POST', '/sessions', { workspaceId: 'absent' }],
      [400, /agentPreset/, 'POST', '/sessions', { workspaceId: workspace.id, agentPreset: 'absent' }],
      [400, /model/, 'POST', '/sessions', { workspaceId: workspace.id, provider, model: 'absent' }],
      [400, /sessionId/, 'POST', '/sessions', { workspaceId: workspace.id, sessionId: '../x' }],
      [400, /provider/, 'PUT', S, { title: 'changed', model: 'absent' }],
      [400, /reasoningEffort/, 'PUT', S, { title: 'changed', reasoningEffort: 'absent' }],
      [400, /provider/, 'PUT', '/models/default', { provider: 'absent', model: 'x' }],
      [400, /limit/, 'GET', '/sessions?limit=-1'],
      [400, /maxMessages/, 'GET', `${S}/history?maxMessages=many`],
      [400, /prompt/, 'POST', `${S}/prompt`, { prompt: { nested: true } }],
      [400, /mode/, 'POST', `${S}/prompt-stream`, { prompt: 'x', mode: 'loud' }],
      [400, /messages/, 'POST', '/chat/completions', { messages: [] }],
      [400, /path/, 'GET', `${S}/files/download`],
      [400, /path/, 'GET', `${S}/files/download?path=.`],
      [400, /path/, 'GET', `${S}/files?path=file.txt`],
      [400, /path/, 'GET', `${S}/files?path=a%00b`],
      [404, /path/, 'GET', `${S}/files/download?path=absent`],
      [404, /namespace/, 'PATCH', '/settings/absent', { a: 1 }],
      [400, /preference/, 'PATCH', '/settings/ui-theme', { preference: 'plaid' }],
      [404, /接口/, 'PATCH', S, {}],
      ...['', '/history', '/stats', '/todos', '/skills', '/questions', '/events', '/files'].map(tail => [
        404,
        /id/,
        'GET',
        `/sessions/absent${tail}`,
      ]),
      [404, /id/, 'POST', '/sessions/absent/prompt', { prompt: 'x' }],
      [404, /id/, 'POST', '/sessions/absent/cancel'],
      [404, /id/, 'DELETE', '/sessions/absent'],
    ]) {
      const response = await world.http(...request)
      const { error } = await response.json()
      assert.equal(response.status, status, `${request[0]} ${request[1]}: ${error}`)
      assert.match(error, field)
    }
    const { title, sessionIds } = await world.rest('GET', `/workspaces/${workspace.id}`)
    assert.deepEqual([title, sessionIds, (await world.rest('GET', S)).title], ['不变', [id], '不变'])
  })

  it('refuses answers that do not fit, and keeps the question open', async () => {
    const id = await world.session('答错')
    await world.dsh.api.prompt(id, '[[ask]]')
    const { batchId } = await world.waiting(id)
    const answer = async body => (await world.http('POST', `/sessions/${id}/answers`, body)).status
    for (const given of [
      { id: 'other' },
      { id: 'db', selected: ['Oracle'] },
      { id: 'db', selected: ['PostgreSQL'], custom: 'x' },
    ]) {
      assert.equal(await answer({ answers: [given] }), 400)
    }
    assert.equal(await answer({ decision: 'allow' }), 400)
    assert.equal(await answer({ batchId: 'batch-absent', answers: [] }), 404)
    assert.equal(await answer({ batchId, answers: [] }), 200)
    assert.equal(await answer({ batchId, answers: [] }), 409)
  })
}

const settings = { maxUploadBytes: MAX_UPLOAD, cors: true, replyWithinMs: 90_000 }

onDsh(
  'REST',
  {
    settings,
    env: { DB_PASSWORD: 'test', SHOP_TOKEN: SECRET },
    devices: { english: { language: 'en' }, limited: { workspaces: ['none'] } },
  },
  world => {
    describe('routes', { concurrency: 6 }, () => {
      confirmedCases(world)
      routeCases(world)
      chatCases(world, SECRET)
      fileCases(world, SECRET)
    })
    describe('tools', { concurrency: false }, () => toolCases(world))
    describe('docs', { concurrency: false }, () => docsCases(world))
  },
)
