// A call acts on the session that was meant, or on none.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { it } from 'node:test'
import { personAt, startRoom } from '../../support/room.js'

export function targetCases(world) {
  const sessionsIn = async ({ id }) => (await world.rest('GET', `/workspaces/${id}`)).sessionIds

  /** Runs with one of DSH's commands held up. `run` gets the function that waits until DSH has been asked. */
  async function whileStalled(command, words, run) {
    await world.witness('stall', command, words)
    await run(() => world.witness('stalled', words)).finally(() => world.witness('resume', words))
  }

  it('puts a prompt in the session that was created beside it, without waiting for its answer', async () => {
    const { id, project, sessions, say, tool } = await startRoom(world, '原来的')
    const [created, answered, progress] = [
      sessions('create', { title: '刚建的' }),
      say('[[hold beside]] [[say 在新会话里]]'),
      tool('dsh_session_progress'),
    ]
    assert.match(await created, /新建会话「刚建的」/)
    assert.match(await progress, /^「刚建的」/)
    world.llm.release('beside')
    assert.equal(await answered, '「刚建的」说：在新会话里。')
    const fresh = (await sessionsIn(project)).find(other => other !== id)
    assert.deepEqual([await world.logHas(fresh, '在新会话里'), await world.logHas(id, '在新会话里')], [true, false])
  })

  it('says of two prompts sent together that the second is queued', async () => {
    const { submit } = await startRoom(world, '两句一起')
    const [first, second] = await Promise.all([submit('[[hold together]]'), submit('第二句')])
    assert.match(first, /开始做了/)
    assert.match(second, /已提交“第二句”，在「两句一起」排队/)
  })

  it('runs nothing in the old session when the switch that came with the prompt fails', async () => {
    const { sessions, say, has } = await startRoom(world, '留在原处')
    await whileStalled('rename', '挡在前面的', async reached => {
      void sessions('update', { title: '挡在前面的' })
      await reached()
      const together = Promise.all([sessions('get', { id: '火星探测' }), say('[[bash touch wrong]]')])
      await world.witness('resume', '挡在前面的')
      assert.match((await together)[1], /^前一步没有定下是哪个会话，所以这一步没有执行/)
    })
    assert.match(await say('单独说的'), /echo: 单独说的/)
    assert.equal(has('wrong'), false)
  })

  it('holds a prompt back when the change that came with it fails, and reads a mode however it is spelled', async () => {
    const { sessions, say, has } = await startRoom(world, '先设再做')
    const together = mode => Promise.all([sessions('update', { mode }), say('[[bash touch written]]')])
    assert.match((await together('sealed'))[1], /^前一步的设置没有改成，所以这句话没有发送/)
    assert.match((await together('readonly'))[0], /现在只读/)
    assert.equal(has('written'), false)
  })

  it('steers the running session when the current one is idle, and asks if that one has only just ended', async () => {
    const { id, submit, hear, say, sessions, addSession } = await startRoom(world, '闲着的')
    const busy = await addSession('在跑的')
    await submit('[[hold steered]]', { id: busy })
    await world.llm.held('steered')
    await sessions('get', { id })
    assert.match(await submit('别动文档', { mode: 'steer' }), /插进了「在跑的」/)
    await hear('小事', { id })
    assert.match(
      await submit('别动配置', { mode: 'steer' }),
      /^这句话没有发送。是对哪一个说？\n1\. 在跑的.*\n2\. 闲着的/,
    )
    assert.match(await say('第一个'), /^已提交“别动配置”，插进了「在跑的」/)
  })

  it('starts plan mode with the turn of a queued prompt, and not at all if it is withdrawn', async () => {
    const { id, submit, stop, sessions } = await startRoom(world, '排队的方案')
    await submit('[[bash until [ -e go ]; do sleep .1; done]] [[say 第一件]]')
    await submit('撤回的', { plan: true })
    await stop({ what: 'queued' })
    await submit('普通的')
    await submit('先出方案的', { plan: true })
    fs.writeFileSync(`${(await world.rest('GET', `/sessions/${id}`)).cwd}/go`, '')
    await world.idle(id)
    const log = (await world.dsh.api.history(id))
      .map(({ type }) => type)
      .filter(type => /^(turn.start|plan.mode)/.test(type))
    assert.deepEqual(log, ['turn/start', 'turn/start', 'turn/start', 'plan/mode'])
    const systemFor = words => {
      const { body } = world.llm.requests.find(({ kind, prompt }) => kind === 'text' && prompt === words)
      return JSON.stringify(body).split(/plan mode/i).length
    }
    assert.ok(systemFor('先出方案的') > systemFor('普通的'))
    assert.match(await sessions('update', { mode: 'normal' }), /正常模式/)
  })

  it('keeps in a fork the modes that were set since the last turn', async () => {
    const { hear, sessions, has } = await startRoom(world, '要分叉的')
    await hear('先说一句')
    await sessions('update', { mode: 'read-only' })
    await sessions('fork')
    assert.match(await hear('[[bash touch forked]]'), /^「要分叉的 分叉」/)
    assert.equal(has('forked'), false)
  })

  it('learns a name for a workspace only from the choice of one, and not from the next request', async () => {
    const { say, project } = await startRoom(world, '认名字')
    const start = (prompt, workspaceId) => say(prompt, { new: true, workspaceId })
    assert.match(await start('整理照片', '相册'), /没有找到“相册”/)
    assert.doesNotMatch(await start('看下磁盘', project.title), /以后/)
    assert.match(await start('整理照片', '相册'), /没有找到“相册”/)
    assert.match(await say('第一个'), /^以后“相册”就指.*echo: 整理照片/)
  })

  it('stops without waiting behind a slow call, and withdraws the prompt that waits there', async () => {
    const { id, submit, sessions, say, stop, has } = await startRoom(world, '急停')
    await submit('[[hold urgent]]')
    await world.llm.held('urgent')
    let unsent
    await whileStalled('rename', '改得很慢', async reached => {
      void sessions('update', { title: '改得很慢' })
      await reached()
      unsent = say('别做 [[bash touch late]]')
      assert.match(await stop(), /^已停止「急停」。撤下了「别做/)
      await world.idle(id)
    })
    assert.match(await unsent, /还没发出就撤下了/)
    assert.deepEqual([has('late'), (await world.events(id, 'turn/start')).length], [false, 1])
  })

  it('stops the session that a switch beside the stop names', async () => {
    const { id, submit, sessions, say, addSession } = await startRoom(world, '别停这个')
    const meant = await addSession('要停的')
    for (const each of [meant, id]) {
      await submit(`[[hold ${each}]]`, { id: each })
      await world.llm.held(each)
    }
    await whileStalled('rename', '别停这个呀', async reached => {
      void sessions('update', { title: '别停这个呀' })
      await reached()
      void sessions('get', { id: '要停的' })
      assert.match(await say('停一下'), /^已停止「要停的」/)
    })
    await world.idle(meant)
    assert.equal((await world.atWork(id)).turn, true)
  })

  it('narrows every way of naming a session by workspaceId', async () => {
    const [blog, shop] = [await world.workspace('blog'), await world.workspace('shop')]
    const { say, hear, stop, sessions, history } = personAt(await world.device({ workspaces: [blog.id, shop.id] }))
    const inBlog = await world.session('升级依赖', { workspaceId: blog.id })
    const inShop = await world.session('升级依赖', { workspaceId: shop.id })
    const onlyShop = await world.session('购物车结算', { workspaceId: shop.id })
    for (const [at, id] of ['最近的', '升级依赖'].entries()) {
      await hear('在商城', { id: inShop })
      await hear(`给博客的 ${at}`, { id, workspaceId: 'blog' })
      assert.equal(await world.logHas(inBlog, `给博客的 ${at}`), true)
    }
    await hear('在商城', { id: inShop })
    assert.match(await history({ workspaceId: 'blog' }), /给博客的 1/)
    const place = (await sessions('list')).match(/(\d)\. 购物车结算/)[1]
    for (const id of ['购物车结算', onlyShop, onlyShop.slice(8, 16), `第${place}个`]) {
      assert.match(await say('走错项目', { id, workspaceId: 'blog' }), /在shop，不在blog，没有执行/, id)
    }
    assert.equal(world.timesAsked('走错项目'), 0)

    await say('[[hold in shop]]', { id: inShop, wait: false })
    await world.llm.held('in shop')
    assert.equal(await stop({ workspaceId: 'blog' }), '这个项目里没有在运行的任务。')
    assert.equal((await world.atWork(inShop)).turn, true)
  })

  it('uses an unknown argument where its meaning is plain, and otherwise does nothing', async () => {
    const { id, project, say, sessions, addSession, addPerson } = await startRoom(world, '手头的')
    const named = await addSession('支付回调')
    for (const [args, refusal] of [
      [{ title: '支付回调' }, /^没有执行.*填 id/],
      [{ target: '支付回调' }, /^没有执行.*没有参数 target.*id/],
      [{ id: '手头的', sessionName: '支付回调' }, /^没有执行.*不一致/],
      [{ new: true, id: '支付回调' }, /^没有执行.*title/],
    ]) {
      assert.match(await say('不该执行', args), refusal)
    }
    assert.match(await sessions('update', { title: '改错了', which: '支付回调' }), /没有参数 which/)
    assert.deepEqual([world.timesAsked('不该执行'), await world.titleOf(id)], [0, '手头的'])

    await say('按名字找到', { sessionName: '支付回调' })
    assert.equal(await world.logHas(named, '按名字找到'), true)
    const roaming = await addPerson({ workspaces: undefined })
    assert.match(
      await roaming.say('带标题', { new: true, title: '起好名的', project: project.title }),
      /「起好名的」说/,
    )
    assert.equal((await sessionsIn(project)).length, 3)
    const overRest = await world.rest('POST', `/sessions/${id}/prompt`, { prompt: '照旧', target: '支付回调' })
    assert.equal(overRest.content, 'echo: 照旧')
  })

  it('runs a slash command that has a spoken twin, refuses the others, and says so of mere words', async () => {
    const { id, say, tool, has } = await startRoom(world, '斜杠')
    assert.match(await say('/goal 修好全部测试'), /^没有发送：\/goal 是 DSH 网页里的命令/)
    assert.match(await say('/permission danger-full-access', { new: true }), /^没有发送/)
    assert.equal((await world.events(id, 'turn/start')).length, 0)
    assert.match(await say('/deploy 一下'), /^\/deploy 没有当命令执行.*echo/)
    assert.match(await tool('dsh_chat', { prompt: '/compact' }), /^\/compact 没有当命令执行/)
    assert.match(await say('/etc/hosts 里有什么'), /^「斜杠」说/)
    const overRest = prompt => world.rest('POST', `/sessions/${id}/prompt`, { prompt })
    assert.match((await overRest('/compact')).warning, /^\/compact 没有当命令执行/)
    assert.equal((await overRest('/etc/hosts 呢')).warning, undefined)
    assert.match(await say('/permission read-only'), /现在只读/)
    await say('[[bash touch forbidden]]')
    assert.equal(has('forbidden'), false)
  })

  it('runs a skill by its spoken name', async () => {
    const skill = '---\nname: release-notes\ndescription: Writes release notes\n---\nBegin with the word ZEBRA.\n'
    const { id, say } = await startRoom(world, '技能', { files: { '.dsh/skills/release-notes/SKILL.md': skill } })
    assert.match(await say('写点东西', { skill: '火星探测' }), /没有找到.*技能，没有执行/)
    assert.doesNotMatch(await say('用你最好的技能写'), /用的是/)
    assert.equal(await world.logHas(id, 'ZEBRA'), false)
    assert.match(await say('用 release notes 技能写这一版的说明'), /^用的是 release-notes 技能。/)
    assert.equal(await world.logHas(id, 'ZEBRA'), true)
  })

  it('finds a session by a garbled name, a short id or a fragment', async () => {
    const { id, sessions, say } = await startRoom(world, '修复登录超时')
    for (const said of ['登陆超时那个', id.slice(8, 16).toUpperCase(), '修复登录超时', id]) {
      assert.match(await sessions('get', { id: said }), /会话是「修复登录超时」/)
    }
    assert.match(await sessions('get', { id: '火星探测' }), /没有找到.*火星探测/)
    assert.match(await say('差一点的名字', { id: '修复登录报错' }), /没有找到.*没有执行。相近的有：\n1\. 修复登录超时/)
    assert.equal(world.timesAsked('差一点的名字'), 0)
  })

  it('reads a tie as candidates, does nothing, and takes an ordinal', async () => {
    const { say, addSession } = await startRoom(world, '支付回调签名')
    await addSession('支付回调重试')
    const [, second] = (await say('平局的话', { id: '支付回调' })).match(/2\. (支付回调..)/)
    assert.equal(world.timesAsked('平局的话'), 0)
    assert.match(await say('平局的话', { id: '第二个' }), new RegExp(`「${second}」说：echo: 平局的话`))
  })

  it('numbers a list as it was spoken, and reads on past listLimit', async () => {
    const { id, sessions, history, addSession } = await startRoom(world, '清单甲')
    for (const name of ['乙', '丙', '丁']) await addSession(`清单${name}`)
    assert.match(await sessions('get', { id: 2 }), /还没有念过会话列表/)
    assert.match(await sessions('list'), /有 4 个会话.*\n1\. 清单丁.*\n2\. 清单丙.*\n3\. .*\n.*\n.*page=next/)
    assert.match(await sessions('get', { id: '第四个' }), /只念了 3 个/)
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: 'to the top' })
    assert.match(await sessions('get', { id: '2' }), /清单丙/)
    assert.match(await history({ page: 'next' }), /4\. 清单甲/)
    assert.match(await sessions('get', { id: '第四个' }), /清单甲/)
  })

  it('joins a repeated create only while the first is unanswered', async () => {
    const { project, sessions } = await startRoom(world, '重复新建')
    const [, repeat] = await Promise.all([sessions('create'), sessions('create')])
    assert.match(repeat, /没有重复做/)
    assert.equal((await sessionsIn(project)).length, 2)
    await sessions('create')
    assert.equal((await sessionsIn(project)).length, 3)
    const [, short] = (await sessions('get')).match(/（(\w{8})）/)
    assert.match(await sessions('get', { id: short }), /的新会话/)
  })

  it('shares no current session, list, page or chat between devices', async () => {
    const { say, sessions, tool, addPerson } = await startRoom(world, '只属于一台')
    assert.match(await say('[[long]]'), /page=next/)
    await sessions('list')
    const other = await addPerson()
    assert.match(await other.tool('dsh_session_progress'), /还没有当前会话/)
    assert.match(await other.tool('dsh_session_progress', { id: '第一个' }), /还没有念过/)
    assert.match(await other.history({ page: 'next' }), /已经念完了/)

    await tool('dsh_chat', { prompt: '我叫小王' })
    await tool('dsh_chat', { prompt: '记得我吗' })
    await other.tool('dsh_chat', { prompt: '我是另一台' })
    const contextOf = words =>
      JSON.stringify(world.llm.requests.find(r => r.kind === 'text' && r.prompt === words).body)
    assert.match(contextOf('记得我吗'), /我叫小王/)
    assert.doesNotMatch(contextOf('我是另一台'), /我叫小王/)
  })

  it('stays on its session through a chat, a stopped chat and an unconfirmed delete', async () => {
    const { say, sessions, stop, tool, addSession } = await startRoom(world, '手头的')
    await addSession('另说的')
    await tool('dsh_chat', { prompt: '[[hold chatting]]', wait: false })
    await world.llm.held('chatting')
    assert.match(await stop(), /^已停止/)
    await sessions('delete', { title: '另说的' })
    assert.match(await say('接着做'), /^「手头的」说/)
    assert.match(await say('回滚', { sessionId: '另说的' }), /^「另说的」说/)
    assert.match(await sessions('get', { search: '手头的' }), /^当前会话是「手头的」/)
  })

  it('answers bad arguments with a sentence that names them, and changes nothing', async () => {
    const { id, connection, tool, file } = await startRoom(world, '坏参数')
    for (const [name, args, expected] of [
      ['dsh_sessions', {}, /action/],
      ['dsh_sessions', { action: 'constructor' }, /action/],
      ['dsh_say', { prompt: '  ' }, /prompt/],
      ['dsh_say', { prompt: 'x', wait: 'maybe' }, /wait/],
      ['dsh_say', { prompt: 'x', id: { name: '坏参数' } }, /id/],
      ['dsh_session_history', { maxMessages: 'many' }, /maxMessages/],
      ['dsh_sessions', { action: 'update', title: '新', model: 'gpt-9' }, /没有找到.*gpt-9.*模型/],
      ['dsh_settings', { action: 'patch', namespace: 'locale', patch: '{oops' }, /patch/],
      [
        'dsh_session_files',
        { action: 'upload', filename: 'a.txt', content: '你好 world', encoding: 'base64' },
        /base64.*utf8/,
      ],
    ]) {
      const result = await connection.call(name, args)
      assert.equal(result.isError, false)
      assert.match(result.content[0].text, expected)
    }
    assert.deepEqual([await world.titleOf(id), fs.readdirSync(file(''))], ['坏参数', []])
    const blanks = { id: null, new: 'false', workspaceId: '', mode: null, timeoutSeconds: '60', extra: '' }
    assert.match(await tool('DSH-SAY', { prompt: '照常', ...blanks }), /「坏参数」说：echo: 照常/)
    await tool('dsh_session_files', { action: 'upload', path: '记.txt', content: '你好', encoding: 'utf8' })
    assert.equal(fs.readFileSync(file('记.txt'), 'utf8'), '你好')
  })
}
