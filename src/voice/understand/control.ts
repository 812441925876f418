import { isAsked, recogniser } from './phrases.ts'
import { besidePin } from './pin.ts'

const CONTROLS = {
  stop: {
    zh: `停(?:下来?|止|掉|住|手|一停|了吧)?|暂停|别(?:再|继续)?[做干跑弄]了|不要再?[做干跑弄]了
      (?:把|让)(?:它|任务|这个任务)停(?:了|下来?|掉)|(?:停止|停掉|取消|终止|中止)(?:这个|当前的?)?任务`,
    en: '(?:hold on |wait )?stop(?: it| that| working| right there)?|halt|abort|(?:stop|cancel|abort) (?:the|this|that)(?: current)? task',
  },
  'stop-all': {
    zh: `把?(?:全部|所有的?|全)?(?:任务)?全?都停(?:了|下来?|止|掉)?|把?(?:全部|所有的?|全)(?:任务)?停(?:了|下来?|止|掉)?
      (?:停止|停掉|停下|取消)(?:全部|所有)的?(?:任务)?`,
    en: 'stop (?:all|everything|them all|it all|all of them)|(?:stop|cancel) (?:all(?: the| my)? tasks|every task)',
  },
  status: {
    zh: `有(?:什么|啥|没有)新?的?(?:进展|消息|动静)[吗没]?|有新?(?:进展|消息|动静)了?[吗没]
      (?:进展|进度|情况)(?:如何|怎么样|咋样)了?|(?:怎么样|咋样)了|(?:汇报|报告|说|看|查)(?:一?下)?(?:进展|进度)|都在[跑忙]什么|什么情况`,
    en: `status(?: update| report)?|any (?:progress|news|updates?)(?: yet)?|(?:whats|what is) (?:the (?:status|progress)|going on|new|running)
      (?:hows|how is) it going|give me (?:an|a status) update`,
  },
  'read-on': {
    zh: '(?:继续|接着)(?:往下)?[念读]|往下[念读]|[念读]下去|[念读]?下一页',
    en: 'read on|(?:keep|continue|go on|carry on) reading|read (?:me )?(?:more|the rest)|(?:read )?(?:the )?next page',
  },
  again: {
    zh: '(?:再|重新?)[说念读讲]一?[遍次]|重复一[遍次下]|我?没听清楚?|(?:刚才)?说的?什么',
    en: '(?:say|read) (?:that|it) again|say again|repeat that|come again|pardon|i didnt (?:hear|catch) that|what did you say',
  },
  reject: {
    zh: '(?:不行?)?我?(?:拒绝|不批准|不允许|不同意|驳回)(?:它|这个|这个请求)?',
    en: '(?:no )?(?:i )?(?:reject|deny|decline|(?:dont|do not) (?:approve|allow))(?: it| that| the request)?|rejected|denied',
  },
  allow: {
    zh: '(?:可以)?(?:我?批准|(?<!你)批准了|我批准了)(?:它|这个|这个请求)?',
    en: '(?:yes )?(?:i )?approve(?: it| that| the request)?|approved',
  },
  dismiss: {
    zh: '(?:这个|那个)?(?:我?知道了)?(?:别|不要|不用)(?:再提|提|再提醒我?)了|别再提',
    en: '(?:i know )?(?:dismiss(?: it| that)?|(?:dont|do not) (?:mention (?:it|that)|bring (?:it|that) up) again|stop reminding me)',
  },
  'call-me': {
    zh: '等?它?(?:[做干跑弄][完好]|完成|结束|完事|好|完)了?(?:以后|之后|后)?[就再]?(?:叫|喊|通知|告诉|提醒)我(?:一声)?',
    en: '(?:call|tell|notify|ping|let) me (?:know )?when (?:(?:its|it is|youre|you are) )?(?:done|finished)|(?:call|tell|notify|ping|let) me (?:know )?when it finishes',
  },
  withdraw: {
    zh: `(?:不对){0,3}把?(?:刚才|刚刚)说?的?那一?[句条]话?(?:撤回|收回|不算)|把?上一[句条]话?(?:撤回|收回|不算)
      (?:撤回|收回)(?:(?:刚才|刚刚)说?的?(?:那一?[句条]话?|话)|上一[句条]话?)`,
    en: '(?:i )?take that back|withdraw that|(?:withdraw|take back|unsend) (?:what i just said|(?:my|the|that) last (?:message|prompt))',
  },
}
export type Control = keyof typeof CONTROLS

const GO_AHEADS = {
  retry: {
    zh: '重试(?:一[次遍])?|再试(?:试|一?[次遍下])?看?|重新试(?:试|一?[次遍下])|再来一?[次遍]',
    en: 'retry(?: it| that)?|try (?:it |that )?(?:again|once more|one more time)|give it another (?:try|go)',
  },
  goal: {
    zh: '(?:继续|接着|恢复)[做干跑]?(?:它的|那个|之前的|刚才的)?目标',
    en: '(?:continue|resume|go on with|carry on with) (?:the|its|that) goal',
  },
  continue: {
    zh: '继续(?:[做干跑]|执行)?|接着[做干来跑]|往下[做走]|下一步',
    en: 'continue|go on|go ahead|carry on|keep going|proceed|resume',
  },
}

const controlIn = recogniser(CONTROLS)
const goAheadIn = recogniser(GO_AHEADS)

/** What the speaker itself should do, when the whole prompt says so. An approval may come with its PIN. */
export function controlPhrase(said: string): Control | undefined {
  const control = controlIn(said) ?? (controlIn(besidePin(said)) === 'allow' ? 'allow' : undefined)
  return control === 'allow' && isAsked(said) ? undefined : control
}

/** Whether the prompt only tells the agent to go on or to try again, so that saying it twice means it twice. */
export function isGoAhead(said: string): boolean {
  return goAheadIn(said) !== undefined
}

export function resumesGoal(said: string): boolean {
  return goAheadIn(said) === 'goal'
}

/** Whether the prompt ends by asking to try again, as in 我充值了，重试. */
export function isRetry(said: string): boolean {
  const lastClause = said.split(/[，,。.！!；;]/).findLast(clause => clause.trim()) ?? ''
  return [said, lastClause].some(words => goAheadIn(words) === 'retry')
}
