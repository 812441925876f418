// The self-hosted broker keeps one provider per token, and the end of any socket on it unregisters that provider.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { until } from '../support/wait.js'
import { dialled, isOpen } from './rig.js'

/** Ends the first link, and lets the second stay open for half a minute of the clock that the test holds. */
async function secondLink(t, end, meanwhile) {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const { point, speaker, device } = await dialled(t, { reconnectMinMs: 200, reconnectMaxMs: 200 })
  await speaker.request('ping')
  const opened = async index => isOpen(await until(() => point.providers[index]))
  await end(speaker)
  await until(() => device().lastError)
  t.mock.timers.tick(300)
  await opened(1)
  await meanwhile?.(await point.provider())
  const halfMinute = () => {
    for (let step = 0; step < 3; step++) t.mock.timers.tick(10_000)
    return device().state
  }
  return { point, device, opened, halfMinute }
}

for (const [name, end] of [
  ['a cut', speaker => speaker.drop()],
  ['a takeover', speaker => speaker.close(1000, '新连接替换')],
]) {
  test(`after ${name}, a link that is asked nothing is closed cleanly and dialled again, once`, async t => {
    const { point, device, opened, halfMinute } = await secondLink(t, end)
    assert.equal(halfMinute(), 'connecting')
    assert.equal((await point.providers[1].closed).code, 1000)
    await opened(2)
    assert.deepEqual([halfMinute(), point.mostOpen, device().lastError], ['waiting', 1, undefined])
  })
}

test('a link that was asked something is left alone', async t => {
  const { halfMinute } = await secondLink(
    t,
    speaker => speaker.drop(),
    speaker => speaker.request('ping'),
  )
  assert.equal(halfMinute(), 'connected')
})

test('after a clean close, a quiet link is left alone', async t => {
  const { halfMinute } = await secondLink(t, speaker => speaker.close(4004))
  assert.equal(halfMinute(), 'waiting')
})
