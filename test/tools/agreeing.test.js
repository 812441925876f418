import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Confirmation } from '../../src/voice/confirmation.ts'
import { PinCheck } from '../../src/voice/pin.ts'

test('a confirmation code lasts 120 seconds and needs 4 seconds of silence', () => {
  const confirmation = new Confirmation()
  const { code } = confirmation.check('delete a', undefined, Infinity, 0)
  assert.deepEqual(confirmation.check('delete a', code, 3999, 5000), { ok: false, code, why: 'early' })
  assert.deepEqual(confirmation.check('delete a', code, 4000, 120_000), { ok: true })
  const later = confirmation.check('delete a', undefined, Infinity, 0)
  assert.equal(confirmation.check('delete a', later.code, Infinity, 120_001).why, 'wrong')
})

test('one silence confirms every change that was asked about before it, and none that is asked about after', () => {
  const confirmation = new Confirmation()
  const [a, b] = ['delete a', 'delete b'].map(action => confirmation.check(action, undefined, 0, 0).code)
  assert.equal(confirmation.check('delete a', a, 4000, 5000).ok, true)
  const c = confirmation.check('delete c', undefined, 0, 5100).code
  assert.equal(confirmation.check('delete b', b, 10, 5200).ok, true)
  assert.equal(confirmation.check('delete c', c, 10, 5300).why, 'early')
})

const [RIGHT, WRONG] = ['4821', '0000'].map(given => ({ given, pin: '4821' }))

test('three wrong PINs lock for ten minutes, also over a restart', () => {
  const tries = { wrong: 0, lockedUntil: 0 }
  const afterRestart = () => {
    const check = new PinCheck(tries, () => {})
    check.heard('a')
    return check
  }
  const verdicts = [1, 2, 3].map(() => afterRestart().check('a', WRONG, 4000, 0))
  assert.deepEqual(verdicts, [
    { is: 'wrong', triesLeft: 2 },
    { is: 'wrong', triesLeft: 1 },
    { is: 'locked', minutes: 10 },
  ])
  assert.deepEqual(afterRestart().check('a', RIGHT, 4000, 599_999), { is: 'locked', minutes: 1 })
  assert.deepEqual(afterRestart().check('a', RIGHT, 4000, 600_000), { is: 'right' })
})

test('a PIN grants what was last read out, once, and is not compared without a pause', () => {
  const tries = { wrong: 0, lockedUntil: 0 }
  const check = new PinCheck(tries, () => {})
  check.heard('a')
  check.heard('b')
  assert.equal(check.check('a', RIGHT, 4000).is, 'unread')
  for (const said of [RIGHT, WRONG]) assert.deepEqual(check.check('b', said, 3999), { is: 'early' })
  assert.equal(tries.wrong, 0)
  assert.deepEqual(
    [1, 2].map(() => check.check('b', RIGHT, 4000).is),
    ['right', 'unread'],
  )
})
