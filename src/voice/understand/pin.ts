import { wholeDigits } from '../numbers.ts'
import { AFTER, anyOf, politely, wordsIn } from './phrases.ts'

const APPROVAL = anyOf({
  zh: '我?(?:批准|同意|允许|确认)了?|可以',
  en: '(?:i )?(?:approved?|allow|confirm)(?: it| that)?|yes',
})
const NAMING = anyOf({
  zh: '(?:我的)?(?:批准)?(?:口令|密码|暗号|pin码?)[是为]?|是',
  en: '(?:with )?(?:the |my )?(?:approval )?(?:pin(?: code| number)?|code|passcode|password)(?: is)?|its|it is',
})
const NUMBER_WORD = anyOf({
  zh: '[\\d零〇幺一二两三四五六七八九十百千万] ?',
  en: `zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen
    (?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|and|double|triple`,
})
const PIN = politely(`(?<before>${APPROVAL}?)${AFTER}?${NAMING}?(?<number>${NUMBER_WORD}+?)(?<after>${APPROVAL}?)`)

/** The 4 to 8 digits that were said or typed, alone or after words such as 批准，口令是. */
export function pinIn(said: string): string | undefined {
  // A pause parts 四十八，二十一 into two numbers, so it has to outlive the removal of punctuation.
  const paused = said.replace(/[一二两三四五六七八九]?十[一二三四五六七八九]?(?=[\s,，、]|$)/g, (tens, at: number) =>
    /[百千万零]/.test(said[at - 1] ?? '') ? tens : wholeDigits(tens),
  )
  const number = PIN.exec(wordsIn(paused))?.groups?.number ?? ''
  const digits = number
    .replace(/(double|triple) (\w+)/g, (_, times, digit) => `${digit} `.repeat(times === 'double' ? 2 : 3).trim())
    .match(/[a-z][a-z ]*[a-z]|[^a-z ]+/g)
    ?.map(wholeDigits)
    .join('')
  return digits && /^\d{4,8}$/.test(digits) ? digits : undefined
}

/** Whether a PIN is named and said anywhere in the words. */
export function holdsPin(said: string): boolean {
  const named = said.matchAll(/(?:口令|密码|暗号|\b(?:pin|passcode|password)\b)[\s,，:：]*[^,，。.;；]*/gi)
  return [...named].some(([clause]) => pinIn(clause))
}

/** The word of approval that stands before or after a PIN, or an empty string. */
export function besidePin(said: string): string {
  const { before, after } = PIN.exec(wordsIn(said))?.groups ?? {}
  return (pinIn(said) && (before || after)) || ''
}
