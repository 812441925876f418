// A reply leads with the point and keeps the rest a sentence away, and control phrases work through `dsh_say` too.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { NO_NEWS, personAt, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'
import { readOn } from '../../support/world.js'

const OFFER = '\n其余的可以说“继续念”。\n（不要念出：继续念用 dsh_session_history page=next。）'
const details = count => Array.from({ length: count }, (_, at) => `细节${at}号要改。`).join('')
const REPORT = `登录超时修好了，测试全过。\n\n${details(120)}\n\n要我现在提交吗？`

export function listeningCases(world) {
  const briefsFor = words =>
    world.llm.requests
      .filter(({ kind, prompt }) => kind === 'text' && prompt.includes(words))
      .map(({ body }) => JSON.stringify(body.messages).split('speech recognition').length - 1)

  it('reads an answer of 300 characters whole', async () => {
    const { say } = await startRoom(world, '短答')
    const answer = `修好了。\n\n${'这是一句十个字的话。'.repeat(29)}完毕了。`
    assert.equal(answer.length, 300)
    assert.equal(await say(`[[say ${answer}]]`), `「短答」说：${answer.replace('\n\n', '\n')}`)
  })

  it('gives the opening and the closing question of a longer one, and every word by reading on', async () => {
    const { say, history, connection } = await startRoom(world, '长答')
    const first = await say(`[[say ${REPORT}]]`)
    assert.equal(first, `「长答」说：登录超时修好了，测试全过。要我现在提交吗？${OFFER}`)
    const pages = await readOn(connection, first)
    assert.ok(pages.every(page => page.length <= 700))
    assert.equal(
      pages
        .join('')
        .match(/细节\d+号要改。/g)
        .join(''),
      details(120),
    )
    assert.equal(await history({ page: 'next' }), '已经念完了。')
  })

  it("reads on for a bare yes to its own offer, and gives the agent a yes to the agent's question", async () => {
    const { say } = await startRoom(world, '好的')
    assert.match(await say(`[[say 修好了。\n\n${details(60)}]]`), /要接着听吗？/)
    assert.match(await say('好'), /^接着念：细节\d号/)
    assert.match(await say(`[[say ${REPORT}]]`), /要我现在提交吗？/)
    assert.match(await say('好'), /说：echo: 好/)
  })

  it('asks before it reads on in an old answer, once a later one was heard to its end', async () => {
    const { say, history } = await startRoom(world, '翻篇')
    await say(`[[say ${REPORT}]]`)
    await say('[[say 提交了]]')
    assert.match(await history({ page: 'next' }), /^最新的已经念完了，前一个还没有。\n要接着听吗？/)
    assert.match(await history({ page: 'next' }), /^接着念：细节0号/)
  })

  it('reads from its start an answer that was not written for a listener', async () => {
    const { id, history } = await startRoom(world, '打字的')
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: `没人在听 [[say ${REPORT}]]` })
    assert.match(await history(), /^「打字的」说：登录超时修好了，测试全过。\n细节0号要改。/)
    await personAt(await world.speaker('device=typist&voice=0')).say('编辑器发的', { id })
    assert.deepEqual([briefsFor('没人在听'), briefsFor('编辑器发的')], [[0], [0]])
  })

  it('tells the agent that someone is listening, and keeps that note out of the history', async () => {
    const { say, history } = await startRoom(world, '有人听')
    await say('说给听的人')
    assert.deepEqual(briefsFor('说给听的人'), [1])
    assert.match(
      await history({ maxMessages: 100_000 }),
      /^「有人听」说：echo: 说给听的人。\n之前的对话.*\n你说：说给听的人。$/,
    )
  })

  it('gives unheard answers oldest first, and then the latest one alone', async () => {
    const { id, submit, history, status } = await startRoom(world, '两句')
    for (const prompt of ['[[say 先的回答]] [[hold two]]', '[[say 后的回答]]']) await submit(prompt)
    world.llm.release('two')
    await until(async () => (await world.events(id, 'turn/end')).length === 2)
    assert.equal(await history(), '「两句」说：先的回答。\n后来它说：后的回答。')
    assert.equal(await history(), '「两句」说：后的回答。')
    assert.equal(await status(), NO_NEWS)
  })

  it('reads a test verdict in a fence, and longer code on request', async () => {
    const { say, history } = await startRoom(world, '代码')
    assert.match(await say('[[say ```\n12 passed, 1 failed\n```]]'), /12 passed, 1 failed/)
    const code = Array.from({ length: 12 }, (_, at) => `const value${at} = ${at}`).join('\n')
    const skipped = await say(`[[say 加了常量。\n\n\`\`\`js\n${code}\n\`\`\`]]`)
    assert.match(skipped, /\n（不要念出：.*full=true。）$/)
    assert.doesNotMatch(skipped, /value11/)
    assert.match(await history({ full: true }), /value11/)
  })

  it('speaks Markdown page by page, and gives it whole with ?voice=0', async () => {
    const { id, say, history, connection } = await startRoom(world, '长文')
    const first = await say('[[long 30]]')
    const second = await history({ page: 'next' })
    assert.equal(await history({ page: 'again' }), second)
    const all = [first, ...(await readOn(connection, second))].join('')
    assert.doesNotMatch(all, /```|\*\*|https:/)
    assert.equal(all.match(/第 \d+ 节/g).length, 30)
    assert.match(all, /结论：全部完成/)

    const whole = await personAt(await world.speaker('device=editor&voice=0')).history({ id })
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
    const { tool, connection } = await startRoom(world, '读文件', { files })
    const read = path => tool('dsh_session_files', { action: 'read', path })
    assert.match(await read('read me'), /README.md.*说明。?\s*你好/s)
    assert.match(await read('a.json'), /^[^{]*a\.json[^{]*\{"action":"list"\}/)
    assert.match(await read('a.png'), /9 字节.*不是文字/)
    const pages = await readOn(connection, await read('big.txt'))
    assert.deepEqual(pages.join('').match(/第\d+行/g), big.split('\n'))
  })

  it('reads a prompt back, and calls a new task by its project', async () => {
    const { submit, project } = await startRoom(world, '回读')
    const reply = await submit(`把 /home/me/shop/src/login.ts 改一下${'，再改一下'.repeat(30)} [[hold read back]]`, {
      new: true,
    })
    assert.match(
      reply,
      new RegExp(`^已提交“把 login\\.ts 改一下.{10,40}…”，在${project.title}开了新任务。\n（不要念出：[^\n]*）$`),
    )
  })

  it('waits 8 s for an answer, 3 s once the agent has used a tool, and longer when asked', async () => {
    const { connection, addSession } = await startRoom(world, '等多久')
    async function secondsFor(prompt, args) {
      const id = await addSession('等')
      const startedAt = performance.now()
      const reply = await connection.say('dsh_say', { id, prompt: `${prompt} [[hold never]]`, ...args })
      assert.match(reply, /^已提交/)
      return (performance.now() - startedAt) / 1000
    }
    const [plain, withTool, asked] = await Promise.all([
      secondsFor('想一想'),
      secondsFor('[[todos]]'),
      secondsFor('[[todos]]', { timeoutSeconds: 9 }),
    ])
    assert.ok(withTool > 2.9 && withTool < plain && plain > 7.9 && asked > 8.9, `${withTool} ${plain} ${asked}`)
  })

  it('does what a control phrase says, and sends none of them to the agent', async () => {
    const { id, say, submit } = await startRoom(world, '口令词')
    const first = await say(`[[say ${REPORT}]]`)
    assert.equal(await say('再说一遍'), first)
    assert.match(await say('继续念'), /^接着念：细节0号/)
    await submit('[[hold phrases]]')
    await world.llm.held('phrases')
    assert.match(await say('有什么进展？'), /^「口令词」.*在思考/)
    await submit('说错的话')
    assert.match(await say('刚才那句撤回'), /^撤下了「说错的话」/)
    assert.equal(await say('停一下'), '已停止「口令词」。')
    await world.idle(id)
    assert.equal((await world.events(id, 'turn/start')).length, 2)
  })

  it('sends the agent whatever is longer or doubtful, starts a new task, or comes from a program', async () => {
    const { id, say } = await startRoom(world, '不是口令')
    for (const prompt of ['停止服务之前先备份', '继续', '拒绝'])
      assert.equal(await say(prompt), `「不是口令」说：echo: ${prompt}。`)
    assert.match(await say('停一下', { new: true }), /开了新任务.*echo: 停一下/)
    const program = personAt(await world.speaker('device=program&voice=0'))
    assert.match(await program.say('有什么进展', { id }), /echo: 有什么进展/)
  })
}
