import { text } from '../../core/text.ts'
import { type Trouble, taskFailed } from '../outcomes.ts'
import { failure } from './kinds.ts'

const CLOSED = {
  browser: text(
    '这件事已经在网页上处理了，这次的回答没有生效。',
    'That was already settled in the browser, so this answer had no effect.',
  ),
  plugin: text(
    '这件事已经有人回答过了，这次的回答没有生效。',
    'Someone has already answered that, so this answer had no effect.',
  ),
  cancelled: text('任务已经停止，这次的回答没有生效。', 'The task has stopped, so this answer had no effect.'),
}

const requests = {
  requestClosed: failure('NO_PENDING_QUESTION', ({ by }: { by: keyof typeof CLOSED }) => CLOSED[by]),
  nothingPending: failure('NO_PENDING_QUESTION', () =>
    text('这个会话没有在等回答或批准。', 'That session is not waiting for an answer or an approval.'),
  ),
  unknownBatch: failure('NOT_FOUND', ({ id }: { id: string }) =>
    text(`没有找到 batchId ${id}。`, `There is no batchId ${id}.`),
  ),
  notAnApproval: failure('BAD_REQUEST', () =>
    text(
      '这是一个问题，不是审批，不能用 decision 回答。请说选哪一项。',
      'That is a question and not an approval, so decision does not answer it. Choose an option.',
    ),
  ),
  decisionMissing: failure('BAD_REQUEST', () =>
    text(
      '这是一个审批，缺少参数 decision（allow 或 reject）。',
      'That is an approval, and the argument decision (allow or reject) is missing.',
    ),
  ),
  unknownQuestion: failure('BAD_REQUEST', ({ id }: { id: string }) =>
    text(
      `answers 里的 id ${id} 不是这批问题里的，没有提交。`,
      `The id ${id} in answers is not of this batch, so nothing was sent.`,
    ),
  ),
  unknownOption: failure(
    'BAD_REQUEST',
    ({ id, label, labels }: { id: string; label: string; labels: readonly string[] }) =>
      text(
        `answers 里 ${id} 的 selected 没有 ${label} 这一项（可选：${labels.join('、') || '无'}），没有提交。`,
        `In answers, ${id} has no option ${label} (its options: ${labels.join(', ') || 'none'}), so nothing was sent.`,
      ),
  ),
  singleChoice: failure('BAD_REQUEST', ({ id }: { id: string }) =>
    text(
      `answers 里 ${id} 的问题是单选，selected 和 custom 加起来只能有一个，没有提交。`,
      `In answers, ${id} takes one choice in all, from selected or custom, so nothing was sent.`,
    ),
  ),
}

export const sessions = {
  ...requests,
  turnFailed: failure('TURN_FAILED', (trouble: Trouble) => taskFailed(trouble)),
  outputSecret: failure('FORBIDDEN', () =>
    text(
      '最后那条命令涉及可能存着密钥的文件，输出不能念，请到网页上看。',
      'The last command touches a file that may hold secrets, so its output is not given. See it in the browser.',
    ),
  ),
  unknownPreset: failure('BAD_REQUEST', ({ id, ids }: { id: string; ids: readonly string[] }) =>
    text(
      `agentPreset 里没有 ${id}，没有执行。可选：${ids.join('、')}。`,
      `There is no agentPreset ${id}, so nothing was done. Choose from ${ids.join(', ')}.`,
    ),
  ),
  nothingToUpdate: failure('BAD_REQUEST', () =>
    text(
      '没有说要改什么。请给出 title、model、reasoningEffort 或 mode。',
      'Nothing to change was given. Give title, model, reasoningEffort or mode.',
    ),
  ),
  unknownPeriod: failure('BAD_REQUEST', ({ when }: { when: string }) =>
    text(
      `不知道 when 的“${when}”是什么时候。可以说今天、昨天、前天、这周、上周或一个日期。`,
      `"${when}" is not a time that when takes. Say today, yesterday, this week, last week or a date.`,
    ),
  ),
  workspaceTitleTaken: failure('CONFLICT', ({ title }: { title: string }) =>
    text(
      `title「${title}」已经有工作区在用，没有执行。`,
      `Another workspace has the title "${title}", so nothing was done.`,
    ),
  ),
  promptWithdrawn: failure('CONFLICT', () =>
    text('这句话还没发出就撤下了，没有执行。', 'That prompt was withdrawn before it was sent, and did not run.'),
  ),
}
