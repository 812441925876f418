import assert from 'node:assert/strict'
import { test } from 'node:test'
import { digitsOf, NUMERAL, ordinalOf, ordinalsOf } from '../../src/voice/numbers.ts'

test('a number has one value however it is said', () => {
  const values = {
    128: ['128', '幺二八', '一百二十八', 'one hundred and twenty eight', 'one two eight', 'one twenty-eight'],
    10: ['十', '一十', '010', 'ten'],
    110: ['一百一', '一百一十', '幺幺零'],
    502: ['五百零二', '五〇二', 'five oh two'],
    2024: ['二零二四', '两千零二十四', 'twenty twenty four', 'two thousand twenty four'],
    15000: ['一万五', '一万五千'],
    100000: ['十万', '10 万'],
    123450000: ['一亿两千三百四十五万'],
    3.05: ['三点零五', '3.05'],
    3.12: ['三点一二', '三点十二', 'three point twelve'],
    '1.3.0': ['一点三点零'],
    三四十: ['三四十'],
  }
  for (const [digits, numerals] of Object.entries(values)) {
    for (const numeral of numerals) {
      assert.match(numeral, new RegExp(`^${NUMERAL}$`))
      assert.equal(digitsOf(numeral), digits, numeral)
    }
  }
})

test('ordinalOf reads a place in a list', () => {
  const second = `2|２|二|第二|第二个|第两个|二号|选第2个|第 2 个|就第二个吧。|嗯，第二个|我要第二个|第二个会话|第二个那个|选项二
    方案2|第二個|#2|2nd|the second|The second one.|option two|number 2|第二个，谢谢`
  for (const said of second.split(/[|\n]/)) assert.equal(ordinalOf(said), 2, said)
  for (const said of ['最后一个', '最后那个', '选最后一个吧', 'the last one']) assert.equal(ordinalOf(said), -1, said)
  assert.equal(ordinalOf('倒数第二个'), -2)
  assert.equal(ordinalOf('the second to last one'), -2)
  assert.equal(ordinalOf("I'll take the twenty-first one"), 21)
  assert.equal(ordinalOf('the thirtieth'), 30)
  assert.equal(ordinalOf('第二十一个'), 21)
  assert.equal(ordinalOf('第 120 个'), 120)
})

test('ordinalOf leaves names alone', () => {
  const names = '第三季度性能复盘|三方物流|两个|一下|0|-1|1.5|504|12345678|2f9c01ab|second brain|最后的晚餐|一和三|第|'
  for (const said of [...names.split('|'), '1'.repeat(1e6)]) assert.equal(ordinalOf(said), undefined, said.slice(0, 20))
})

test('ordinalsOf reads several places', () => {
  const firstAndThird = `一和三|1,3|1，3|一、三|1 3|第一个和第三个|第一个第三个|第一第三|选一跟三吧|一号还有三号|一和三都要
    1, 3, 1|the first and the third|one and three|第一个，还有第三个`
  for (const said of firstAndThird.split(/[|\n]/)) assert.deepEqual(ordinalsOf(said), [1, 3], said)
  const cases = [
    ['第 2 个', undefined, [2]],
    ['一三', 4, [1, 3]],
    ['13', 4, [1, 3]],
    ['13', 20, [13]],
    ['十三', 4, [13]],
    ['一三', 20, undefined],
    ['一三', undefined, undefined],
    ['前两个', undefined, [1, 2]],
    ['后两个', 4, [3, 4]],
    ['第一个和最后一个', 4, [1, 4]],
    ['最后一个', undefined, [-1]],
    ['二到四', 5, [2, 3, 4]],
    ['1-3', 5, [1, 2, 3]],
    ['第五个', 3, [5]],
    ...['全部', '都要', '全选', '我全都要', '三个都要', 'all'].map(said => [said, 3, [1, 2, 3]]),
    ...['两个都要', '都不要', '不要第一个', '除了第一个都要', '一和 SQLite', '', '和'].map(said => [
      said,
      3,
      undefined,
    ]),
    ['全部', undefined, undefined],
  ]
  for (const [said, count, want] of cases) assert.deepEqual(ordinalsOf(said, count), want, `${said} of ${count}`)
})
