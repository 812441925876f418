import assert from 'node:assert/strict'
import { it } from 'node:test'
import { until } from '../support/wait.js'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

export function turnCases(dsh) {
  const outcome = async requestId => {
    const { kind, text } = await dsh.call('done', requestId)
    return [kind, text]
  }
  /** A new session in which a turn of ours waits for `llm.release(name)`. */
  async function busySession(name, markers = '') {
    const id = await dsh.session()
    const first = await dsh.send(id, `${name} [[hold ${name}]] ${markers}`)
    await dsh.llm.held(name)
    return { id, first }
  }

  it('streams a turn, and agrees with DSH on its figures', async () => {
    const id = await dsh.session()
    await dsh.call('watch', id)
    const request = await dsh.send(id, '[[todos]] [[think]] [[say 这是一段要分几次送到的回答。]]')
    const done = await dsh.call('done', request)
    assert.equal(done.text, '这是一段要分几次送到的回答。')
    assert.match(done.reasoning, /^Scripted reasoning/)
    assert.deepEqual(
      done.toolCalls.map(({ name }) => name),
      ['todo_write'],
    )

    const { updates } = await dsh.call('state', request)
    const of = type => updates.filter(update => update.type === type)
    assert.deepEqual(
      of('delta').map(({ delta }) => delta),
      ['先调用工具。', '这是一段要分几次', '送到的回答。'],
    )
    assert.equal(
      of('reasoning')
        .map(({ delta }) => delta)
        .join(''),
      done.reasoning,
    )
    assert.equal(of('tool_result')[0].id, of('tool_call')[0].id)
    assert.match(of('tool_result')[0].result, /todo/i)
    assert.equal(of('usage')[0].usage.outputTokens + of('usage')[1].usage.outputTokens, done.usage.outputTokens)

    const theirs =
      dsh.host === 'legacy'
        ? (await dsh.api.call('session', 'history', { sessionId: id })).projections
        : await dsh.api.call('session', 'projections', { sessionId: id })
    const { uncachedInputTokens: inputTokens, ...tokens } = theirs.values.tokenUsage
    const progress = await dsh.call('sessions.progress', id)
    assert.deepEqual(progress.stats, theirs.values.sessionStats)
    assert.deepEqual(progress.usage, { inputTokens, ...tokens })
    assert.deepEqual(await dsh.call('turns.latest', id), done)
    const { events } = await dsh.call('heard')
    assert.ok(events.some(event => event.id === id && event.type === 'turn/end' && event.seq === done.seq))

    await dsh.say(id, 'no list this time')
    assert.equal((await dsh.call('sessions.progress', id)).todos.length, 3)
  })

  it('gives each queued prompt its own answer, among those of the browser', async () => {
    const { id, first } = await busySession('queue')
    await dsh.api.prompt(id, 'theirs')
    const second = await dsh.send(id, 'second')
    assert.equal((await dsh.call('state', second)).started, false)
    await until(async () => (await dsh.call('state', first)).soFar.text === 'echo: qu')
    assert.ok((await dsh.call('sessions.running')).some(row => row.id === id))
    dsh.llm.release('queue')
    assert.deepEqual(await outcome(first), ['completed', 'echo: queue'])
    assert.deepEqual(await outcome(second), ['completed', 'echo: second'])
    const { updates } = await dsh.call('state', second)
    assert.equal(updates.map(({ delta }) => delta).join(''), 'echo: second')
    assert.equal((await dsh.call('sessions.get', id)).running, false)
    assert.deepEqual(await dsh.story(first), ['prompt completed echo: queue'])
    assert.deepEqual(await dsh.story(second), ['prompt completed echo: second'])
  })

  it('ends a steering prompt with the turn that it joined', async () => {
    const { id, first } = await busySession('steer')
    const steering = await dsh.send(id, 'turn left', { mode: 'steer' })
    dsh.llm.release('steer')
    assert.deepEqual(await outcome(steering), ['completed', 'echo: turn left'])
    assert.equal((await dsh.call('done', first)).seq, (await dsh.call('done', steering)).seq)
  })

  it('follows a queued prompt that the browser steers, edits or removes', async () => {
    const { id, first } = await busySession('edit')
    const requests = [await dsh.send(id, 'steered'), await dsh.send(id, 'unedited'), await dsh.send(id, 'removed')]
    const items = await dsh.call('queued', id)
    const actions = [
      { kind: 'steer' },
      { kind: 'edit', content: [{ type: 'text', text: 'edited' }] },
      { kind: 'remove' },
    ]
    for (const [at, action] of actions.entries()) {
      await dsh.api.call('session', 'updateQueue', { sessionId: id, itemId: items[at].id, action })
    }
    dsh.llm.release('edit')
    const expected = [
      ['completed', 'echo: steered'],
      ['completed', 'echo: edited'],
      ['dropped', ''],
    ]
    assert.deepEqual(await Promise.all(requests.map(outcome)), expected)
    assert.equal((await dsh.call('tasks.get', requests[0])).id, first)
    assert.deepEqual(await dsh.story(requests[2]), ['prompt dropped '])
  })

  it('stops a prompt at any point on its way to DSH', async () => {
    const id = await dsh.session()
    for (const ticks of [0, 3, 6, 12, 200]) {
      const prompt = dsh.promptOf(id, `[[hold never]] ${ticks}`)
      const { turn, dropped } = await dsh.call('startAndStop', prompt, ticks)
      assert.deepEqual(dropped, turn ? [] : [prompt.text])
      assert.deepEqual(await outcome(prompt.requestId), [turn ? 'cancelled' : 'dropped', ''])
      assert.deepEqual(await dsh.story(prompt.requestId), [turn ? 'prompt cancelled ' : 'prompt dropped '])
    }
    assert.equal((await dsh.say(id, 'again')).text, 'echo: again')
    const nothing = { turn: false, subagents: [], jobs: [], dropped: [], olderJobs: [], unconfirmed: [] }
    assert.deepEqual(await dsh.call('tasks.stop', id, 'rest'), nothing)
  })

  it('runs a prompt that is sent while a turn is being cancelled', async () => {
    const { id, first } = await busySession('swap')
    const prompt = dsh.promptOf(id, 'instead')
    await dsh.call('stopAndStart', prompt)
    assert.equal((await outcome(first))[0], 'cancelled')
    assert.deepEqual(await outcome(prompt.requestId), ['completed', 'echo: instead'])
  })

  it('ends a turn that is cancelled before the model has replied', async () => {
    const { id, first } = await busySession('silent', '[[http 401]]')
    await dsh.api.cancel(id)
    assert.deepEqual(await outcome(first), ['cancelled', ''])
    assert.equal((await dsh.call('turns.latest', id)).kind, 'cancelled')
    await dsh.say(id, 'later')
    assert.deepEqual(await dsh.story(first), ['prompt cancelled '])
  })

  const stops = {
    'our cancel': async id => assert.deepEqual((await dsh.call('tasks.stop', id, 'rest')).dropped, [`parked in ${id}`]),
    'a cancel in the browser': id => dsh.api.cancel(id),
    'a failed turn': (_, name) => dsh.llm.release(name),
  }
  for (const [name, stop] of Object.entries(stops)) {
    it(`drops our queued prompt, and not the browser's, after ${name}`, async () => {
      const fails = name === 'a failed turn'
      const { id, first } = await busySession(name, fails ? '[[http 401]]' : '')
      const parked = await dsh.send(id, `parked in ${id}`)
      await dsh.api.prompt(id, `theirs in ${id}`)
      await stop(id, name)
      const { kind, error } = await dsh.call('done', first)
      assert.deepEqual([kind, error?.code], fails ? ['error', 'AUTH'] : ['cancelled', undefined])
      assert.deepEqual(await outcome(parked), ['dropped', ''])
      assert.equal((await dsh.say(id, 'next')).text, 'echo: next')
      assert.deepEqual([dsh.modelSaw(`parked in ${id}`), dsh.modelSaw(`theirs in ${id}`)], [false, true])
    })
  }

  it('names a failing model, an empty answer and a cut one', async () => {
    const ends = [
      '[[http 500]]',
      '[[empty]]',
      '[[think]] [[empty]]',
      '[[truncate]] [[say cut]]',
      '[[flaky 1]] [[say at last]]',
    ]
    const outcomes = await Promise.all(ends.map(async text => dsh.say(await dsh.session(), text)))
    assert.deepEqual(
      outcomes.map(({ kind, text, error }) => [kind, text, error?.code]),
      [
        ['error', '', 'SERVER'],
        ['error', '', 'EMPTY_RESPONSE'],
        ['completed', '', undefined],
        ['max-tokens', 'cut', undefined],
        ['completed', 'at last', undefined],
      ],
    )
  })

  if (dsh.host === 'legacy') {
    it('says which abilities need a newer DSH', async () => {
      const id = await dsh.session()
      for (const method of ['details.reminders', 'details.context', 'sessions.restore', 'controls.setPermission']) {
        await assert.rejects(dsh.call(method, id), { message: /needs DSH 0.2/ }, method)
      }
    })
  }

  it('sends a slash command to the model as text', async () => {
    const id = await dsh.session()
    assert.equal((await dsh.say(id, '/permission danger-full-access')).text, 'echo: /permission danger-full-access')
    assert.equal((await dsh.call('sessions.setup', id)).unsandboxed, false)
  })

  it('hands an image to a model that takes images', async () => {
    const sent = dsh.say(await dsh.session(), 'see', { images: [{ mimeType: 'image/png', data: PIXEL }] })
    if (dsh.host === 'legacy') return assert.rejects(sent, { code: 'BAD_REQUEST', message: /does not support image/ })
    assert.equal((await sent).kind, 'completed')
    assert.ok(dsh.modelSaw('"type":"image"'))
  })

  it("gives DSH's reason for a refused image or an unknown session", async () => {
    const id = await dsh.session()
    const images = [{ mimeType: 'image/png', data: PIXEL.slice(8) }]
    await assert.rejects(dsh.send(id, 'look', { images }), {
      code: 'BAD_REQUEST',
      message: /not accept the image: .*image/i,
    })
    await assert.rejects(dsh.send('session-none', 'hello'), { code: 'NOT_FOUND' })
    assert.equal(await dsh.call('turns.latest', id), undefined)
  })
}
