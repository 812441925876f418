// From an empty DSH onwards, and what survives when DSH stops.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { HOSTS } from '../support/dsh.js'
import { personAt } from '../support/room.js'
import { until } from '../support/wait.js'
import { onDsh, pause } from '../support/world.js'

/** A slow machine must not end a prompt's wait before its answer has come. */
const PATIENT = { replyWithinMs: 90_000 }

onDsh('a new install', { settings: PATIENT, devices: { desk: {} } }, world => {
  const say = (tool, args) => world.devices.desk.say(tool, args)
  const cwdOf = async words => {
    const [{ id }] = await world.rest('GET', `/sessions?limit=1`)
    assert.match(JSON.stringify(await world.dsh.api.history(id)), new RegExp(words))
    return (await world.rest('GET', `/sessions/${id}`)).cwd
  }
  const stateFile = () => path.join(world.dsh.homeDir, 'dialogues.json')

  it('lists 16 tools and answers a first prompt in a folder that it makes', async () => {
    const { tools } = await (await world.devices.desk.provider()).handshake('cloud')
    assert.equal(tools.length, 16)
    assert.match(
      await say('dsh_say', { timeoutSeconds: 60, prompt: '第一句' }),
      /^在xiaozhi-workspace开了新任务。.*说：echo: 第一句/,
    )
    assert.equal(await cwdOf('第一句'), path.join(world.dsh.userHome, 'xiaozhi-workspace'))
  })

  it('starts work in the only workspace, asks among several, and prefers defaultCwd', async () => {
    const only = await world.workspace('唯一')
    await say('dsh_say', { timeoutSeconds: 60, prompt: '第二句', new: true })
    assert.equal(await cwdOf('第二句'), only.path)

    await world.workspace('另一个')
    const asked = await say('dsh_say', { timeoutSeconds: 60, prompt: '第三句', new: true })
    assert.match(asked, /在哪个项目里做/)
    assert.equal(world.timesAsked('第三句'), 0)
    await say('dsh_say', {
      timeoutSeconds: 60,
      prompt: '第三句',
      new: true,
      workspaceId: asked.match(/(\d)\. 唯一/)[1],
    })
    assert.equal(await cwdOf('第三句'), only.path)

    const defaultCwd = world.folder()
    await world.save({ defaultCwd })
    await say('dsh_say', { timeoutSeconds: 60, prompt: '第四句', new: true })
    assert.equal(await cwdOf('第四句'), defaultCwd)
  })

  it('keeps a watch and a prompt within replyWithinMs, and a page within maxVoiceChars', async () => {
    await say('dsh_sessions', { action: 'update', title: '后台' })
    await world.save({ replyWithinMs: 1000, maxVoiceChars: 120 })
    const startedAt = Date.now()
    assert.match(await say('dsh_session_watch', { seconds: 30 }), /「后台」|正忙/)
    assert.ok(Date.now() - startedAt < 20_000)
    for (const [tool, args] of [
      ['dsh_docs'],
      ['dsh_settings', { action: 'get' }],
      ['dsh_sessions', { action: 'delete' }],
    ]) {
      assert.ok((await say(tool, args)).length <= 120)
    }
    // A prompt whose second is over before it has been sent is given up, and says so.
    const sent = await until(async () => {
      const reply = await say('dsh_say', { prompt: '[[hold crash]]', timeoutSeconds: 1800 })
      return !/正忙/.test(reply) && reply
    })
    assert.match(sent, /已提交|还在发送|还在做/)
    await world.save({ ...PATIENT, maxVoiceChars: null })
  })

  it('reports a task that a crash cut short, and asks first after 30 idle minutes', async () => {
    await world.llm.held('crash')
    const stored = () => JSON.parse(fs.readFileSync(stateFile(), 'utf8'))
    await until(() => stored().callers['device:desk'].current)
    await world.restart({
      signal: 'SIGKILL',
      whileStopped({ env }) {
        const state = stored()
        state.callers['device:desk'].current.at -= 31 * 60_000
        fs.writeFileSync(stateFile(), JSON.stringify(state))
        delete env.DEEPSEEK_API_KEY
      },
    })
    assert.match(await say('dsh_status'), /^「后台」.*因为 DSH 退出而中断了/)
    const asked = await say('dsh_say', { prompt: '过了很久' })
    assert.match(asked, /还没有执行。半小时以前说的是「后台」.*id=1/s)
    assert.match(await say('dsh_say', { prompt: '过了很久' }), /还没有执行/)
    assert.match(await say('dsh_sessions', { action: 'update', title: '别改' }), /还没有执行/)
    assert.match(await say('dsh_sessions', { action: 'cancel' }), /没有在运行的任务/)
  })

  it('says that the model key is missing', async () => {
    const { isError, error } = await world.devices.desk.call('dsh_say', {
      prompt: '没有密钥',
      id: '1',
      timeoutSeconds: 60,
    })
    assert.equal(isError, true)
    assert.match(error, /还没有配置模型的 API 密钥/)
  })

  it('keeps DSH running with corrupt files, a wrong-typed row and a dead endpoint', async () => {
    const { dsh } = world
    const settings = path.join(dsh.homeDir, 'settings.json')
    const good = JSON.parse(fs.readFileSync(settings, 'utf8'))
    const row = path.join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')
    await world.devices.desk.close()
    await dsh.restart({
      whileStopped() {
        fs.writeFileSync(settings, '{\n  "enabled": tru')
        fs.writeFileSync(stateFile(), '{"version":')
        fs.writeFileSync(row, JSON.stringify([{ id: 'dsh-xiaozhi', config: { listLimit: 'many' } }]))
      },
    })
    const { warnings } = await world.admin('GET', '/status')
    assert.match(warnings.join('\n'), /第 2 行/)
    assert.match(warnings.join('\n'), /listLimit/)
    assert.equal(fs.readFileSync(settings, 'utf8'), '{\n  "enabled": tru')
    const aside = await until(() => fs.readdirSync(dsh.homeDir).find(name => name.includes('unreadable')))
    assert.equal(fs.readFileSync(path.join(dsh.homeDir, aside), 'utf8'), '{"version":')

    fs.writeFileSync(settings, JSON.stringify(good))
    await until(async () => (await world.admin('GET', '/status')).devices[0].state === 'disconnected')
    assert.ok((await dsh.api.sessions()).length >= 4)
  })
})

if (HOSTS.includes('legacy')) {
  const options = {
    host: 'legacy',
    settings: { ...PATIENT, approvalPin: '4821' },
    devices: { desk: { access: 'approve' } },
  }
  onDsh('the main job on DSH 0.1.0', options, world => {
    it('starts a task, answers and grants for it, hears its answer, and stops the next', async () => {
      const { say, submit, answer, status, news, history, stop, sessions } = personAt(world.devices.desk)
      const shop = await world.workspace('商城')
      assert.match(await say('[[ask]] [[approve touch granted]] [[say 做好了]]'), /在商城开了新任务.*用哪个数据库/)
      assert.match(await answer({ choice: '第二个' }), /^已回答.*PostgreSQL/)
      await news(/touch granted/)
      await pause()
      assert.match(await answer({ decision: 'allow', pin: '四八二一' }), /^已批准/)
      await news(/做完了，回答还没听/)
      assert.match(await history(), /说：做好了。$/)
      assert.deepEqual(fs.readdirSync(shop.path), ['granted'])

      await submit('[[hold legacy]]')
      await world.llm.held('legacy')
      assert.match(await status(), /已经运行/)
      assert.match(await stop(), /^已停止/)
      await until(async () => (await world.dsh.api.sessions()).every(({ running }) => !running))
      assert.match(await sessions('update', { mode: 'read-only' }), /0\.2/)
    })
  })
}
