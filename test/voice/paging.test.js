import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { cutPage } from '../../src/voice/paging.ts'
import { pagesOf } from './pages.js'

const bytesOf = page => Buffer.byteLength(JSON.stringify(page)) - 2
const FAMILY = '👨‍👩‍👧'
const UNITS = [...'字。，！”a1. \n"\\\u0001𠮷', '\r\n', 'e\u0301', FAMILY, '🇨🇳', '👍🏽']
const prose = fc.string({ unit: fc.constantFrom(...UNITS), maxLength: 300, size: 'max' })
const limitsFrom = (chars, bytes) =>
  fc.record({ maxChars: fc.integer({ min: chars, max: 80 }), maxBytes: fc.integer({ min: bytes, max: 200 }) })

test('pages lose nothing, repeat nothing, split no code point and respect both limits', () => {
  const text = fc.oneof(prose, fc.string({ unit: 'binary', maxLength: 200, size: 'max' }))
  const property = fc.property(text, limitsFrom(2, 6), (text, limits) => {
    const pages = pagesOf(text, limits)
    assert.equal(pages.join(''), text)
    for (const page of pages) {
      assert.ok(page.isWellFormed())
      assert.ok(page.length <= limits.maxChars && bytesOf(page) <= limits.maxBytes)
    }
  })
  return fc.assert(property, { seed: 3, numRuns: 400 })
})

test('no grapheme that fits a page is split', () => {
  const segmenter = new Intl.Segmenter()
  const graphemes = text => [...segmenter.segment(text)].map(({ segment }) => segment)
  const property = fc.property(prose, limitsFrom(FAMILY.length, bytesOf(FAMILY)), (text, limits) => {
    assert.deepEqual(pagesOf(text, limits).flatMap(graphemes), graphemes(text))
  })
  return fc.assert(property, { seed: 4, numRuns: 200 })
})

test('a page ends at a near sentence end, else a clause, else a space', () => {
  const first = (text, maxChars) => pagesOf(text, { maxChars, maxBytes: 8000 })[0]
  assert.equal(first('他说：“已经修好了。”然后，又跑了测试', 16), '他说：“已经修好了。”')
  assert.equal(first('好。接下来修改配置，然后重启服务', 14), '好。接下来修改配置，')
  assert.equal(first('It is done. Now v1.2.0 ships', 20), 'It is done. ')
  assert.equal(first('It is done, e.g. the login page', 20), 'It is done, ')
  assert.equal(first('He said “done.” Then he left', 24), 'He said “done.” ')
  assert.equal(first('It works—mostly on Linux', 17), 'It works—')
  assert.equal(first('Now we ship v1.2.0 today', 16), 'Now we ship ')
  assert.equal(first('字段名字叫做user_id的那个', 10), '字段名字叫做')
  assert.equal(first('正好放得下。', 6), '正好放得下。')
})

test('limits too small for a character still make progress', () => {
  assert.deepEqual(pagesOf('𠮷字', { maxChars: 0, maxBytes: -5 }), ['𠮷', '字'])
  assert.equal(cutPage('字', 1, { maxChars: 5, maxBytes: 5 }), 1)
})

test('a lone surrogate counts as its escape', () => {
  assert.equal(cutPage('\ud800'.repeat(5), 0, { maxChars: 5, maxBytes: 12 }), 2)
})
