import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { Reader } from '../../src/voice/reader.ts'

const more = { offer: '〈more〉', hint: 'page=next' }
const limits = { maxChars: 120, maxBytes: 8000, more, readingOn: '接着念：', hintLine: hints => `〈${hints}〉` }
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
      hint: 'confirm=1234',
      onHeard: () => heard++,
    }
    const reader = new Reader()
    let said = ''
    for (let bookmark = { speech, from: 0 }; bookmark; bookmark = await reader.next()) {
      assert.equal(heard, 0)
      const page = reader.page(bookmark, { ...limits, ...bound }, '〈news〉')
      assert.ok(page.text.length <= bound.maxChars && Buffer.byteLength(JSON.stringify(page.text)) <= bound.maxBytes)
      assert.ok(page.text.isWellFormed())
      page.onSent()
      assert.equal(page.text.includes('confirm=1234'), heard === 1)
      assert.equal(page.text.endsWith('〈more〉\n〈page=next〉'), heard === 0)
      said += page.text.replace(/^接着念：/, '').replace(/\n〈.*?〉/g, '')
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
