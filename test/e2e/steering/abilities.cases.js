import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../../support/wait.js'
import { pause } from '../../support/world.js'

export const PIN = '4821'

const TEST_RUN = 'seq 300; echo 11 passed, 1 failed; exit 1'
const BUSY = '[[todos]] [[remind 7200 看构建]] [[bash while [ ! -e go ]; do sleep 0.1; done # 等数据]]'

const projections = async ({ dsh }, sessionId) => (await dsh.api.call('session', 'projections', { sessionId })).values
const permissionOf = async (world, id) => (await projections(world, id)).permissions.currentValue
const logOf = async ({ dsh }, id) => JSON.stringify(await dsh.api.history(id))
const inBrowser = ({ dsh }, agentId, line) =>
  dsh.api.rpc('commands/execute', { args: { agentId, line, submittedAttachments: [] } })
const prompted = (world, id, prompt, more) => world.rest('POST', `/sessions/${id}/prompt`, { prompt, ...more })

/** A session that waits in a command, with a prompt queued behind it, until `finish`. */
async function busySession(world, title) {
  const cwd = world.folder()
  const id = await world.session(title, { cwd })
  await prompted(world, id, BUSY, { wait: false })
  await until(async () => (await world.rest('GET', `/sessions/${id}/todos`)).calls[0]?.tool === 'bash')
  await prompted(world, id, '再写文档', { wait: false })
  async function finish() {
    fs.writeFileSync(path.join(cwd, 'go'), '')
    await until(async () => (await logOf(world, id)).includes('echo: 再写文档'))
    await world.idle(id)
  }
  return { id, finish }
}

async function unsandboxedSession(world, title) {
  await world.dsh.api.updateSettings('permission', { defaultPreset: 'danger-full-access' })
  const id = await world.dsh.api.createSession({ cwd: world.folder() })
  await world.dsh.api.updateSettings('permission', { defaultPreset: 'workspace-write' })
  await world.dsh.api.rename(id, title)
  assert.equal(await permissionOf(world, id), 'danger-full-access')
  return id
}

export function abilityCases(world, toolMode) {
  const isFlat = toolMode === 'flat'
  const tool = (grouped, flat) => (isFlat ? flat : grouped)
  const about = (speaker, id, topic) =>
    speaker.say(tool('dsh_session_progress', 'dsh_sessions_todos'), { id, about: topic })
  const change = (speaker, action, args) =>
    speaker.say(tool('dsh_sessions', 'dsh_sessions_update'), { action, ...args })
  const list = (speaker, args) => speaker.say(tool('dsh_sessions', 'dsh_sessions_list'), { action: 'list', ...args })
  const say = (speaker, id, prompt) =>
    speaker.say(tool('dsh_say', 'dsh_conversation_prompt'), { id, prompt, timeoutSeconds: 20 })

  it('says what a session does and what waits in it, and forgets old to-dos', async () => {
    const speaker = await world.speaker()
    const { id, finish } = await busySession(world, `${toolMode} 导数据`)
    const now = await about(speaker, id)
    assert.match(now, /在做“等数据”，已经运行 \d+ 秒。.*3 项完成 1 项，正在编写代码/)
    assert.equal(now.includes('命令是 while'), isFlat)
    assert.match(await about(speaker, id, 'queue'), /1\. “再写文档”。\n2\. 定时任务“看构建”，2 小时后。/)
    assert.match(await about(await world.speaker(), undefined, 'queue'), /导数据」排着“再写文档”/)
    assert.match(await change(speaker, 'compact', { id }), /等它停下再压缩/)
    assert.doesNotMatch(await logOf(world, id), /compaction\/summary/)
    await finish()
    assert.match(await about(speaker, id, 'now'), /^「.*导数据」刚刚做完了。$/)
  })

  it("reads a command's verdict and then all of its output, but not to a reader or of a secret file", async () => {
    const speaker = await world.speaker()
    const id = await world.session('看输出', { cwd: world.folder(undefined, { '.env': 'COLOUR=mauve' }) })
    assert.match(await about(speaker, id, 'output'), /还没有运行过命令/)
    await say(speaker, id, `[[bash ${TEST_RUN}]] [[say 跑了]]`)
    assert.match(await about(speaker, id, 'output'), /失败了。结果：11 passed, 1 failed。\n要接着听吗/)
    const rest = await speaker.say(tool('dsh_session_history', 'dsh_sessions_history'), { page: 'next' })
    assert.match(rest, /^从头念：1。\n2。/)
    const refused = await about(world.devices.guest, id, 'output')
    assert.match(refused, /权限/)
    assert.doesNotMatch(refused, /passed/)
    await say(speaker, id, '[[bash cat ./.env]] [[say 看了]]')
    assert.match(await about(speaker, id, 'output'), /^最后那条命令涉及.*密钥[^=]*$/)
    assert.match(await about(speaker, id, 'usage'), /上下文还剩 9\d%。.*用了约 \d+ 个 token/)
    const { source } = (await world.dsh.api.history(id)).find(({ data }) => data.source?.rpcId).data
    assert.equal(
      source.clientTimeZone,
      new Intl.DateTimeFormat('en', { timeZone: world.dsh.env.TZ }).resolvedOptions().timeZone,
    )
  })

  it('sets modes, and lifts only what voice set', async () => {
    const speaker = await world.speaker()
    const cwd = world.folder()
    const id = await world.session('改模式', { cwd })
    assert.match(await change(speaker, 'update', { id, mode: 'read-only' }), /现在只读。$/)
    await say(speaker, id, '[[bash touch refused]]')
    assert.deepEqual(fs.readdirSync(cwd), [])
    await change(speaker, 'update', { id, mode: 'plan' })
    assert.equal((await projections(world, id)).plan.active, true)
    assert.match(await change(speaker, 'update', { id, mode: 'normal' }), /正常模式/)
    assert.deepEqual(
      [(await projections(world, id)).plan.active, await permissionOf(world, id)],
      [false, 'workspace-write'],
    )

    await inBrowser(world, id, '/permission read-only')
    await change(speaker, 'update', { id, mode: 'plan' })
    assert.match(await change(speaker, 'update', { id, mode: 'normal' }), /还是只读：这不是语音设的/)
    assert.deepEqual([(await projections(world, id)).plan.active, await permissionOf(world, id)], [false, 'read-only'])
  })

  it('returns to no sandbox only with approve and the PIN', async () => {
    const { owner } = world.devices
    const speaker = await world.speaker()
    const id = await unsandboxedSession(world, '没有沙箱')
    await change(speaker, 'update', { id, mode: 'read-only' })
    assert.match(await change(speaker, 'update', { id, mode: 'normal', pin: PIN }), /approve/)
    assert.match(await change(owner, 'update', { id, mode: 'normal' }), /没有沙箱的状态吗.*口令/)
    assert.equal(await permissionOf(world, id), 'read-only')
    await pause()
    assert.match(await change(owner, 'update', { id, mode: 'normal', pin: PIN }), /没有沙箱/)
    assert.equal(await permissionOf(world, id), 'danger-full-access')
  })

  it('does not promise that read-only holds a preset that is outside the sandbox', async () => {
    const id = await world.dsh.api.createSession({ cwd: world.folder(), agentPreset: 'cordis' })
    assert.match(await change(world.devices.owner, 'update', { id, mode: 'read-only' }), /仍然可能改文件/)
  })

  it('changes the reasoning effort, compacts, forks and restores', async () => {
    const speaker = await world.speaker()
    const title = `${toolMode} 长对话`
    const id = await world.session(title)
    assert.match(await change(speaker, 'update', { id, reasoningEffort: '最低' }), /推理强度现在是 low/)
    assert.match(await change(speaker, 'update', { reasoningEffort: '想得深一点' }), /推理强度现在是 high/)
    await change(speaker, 'update', { reasoningEffort: 'max' })
    await say(speaker, id, '你好')
    assert.match(await change(speaker, 'compact'), /还很短/)
    for (const prompt of ['[[long 60]]', '好']) await say(speaker, id, prompt)
    assert.match(JSON.stringify(world.llm.requests.findLast(({ kind }) => kind === 'text').body), /effort":"max"/)

    assert.match(await change(speaker, 'compact'), /已压缩|还在做/)
    await until(async () => (await logOf(world, id)).includes('compaction/summary'))
    assert.match(await change(speaker, 'fork'), /已分叉出「.*长对话 分叉」/)
    await say(speaker, undefined, '走另一条路')
    const [fork] = await world.rest('GET', `/sessions?search=${title} 分叉`)
    assert.deepEqual(
      [await logOf(world, fork.id), await logOf(world, id)].map(log => log.includes('走另一条路')),
      [true, false],
    )

    for (const each of [fork.id, id]) await world.rest('DELETE', `/sessions/${each}`)
    assert.match(await change(speaker, 'restore', { id: '没这个名字' }), /没有执行.*\n1\. .*长对话。\n2\. .*分叉。/)
    assert.match(await change(speaker, 'restore', { id: '分叉那个' }), /已恢复「.*分叉」/)
    assert.match(await change(speaker, 'restore', { id: '刚才删的那个' }), /已恢复「.*长对话」/)
    assert.equal((await world.rest('GET', `/sessions?search=${title}`)).length, 2)
  })

  it('lists by day with outcomes, and searches titles and then content', async () => {
    const speaker = await world.speaker()
    assert.match(await list(speaker, { when: '昨天' }), /有 1 个会话。\n1\. 缓存穿透.*archive，做完了/)
    assert.match(await list(speaker, { when: '前天' }), /有 1 个会话。\n1\. 布隆调参/)
    assert.match(await list(speaker, { when: '猴年马月' }), /可以说今天、昨天/)
    await until(async () => /有 2 个会话。\n1\. 布隆调参.*\n2\. 缓存穿透/.test(await list(speaker, { search: '布隆' })))
    assert.match(await list(speaker, { search: '提到误判的那个' }), /有 1 个会话。\n1\. 布隆调参/)
    assert.match(await list(speaker, { search: '布隆', when: '昨天' }), /有 1 个会话。\n1\. 缓存穿透/)
  })
}

export function restCases(world) {
  it('gives what a session does, its queue, its output and its usage', async () => {
    const { id, finish } = await busySession(world, 'rest 导数据')
    const get = route => world.rest('GET', `/sessions/${id}/${route}`)
    const { calls, currentTodos } = await get('todos')
    assert.deepEqual([calls[0].description, currentTodos.length], ['等数据', 3])
    assert.deepEqual((await get('queue')).prompts, [{ text: '再写文档' }])
    assert.ok(
      (await world.rest('GET', '/reminders')).some(({ sessionId, title }) => sessionId === id && title === '看构建'),
    )
    await finish()
    await prompted(world, id, `[[bash ${TEST_RUN}]]`)
    const { state, exitCode, output } = (await get('output')).run
    assert.deepEqual([state, exitCode, output.trim().split('\n').at(-1)], ['failed', 1, '11 passed, 1 failed'])
    const { projectedTokens, contextWindow } = (await projections(world, id)).contextPressure
    assert.deepEqual((await get('usage')).context, { usedTokens: projectedTokens, windowTokens: contextWindow })
    await prompted(world, id, '[[bash cat ~/.ssh/id_rsa]]')
    assert.equal((await world.http('GET', `/sessions/${id}/output`)).status, 403)
  })

  it('sets modes and effort, compacts, forks and restores', async () => {
    const id = await world.session('rest 长对话')
    const update = change => world.rest('PUT', `/sessions/${id}`, change)
    await update({ mode: 'read-only', reasoningEffort: 'max' })
    await update({ mode: 'plan' })
    for (const prompt of ['[[long 60]]', '好']) await prompted(world, id, prompt)
    assert.match(JSON.stringify(world.llm.requests.findLast(({ kind }) => kind === 'text').body), /effort":"max"/)
    assert.deepEqual([(await projections(world, id)).plan.active, await permissionOf(world, id)], [true, 'read-only'])
    assert.deepEqual((await update({ mode: 'normal' })).modes, {
      plan: false,
      sandbox: 'workspace-write',
      unsandboxed: false,
    })
    assert.equal(await permissionOf(world, id), 'workspace-write')

    assert.ok((await world.rest('POST', `/sessions/${id}/compact`)).tokens > 0)
    assert.match(await logOf(world, id), /compaction\/summary/)
    const fork = (await world.rest('POST', `/sessions/${id}/fork`, { title: 'rest 副本' })).sessionId
    assert.match(await logOf(world, fork), /结论：全部完成/)
    await world.rest('DELETE', `/sessions/${fork}`)
    assert.equal((await world.rest('GET', '/deleted-sessions'))[0].id, fork)
    await world.rest('POST', `/sessions/${fork}/restore`)
    assert.equal(await world.titleOf(fork), 'rest 副本')
  })

  it('does not let a key with write access return a session to no sandbox', async () => {
    const id = await unsandboxedSession(world, 'rest 没有沙箱')
    await world.rest('PUT', `/sessions/${id}`, { mode: 'read-only' })
    assert.equal((await world.http('PUT', `/sessions/${id}`, { mode: 'normal' })).status, 403)
    assert.equal(await permissionOf(world, id), 'read-only')
  })

  it('lists by day and searches content', async () => {
    const [yesterday, another] = await world.rest('GET', '/sessions?when=yesterday')
    assert.deepEqual([yesterday.title, another], ['缓存穿透', undefined])
    const { hits } = await until(async () => {
      const found = await world.rest('GET', '/search?words=过滤')
      return found.complete && found
    })
    assert.deepEqual(
      hits.map(({ sessionId }) => sessionId),
      [yesterday.id],
    )
    assert.equal((await world.http('GET', '/sessions?when=someday')).status, 400)
  })
}
