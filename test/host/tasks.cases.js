import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { beat, GARAGE, isBeating, KITCHEN, waitFor } from './support.js'

/** Tasks beyond one turn, on DSH 0.2. */
export function taskCases(dsh) {
  const { story, settled, results } = dsh
  const isRunning = async id => (await dsh.call('sessions.get', id)).running
  const eventsOf = async id => (await dsh.call('heard')).tasks.filter(each => each.id === id).map(({ type }) => type)
  const turnsOf = async id => (await dsh.api.history(id)).filter(({ type }) => type === 'turn/start').length

  /** A new session whose first prompt, from the kitchen, has been answered. */
  async function begin(text) {
    const cwd = dsh.folder()
    const id = await dsh.session({ cwd })
    const task = await dsh.send(id, text, KITCHEN)
    await dsh.call('done', task)
    const file = name => path.join(cwd, name)
    return { id, task, file, touch: name => fs.writeFileSync(file(name), '') }
  }

  it('runs until its sub-agent has reported, with no gap', async () => {
    const { id, task } = await begin(
      '[[subagent 查日志 [[bash true]] [[hold child]]]] [[say 派了]] [[woken [[say 查完了]]]]',
    )
    await dsh.llm.held('child')
    const { ours, dsh: theirs } = await dsh.call('compare', id)
    assert.deepEqual(
      [ours.running, ours.turn, ours.subagents],
      [true, false, [{ id: theirs.subagents[0], label: '查日志' }]],
    )
    assert.equal(await dsh.call('sessions.get', theirs.subagents[0]), undefined)
    assert.deepEqual((await results(task))[0].left.subagents, ours.subagents)
    dsh.llm.release('child')
    assert.deepEqual(await story(task), ['prompt completed 派了', 'subagent completed 查完了'])
    assert.deepEqual(await eventsOf(task), ['started', 'answered', 'answered', 'settled'])
    assert.equal((await dsh.call('sessions.get', id)).lastOutcome, 'completed')
    // The child's tool call counts as one of the listed session.
    assert.equal((await dsh.call('heard')).tools.filter(each => each === id).length, 2)
  })

  it("tells a job's failure, and does not take a command in the foreground for a job", async () => {
    const { id, task, touch } = await begin(
      `[[bash true]] [[job ${waitFor('go')} # 跑测试]] [[say 在跑]] [[woken [[http 401]]]]`,
    )
    assert.deepEqual(
      (await results(task))[0].left.jobs.map(({ label }) => label),
      ['跑测试'],
    )
    assert.equal(await isRunning(id), true)
    touch('go')
    assert.deepEqual(await story(task), ['prompt completed 在跑', 'job error '])
    assert.deepEqual(await eventsOf(task), ['started', 'answered', 'failed', 'settled'])
    assert.equal((await dsh.call('sessions.get', id)).lastOutcome, 'error')
  })

  it("leaves an earlier task's job out of the status, and gives its later answer to that task", async () => {
    const { id, task, touch } = await begin(
      `[[job ${waitFor('go')} # 开发服务器]] [[say 起来了]] [[woken [[say 它退出了]]]]`,
    )
    const later = await dsh.send(id, 'other work', GARAGE)
    await settled(later)
    const { running, jobs, olderJobs } = (await dsh.call('compare', id)).ours
    assert.deepEqual([running, jobs, olderJobs.map(({ label }) => label)], [false, [], ['开发服务器']])
    const order = (await dsh.call('heard')).tasks.filter(each => each.sessionId === id).map(({ type }) => type)
    assert.deepEqual(order, ['started', 'answered', 'settled', 'started', 'answered', 'settled'])
    touch('go')
    await results(task, 2)
    assert.deepEqual(await story(task), ['prompt completed 起来了', 'job completed 它退出了'])
    assert.deepEqual(await story(later), ['prompt completed echo: other work'])
  })

  it("keeps an earlier task's sub-agent running, and tells its owners even if it reports within another's turn", async () => {
    const { id, task } = await begin('[[subagent [[hold early]]]] [[say 派了]] [[woken [[say 两件都好了]]]]')
    const quick = await dsh.send(id, 'quick', GARAGE)
    assert.equal((await settled(quick)).results[0].left.subagents.length, 1)
    assert.equal(await isRunning(id), true)
    await dsh.api.prompt(id, '[[hold typed]]')
    await dsh.llm.held('typed')
    const typed = await dsh.call('tasks.latest', id)
    assert.deepEqual([typed.typed, typed.owners], [true, []])
    dsh.llm.release('early')
    await until(async () => (await dsh.call('tasks.activity', id)).subagents.length === 0)
    dsh.llm.release('typed')
    assert.deepEqual(await story(task), ['prompt completed 派了', 'subagent completed 两件都好了'])
    assert.deepEqual(await story(typed.id), ['prompt completed 两件都好了'])
  })

  it("tells only a goal's end, however it comes", async () => {
    const goals = await Promise.all([
      begin('[[goal 修好测试 [[round]] [[round [[hold round]]]] [[round [[say 全过了]]]]]] [[say 开始]]'),
      begin('[[goal [[round]] [[round]] [[round [[blocked 缺少密钥]] [[say 卡住了]]]]]] [[say 开始]]'),
      begin('[[tool create_goal {"objective":"x","max_goal_rounds":1}]] [[goal [[round]] [[round]]]] [[say 开始]]'),
    ])
    await dsh.llm.held('round')
    assert.deepEqual((await dsh.call('tasks.activity', goals[0].id)).goal, {
      objective: '修好测试',
      round: 2,
      maxRounds: 256,
    })
    dsh.llm.release('round')
    const ends = [
      ['goal completed 全过了', 'complete', 'answered'],
      ['goal completed 卡住了', 'blocked', 'failed'],
      ['goal completed round 1', 'blocked', 'failed'],
    ]
    for (const [at, [last, phase, event]] of ends.entries()) {
      const { task } = goals[at]
      assert.deepEqual(await story(task), ['prompt completed 开始', last])
      assert.equal((await results(task))[1].goalEnd.phase, phase)
      assert.deepEqual(await eventsOf(task), ['started', 'answered', event, 'settled'])
    }
    assert.equal((await results(goals[1].task))[1].goalEnd.reason, '缺少密钥')
    assert.equal((await dsh.call('sessions.get', goals[1].id)).lastOutcome, 'blocked')
  })

  it("gives a reminder's turn to the task that set it", async () => {
    const { id, task } = await begin('[[remind 1 [[hold reminded]] [[say 该喝水了]]]] [[say 记下了]]')
    await dsh.llm.held('reminded')
    assert.equal(await isRunning(id), true)
    dsh.llm.release('reminded')
    assert.deepEqual(await story(task), ['prompt completed 记下了', 'reminder completed 该喝水了'])
  })

  it('stops sub-agents at every depth, their jobs, its own job and its goal, and nothing wakes it', async () => {
    await dsh.api.updateSettings('subagent', { maxDepth: 2 })
    const { id, task, file } = await begin(`[[remind 3600 喝水]] [[job ${beat('job')} # 构建]]
      [[subagent 外层 [[job ${beat('inner')}]] [[subagent 里层 [[bash ${beat('deep')}]]]] [[hold outer]]]]
      [[goal 做完 [[round [[hold resumed]]]] [[round]]]] [[say 都派了]]`)
    const beating = () => Promise.all(['job', 'inner', 'deep'].map(name => isBeating(file(name))))
    await until(async () => !(await beating()).includes(false))
    const { goal } = (await dsh.call('compare', id)).dsh
    assert.equal(goal.activation, 'armed')

    const stopped = await dsh.call('tasks.stop', id, 'garage')
    const labels = [...stopped.subagents, ...stopped.jobs].map(({ label }) => label)
    assert.deepEqual([...labels, ...stopped.unconfirmed].sort(), ['外层', '构建', '里层'])
    assert.deepEqual([stopped.turn, stopped.goal.objective], [false, '做完'])
    assert.deepEqual(await story(task), ['prompt completed 都派了', 'goal cancelled '])
    assert.equal((await results(task))[1].stoppedBy, 'garage')
    assert.deepEqual(await beating(), [false, false, false])
    const after = (await dsh.call('compare', id)).dsh
    assert.deepEqual([after.subagents, after.jobs, after.reminders.length, after.goal.phase], [[], [], 1, 'paused'])
    assert.equal((await dsh.call('sessions.get', id)).lastOutcome, 'cancelled')
    assert.equal(await turnsOf(id), 1)

    const again = await dsh.send(id, '[[subagent [[hold again]]]] [[say 又派了]] [[woken [[say 好了]]]]', KITCHEN)
    await dsh.call('done', again)
    dsh.llm.release('again')
    assert.deepEqual(await story(again), ['prompt completed 又派了', 'subagent completed 好了'])
    assert.equal(await turnsOf(id), 3)
    assert.ok(dsh.modelSaw('The user stopped this work'))

    assert.equal(await dsh.call('controls.resumeGoal', id, GARAGE.from), true)
    await dsh.llm.held('resumed')
    const resumed = await dsh.call('tasks.latest', id)
    assert.deepEqual(resumed.owners, ['garage'])
    await dsh.api.cancel(id)
    assert.equal(
      (await settled(resumed.id)).results.map(({ kind, goalEnd }) => `${kind} ${goalEnd.phase}`).join(),
      'cancelled paused',
    )
  })

  it('names an older job at a stop, and ends it when asked to or when the session is archived', async () => {
    for (const end of [
      id => dsh.call('tasks.stop', id, 'kitchen', { olderJobs: true }),
      id => dsh.call('sessions.archive', id),
    ]) {
      const { id, task, file } = await begin(`[[job ${beat('server')} # 开发服务器]] [[say 起来了]]`)
      await dsh.say(id, 'later')
      await until(() => isBeating(file('server')))
      const stopped = await dsh.call('tasks.stop', id, 'kitchen')
      assert.deepEqual([stopped.jobs, stopped.olderJobs.map(({ label }) => label)], [[], ['开发服务器']])
      await end(id)
      await until(async () => (await dsh.call('tasks.activity', id)).olderJobs.length === 0)
      assert.deepEqual([await isBeating(file('server')), await turnsOf(id), (await story(task)).length], [false, 2, 1])
    }
  })

  it("withdraws a caller's last prompt, and at a stop tells the others that theirs will not run", async () => {
    const id = await dsh.session()
    const first = await dsh.send(id, '[[job sleep 60]] [[hold queue of three]] [[say 半句]]', KITCHEN)
    await dsh.llm.held('queue of three')
    const [mine, theirs, last] = [
      await dsh.send(id, 'unrun 1', KITCHEN),
      await dsh.send(id, 'unrun 2', GARAGE),
      await dsh.send(id, 'unrun 3', KITCHEN),
    ]
    await dsh.api.prompt(id, 'typed and left waiting')
    assert.equal(await dsh.call('tasks.withdraw', id, 'kitchen'), 'unrun 3')
    assert.equal(await dsh.call('tasks.withdraw', id, 'study'), undefined)
    assert.deepEqual(await dsh.call('details.queue', id), [
      { text: 'unrun 1', caller: 'kitchen' },
      { text: 'unrun 2', caller: 'garage' },
      { text: 'typed and left waiting' },
    ])
    const stopped = await dsh.call('tasks.stop', id, 'kitchen')
    assert.deepEqual([stopped.turn, stopped.dropped], [true, ['unrun 1']])
    assert.deepEqual(await story(first), ['prompt cancelled 半句'])
    for (const task of [mine, theirs, last]) assert.deepEqual(await story(task), ['prompt dropped '])
    assert.deepEqual([await turnsOf(id), await isRunning(id)], [1, false])
  })

  it('names a job that is slow to end, and gives the result only when it has', async () => {
    const id = await dsh.session()
    const task = await dsh.send(id, '[[hold stubborn]] [[say 起来了]]', KITCHEN)
    await dsh.llm.held('stubborn')
    await dsh.call('startStubbornJob', id, '不肯停')
    dsh.llm.release('stubborn')
    await results(task)
    const { jobs, unconfirmed } = await dsh.call('tasks.stop', id, 'kitchen')
    assert.deepEqual([jobs, unconfirmed, await isRunning(id), (await results(task)).length], [[], ['不肯停'], true, 1])
    await dsh.call('endStubbornJob')
    assert.deepEqual(await story(task), ['prompt completed 起来了', 'job cancelled '])
    assert.equal(await turnsOf(id), 1)
  })

  it('does not run a parked prompt when the browser cancels and prompts again', async () => {
    const id = await dsh.session()
    await dsh.send(id, '[[bash sleep 60]]', KITCHEN)
    await until(async () => (await dsh.call('details.doing', id)).calls.length === 1)
    const parked = await dsh.send(id, 'parked behind the browser', KITCHEN)
    await dsh.call('cancelAndType', id, 'typed instead')
    await until(async () => (await dsh.call('turns.latest', id))?.text === 'echo: typed instead')
    const { state, output } = await dsh.call('details.lastCommand', id)
    assert.deepEqual([state, output], ['stopped', undefined])
    assert.deepEqual([await story(parked), dsh.modelSaw('parked behind the browser')], [['prompt dropped '], false])
  })

  it('makes whoever steers or answers an owner of the task', async () => {
    const id = await dsh.session()
    await dsh.api.prompt(id, '[[ask]] [[hold owners]]')
    const request = await until(() => dsh.pendingIn(id))
    const { id: task } = await dsh.call('tasks.latest', id)
    await dsh.call('tasks.claim', id, 'garage')
    const steer = await dsh.send(id, 'turn left', { ...KITCHEN, mode: 'steer' })
    await dsh.call('pending.answer', request.id, [{ id: 'db', selected: ['PostgreSQL'] }])
    const done = await settled(steer)
    assert.deepEqual([done.id, done.owners, done.typed, done.spoken], [task, ['garage', 'kitchen'], true, false])
    assert.deepEqual(await eventsOf(task), ['started', 'needs-person', 'answered', 'settled'])
  })

  it("adds the listening note once to each turn of a speaker's task, and to no other", async () => {
    const { id, task } = await begin('[[todos]] [[subagent [[hold briefed]]]] [[say 好]] [[woken [[say 完]]]]')
    dsh.llm.release('briefed')
    const { results: both } = await settled(task)
    for (const result of both) assert.equal((await dsh.call('tasks.outcome', result)).briefed, true)
    assert.equal((await dsh.say(id, 'from REST')).briefed, undefined)
    await dsh.api.prompt(id, 'from the browser')
    await until(async () => (await dsh.call('turns.latest', id)).text === 'echo: from the browser')
    const { body } = dsh.llm.requests.findLast(({ prompt, kind }) => prompt === 'from the browser' && kind === 'text')
    assert.equal(JSON.stringify(body).split('speech recognition').length - 1, 2)
    assert.doesNotMatch(JSON.stringify(await dsh.call('sessions.messages', id)), /speech recognition/)
  })

  it('does not blame the model for a folder that was moved', async () => {
    const { id, file } = await begin('hello')
    fs.renameSync(file(''), `${file('')}-moved`)
    assert.equal((await dsh.say(id, 'again')).error.code, 'WORKSPACE_MISSING')
  })
}
