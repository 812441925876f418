import { digitsOf, NUMERAL, withOrdinalDigits } from '../numbers.ts'
import { politely, wordsIn } from './phrases.ts'

/** Milliseconds since 1970. `from` is inside the period, and `to` is the first moment after it. */
export interface Period {
  from: number
  to: number
}

const WEEK = '个?(?:周|星期|礼拜)'
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ')
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const WEEKDAY_ZH = '(?<weekday>[一二三四五六日天1-7])'
const WEEKDAY_EN = `(?<weekday>${WEEKDAYS.join('|')})`
const MONTH_EN =
  '(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)'
const DAY_EN = `(?:the )?(?<day>${NUMERAL})(?:st|nd|rd|th)?`
const COUNT = `(?<count>${NUMERAL})`

type Said = Record<string, string | undefined>
/** Days are counted on the calendar, never in hours, because a day has 23 or 25 of them when the clocks change. */
const daysFrom = (day: Date, offset: number, length = 1): Period => {
  const midnight = (days: number) => new Date(day.getFullYear(), day.getMonth(), day.getDate() + days).getTime()
  return { from: midnight(offset), to: midnight(offset + length) }
}
const monthFrom = (day: Date, offset: number): Period => {
  const first = (months: number) => new Date(day.getFullYear(), day.getMonth() + months).getTime()
  return { from: first(offset), to: first(offset + 1) }
}
const sinceMonday = (day: Date) => (day.getDay() + 6) % 7
const numberIn = (numeral = '') => Number(digitsOf(numeral))
function weekdayIn({ weekday = '' }: Said): number {
  if (WEEKDAYS.includes(weekday)) return WEEKDAYS.indexOf(weekday)
  return /[日天]/.test(weekday) ? 6 : numberIn(weekday) - 1
}
const daysSince = (now: Date, said: Said) => (sinceMonday(now) - weekdayIn(said) + 7) % 7

/** A date with no year is the last such date, since only the past has sessions. */
function dateIn(now: Date, { year, month = '', day }: Said): Period | undefined {
  const monthIndex = /^[a-z]/.test(month) ? MONTHS.indexOf(month.slice(0, 3)) : numberIn(month) - 1
  const inYear = (fullYear: number) => new Date(fullYear, monthIndex, numberIn(day))
  const thisYear = inYear(now.getFullYear())
  const latest = thisYear > now ? inYear(now.getFullYear() - 1) : thisYear
  const date = year ? inYear(numberIn(year)) : latest
  const exists = date.getMonth() === monthIndex && date.getDate() === numberIn(day) && date.getFullYear() >= 1970
  return exists ? daysFrom(date, 0) : undefined
}

const PERIODS: [string, (now: Date, said: Said) => Period | undefined][] = [
  ['今[天日](?:一天|早些时候)?|(?:earlier )?today', now => daysFrom(now, 0)],
  ['昨[天日]|yesterday', now => daysFrom(now, -1)],
  ['前天|(?:the )?day before yesterday', now => daysFrom(now, -2)],
  ['前[两几]天|the other day', now => daysFrom(now, -4, 4)],
  ['大前天', now => daysFrom(now, -3)],
  [`${COUNT}(?:天以?前| days? ago)`, (now, { count }) => daysFrom(now, -numberIn(count))],
  [
    `(?:最近|过去|近|这|(?:the )?(?:last|past) )${COUNT}(?:天| days)`,
    (now, { count }) => daysFrom(now, 1 - numberIn(count), numberIn(count)),
  ],
  [`(?:最近|过去|近)一${WEEK}|最近|(?:最近|这)几天|(?:the )?past week|recently|lately`, now => daysFrom(now, -6, 7)],
  [`[这本]一?${WEEK}|this week`, now => daysFrom(now, -sinceMonday(now), 7)],
  [`上一?${WEEK}|last week`, now => daysFrom(now, -sinceMonday(now) - 7, 7)],
  [`上上${WEEK}|(?:the )?week before last`, now => daysFrom(now, -sinceMonday(now) - 14, 7)],
  ['周末|(?:(?:at|over) )?the weekend', now => daysFrom(now, -((now.getDay() + 1) % 7), 2)],
  [`上${WEEK}末|last weekend`, now => daysFrom(now, -sinceMonday(now) - 2, 2)],
  ['[这本]个?月|this month', now => monthFrom(now, 0)],
  ['上个?月|last month', now => monthFrom(now, -1)],
  [`[这本]${WEEK}${WEEKDAY_ZH}`, (now, said) => daysFrom(now, weekdayIn(said) - sinceMonday(now))],
  [`上${WEEK}${WEEKDAY_ZH}`, (now, said) => daysFrom(now, weekdayIn(said) - sinceMonday(now) - 7)],
  [`${WEEK}${WEEKDAY_ZH}`, (now, said) => daysFrom(now, -daysSince(now, said))],
  [`(?:this )?${WEEKDAY_EN}`, (now, said) => daysFrom(now, -daysSince(now, said))],
  [`last ${WEEKDAY_EN}`, (now, said) => daysFrom(now, -(daysSince(now, said) || 7))],
  ['(?<year>\\d{4})[ /](?<month>\\d\\d?)[ /](?<day>\\d\\d?)', dateIn],
  [`(?:(?<year>${NUMERAL})年)?(?<month>${NUMERAL})月(?<day>${NUMERAL})[日号]?`, dateIn],
  [`${MONTH_EN} ${DAY_EN}(?: (?<year>\\d{4}))?`, dateIn],
  [`${DAY_EN} (?:of )?${MONTH_EN}(?: (?<year>\\d{4}))?`, dateIn],
]

/** The hours that each part of a day covers. An evening's work may go on past midnight. */
const DAY_PARTS: [RegExp, number, number][] = [
  [/早[上晨]|上午| morning/, 0, 12],
  [/下午| afternoon/, 12, 18],
  [/晚上|夜里| evening| night/, 18, 30],
]
const SHORT_FORMS: [RegExp, string][] = [
  [/([今昨])([早晚])上?/, '$1天$2上'],
  [/this (?=morning|afternoon|evening)/, 'today '],
  [/tonight/, 'today night'],
  [/last night/, 'yesterday night'],
]

const BEFORE_PERIOD = '(?:在|on |from |in |the (?:one|session|task) (?:from|(?:i|we) (?:did|started|worked on|had)) )'
const AFTER_PERIOD = '(?:那天|(?:[做弄搞开建聊改跑]过?)?(?:的?那个|的)|s(?: one| session| task)?)'

let patterns: RegExp[] | undefined

/** The stretch of time that the words name, in this machine's time zone. Weeks start on Monday. */
export function periodOf(said: string, now = new Date()): Period | undefined {
  patterns ??= PERIODS.map(([source]) => politely(`${BEFORE_PERIOD}?(?:${source})${AFTER_PERIOD}?`))
  let words = withOrdinalDigits(wordsIn(said))
  for (const [short, long] of SHORT_FORMS) words = words.replace(short, long)
  const part = DAY_PARTS.find(([name]) => name.test(words))
  if (part) words = words.replace(part[0], '')

  const at = patterns.findIndex(pattern => pattern.test(words))
  const period = PERIODS[at]?.[1](now, patterns[at]?.exec(words)?.groups ?? {})
  if (!period || !(period.from < period.to)) return undefined
  if (!part) return period
  const isOneDay = daysFrom(new Date(period.from), 0).to === period.to
  const hour = (hours: number) => new Date(period.from).setHours(hours)
  return isOneDay ? { from: hour(part[1]), to: hour(part[2]) } : undefined
}
