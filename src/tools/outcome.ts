import { troubleOf } from '../dshapi/prompting.ts'
import type { Outcome } from '../host/types.ts'
import type { Talk } from './talk.ts'
import { spoken } from './words.ts'

/** How a turn ended and what it said, to follow the session's name. */
export async function outcomeWords(talk: Talk, outcome: Outcome): Promise<string> {
  const said = await spoken(talk, outcome.text)
  const trouble = troubleOf(outcome)
  if (trouble) return `${trouble}。${said && `在那之前它说：${said}`}`
  if (outcome.kind === 'max-tokens') return `的回答到了长度上限，没有说完，可以让它继续。${said && `它说：${said}`}`
  return said ? `说：${said}` : '做完了，但没有留下文字回答。'
}
