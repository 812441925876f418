import assert from 'node:assert/strict'
import { join } from 'node:path'
import { it } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { QUIET_MS } from '../../src/voice/confirmation.ts'
import { skippableClock } from '../support/clock.js'
import { until } from '../support/wait.js'
import { codeIn, onDsh } from '../support/world.js'
import { folderAt, readTree } from './project.js'
import { occupyStore } from './rig.js'

const CHANGES = ['dsh_session_progress', { about: 'changes' }]
const UNDO = ['dsh_sessions', { action: 'undo' }]
const devices = { reader: { access: 'read' }, english: { language: 'en', access: 'write' } }
const { env, skip } = skippableClock()

async function confirmed(speaker, tool, args) {
  const confirm = codeIn(await speaker.say(tool, args))
  skip(QUIET_MS)
  return speaker.say(tool, { ...args, confirm })
}

onDsh('changes, undo and redo on a real DSH', { devices, env, settings: { serverAccess: 'approve' } }, world => {
  async function inProject(title, files) {
    const project = folderAt(world.folder())
    project.commit(files)
    return { project, ...(await world.inSession(title, { cwd: project.root })) }
  }

  it('takes back what a sub-agent wrote after its parent had answered, and tells the agent', async () => {
    const { project, speaker, id } = await inProject('改登录', { 'src/login.js': 'a\nb\n', 'old.txt': 'x\n' })
    project.write({ 'src/login.js': 'a\nb\nmine\n', 'draft.md': 'mine\n' })
    const before = readTree(project.root)
    const work = 'until [ -e .git/go ]; do sleep .1; done; echo c >> src/login.js; rm old.txt; seq 3 > 新的.txt'
    const prompt = `[[subagent 改文件 [[bash ${work}]]]] [[say 派出去了]] [[woken [[say 改完了]]]]`
    await speaker.say('dsh_say', { prompt })
    await until(async () => /派出去了/.test(await speaker.say('dsh_session_history', {})), "the parent's answer")
    assert.match(await speaker.say(...UNDO), /任务还在进行，没有动文件/)
    project.write({ '.git/go': '' })
    await world.idle(id)
    project.remove('.git/go')
    const after = readTree(project.root)

    assert.ok(
      (await speaker.say(...CHANGES)).startsWith(
        '最近的任务改了 3 个文件，加 4 行，删 1 行。新建 新的.txt，加 3 行。删除 old.txt，删 1 行。修改 login.js，加 1 行。' +
          '在 main 分支。有 4 个文件未提交，加 6 行，删 1 行。',
      ),
    )
    assert.match(await speaker.say('dsh_session_history', { page: 'next' }), /未提交的文件：.*draft\.md/s)
    assert.match(await world.devices.reader.say('dsh_sessions', { action: 'undo', id }), /权限不够/)
    const question = await speaker.say(...UNDO)
    assert.match(
      question,
      /「改登录」.*old\.txt、login\.js、新的\.txt。任务新建的 1 个文件会删掉。任务期间手动改的也会一起撤销，被忽略的文件不动/,
    )
    assert.deepEqual(readTree(project.root), after)
    skip(QUIET_MS)
    assert.match(await speaker.say('dsh_sessions', { action: 'undo', confirm: codeIn(question) }), /还原了 3 个文件/)
    assert.deepEqual(readTree(project.root), before)
    assert.match(await speaker.say(...UNDO), /已经撤销过了/)

    await speaker.say('dsh_say', { prompt: '撤销之后 [[say 知道了]]' })
    const heard = await until(() => world.llm.requests.find(({ prompt }) => prompt?.includes('撤销之后')), 'the prompt')
    assert.match(JSON.stringify(heard), /The user undid the file changes.*src\/login\.js/)
    await world.idle(id)
    assert.equal((await world.rest('POST', `/sessions/${id}/redo`)).files.length, 3)
    assert.deepEqual(readTree(project.root), after)
  })

  it('keeps a queued prompt apart from the task before it, and speaks English', async () => {
    const { project, id } = await inProject('Queue', { 'a.txt': 'a\n' })
    const say = (tool, args) => world.devices.english.say(tool, { id, ...args })
    const first = say('dsh_say', { prompt: '[[bash echo 1 > first.txt]] [[hold queue]]' })
    await world.llm.held('queue')
    const second = (await world.speaker()).say('dsh_say', { id, prompt: '[[bash mv a.txt b.txt]] [[say moved]]' })
    await until(async () => /moved/.test(await say('dsh_session_progress', { about: 'queue' })), 'the queued prompt')
    assert.match(await say(...CHANGES), /^So far it has changed 1 file\. New file first\.txt, 1 line added\./)
    world.llm.release('queue')
    await Promise.all([first, second, until(() => project.has('b.txt'), 'the second task')])
    await world.idle(id)
    assert.match(await say(...CHANGES), /^The last task changed 1 file\. Renamed a\.txt to b\.txt\. The branch is main/)
    assert.match(await confirmed({ say }, ...UNDO), /^Undone: 1 file reverted/)
    assert.deepEqual(['a.txt', 'b.txt', 'first.txt'].map(project.has), [true, false, true])
    assert.match(await confirmed({ say }, 'dsh_sessions', { action: 'redo' }), /^Redone/)
    assert.equal(project.read('b.txt'), 'a\n')
  })

  it("falls back to DSH's record for a task from elsewhere, and to Git before any task", async () => {
    const { project, speaker, id } = await inProject('键盘', { 'a.txt': 'a\n' })
    project.write({ 'mine.txt': '1\n2\n' })
    assert.match(
      await speaker.say(...CHANGES),
      /只能看 Git。在 main 分支。有 1 个文件未提交。新建 mine\.txt，加 2 行。/,
    )
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: '[[bash echo b >> a.txt]]' })
    await world.idle(id)
    const { task } = await until(async () => {
      const changes = await world.rest('GET', `/sessions/${id}/changes`)
      return changes.task.files[0] && changes
    }, "DSH's record")
    assert.deepEqual([task.source, task.files], ['dsh', [{ path: 'a.txt', added: 1, removed: 0 }]])
    assert.match(await speaker.say(...CHANGES), /修改 a\.txt，加 1 行。这个任务没有快照/)
    assert.match(await speaker.say(...UNDO), /不是从音箱发起的，没有快照/)
    assert.equal((await world.http('POST', `/sessions/${id}/undo`)).status, 409)
  })

  it('keeps the store from the file tools, and undo from whoever may not prompt the session', async () => {
    const { speaker, id } = await inProject('私有', { 'a.txt': 'a\n' })
    await speaker.say('dsh_say', { prompt: '[[say 好]]' })
    await world.idle(id)
    const { homeDir } = world.dsh
    assert.ok(Object.keys(readTree(join(homeDir, 'snapshots'))).some(path => path.endsWith('entries.json')))
    const around = await world.session('家', { cwd: join(homeDir, '..') })
    const path = encodeURIComponent(join(homeDir, 'snapshots'))
    assert.equal((await world.http('GET', `/sessions/${around}/files?path=${path}`)).status, 403)
    assert.match(await world.devices.english.say('dsh_sessions', { action: 'undo', id: around }), /to approve/)
  })

  it('lets no tool write before the snapshot is whole, and none after a stop in that wait', async () => {
    const { project, speaker, id } = await inProject('等快照', { 'a.txt': 'a\n' })
    const release = await occupyStore(world.dsh.homeDir, project)
    const write = '[[tool write {"file_path":"early.txt","content":"x"}]]'
    await speaker.say('dsh_say', { prompt: write, wait: false })
    await until(async () => (await world.events(id, 'tool/call'))[0], 'the tool call')
    await sleep(300)
    assert.equal(project.has('early.txt'), false)
    const stopping = speaker.say('dsh_sessions', { action: 'cancel' })
    await sleep(300)
    await release()
    await stopping
    await world.idle(id)
    assert.match(await speaker.say(...UNDO), /没有可以撤销的/)
    assert.equal(project.has('early.txt'), false)
  })

  it('flat tools reach the same, and a long list comes in pages', async () => {
    await world.save({ toolMode: 'flat' })
    const project = folderAt(world.folder())
    const id = await world.session('平铺', { cwd: project.root })
    const speaker = await world.speaker()
    await speaker.say('dsh_conversation_prompt', { id, prompt: '[[bash touch a b c d e]]' })
    await until(() => project.has('e'), 'the task')
    await world.idle(id)
    const first = await speaker.say('dsh_sessions_todos', { id, about: 'changes' })
    assert.match(first, /改了 5 个文件。新建 a。新建 b。新建 c。这个目录不是 Git 仓库。/)
    assert.match(await speaker.say('dsh_sessions_history', { page: 'next' }), /新建 d。.*新建 e。/s)
    assert.match(await confirmed(speaker, 'dsh_sessions_update', { action: 'undo', id }), /还原了 5 个文件/)
    assert.deepEqual(readTree(project.root), {})
  })
})
