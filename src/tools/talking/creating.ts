import { hash } from 'node:crypto'
import { waiting } from '../../messages/replies/common.ts'
import { after, type Speech, type Talk } from './talk.ts'

/** For an action that makes something. A repeat that comes before the first one's reply has gone out gets that reply. */
export function creating<A>(name: string, create: (talk: Talk, args: A) => Promise<Speech>) {
  return async (talk: Talk, args: A): Promise<Speech> => {
    const { creations } = talk.dialogue
    const key = hash('sha256', JSON.stringify([name, args]))
    const first = creations.get(key)
    if (first && (first.toldAt ?? Infinity) > talk.startedAt) return after(talk, waiting.alreadyDone, first.speech)
    const made = await create(talk, args)
    const onSpoken = () => {
      creation.toldAt ??= performance.now()
      made.onSpoken?.()
    }
    const creation: { speech: Speech; toldAt?: number } = { speech: { ...made, onSpoken } }
    creations.set(key, creation)
    return creation.speech
  }
}
