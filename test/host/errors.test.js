import assert from 'node:assert/strict'
import { test } from 'node:test'
import { failureOf, publicEvent, reasonOf } from '../../src/host/errors.ts'
import { explain } from '../../src/messages/failures/index.ts'

test("a provider's error loses the credentials that it quotes", t => {
  process.env.SOME_MODEL_KEY = 'plain words'
  t.after(() => delete process.env.SOME_MODEL_KEY)
  const cases = {
    'Incorrect API key provided: abc.def.': 'Incorrect API key provided: ***',
    'Your api key: ****1234 is invalid': 'Your api key: *** is invalid',
    'the key sk-proj-ab_CD-12 has expired': 'the key *** has expired',
    '{"Authorization":"Bearer abc"}': '{"Authorization":"***"}',
    'Headers.append: "Bearer a\nb" is invalid': 'Headers.append: "***" is invalid',
    'fetch https://me:p@ss@llm.test:8443/v1/abc?k=v failed': 'fetch https://llm.test:8443 failed',
    'rejected 0123456789abcdef0123456789abcdef': 'rejected ***',
    'rejected plain words': 'rejected ***',
  }
  for (const [text, expected] of Object.entries(cases)) assert.equal(reasonOf(new Error(text)).en, expected)
})

test('what helps to fix an error stays', () => {
  for (const text of [
    'no API key for provider route "deepseek-official"; export DEEPSEEK_API_KEY',
    'session "session-825ff97b-2730-4ebf-b98d-a5278f7460e4" not found',
    'Model "deepseek-v4-flash" does not support image input.',
  ]) {
    assert.equal(reasonOf(new Error(text)).en, text)
  }
})

test("failures and watched events lose the credentials that a provider's error quotes", () => {
  const error = { code: 'AUTH', message: 'bad sk-12345678' }
  assert.deepEqual(explain(failureOf(new Error(error.message))).text, {
    zh: 'DSH 出错了：bad ***',
    en: 'DSH failed: bad ***',
  })
  const { data } = publicEvent({ type: 'turn/end', seq: 1, time: 1, data: { reason: { kind: 'error', error } } })
  assert.deepEqual(data.reason.error, { code: 'AUTH', message: 'bad ***' })
})
