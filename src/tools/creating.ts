import { hash } from 'node:crypto'
import { JOIN_MS } from '../voice/dialogue.ts'
import type { Args } from './arguments.ts'
import { after } from './asking.ts'
import type { Action, Speech, Talk } from './talk.ts'

/** An action that makes something. A repeat joins the first call while that runs, or if its reply was never heard. */
export function creating(name: string, create: (talk: Talk, args: Args) => Promise<Speech>): Action {
  return (talk, args) => {
    const { dialogue } = talk
    const made = dialogue.creations
    const key = hash('sha256', JSON.stringify([name, args]))
    // Taken now: by the time this call has its turn, the first one's reply may have gone out.
    const joining = dialogue.isBusy(key)
    return dialogue.inTurn(key, async () => {
      for (const [other, { at }] of made) if (Date.now() - at > JOIN_MS) made.delete(other)
      const first = made.get(key)
      if (first && (joining || !first.heard)) return after('刚才已经做过了，没有重复做。', first.speech)
      const onSpoken = () => {
        creation.heard = true
      }
      const creation = { at: 0, heard: false, speech: { ...(await create(talk, args)), onSpoken } }
      creation.at = Date.now()
      made.set(key, creation)
      return creation.speech
    })
  }
}
