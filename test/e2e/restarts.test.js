// What a listener is told when DSH crashes, is slow, runs twice or runs long. These change all of DSH, so they run one by one.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { logIn } from '../../scripts/dsh/browser-api.js'
import { launchDsh } from '../../scripts/dsh/launch.js'
import { waitFor } from '../host/support.js'
import { dialProvider } from '../support/access-point.js'
import { NO_NEWS, personAt, startRoom, WITNESSED } from '../support/room.js'
import { until } from '../support/wait.js'
import { onDsh, SERVER_TOKEN } from '../support/world.js'
import { randomDayCase } from './talking/random.cases.js'

onDsh('restarts', WITNESSED, world => {
  const stateFile = name => path.join(world.dsh.homeDir, name)
  const stored = name => fs.readFileSync(stateFile(name), 'utf8')
  const logOf = id => path.join(world.dsh.home, fs.globSync(`sessions/*/${id}/*.zstd`, { cwd: world.dsh.home })[0])
  const identityOf = ({ connection }) =>
    `device:${Object.keys(world.devices).find(id => world.devices[id] === connection)}`

  it('says "still sending" only of a prompt that is on its way, and "nothing was done" only if so', async () => {
    const { id, say, sessions, status, news } = await startRoom(world, '很慢')
    await world.save({ replyWithinMs: 1000 })
    await world.witness('stall', 'rename', '改得很慢')
    // A call whose second is over before it reaches DSH is given up, and would hold up nothing.
    await until(async () => /^DSH 还在做这件事/.test(await sessions('update', { title: '改得很慢' })))
    assert.match(await say('排不上的话', { id }), /^DSH 正忙，没来得及，没有执行/)
    await world.witness('resume', '改得很慢')
    await until(async () => (await world.titleOf(id)) === '改得很慢')

    await world.witness('stall', 'prompt', '发得很慢')
    const sending = await until(async () => {
      const reply = await say('发得很慢')
      return !/没有执行/.test(reply) && reply
    })
    assert.match(sending, /^这句话还在发送|^DSH 还在做这件事/)
    await world.save(WITNESSED.settings)
    await world.witness('resume', '发得很慢')
    await news(/回答还没听/)
    assert.deepEqual([world.timesAsked('排不上的话'), world.timesAsked('发得很慢')], [0, 1])
    await status({ dismiss: true })
  })

  it('tells of a change that failed after its call was answered, until the digest has said why', async () => {
    const { id, sessions, status, tool } = await startRoom(world, '改不成')
    await world.witness('stall', 'rename', '迟到的失败')
    await world.save({ replyWithinMs: 1000 })
    await until(async () => /^DSH 还在做这件事/.test(await sessions('update', { title: '迟到的失败' })))
    await world.save(WITNESSED.settings)
    await world.witness('fail', '迟到的失败', 'the disk is away')
    assert.match(await tool('dsh_providers'), /另外，之前有操作没有成功/)
    assert.match(await status(), /^之前有一个操作没有成功：.*the disk is away/)
    assert.deepEqual([await status(), await world.titleOf(id)], [NO_NEWS, '改不成'])
  })

  it('tells once of each task that a crash cut off and of a log that cannot be read, and loses no answer', async () => {
    const room = await startRoom(world, '在回合里')
    const { hear, submit, status, history, addSession } = room
    const ids = { 在回合里: room.id }
    for (const title of ['有子任务', '有后台命令', '有目标', '记录坏了', '没听的']) ids[title] = await addSession(title)
    await hear('[[subagent [[hold crash child]]]] [[say 开始]]', { id: ids.有子任务 })
    await hear(`[[job ${waitFor('never')}]] [[say 开始]]`, { id: ids.有后台命令 })
    await hear('[[goal [[round [[hold crash round]]]]]] [[say 开始]]', { id: ids.有目标 })
    for (const title of ['记录坏了', '没听的'])
      await submit(`[[say ${title}回答]] [[hold unheard]]`, { id: ids[title] })
    world.llm.release('unheard')
    await room.news(/(回答还没听.*){2}/s)
    assert.match(await submit('[[hold crash turn]]', { id: room.id }), /^已提交/)
    assert.ok(stored('tasks.json').includes(room.id))
    for (const name of ['turn', 'child', 'round']) await world.llm.held(`crash ${name}`)
    for (const id of Object.values(ids)) await world.witness('flush', id)
    await until(() => JSON.parse(stored('dialogues.json')).callers[identityOf(room)].current.id === room.id)
    assert.doesNotMatch(stored('dialogues.json') + stored('tasks.json'), /回答|crash turn/)

    const listener = await startRoom(world, '听了一半')
    await listener.say('[[long 30]]')
    await world.witness('flush', listener.id)
    await until(() => JSON.parse(stored('dialogues.json')).callers[identityOf(listener)].halfHeard)
    await world.restart({
      signal: 'SIGKILL',
      whileStopped() {
        const bytes = fs.readFileSync(logOf(ids.记录坏了))
        fs.writeFileSync(logOf(ids.记录坏了), bytes.fill(0xff, bytes.length >> 2, bytes.length >> 1))
      },
    })

    const cutOff = (await status()).match(/(?<=「)[^」]+(?=」[^\n]*中断了)/g)
    assert.deepEqual(cutOff.sort(), ['在回合里', '有后台命令', '有子任务', '有目标'].sort())
    // A session whose log cannot be read is known only once DSH has listed it.
    assert.doesNotMatch(await room.news(/记录坏了/), /中断|运行/)
    assert.equal(await history({ id: '没听的' }), '「没听的」说：没听的回答。')
    assert.match(await history({ id: ids.记录坏了 }), /有一个回答，但念不了/)
    // A digest that comes right after a slow reading would name that answer once more.
    await room.tool('dsh_providers')
    assert.equal(await status(), NO_NEWS)
    assert.match(await listener.history({ page: 'next' }), /^这个回答还没听完，从头念。「听了一半」说：报告/)
  })

  randomDayCase(world)

  it("opens release 1.0's dialogues whole, and leaves devices and files alone as a second DSH", async () => {
    const room = await startRoom(world, '更新前的')
    const chat = await room.addSession('更新前的闲聊')
    await world.rest('POST', `/sessions/${chat}/prompt`, { prompt: '我叫小王' })
    const { requestId } = await world.rest('POST', `/sessions/${room.id}/prompt`, { prompt: '[[say 旧版没念的回答]]' })
    const task = { sessionId: room.id, requestId, hash: 'abc', end: { at: Date.now(), seq: 5 } }
    const lasting = { current: { id: room.id, at: Date.now() }, chat, tasks: [task] }
    await world.restart({
      whileStopped() {
        fs.rmSync(stateFile('tasks.json'))
        fs.writeFileSync(
          stateFile('dialogues.json'),
          JSON.stringify({ version: 1, callers: { [identityOf(room)]: lasting } }),
        )
      },
    })
    assert.match(await room.status(), /^「更新前的」.*做完了，回答还没听。$/)
    assert.equal(await room.history(), '「更新前的」说：旧版没念的回答。')
    assert.match(await room.tool('dsh_chat', { prompt: '记得我吗' }), /^「更新前的闲聊」说/)
    assert.match(await room.say('接着做'), /^「更新前的」说/)

    const dialled = room.connection.providers.length
    const second = await launchDsh({ host: world.host, env: world.dsh.env, cwd: world.dsh.scratch })
    try {
      const fetchAsOwner = await logIn(second.loginUrl)
      const page = await fetchAsOwner('/dsh-xiaozhi/admin/status', { headers: { 'x-dsh-xiaozhi-admin': '1' } })
      assert.match((await page.json()).data.warnings.join(), /另一个 DSH 正在用同一个数据目录/)
      const socket = await dialProvider(
        `${second.url.replace('http', 'ws')}/mcp/xiaozhi?token=${SERVER_TOKEN}&device=second`,
      )
      assert.match(
        await personAt(socket).say('在第二个里', { new: true, workspaceId: room.project.id }),
        /echo: 在第二个里/,
      )
    } finally {
      await second.stop()
    }
    assert.equal(room.connection.providers.length, dialled)
    assert.doesNotMatch(stored('dialogues.json') + stored('tasks.json'), /accepted:second/)
  })

  it("replays a late answer for 30 s but never a go-ahead's, and tells of others' tasks for 12 hours", async () => {
    const { id, say, history, addPerson } = await startRoom(world, '过了很久')
    const turns = async () => (await world.events(id, 'turn/start')).length
    async function answerLate(prompt) {
      await history()
      await world.witness('stall', 'prompt', prompt)
      const reply = say(prompt)
      await world.witness('stalled', prompt)
      await world.witness('skip', 2100)
      await world.witness('resume', prompt)
      assert.match(await reply, /^「过了很久」说/)
    }
    for (const [prompt, laterMs, reply, ran] of [
      ['跑测试', 20_000, /^这是刚才的回答/, 1],
      ['跑构建', 30_100, /^「过了很久」说/, 2],
      ['再试一次', 0, /^「过了很久」说/, 2],
    ]) {
      const before = await turns()
      await answerLate(prompt)
      await world.witness('skip', laterMs)
      assert.match(await say(prompt), reply)
      assert.equal(await turns(), before + ran)
    }

    const [soon, tomorrow] = [await addPerson(), await addPerson()]
    await world.witness('skip', 11.9 * 3_600_000)
    assert.match(await soon.status(), /^别处开的任务做完了 1 个/)
    await world.witness('skip', 0.1 * 3_600_000)
    assert.equal(await tomorrow.status(), NO_NEWS)
  })
})
