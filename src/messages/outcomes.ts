import { brief } from '../core/brief.ts'
import { type Text, text } from '../core/text.ts'

/** How a turn ended without a whole answer. */
export interface Trouble {
  readonly kind: 'cancelled' | 'blocked' | 'dropped' | 'interrupted' | 'error'
  readonly error?: { readonly code: string; readonly message: string }
}

const MAX_CAUSE_CHARS = 120

/** By DSH's code, or the host's own. */
const CAUSES: Record<string, Text> = {
  MISSING_CREDENTIAL: text(
    'DSH 还没有配置模型的 API 密钥，请在 DSH 的设置里填好',
    "DSH has no API key for the model. Add one in DSH's settings",
  ),
  AUTH: text(
    '模型服务不接受这个 API 密钥，请在 DSH 的设置里检查',
    "the model service refused the API key. Check it in DSH's settings",
  ),
  QUOTA: text('模型账户的余额或额度不足', "the model's account is out of credit"),
  RATE_LIMIT: text('模型服务正在限流，请稍后再试', 'the model service is limiting requests. Try again later'),
  WORKSPACE_MISSING: text('它的目录不在了，可能被移动或删除了', 'its folder has been moved or deleted'),
  LOG_UNREADABLE: text('它的记录读不了，不知道结果', 'its log cannot be read, so the outcome is unknown'),
  SERVER: text('模型服务出错，请稍后再试', 'the model service had an error. Try again later'),
}

export function causeOfTurn(error: Trouble['error']): Text {
  const quoted = brief(error?.message ?? '', MAX_CAUSE_CHARS)
  return CAUSES[error?.code ?? ''] ?? text(`出错了，${quoted}`, `there was an error: ${quoted}`)
}

/** `name` is the session's name, or a word for the task. */
export function troubleSentence(name: string, { kind, error }: Trouble): Text {
  switch (kind) {
    case 'cancelled':
      return text(`${name}被停止了，没有做完。`, `${name} was stopped before it finished.`)
    case 'blocked':
      return text(`${name}被 DSH 拦下了，没有做完。`, `${name} was blocked by DSH before it finished.`)
    case 'dropped':
      return text(`${name}没有执行排队的那句话，它被撤下了。`, `${name} never ran the queued prompt: it was withdrawn.`)
    case 'interrupted':
      return text(`${name}因为 DSH 退出而中断了，没有做完。`, `${name} was cut off because DSH stopped.`)
    case 'error': {
      const cause = causeOfTurn(error)
      return text(`${name}失败了：${cause.zh}。`, `${name} failed: ${cause.en}.`)
    }
  }
}

/** For a program or the log, which have use for DSH's code too. */
export function taskFailed(trouble: Trouble, title?: string): Text {
  const code = trouble.error ? ` (${trouble.error.code})` : ''
  const zh = troubleSentence(title ? `任务「${title}」` : '任务', trouble).zh
  const en = troubleSentence(title ? `The task "${title}"` : 'The task', trouble).en
  return text(zh + code, en + code)
}
