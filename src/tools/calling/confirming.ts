import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { Channel } from '../../dshapi/capability.ts'
import { confirming as words } from '../../messages/replies/common.ts'
import type { PinVerdict } from '../../voice/pin.ts'
import { pinIn } from '../../voice/understand/index.ts'
import { ASKED_FOR_PIN } from '../talking/asking.ts'
import { type Agreed, Ask, type Talk } from '../talking/talk.ts'

interface Attempt {
  readonly capability: string
  readonly agreed: Agreed
  /** How long the caller had been silent before this call. */
  readonly quietMs: number
}

/** Passes only on the second call, with the code that the first one was given. */
function demandCode(talk: Talk, question: Text, target: unknown, { capability, agreed, quietMs }: Attempt): void {
  // On the settings page a person clicks, and no model could be in a hurry.
  const pause = talk.scope.caller.kind === 'console' ? Infinity : quietMs
  const verdict = talk.dialogue.confirmation.check(JSON.stringify([capability, target]), agreed.confirm, pause)
  if (verdict.ok) return
  const lead = verdict.why && words.code[verdict.why]
  const hint = talk.say(words.codeHint(verdict.code))
  throw new Ask({ text: talk.say(lead, question), hint, awaits: { confirm: verdict.code } })
}

function whyNot(verdict: Exclude<PinVerdict, { is: 'right' | 'locked' }>): Text {
  return verdict.is === 'wrong' ? words.pinWrong(verdict.triesLeft) : words.pin[verdict.is]
}

/** The model is never told the PIN, so unlike a code it has to come from a person, at least the first time. */
function demandPin(talk: Talk, question: Text, target: unknown, { agreed, quietMs }: Attempt): void {
  const { dialogue } = talk
  const pin = talk.scope.config.approvalPin
  if (!pin) throw new Failure('noPinSet')
  const given = agreed.pin && (pinIn(agreed.pin) ?? agreed.pin)
  const verdict = dialogue.pin.check(target, { given, pin }, quietMs)
  if (verdict.is === 'right') return
  if (verdict.is === 'locked') throw new Failure('pinLocked', verdict)
  const text = talk.say(verdict.is === 'unread' && question, whyNot(verdict))
  const onHeard = () => {
    dialogue.pin.heard(target)
    dialogue.steps.set(ASKED_FOR_PIN, true)
  }
  throw new Ask({ text, hint: talk.say(words.pinHint), onHeard, awaits: { pin: true } })
}

export function confirming(talk: Talk, attempt: Attempt): NonNullable<Channel['confirm']> {
  const { caller, config } = talk.scope
  return (question, target, pin) => {
    const needsPin = caller.voice && (pin === 'always' || (pin === 'if-set' && config.approvalPin !== ''))
    const demand = needsPin ? demandPin : demandCode
    demand(talk, question, target, attempt)
  }
}
