// Each rule of access refuses. The plugin runs with its defaults until a test says otherwise.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { it } from 'node:test'
import { dialProvider } from '../support/access-point.js'
import { NO_NEWS, personAt } from '../support/room.js'
import { until } from '../support/wait.js'
import { API, API_KEY, confirmed, onDsh, readOn, SERVER_TOKEN } from '../support/world.js'

const MODEL_KEY = 'sk-Pw37Kd90Xe51Bn82Lq'
const FILES = {
  'notes.txt': 'plain notes',
  'page.html': '<script>alert(1)</script>',
  'logo.svg': '<svg onload="alert(1)"/>',
  '.env': 'TOKEN=dotenv-secret',
  'config/.ENV.Local': 'TOKEN=dotenv-secret',
  id_ed25519: 'keyfile-secret',
  'innocent.txt': '-----BEGIN OPENSSH PRIVATE KEY-----\nkeyfile-secret',
}

async function setUp(world) {
  // First of all, while nothing has been configured.
  const { dsh } = world
  const url = new URL(dsh.url)
  const bare = (route, init) => fetch(new URL(route, url), init).then(({ status }) => status)
  const socket = query => dialProvider(`ws://${url.host}/mcp/xiaozhi${query}`).catch(error => error.message)
  world.onDefaults = {
    get: await bare(`${API}/sessions`),
    emptyKey: await bare(`${API}/sessions`, { headers: { authorization: 'Bearer ', 'x-api-key': '' } }),
    post: await bare(`${API}/sessions`, { method: 'POST', headers: { 'content-type': 'text/plain' }, body: '{}' }),
    mcp: await bare('/mcp/xiaozhi', { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' }),
    sockets: [await socket(''), await socket('?token=')],
    sessions: await dsh.api.sessions(),
  }

  await world.save({ apiKey: API_KEY, serverToken: SERVER_TOKEN, replyWithinMs: 90_000 })
  world.own = await world.workspace('自己的', FILES)
  world.other = await world.workspace('别人的', { 'theirs.txt': 'outside-secret' })
  world.inOwn = await world.session('自己的会话', { workspaceId: world.own.id })
  world.inOther = await world.session('别人的会话', { workspaceId: world.other.id })
  const { writer, reader, confined, approver } = world.devices
  await world.save({
    endpoints: [
      { id: 'writer', url: writer.url },
      { id: 'reader', url: reader.url, access: 'read' },
      { id: 'confined', url: confined.url, workspaces: [world.own.id] },
      { id: 'approver', url: approver.url, access: 'approve' },
    ],
  })
}

const devices = Object.fromEntries(['writer', 'reader', 'confined', 'approver'].map(id => [id, { disabled: true }]))

onDsh('access', { keys: false, devices, setUp, env: { DEEPSEEK_API_KEY: MODEL_KEY } }, world => {
  const refused = async (status, pattern, ...request) => {
    const response = await world.http(...request)
    const { ok, error } = await response.json()
    assert.deepEqual([response.status, ok], [status, false], error)
    assert.match(error, pattern)
  }
  /** Runs with some settings changed, through a connection that a change of tools does not redial. */
  async function given(patch, run) {
    await world.save(patch)
    await run(await world.speaker()).finally(() =>
      world.save(Object.fromEntries(Object.keys(patch).map(key => [key, null]))),
    )
  }

  it('lets nobody in on a default install', () => {
    const socket = 'Unexpected server response: 401'
    assert.deepEqual(world.onDefaults, {
      get: 401,
      emptyKey: 401,
      post: 401,
      mcp: 401,
      sockets: [socket, socket],
      sessions: [],
    })
  })

  it('takes neither key for the other, and refuses a foreign Host even with the key', async () => {
    await refused(401, /apiKey/, 'GET', '/sessions', undefined, { authorization: `Bearer ${SERVER_TOKEN}` })
    assert.equal(
      (await world.http('GET', '/sessions', undefined, { authorization: '', 'x-api-key': API_KEY })).status,
      200,
    )
    for (const route of [`${API}/sessions`, `${API}/docs`, '/dsh-xiaozhi/admin/status']) {
      const headers = {
        host: 'rebound.example',
        'x-api-key': API_KEY,
        'x-dsh-xiaozhi-admin': '1',
        cookie: world.dsh.cookie,
      }
      const response = await new Promise(resolve => http.get(new URL(route, world.dsh.url), { headers }, resolve))
      assert.equal(response.resume().statusCode, 403, route)
    }
  })

  it('gives a read device no write, whether hidden or part of a mixed tool', async () => {
    const { reader } = world.devices
    const names = (await (await reader.provider()).tools()).map(({ name }) => name)
    assert.deepEqual([names.length, names.includes('dsh_say'), names.includes('dsh_chat')], [14, false, false])
    const id = world.inOwn
    for (const [tool, args] of [
      ['dsh_say', { id, prompt: 'from a reader' }],
      ['dsh_sessions', { action: 'update', id, title: 'changed' }],
      ['dsh_sessions', { action: 'delete', id }],
      ['dsh_session_files', { action: 'upload', id, filename: 'x', content: 'eA==' }],
      ['dsh_say', { id, prompt: '停' }],
      ['dsh_questions', { action: 'answer', id, decision: 'reject' }],
      ['dsh_sessions', { action: 'update', id, mode: 'read-only' }],
      ...['task', 'queued', 'all'].map(what => ['dsh_sessions', { action: 'cancel', what }]),
      ...['compact', 'fork', 'restore', 'undo', 'redo', 'show', 'notify'].map(action => [
        'dsh_sessions',
        { action, id },
      ]),
      ['dsh_session_progress', { id, about: 'output' }],
    ]) {
      assert.match(await reader.say(tool, args), /^权限不够，没有执行/, JSON.stringify(args))
    }
    assert.match(await reader.say('dsh_sessions', { action: 'get', id }), /自己的会话/)
    assert.equal(world.timesAsked('from a reader'), 0)
  })

  it('confines a device to its workspaces in lists, counts, names, ids and questions', async () => {
    const { confined } = world.devices
    await world.dsh.api.prompt(world.inOther, '[[ask]]')
    const { batchId } = await world.waiting(world.inOther)
    assert.equal(await confined.say('dsh_status'), NO_NEWS)
    assert.match(await confined.say('dsh_sessions', { action: 'list' }), /^有 1 个会话/)
    for (const [tool, args] of [
      ['dsh_sessions', { action: 'list' }],
      ['dsh_sessions', { action: 'list', search: '会话' }],
      ['dsh_workspaces', { action: 'list' }],
      ['dsh_questions', { action: 'list' }],
    ]) {
      assert.doesNotMatch(await confined.say(tool, args), /别人的|数据库/)
    }
    for (const [tool, args] of [
      ['dsh_session_history', { id: world.inOther }],
      ['dsh_session_history', { id: '别人的会话' }],
      ['dsh_chat', { sessionId: world.inOther, prompt: 'trespass' }],
      ['dsh_say', { new: true, workspaceId: world.other.id, prompt: 'trespass' }],
      ['dsh_workspaces', { action: 'rename', id: world.other.id, title: 'taken' }],
      ['dsh_questions', { action: 'answer', batchId, choice: '1' }],
    ]) {
      assert.match(await confined.say(tool, args), /^没有找到/)
    }
    assert.match(await confined.say('dsh_sessions', { action: 'create', cwd: world.other.path }), /不在可用的工作区/)
    assert.match(
      await confined.say('dsh_workspaces', { action: 'create', path: world.folder() }),
      /只能使用指定的工作区/,
    )
    assert.equal((await world.waiting(world.inOther)).batchId, batchId)
    await world.rest('POST', `/sessions/${world.inOther}/cancel`)
  })

  it('tells a confined device nothing of other workspaces by digest, search, reminders, deleted sessions or a stop', async () => {
    const [confined, writer] = [personAt(world.devices.confined), personAt(world.devices.writer)]
    const there = { workspaceId: world.other.id }
    const [failed, finished, running, deleted] = await Promise.all(
      ['坏', '好', '忙', '删'].map(name => world.session(`别人的${name}`, there)),
    )
    await writer.say('[[http 401]]', { id: failed })
    await writer.say('[[remind 3600 别人的提醒]] [[say 布隆过滤器]]', { id: finished })
    await writer.submit('[[hold theirs]]', { id: running })
    await world.llm.held('theirs')
    await world.rest('DELETE', `/sessions/${deleted}`)
    const queue = { id: world.inOwn, about: 'queue' }
    // A device that is not confined shows that there was something to find.
    await until(async () => /别人的好/.test(await writer.sessions('list', { search: '布隆' })))
    assert.match(await writer.tool('dsh_session_progress', { about: 'queue' }), /别人的提醒/)

    assert.equal(await confined.status(), NO_NEWS)
    assert.match(await confined.sessions('list', { search: '布隆' }), /没有会话/)
    assert.match(await confined.sessions('restore'), /^没有删除过的会话/)
    assert.equal(await confined.stop({ what: 'all' }), '现在没有在运行的任务。')
    for (const reply of [
      await confined.stop(),
      await confined.sessions('list', { when: '今天' }),
      await confined.sessions('notify'),
      await confined.tool('dsh_session_progress', queue),
      await confined.tool('dsh_session_progress', { about: 'queue' }),
    ]) {
      assert.doesNotMatch(reply, /别人的/)
    }
    for (const id of [running, deleted, '正在跑的那个', '失败的那个']) {
      for (const action of ['cancel', 'compact', 'fork', 'restore', 'undo', 'show', 'notify']) {
        assert.match(await confined.sessions(action, { id }), /^没有(?!.*别人的)/s, `${action} ${id}`)
      }
    }
    assert.equal((await world.rest('GET', `/sessions/${running}`)).status, 'running')
    assert.equal((await world.http('GET', `/sessions/${deleted}`)).status, 404)
    await writer.stop({ id: running })
  })

  it('lets no speaker grant while no PIN is set, says how to set one, and adds a workspace by a code', async () => {
    const { say, answer, connection } = personAt(world.devices.approver)
    const cwd = world.folder()
    const id = await world.session('没有口令', { cwd })
    assert.match(await say('[[approve touch never]]', { id }), /这里只能拒绝.*设批准口令/)
    for (const pin of [undefined, '0000'])
      assert.match(await answer({ decision: 'allow', pin }), /^没有批准.*设置批准口令/)
    await answer({ decision: 'reject' })
    await world.idle(id)
    assert.deepEqual(fs.readdirSync(cwd), [])
    await confirmed(connection, 'dsh_workspaces', { action: 'create', path: cwd })
    assert.ok((await world.rest('GET', '/workspaces')).some(workspace => workspace.path === cwd))
  })

  it('starts a spoken session only in an existing folder of a workspace', async () => {
    const create = cwd => world.devices.approver.say('dsh_sessions', { action: 'create', cwd })
    const missing = path.join(world.own.path, 'missing')
    fs.symlinkSync(world.folder(), path.join(world.own.path, 'elsewhere'), 'junction')
    assert.match(await create(world.folder()), /不在可用的工作区/)
    assert.match(await create(path.join(world.own.path, 'elsewhere')), /不在可用的工作区/)
    assert.match(await create(missing), /目录不存在/)
    assert.equal(fs.existsSync(missing), false)
    assert.match(await create(path.join(world.own.path, 'config')), /已在.*新建会话/)
  })

  it('reads no secret file by voice, in any case or through a link', async () => {
    fs.symlinkSync('.env', path.join(world.own.path, 'harmless.txt'))
    for (const file of [
      '.env',
      'config/.ENV.Local',
      'config/../.env',
      'harmless.txt',
      'id_ed25519',
      'innocent.txt',
      'env',
    ]) {
      const reply = await world.devices.approver.say('dsh_session_files', {
        action: 'read',
        id: world.inOwn,
        path: file,
      })
      assert.match(reply, /可能有密钥|是哪一个/, file)
      assert.doesNotMatch(reply, /-secret/)
    }
  })

  it('follows no path or link out of the session, for any caller', async () => {
    const theirs = path.join(world.other.path, 'theirs.txt')
    fs.symlinkSync(theirs, path.join(world.own.path, 'out.txt'))
    fs.symlinkSync(world.other.path, path.join(world.own.path, 'outdir'), 'junction')
    const files = `/sessions/${world.inOwn}/files`
    for (const file of [
      'out.txt',
      'outdir/theirs.txt',
      theirs,
      path.relative(world.own.path, theirs),
      'outdir/absent',
    ]) {
      await refused(400, /path 在会话的目录之外/, 'GET', `${files}/download?path=${encodeURIComponent(file)}`)
      assert.match(
        await world.devices.approver.say('dsh_session_files', { action: 'read', id: world.inOwn, path: file }),
        /之外/,
      )
    }
    await refused(400, /之外/, 'GET', `${files}?path=outdir`)
    const saved = await world.rest('POST', `${files}?filename=../out.txt`, Buffer.from('overwrite'))
    assert.equal(saved.files[0].path, path.join(world.own.path, 'out-1.txt'))
    assert.equal(fs.readFileSync(theirs, 'utf8'), 'outside-secret')
  })

  it('never serves a download as active content', async () => {
    for (const file of ['page.html', 'logo.svg']) {
      const route = `/sessions/${world.inOwn}/files/download?path=${file}`
      const { headers } = await world.http('GET', `${route}&inline=1`)
      assert.match(headers.get('content-type'), /^text\/plain/)
      assert.match(headers.get('content-security-policy'), /sandbox/)
      assert.equal(headers.get('x-content-type-options'), 'nosniff')
      assert.match((await world.http('GET', route)).headers.get('content-disposition'), /^attachment/)
    }
  })

  it('needs approve for a session that can change DSH itself', async () => {
    const { writer, approver } = world.devices
    const { api, home } = world.dsh
    const around = await api.createSession({ cwd: path.dirname(home) })
    const cordis = await api.createSession({ cwd: world.folder(), agentPreset: 'cordis' })
    const unsandboxed = await given({ serverAccess: 'approve' }, async () => {
      await world.rest('PATCH', '/settings/permission', { defaultPreset: 'danger-full-access' })
      world.unsandboxed = await api.createSession({ cwd: world.folder() })
      assert.match(
        await writer.say('dsh_say', { new: true, workspaceId: world.own.id, prompt: 'escalate' }),
        /没有沙箱.*approve/,
      )
      await world.rest('PATCH', '/settings/permission', { defaultPreset: 'workspace-write' })
    }).then(() => world.unsandboxed)
    for (const id of [around, cordis, unsandboxed]) {
      assert.match(await writer.say('dsh_say', { id, prompt: 'escalate' }), /能改动 DSH.*approve/)
      assert.match(await writer.say('dsh_chat', { sessionId: id, prompt: 'escalate' }), /能改动 DSH/)
      await refused(403, /serverAccess/, 'POST', `/sessions/${id}/prompt`, { prompt: 'escalate' })
      assert.match(await approver.say('dsh_say', { id, prompt: 'allowed', timeoutSeconds: 60 }), /echo: allowed/)
    }
    await refused(403, /cordis/, 'POST', '/sessions', { cwd: world.folder(), agentPreset: 'cordis' })
    await refused(403, /重叠/, 'POST', '/sessions', { cwd: world.dsh.homeDir })
    await refused(403, /重叠/, 'POST', `/sessions/${around}/files?filename=x`, Buffer.from('x'))
    assert.equal(world.timesAsked('escalate'), 0)

    const settings = path.relative(path.dirname(home), path.join(world.dsh.homeDir, 'settings.json'))
    await refused(403, /DSH 自己的目录/, 'GET', `/sessions/${around}/files/download?path=${settings}`)
    assert.match(
      await approver.say('dsh_session_files', { action: 'read', id: around, path: settings }),
      /DSH 自己的目录/,
    )
  })

  it('grants no approval over REST by default', async () => {
    const id = await world.session('审批')
    await world.dsh.api.prompt(id, '[[approve echo no]]')
    await world.waiting(id)
    await refused(403, /approve/, 'POST', `/sessions/${id}/answers`, { decision: 'allow' })
    await world.rest('POST', `/sessions/${id}/answers`, { decision: 'reject' })
    await refused(409, /没有在等/, 'POST', `/sessions/${id}/answers`, { decision: 'reject' })
  })

  it('patches only harmless settings by voice, and the rest only over REST with approve', async () => {
    const values = async () => (await world.rest('GET', '/settings')).namespaces.map(({ ns, value }) => ({ ns, value }))
    const before = await values()
    const llm = before.find(({ ns }) => ns.startsWith('llm-deepseek')).ns
    for (const [namespace, patch] of [
      ['permission', { defaultPreset: 'danger-full-access' }],
      [llm, { baseURL: 'http://127.0.0.1:9' }],
      ['ui-theme', { preference: 'dark', smuggled: true }],
    ]) {
      assert.match(
        await world.devices.approver.say('dsh_settings', { action: 'patch', namespace, patch }),
        /不在允许修改的名单里/,
      )
      await refused(403, /approve/, 'PATCH', `/settings/${namespace}`, patch)
    }
    assert.deepEqual(await values(), before)
  })

  it('applies allowWriteTools, disabledGroups and enabled to tools and REST at the moment of the call', async () => {
    const prompt = { id: world.inOwn, prompt: 'gated' }
    await given({ allowWriteTools: false }, async speaker => {
      assert.match(await speaker.say('dsh_say', prompt), /写操作已关闭/)
      await refused(403, /写操作已关闭/, 'POST', `/sessions/${world.inOwn}/prompt`, prompt)
    })
    await given({ disabledGroups: ['files', 'sessions'] }, async speaker => {
      assert.equal((await speaker.tools()).length, 9)
      assert.match(await speaker.say('dsh_session_files', { action: 'list', id: world.inOwn }), /files 这组功能已关闭/)
      assert.doesNotMatch(await speaker.say('dsh_status'), /会话/)
      await refused(403, /已关闭/, 'GET', `/sessions/${world.inOwn}/files`)
    })
    await given({ disabledGroups: ['sessions', 'system'] }, async speaker => {
      for (const phrase of ['停', '全都停下', '有什么进展', '继续念', '/compact']) {
        assert.match(await speaker.say('dsh_say', { id: world.inOwn, prompt: phrase }), /这组功能已关闭/, phrase)
      }
    })
    await given({ serverAccess: 'read' }, async speaker => {
      assert.match(await speaker.say('dsh_say', prompt), /serverAccess/)
      await refused(403, /serverAccess/, 'DELETE', `/sessions/${world.inOwn}`)
    })
    const stream = await world.http('GET', `/sessions/${world.inOwn}/events`)
    await world.save({ enabled: false })
    assert.match(await stream.text(), /^event: connected/)
    await refused(403, /已停用/, 'GET', '/sessions')
    await world.save({ enabled: null, exposeDshApi: false })
    assert.doesNotMatch(await (await world.http('GET', '/sessions')).text(), /"ok"/)
    await world.save({ exposeDshApi: null })
    assert.equal(world.timesAsked('gated'), 0)
  })

  it('lets no planted secret into a reply or the log', async () => {
    const [header, password, query] = ['hdr-Qx71Lk29Zp', 'pwd-Vb48Nm63Ty', 'qry-Gh05Jd82Wc']
    const secrets = [
      header,
      password,
      query,
      API_KEY,
      SERVER_TOKEN,
      MODEL_KEY,
      ...Object.values(world.devices).map(({ token }) => token),
    ]
    const seen = []
    await given({ serverAccess: 'approve' }, async speaker => {
      const baseURL = `http://me:${password}@127.0.0.1:9/v1?key=${query}`
      const provider = { api: 'openai-completions', baseURL, headers: { 'X-Team': header }, models: [{ id: 'm' }] }
      seen.push(await world.rest('PATCH', '/settings/llm-pi-ai', { providers: { planted: provider } }))
      assert.match(JSON.stringify(seen[0]), /X-Team/)
      await refused(400, /被遮住的值/, 'PATCH', '/settings/llm-pi-ai', { providers: seen[0].value.providers })

      // An agent can come across the plugin's own secrets, and a file can hold them.
      const known = secrets.slice(3).join(' ')
      const id = await world.session(`标题 ${API_KEY}`, { cwd: world.folder(undefined, { 'leak.txt': known }) })
      for (const [tool, args] of [
        ['dsh_say', { id, prompt: `[[say ${'长'.repeat(600)} ${known}]]`, timeoutSeconds: 60 }],
        ['dsh_session_files', { action: 'read', id, path: 'leak.txt' }],
        ['dsh_sessions', { action: 'list' }],
        ['dsh_sessions', { action: 'get', id: SERVER_TOKEN }],
        ['dsh_settings', { action: 'get' }],
        ['dsh_providers'],
        ['dsh_status'],
        [API_KEY],
      ]) {
        seen.push(
          (await readOn(speaker, await speaker.say(tool, args))).join('').replace(/\n要接着听吗.*?接着念：/gs, ''),
        )
      }
      const stream = await world.http('POST', `/sessions/${id}/prompt-stream`, { prompt: `[[say a ${known} r]]` })
      const deltas = [...(await stream.text()).matchAll(/event: delta\ndata: (.*)/g)].map(
        ([, data]) => JSON.parse(data).delta,
      )
      assert.equal(deltas.join(''), `a ${known.replace(/\S+/g, '***')} r`)
      await speaker.say('dsh_say', { id, prompt: `[[approve echo ${'x'.repeat(50)} ${API_KEY}]]`, timeoutSeconds: 60 })
      assert.doesNotMatch(await speaker.say('dsh_questions', { action: 'answer', decision: 'reject' }), /rest-/)
      for (const route of [
        '/settings',
        '/system/status',
        '/providers',
        '/models',
        '/sessions',
        `/sessions/${id}/history`,
      ]) {
        seen.push(await world.rest('GET', route))
      }
    })
    await until(async () => (await world.admin('GET', '/logs')).lines.length > 0)
    seen.push(await world.admin('GET', '/logs'), await world.admin('GET', '/status'), world.dsh.output())
    for (const secret of secrets)
      assert.equal(
        seen.find(reply => JSON.stringify(reply).includes(secret)),
        undefined,
        secret,
      )
  })
})
