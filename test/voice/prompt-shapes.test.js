// The sentences are model-labelled.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bareWorkspaceName, isLastDeleted, mentionedIn, skillNamedIn } from '../../src/voice/prompt-shapes.ts'
import { isRetry, periodOf } from '../../src/voice/understand/index.ts'

function check(understand, meanings) {
  for (const [said, meaning] of Object.entries(meanings)) assert.deepEqual(understand(said), meaning, said)
}

test('what a session mentions is not taken from a title that only begins alike', () => {
  check(mentionedIn, {
    提到布隆过滤器的那个: '布隆过滤器',
    讲过分页的会话: '分页',
    'the one that mentions caching': 'caching',
    提交记录的那个: undefined,
    说明文档的那个: undefined,
  })
})

test('a skill is named however politely it is asked for', () => {
  check(skillNamedIn, {
    'Can you use the release notes skill for v2': 'release notes',
    '帮我用一下 code review skill': 'code review',
    这个技能是干什么的: undefined,
  })
})

test("a project's name loses only the words around it", () => {
  check(bareWorkspaceName, {
    商城那边: '商城',
    商城那个项目: '商城',
    'the shop repo': 'shop',
    阿里: '阿里',
    那个: '那个',
  })
})

test('the last deleted session, and a retry at the end of a prompt', () => {
  check(isLastDeleted, { 刚才删的那个: true, 'the one I just deleted': true, 删除日志: false, 失败的那个: false })
  check(isRetry, { '我充值了，重试': true, 'I paid. Try again!': true, 加个重试: false })
})

test('weekends and loose days', () => {
  const wednesday = new Date(2026, 5, 17, 12)
  const days = said => Object.values(periodOf(said, wednesday)).map(time => new Date(time).getDate())
  check(days, { 周末: [13, 15], 上周末: [13, 15], 前两天: [13, 17], 这几天: [11, 18] })
})
