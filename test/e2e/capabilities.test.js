// Each of the 35 capabilities and their further routes, by its effect on a real DSH, through REST, its flat tool and its grouped tool.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { before, describe, it } from 'node:test'
import { Errors } from 'typebox/schema'
import { CAPABILITIES, capabilityOf, ROUTES } from '../../src/dshapi/capabilities/index.ts'
import { until } from '../support/wait.js'
import { codeIn, onDsh, pause, readOn } from '../support/world.js'

const PIN = '4821'

/** The grouped tool of each capability, and the action that chooses it. */
const GROUPED = {
  'system.status': ['dsh_status'],
  'workspaces.list': ['dsh_workspaces', 'list'],
  'workspaces.get': ['dsh_workspaces', 'get'],
  'workspaces.create': ['dsh_workspaces', 'create'],
  'workspaces.update': ['dsh_workspaces', 'rename'],
  'workspaces.delete': ['dsh_workspaces', 'delete'],
  'workspaces.sessions': ['dsh_workspaces', 'sessions'],
  'sessions.list': ['dsh_sessions', 'LIST'],
  'sessions.get': ['dsh_sessions', 'get'],
  'sessions.create': ['dsh_sessions', 'create'],
  'sessions.update': ['dsh_sessions', 'update'],
  'sessions.delete': ['dsh_sessions', 'delete'],
  'sessions.cancel': ['dsh_sessions', 'cancel'],
  'sessions.history': ['dsh_session_history'],
  'sessions.stats': ['dsh_session_progress'],
  'sessions.todos': ['dsh_session_progress'],
  'sessions.skills': ['dsh_session_skills'],
  'sessions.events': ['dsh_session_watch'],
  'sessions.questions': ['dsh_questions', 'list'],
  'sessions.answers': ['dsh_questions', 'answer'],
  'files.list': ['dsh_session_files', 'list'],
  'files.download': ['dsh_session_files', 'read'],
  'files.upload': ['dsh_session_files', 'upload'],
  'conversation.prompt': ['dsh_say'],
  'conversation.promptStream': ['dsh_say'],
  'conversation.chat': ['dsh_chat'],
  'models.list': ['dsh_models', 'list'],
  'models.default': ['dsh_models', 'default'],
  'models.setDefault': ['dsh_models', 'set_default'],
  'models.providers': ['dsh_providers'],
  'models.presets': ['dsh_presets'],
  'settings.get': ['dsh_settings', 'get'],
  'settings.patch': ['dsh_settings', 'patch'],
  'docs.info': ['dsh_docs'],
  'docs.openapi': ['dsh_docs'],
}

/** For each further route, the capability whose flat and grouped tools reach it, and the arguments that do. */
const FURTHER = {
  'sessions.tasks': ['system.status'],
  'sessions.answer': ['sessions.history'],
  'sessions.search': ['sessions.list', ({ words }) => ({ search: words })],
  'sessions.withdraw': ['sessions.cancel', input => ({ ...input, what: 'queued' })],
  ...Object.fromEntries(
    ['compact', 'fork', 'restore', 'show', 'notify'].map(action => [
      `sessions.${action}`,
      ['sessions.update', input => ({ ...input, action })],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries({ changes: 'changes', output: 'output', queue: 'queue', reminders: 'queue', usage: 'usage' }).map(
      ([route, about]) => [`sessions.${route}`, ['sessions.todos', input => ({ ...input, about })]],
    ),
  ),
}

async function overRest(world, id, input) {
  const { method, path: template, output, rest, bodyField } = capabilityOf(id)
  const fields = { ...input }
  const route = template.replace(/:(\w+)/g, (_, name) => {
    delete fields[name]
    return input[name]
  })
  const response =
    rest === 'upload'
      ? await world.http(method, `${route}?filename=${input.filename}`, Buffer.from(input.content, 'base64'))
      : method === 'GET' || method === 'DELETE'
        ? await world.http(method, `${route}?${new URLSearchParams(fields)}`)
        : await world.http(method, route, bodyField ? input[bodyField] : fields)
  const text = await response.text()
  assert.ok(response.ok, text)
  if (!['events', 'download', 'page'].includes(rest)) {
    const body = JSON.parse(text)
    assert.deepEqual(Errors(output, rest === 'chat' || rest === 'document' ? body : body.data)[1], [])
  }
  return text
}

async function overTool(speaker, way, route, given) {
  const [id = route, adapt = same => same] = FURTHER[route] ?? []
  const input = adapt(given)
  const [tool, action] = way === 'flat' ? [`dsh_${id.replace('.', '_').toLowerCase()}`] : GROUPED[id]
  const args = { action, ...input }
  if (way === 'grouped') {
    for (const name of ['answers', 'patch']) args[name] &&= JSON.stringify(args[name])
    args.prompt ??= input.messages?.at(-1).content
    if (id === 'sessions.stats') args.about = 'usage'
  }
  if (id.startsWith('conversation.prompt') && args.wait !== false) args.timeoutSeconds = 60
  let result = await speaker.call(tool, args)
  const asked = result.content[0].text
  if (/confirm=|加 pin/.test(asked)) {
    await pause()
    result = await speaker.call(tool, {
      ...args,
      ...(asked.includes('confirm=') ? { confirm: codeIn(asked) } : { pin: PIN }),
    })
  }
  const [{ text }, ...more] = result.content
  assert.deepEqual([result.isError, more], [false, []], text)
  assert.ok(text.length <= 700)
  assert.throws(() => JSON.parse(text))
  return (await readOn(speaker, text, way === 'flat' ? 'dsh_sessions_history' : undefined)).join('')
}

const has = (text, ...parts) => {
  for (const part of parts) assert.ok(text.includes(part), `${JSON.stringify(part)} is not in: ${text}`)
}
const inDsh = async (world, id) => (await world.dsh.api.sessions()).find(({ sessionId }) => sessionId === id)
const logOf = async (world, id) => JSON.stringify(await world.dsh.api.history(id))

/** `use(id, input)` gives the reply's text. `pick(rest, spoken)` is for what the two kinds of reply word differently. */
const CASES = {
  async 'status and docs'({ use, pick, way }) {
    has(await use('system.status'), pick('"providers":["deepseek-official"', way === 'flat' ? '个工作区' : '。'))
    has(await use('docs.info'), pick('/sessions/:id/prompt-stream', '它怎么说'))
    has(await use('docs.openapi'), pick('"/sessions/{id}/prompt"', way === 'flat' ? 'openapi.json' : '它怎么说'))
  },
  async 'a workspace is added, read and renamed'({ use, world, way }) {
    const folder = world.folder()
    await use('workspaces.create', { path: folder, title: `甲${way}` })
    const { id, title } = (await world.rest('GET', '/workspaces')).find(({ path }) => path === folder)
    assert.equal(title, `甲${way}`)
    assert.equal(await world.dsh.api.createWorkspace(folder), id)
    has(await use('workspaces.list'), title)
    has(await use('workspaces.get', { id }), title, way === 'grouped' ? path.basename(folder) : folder)
    await use('workspaces.update', { id, title: `乙${way}` })
    assert.equal((await world.dsh.api.call('workspace', 'create', { path: folder })).workspace.title, `乙${way}`)
    await world.session(`里面的${way}`, { workspaceId: id })
    const listed = await use('workspaces.sessions', { id })
    has(listed, `里面的${way}`)
    assert.doesNotMatch(listed, /外面的/)
  },
  async 'a workspace is removed and its folder stays'({ use, world }) {
    const { id, path: folder } = await world.workspace('要移除的')
    await use('workspaces.delete', { id })
    assert.equal((await world.http('GET', `/workspaces/${id}`)).status, 404)
    assert.notEqual(await world.dsh.api.createWorkspace(folder), id)
  },
  async 'a session is created, listed, read and renamed'({ use, world, way }) {
    const workspace = await world.workspace(`会话之家${way}`)
    await use('sessions.create', { workspaceId: workspace.id, title: `新建${way}` })
    const [id] = (await world.rest('GET', `/workspaces/${workspace.id}`)).sessionIds
    assert.deepEqual([(await inDsh(world, id)).title, (await inDsh(world, id)).cwd], [`新建${way}`, workspace.path])
    const found = await use('sessions.list', { search: `新建${way}` })
    has(found, way === 'grouped' ? `1. 新建${way}` : id.slice(8, 16))
    assert.doesNotMatch(found, /外面的/)
    has(await use('sessions.get', { id }), `新建${way}`, 'deepseek-')
    await use('sessions.update', { id, title: `改名${way}` })
    assert.equal((await inDsh(world, id)).title, `改名${way}`)
  },
  async 'a session is deleted'({ use, world }) {
    const id = await world.session('要删的')
    await use('sessions.delete', { id })
    assert.equal((await world.http('GET', `/sessions/${id}`)).status, 404)
    has(
      fs.readFileSync(path.join(world.dsh.home, 'storages', 'workspace.json'), 'utf8').split('archivedSessionIds')[1],
      id,
    )
  },
  async 'a prompt is answered, and shows in history, stats and todos'({ use, world, way }) {
    const id = await world.session('干活的')
    has(await use('conversation.prompt', { id, prompt: '列个清单 [[todos]] [[say 清单列好了]]' }), '清单列好了')
    has(await logOf(world, id), '列个清单', 'todo/write')
    const todos = {
      rest: ['编写代码', '{"completed":1,"inProgress":1,"pending":1}'],
      flat: ['编写代码', '3 项完成 1 项'],
      grouped: ['3 项完成 1 项'],
    }
    has(await use('sessions.todos', { id }), ...todos[way])
    has(
      await use('conversation.promptStream', { id, prompt: '[[say 流式]]' }),
      '流式',
      way === 'rest' ? 'event: done' : '说',
    )
    has(await use('sessions.history', { id, maxMessages: 10 }), '流式', '清单列好了', '列个清单')
    const stats = {
      rest: ['"turns":2,"steps":3', '"billedInputTokens":300'],
      flat: ['2 轮、3 步', '输入 300'],
      grouped: ['token'],
    }
    has(await use('sessions.stats', { id }), ...stats[way])
    has(await use('sessions.answer', { id }), '流式')
    has(await use('sessions.usage', { id }), way === 'rest' ? 'windowTokens' : '上下文还剩')
  },
  async 'a chat is answered in a session of its own'({ use, world, way }) {
    has(await use('conversation.chat', { messages: [{ role: 'user', content: `闲聊${way}` }] }), `echo: 闲聊${way}`)
    assert.equal(world.timesAsked(`闲聊${way}`), 1)
  },
  async 'a turn is watched and cancelled'({ use, world, way, pick }) {
    const id = await world.session('慢的')
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: `[[hold cancel-${way}]]`, wait: false })
    await world.llm.held(`cancel-${way}`)
    let renames = 0
    await until(async () => {
      const watching = use('sessions.events', { id, seconds: 1 })
      const renaming = setInterval(() => world.dsh.api.rename(id, `慢的${++renames}`), 200)
      return (await watching.finally(() => clearInterval(renaming))).match(
        pick(/event: event\ndata: .*session\/title/, /「慢的\d*」在思考/),
      )
    })
    assert.equal((await inDsh(world, id)).running, true)
    await use('sessions.cancel', { id })
    await until(async () => (await logOf(world, id)).includes('"aborted"'))
  },
  async 'a running task is listed and followed, and its queue read and withdrawn'({ use, world, way, pick }) {
    const id = await world.session(`排着的${way}`)
    await use('conversation.prompt', { id, prompt: `[[remind 3600 喝水${way}]] [[hold queue-${way}]]`, wait: false })
    await world.llm.held(`queue-${way}`)
    await use('conversation.prompt', { id, prompt: `排队${way}`, wait: false })
    has(await use('sessions.tasks'), pick(id, `排着的${way}`))
    has(await use('sessions.notify', { id }), pick('"running":true', '没法通知你'))
    has(await use('sessions.show', { id }), pick('"shown":false', '没有打开'))
    has(await use('sessions.queue', { id }), `排队${way}`)
    has(await use('sessions.reminders'), `喝水${way}`)
    has(await use('sessions.withdraw', { id }), `排队${way}`)
    world.llm.release(`queue-${way}`)
    await world.idle(id)
    assert.equal((await world.events(id, 'turn/start')).length, 1)
  },
  async 'what a task did is read and found, and its session forked, compacted and restored'({ use, world, way, pick }) {
    const workspace = await world.workspace(`做过的${way}`)
    const id = await world.session(`做过的${way}`, { workspaceId: workspace.id })
    const prompt = `[[tool write {"file_path":"made.txt","content":"x"}]] [[bash echo 7 passed]] [[say 暗号${way}]]`
    await use('conversation.prompt', { id, prompt })
    has(await use('sessions.output', { id }), '7 passed')
    await until(async () => (await use('sessions.changes', { id })).includes('made.txt'))
    await until(async () => (await use('sessions.search', { words: `暗号${way}` })).includes(pick(id, `做过的${way}`)))
    await use('sessions.fork', { id, title: `分叉${way}` })
    const fork = (await world.dsh.api.sessions()).find(({ title }) => title === `分叉${way}`)
    has(await logOf(world, fork.sessionId), `暗号${way}`)
    // A speaker waits 3.5 s for a compaction. One that takes longer ends unheard, and the session must grow again.
    const compacted = await until(async () => {
      for (const prompt of ['[[long 60]]', '再说一句']) await world.rest('POST', `/sessions/${id}/prompt`, { prompt })
      const reply = await use('sessions.compact', { id })
      return !/^DSH 还在做这件事/.test(reply) && reply
    }, 'a compaction in time')
    assert.match(compacted, pick(/"tokens":[1-9]/, /^已压缩/))
    assert.match(await logOf(world, id), /"type":"compact/)
    await world.rest('DELETE', `/sessions/${id}`)
    await use('sessions.restore', { id })
    assert.equal(await world.titleOf(id), `做过的${way}`)
  },
  async 'a question is listed and answered'({ use, world }) {
    const id = await world.session('提问的')
    await world.dsh.api.prompt(id, '[[ask]]')
    await world.waiting(id)
    has(await use('sessions.questions', { id }), '用哪个数据库', 'PostgreSQL')
    await use('sessions.answers', { id, answers: [{ id: 'db', selected: ['PostgreSQL'] }] })
    await until(async () => /tool result: [^}]*PostgreSQL/.test(await logOf(world, id)))
  },
  async 'an approval is listed and granted'({ use, world }) {
    const cwd = world.folder()
    const id = await world.session('要批准的', { cwd })
    await world.dsh.api.prompt(id, '[[approve touch granted]]')
    await world.waiting(id)
    has(await use('sessions.questions', { id }), 'touch granted')
    await use('sessions.answers', { id, decision: 'allow' })
    await until(() => fs.existsSync(path.join(cwd, 'granted')))
  },
  async 'files and skills are listed, read and saved'({ use, world, way }) {
    const skill = '---\nname: tidy-up\ndescription: Tidies the project\n---\nTidy.\n'
    const cwd = world.folder(undefined, { 'docs/笔记.txt': '第一行\n第二行', '.dsh/skills/tidy-up/SKILL.md': skill })
    const id = await world.session('文件', { cwd })
    has(await use('files.list', { id, path: 'docs' }), '笔记.txt')
    has(await use('files.download', { id, path: 'docs/笔记.txt' }), '第一行\n第二行')
    await use('files.upload', {
      id,
      filename: 'up.bin',
      content: Buffer.from([0, 255, 7]).toString('base64'),
      ...(way === 'grouped' && { encoding: 'base64' }),
    })
    assert.deepEqual([...fs.readFileSync(path.join(cwd, 'up.bin'))], [0, 255, 7])
    has(await use('sessions.skills', { id, search: 'tidies' }), 'tidy-up')
  },
  async 'models are listed and chosen'({ use, world, way }) {
    const { defaultModel, models } = await world.rest('GET', '/models')
    const { provider, id: model } = models.find(({ isDefault }) => !isDefault)
    const usedBy = async id => {
      await world.rest('POST', `/sessions/${id}/prompt`, { prompt: `which model ${id}` })
      return world.llm.requests.find(({ kind, prompt }) => kind === 'text' && prompt.includes(id)).body.model
    }
    has(await use('models.list'), model, defaultModel.model)
    has(await use('models.providers'), way === 'grouped' ? 'DeepSeek' : provider)
    has(await use('models.presets'), way === 'grouped' ? '标准' : 'standard')

    const id = await world.session('换模型的')
    await use('sessions.update', { id, provider, model })
    assert.equal(await usedBy(id), model)
    has(await use('models.default'), `${defaultModel.model}`)
    assert.equal((await world.rest('GET', '/models/default')).model, defaultModel.model)

    await use('models.setDefault', { provider, model })
    assert.equal(await usedBy(await world.dsh.api.createSession({ cwd: world.folder() })), model)
  },
  async 'settings are read and patched'({ use, world, way }) {
    has(await use('settings.get'), 'ui-theme')
    const preference = way === 'flat' ? 'light' : 'dark'
    await use('settings.patch', { namespace: 'ui-theme', patch: { preference } })
    const { namespaces } = await world.rest('GET', '/settings')
    assert.equal(namespaces.find(({ ns }) => ns === 'ui-theme').value.preference, preference)
  },
}

const setUp = world => world.session('外面的')

const settings = { serverAccess: 'approve', approvalPin: PIN, replyWithinMs: 90_000 }

onDsh('the 35 capabilities', { settings, setUp }, world => {
  for (const way of ['rest', 'flat', 'grouped']) {
    const used = new Set()
    describe(way, { concurrency: true }, () => {
      before(() => world.save({ toolMode: way === 'flat' ? 'flat' : 'grouped' }))
      for (const [name, run] of Object.entries(CASES)) {
        it(name, async () => {
          const speaker = await world.speaker()
          const use = (id, input = {}) => {
            used.add(id)
            return way === 'rest' ? overRest(world, id, input) : overTool(speaker, way, id, input)
          }
          await run({ use, world, way, pick: (rest, spoken) => (way === 'rest' ? rest : spoken) })
        })
      }
    })
    it(`${way} left none out`, () => {
      assert.equal(CAPABILITIES.length, 35)
      const wanted = ROUTES.filter(({ id, partOf }) => !partOf || id in FURTHER)
      assert.deepEqual([...used].sort(), wanted.map(({ id }) => id).sort())
    })
  }
})
