// The rules of the dialogue, each with a speaker of its own.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { onBothHosts, readOn } from '../support/world.js'

onBothHosts(
  'talking',
  { settings: { listLimit: 3 } },
  world => {
    const lineAbout = async (speaker, title) =>
      (await readOn(speaker, await speaker.say('dsh_status')))
        .join('\n')
        .match(new RegExp(`\\d+\\. 「${title}」.*`))?.[0]

    it('finds a session by a garbled name, a short id or a fragment', async () => {
      const id = await world.session('修复登录超时')
      const speaker = await world.speaker()
      for (const said of ['登陆超时那个', id.slice(8, 16).toUpperCase(), '修复登录超时', id]) {
        assert.match(await speaker.say('dsh_sessions', { action: 'get', id: said }), /会话「修复登录超时」/)
      }
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: '火星探测' }), /没有找到.*火星探测/)
      const near = await speaker.say('dsh_say', { id: '修复登录报错', prompt: '差一点的名字' })
      assert.match(near, /没有找到.*没有执行。相近的有：\n1\. 修复登录超时/)
      assert.equal(world.timesAsked('差一点的名字'), 0)
    })

    it('reads a tie as candidates, does nothing, and takes an ordinal', async () => {
      await world.session('支付回调签名')
      await world.session('支付回调重试')
      const speaker = await world.speaker()
      const asked = await speaker.say('dsh_say', { id: '支付回调', prompt: '平局的话' })
      assert.equal(world.timesAsked('平局的话'), 0)
      const [, second] = asked.match(/2\. (支付回调..)/)
      assert.match(
        await speaker.say('dsh_say', { id: '第二个', prompt: '平局的话' }),
        new RegExp(`「${second}」说：echo: 平局的话`),
      )
    })

    it('numbers a list as it was spoken, and reads on past listLimit', async () => {
      const { id: workspaceId } = await world.workspace('清单项目')
      const ids = []
      for (const name of ['甲', '乙', '丙', '丁']) ids.unshift(await world.session(`清单${name}`, { workspaceId }))
      const speaker = await world.speaker()
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: 2 }), /还没有念过会话列表/)
      const list = await speaker.say('dsh_sessions', { action: 'list', workspaceId: '清单项目' })
      assert.match(
        list,
        new RegExp(
          `有 4 个会话.*\n1\\. 清单丁（${ids[0].slice(8, 16)}），空闲，刚刚\n2\\. 清单丙.*\n3\\. .*\n.*page=next`,
        ),
      )
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: '第四个' }), /只念了 3 个/)
      await world.rest('POST', `/sessions/${ids[3]}/prompt`, { prompt: 'to the top' })
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: '2' }), /清单丙/)
      assert.match(await speaker.say('dsh_session_history', { page: 'next' }), /4\. 清单甲/)
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: '第四个' }), /清单甲/)
    })

    it('gives a prompt sent during another turn its own answer', async () => {
      const { speaker, id } = await world.inSession('排队')
      await world.dsh.api.prompt(id, '[[say 浏览器的回答]] [[hold queue]]')
      await world.llm.held('queue')
      assert.match(await speaker.say('dsh_say', { prompt: '[[say 语音的回答]]', wait: 'false' }), /已提交|仍在发送/)
      const joined = speaker.say('dsh_say', { prompt: '[[say 语音的回答]]' })
      world.llm.release('queue')
      assert.match(await joined, /没有重复发送。「排队」说：语音的回答/)
    })

    it('runs the same text again once its answer was heard', async () => {
      const { speaker } = await world.inSession('再来')
      const replies = await Promise.all([1, 2].map(() => speaker.say('dsh_say', { prompt: '同一句话' })))
      assert.equal(replies.filter(reply => reply.includes('没有重复发送')).length, 1)
      assert.equal(world.timesAsked('同一句话'), 1)
      await speaker.say('dsh_say', { prompt: '同一句话' })
      assert.equal(world.timesAsked('同一句话'), 2)
    })

    it('counts a reply that could not be sent as unheard, and never sends it elsewhere', async () => {
      const id = await world.session('断线')
      const first = await world.speaker('device=dropped')
      const lost = assert.rejects(first.say('dsh_say', { id, prompt: '[[say 没送到的回答]] [[hold drop]]' }))
      await world.llm.held('drop')
      await first.drop()
      await lost
      const second = await world.speaker('device=dropped')
      world.llm.release('drop')
      await until(async () => /回答还没听/.test(await lineAbout(second, '断线')))
      assert.doesNotMatch(second.frames.join(''), /没送到的回答/)
      assert.match(
        await second.say('dsh_say', { prompt: '[[say 没送到的回答]] [[hold drop]]' }),
        /没有重复发送.*没送到的回答/,
      )
      assert.equal(await lineAbout(second, '断线'), undefined)
    })

    it('keeps every unheard answer of a session within reach', async () => {
      const { speaker, id } = await world.inSession('两句')
      for (const prompt of ['[[say 先的回答]] [[hold two]]', '[[say 后的回答]]'])
        await speaker.say('dsh_say', { prompt, wait: false })
      world.llm.release('two')
      await until(() => world.timesAsked('后的回答'))
      await world.idle(id)
      assert.match(
        await speaker.say('dsh_session_history'),
        /^「两句」说：后的回答\n还有一条你没听过的，它说：先的回答/,
      )
      assert.equal(await lineAbout(speaker, '两句'), undefined)
    })

    it('joins a repeated create only while the first is unanswered', async () => {
      const { id: workspaceId } = await world.workspace('重复新建')
      const speaker = await world.speaker()
      const create = () => speaker.say('dsh_sessions', { action: 'create', workspaceId })
      const [, repeat] = await Promise.all([create(), create()])
      assert.match(repeat, /没有重复做/)
      assert.equal((await world.rest('GET', `/workspaces/${workspaceId}`)).sessionIds.length, 1)
      const [, short] = (await create()).match(/（(\w{8})）/)
      assert.equal((await world.rest('GET', `/workspaces/${workspaceId}`)).sessionIds.length, 2)
      assert.match(await speaker.say('dsh_sessions', { action: 'get', id: short }), /未命名会话/)
    })

    it('reports a model error as a failure, now and in the digest until the browser takes over', async () => {
      const { speaker, id } = await world.inSession('出错')
      const result = await speaker.call('dsh_say', { prompt: '[[http 401]]' })
      assert.deepEqual([result.isError, result.error], [true, result.content[0].text])
      assert.match(result.error, /「出错」失败了：模型服务不接受这个 API 密钥/)

      await speaker.say('dsh_say', { prompt: '[[http 401]] [[hold failing]]', wait: false })
      await world.llm.held('failing')
      world.llm.release('failing')
      await until(async () => /失败了/.test(await lineAbout(speaker, '出错')))
      assert.equal(await lineAbout(await world.speaker(), '出错'), undefined)
      await world.dsh.api.prompt(id, '我来')
      await until(async () => !(await lineAbout(speaker, '出错')))
    })

    it('reports a turn that the browser cancelled, and one that hit the length limit', async () => {
      const { speaker, id } = await world.inSession('被停')
      const reply = speaker.say('dsh_say', { prompt: '[[hold cancelled]]' })
      await world.llm.held('cancelled')
      await world.dsh.api.cancel(id)
      assert.match(await reply, /「被停」被停止了，没有做完/)
      assert.match(await speaker.say('dsh_say', { prompt: '半句 [[truncate]]' }), /长度上限.*半句/)
    })

    it('stops at once, and drops and names what it had queued', async () => {
      const { speaker, id } = await world.inSession('叫停')
      await speaker.say('dsh_say', { prompt: '[[hold stop]]', wait: false })
      await world.llm.held('stop')
      await until(async () =>
        (await speaker.say('dsh_say', { prompt: '排在后面的话', wait: false })).includes('已提交'),
      )
      assert.match(await speaker.say('dsh_sessions', { action: 'cancel' }), /已停止「叫停」.*撤下.*排在后面的话/)
      await world.idle(id)
      assert.equal(await lineAbout(speaker, '叫停'), undefined)
      assert.match(await speaker.say('dsh_say', { prompt: '/plan 新的话' }), /echo: \/plan 新的话/)
      assert.equal(world.timesAsked('排在后面的话'), 0)
    })

    it('speaks Markdown page by page, and gives it whole with ?voice=0', async () => {
      const { speaker, id } = await world.inSession('长文')
      const first = await speaker.say('dsh_say', { prompt: '[[long 30]]' })
      const second = await speaker.say('dsh_session_history', { page: 'next' })
      const body = page => page.split('\n（未完')[0]
      assert.equal(body(await speaker.say('dsh_session_history', { page: 'again' })), body(second))
      const all = [first, ...(await readOn(speaker, second))].join('')
      assert.doesNotMatch(all, /```|\*\*|https:|export const/)
      assert.equal(all.match(/第 \d+ 节/g).length, 30)
      assert.match(all, /结论：全部完成/)
      assert.match(await speaker.say('dsh_session_history', { page: 'next' }), /已经念完了/)

      const whole = await (await world.speaker('device=editor&voice=0')).say('dsh_session_history', { id })
      assert.match(whole, /# 报告\n\n## 第 1 节.*```ts\nexport const value30 = 30\n```/s)
      assert.doesNotMatch(whole, /page=next/)
    })

    it('reads a large file to its end, by a spoken name, and never as bare JSON', async () => {
      const big = Array.from({ length: 12_000 }, (_, at) => `第${at}行`).join('\n')
      const files = {
        'README.md': '# 说明\n\n**你好**',
        'big.txt': big,
        'a.json': '{"action":"list"}',
        'a.png': Buffer.alloc(9),
      }
      const { speaker } = await world.inSession('读文件', { cwd: world.folder(undefined, files) })
      const read = path => speaker.say('dsh_session_files', { action: 'read', path })
      assert.match(await read('read me'), /README.md.*\n说明。?\s*你好/)
      assert.match(await read('a.json'), /^文件 a.json.*\n\{"action":"list"\}/)
      assert.match(await read('a.png'), /9 字节）不是文字/)
      const pages = await readOn(speaker, await read('big.txt'))
      assert.equal(
        pages
          .join('')
          .match(/第\d+行/g)
          .join('\n'),
        big,
      )
    })

    it('shares no current session, list or page between devices', async () => {
      const { speaker } = await world.inSession('只属于一台')
      assert.match(await speaker.say('dsh_say', { prompt: '[[long]]' }), /page=next/)
      await speaker.say('dsh_sessions', { action: 'list' })
      const other = await world.speaker()
      assert.match(await other.say('dsh_session_progress'), /还没有当前会话/)
      assert.match(await other.say('dsh_session_progress', { id: '第一个' }), /还没有念过/)
      assert.match(await other.say('dsh_session_history', { page: 'next' }), /已经念完了/)
    })

    it('goes to the session that is named, whichever argument names it, and not to a chat or an undeleted one', async () => {
      const { speaker } = await world.inSession('手头的')
      await world.session('另说的')
      await speaker.say('dsh_chat', { prompt: '顺便问问' })
      await speaker.say('dsh_sessions', { action: 'delete', title: '另说的' })
      assert.match(await speaker.say('dsh_say', { prompt: '接着做' }), /^「手头的」说/)
      assert.match(await speaker.say('dsh_say', { sessionId: '另说的', prompt: '回滚' }), /^「另说的」说/)
      assert.match(await speaker.say('dsh_sessions', { action: 'get', search: '手头的' }), /^会话「手头的」/)
    })

    it('stops one task for a stop that comes twice, and runs a withdrawn prompt when asked again', async () => {
      const { speaker, id: first } = await world.inSession('任务甲')
      const second = await world.session('任务乙')
      for (const id of [first, second]) {
        await speaker.say('dsh_say', { id, prompt: `[[hold ${id}]]`, wait: false })
        await world.llm.held(id)
      }
      assert.match(await speaker.say('dsh_sessions', { action: 'cancel' }), /已停止「任务乙」/)
      await world.idle(second)
      assert.match(await speaker.say('dsh_sessions', { action: 'cancel' }), /^没有停止任何事/)

      await until(async () => /已提交/.test(await speaker.say('dsh_say', { id: first, prompt: '发版', wait: false })))
      assert.match(await speaker.say('dsh_say', { prompt: '发版。', wait: false }), /没有重复发送/)
      await world.dsh.api.cancel(first)
      await until(async () => /被停止了.*撤下/.test(await lineAbout(speaker, '任务甲')))
      assert.match(await speaker.say('dsh_say', { prompt: '发版' }), /^「任务甲」说：echo: 发版/)
    })

    it('hears one answer for a prompt and the one that steered it', async () => {
      const { speaker } = await world.inSession('插话')
      await speaker.say('dsh_say', { prompt: '[[hold steer]]', wait: false })
      await world.llm.held('steer')
      const steer = { prompt: '改成蓝色', mode: 'steer' }
      await until(async () => /已提交/.test(await speaker.say('dsh_say', { ...steer, wait: false })))
      world.llm.release('steer')
      assert.match(await speaker.say('dsh_say', steer), /说：echo: 改成蓝色/)
      assert.equal(await lineAbout(speaker, '插话'), undefined)
    })

    it('keeps one chat per device', async () => {
      const [one, two] = [await world.speaker(), await world.speaker()]
      await one.say('dsh_chat', { prompt: '我叫小王' })
      await one.say('dsh_chat', { prompt: '记得我吗' })
      await two.say('dsh_chat', { prompt: '我是另一台' })
      const contextOf = words =>
        JSON.stringify(world.llm.requests.find(r => r.kind === 'text' && r.prompt === words).body)
      assert.match(contextOf('记得我吗'), /我叫小王/)
      assert.doesNotMatch(contextOf('我是另一台'), /我叫小王/)
    })

    it('answers bad arguments with a sentence that names them, and changes nothing', async () => {
      const cwd = world.folder()
      const { speaker, id } = await world.inSession('坏参数', { cwd })
      for (const [tool, args, expected] of [
        ['dsh_sessions', {}, /action/],
        ['dsh_sessions', { action: 'constructor' }, /action/],
        ['dsh_say', { prompt: '  ' }, /prompt/],
        ['dsh_say', { prompt: 'x', wait: 'maybe' }, /wait/],
        ['dsh_session_history', { maxMessages: 'many' }, /maxMessages/],
        ['dsh_sessions', { action: 'update', title: '新', model: 'gpt-9' }, /没有找到.*gpt-9.*模型/],
        ['dsh_settings', { action: 'patch', namespace: 'locale', patch: '{oops' }, /patch/],
        ['dsh_session_files', { action: 'upload', filename: 'a.txt', content: '你好 world' }, /base64.*utf8/],
      ]) {
        const result = await speaker.call(tool, args)
        assert.equal(result.isError, false)
        assert.match(result.content[0].text, expected)
      }
      assert.deepEqual([await world.titleOf(id), fs.readdirSync(cwd)], ['坏参数', []])
      const blanks = {
        prompt: '照常',
        id: null,
        new: 'false',
        workspaceId: '',
        mode: null,
        timeoutSeconds: '30',
        extra: 1,
      }
      assert.match(await speaker.say('DSH-SAY', blanks), /「坏参数」说：echo: 照常/)
      await speaker.say('dsh_session_files', { action: 'upload', path: '记.txt', content: '你好', encoding: 'utf8' })
      assert.equal(fs.readFileSync(path.join(cwd, '记.txt'), 'utf8'), '你好')
    })
  },
  { concurrency: 8 },
)
