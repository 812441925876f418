import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findVoice } from '../../client/notices/speech.ts'

test('only a local voice of the right language is used', () => {
  const choose = (language, ...voices) => {
    globalThis.speechSynthesis = { getVoices: () => voices }
    return findVoice(language)?.lang
  }
  const local = lang => ({ lang, localService: true })
  const remote = { lang: 'zh-CN', localService: false, default: true }
  assert.equal(choose('zh', remote, local('en-US'), local('zh-HK')), undefined)
  for (const lang of ['zh-CN', 'zh_CN', 'zh', 'cmn']) assert.equal(choose('zh', remote, local(lang)), lang)
  assert.equal(choose('en', local('en-AU'), { ...local('en-GB'), default: true }), 'en-GB')
})
