import type { Channel } from '../dshapi/capability.ts'
import type { Confirmation } from '../voice/confirmation.ts'
import { Ask } from './talk.ts'

const LEADS = {
  first: '还没有执行。',
  early: '确认来得太快，没有执行，要等用户亲口同意。',
  wrong: '确认码不对、用过或过期了，没有执行。',
}

/** Lets a change through only on the second call, with the code that the first one was given. */
export function confirming(
  confirmation: Confirmation,
  capability: string,
  given: string | undefined,
  quietMs: number,
): NonNullable<Channel['confirm']> {
  return (what, target) => {
    const verdict = confirmation.check(JSON.stringify([capability, target]), given, quietMs)
    if (verdict.ok) return
    throw new Ask({
      text: `${LEADS[verdict.why ?? 'first']}确定要${typeof what === 'string' ? what : what.zh}吗？`,
      footer: `请问用户；同意后，同样的参数加 confirm=${verdict.code} 再调用。`,
    })
  }
}
