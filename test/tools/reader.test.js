import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { Confirmation } from '../../src/voice/confirmation.ts'
import { Reader } from '../../src/voice/reader.ts'

const moreNote = '〈more page=next〉'
const limits = { maxChars: 120, maxBytes: 8000, moreNote }
const text = fc.array(fc.constantFrom('字', 'a', '。', ' ', '\n', '"', '\u0001', '😀', '，'), {
  minLength: 1,
  maxLength: 5000,
  size: 'max',
})

test('pages with their notes lose nothing, repeat nothing and keep both limits', async () => {
  const bounds = fc.record({
    maxChars: fc.integer({ min: 120, max: 4000 }),
    maxBytes: fc.integer({ min: 400, max: 8000 }),
  })
  const property = fc.asyncProperty(text, bounds, async (characters, bound) => {
    let heard = 0
    const speech = {
      text: characters.join(''),
      footer: '〈confirm=1234〉',
      asides: ['〈aside〉'],
      onHeard: () => heard++,
    }
    const reader = new Reader()
    let said = ''
    for (let bookmark = { speech, from: 0 }; bookmark; bookmark = await reader.next()) {
      assert.equal(heard, 0)
      const page = reader.page(bookmark, { ...bound, moreNote }, '〈news〉')
      assert.ok(page.text.length <= bound.maxChars && Buffer.byteLength(JSON.stringify(page.text)) <= bound.maxBytes)
      assert.ok(page.text.isWellFormed())
      page.onSent()
      assert.equal(page.text.includes('confirm=1234'), heard === 1)
      assert.equal(page.text.includes(moreNote), heard === 0)
      said += page.text
        .replace(/^接着念：/, '')
        .replace(moreNote, '')
        .replace(/\n〈.*?〉/g, '')
    }
    assert.deepEqual([said, heard], [speech.text, 1])
  })
  await fc.assert(property, { seed: 20270102, numRuns: 200 })
})

test('a page that was not sent is offered again, and a short reply in between loses no place', async () => {
  const reader = new Reader()
  const speech = { text: '一句话。'.repeat(100) }
  reader.page({ speech, from: 0 }, limits).onSent()
  const second = await reader.next()
  reader.page(second, limits)
  reader.page({ speech: { text: '别的' }, from: 0 }, limits).onSent()
  assert.deepEqual(await reader.next(), second)
  assert.equal(reader.again().speech.text, '别的')
})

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
