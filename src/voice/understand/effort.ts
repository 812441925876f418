import { recogniser, wordsIn } from './phrases.ts'

/** Words around the level, as in 把推理强度调到最高 and "set the reasoning effort to max". */
const FRAME =
  /[让把]它?|(?:推理|思考)的?(?:强度|力度|深度|等级|模式)?|想得?(?!想)|[调设改开][到成为]|[档级]$|\b(?:set|turn|make it|use|the|to|think(?:ing)?|reasoning|effort|level|a (?:bit|little))\b/g

const levelIn = recogniser({
  highest: { zh: '最[高深强大]|[拉开]满', en: 'max|maximum|highest|deepest|hardest' },
  lowest: { zh: '最[低浅弱小少]', en: 'min|minimum|lowest' },
  higher: {
    zh: '[再更]?(?:[高深强多]|深入|仔细)一?[点些]儿?|更[高深强]|[提加调][高深强大]一?点?|(?:多|仔细|好好)想?',
    en: 'higher|deeper|harder|more(?: deeply| carefully)?|up|increase',
  },
  lower: {
    zh: '[再更]?[低浅弱少快]一?[点些]儿?|更[低浅弱]|[降调]低一?点?|别那么多',
    en: 'lower|less|lighter|faster|down|decrease',
  },
  off: { zh: '关[掉闭了]?|(?:不要?|不用|别)了?', en: 'off|none|no|dont|disabled?' },
  low: { zh: '低|浅', en: 'low' },
  medium: { zh: '中等?|适中', en: 'medium|middle' },
  high: { zh: '高|深', en: 'high' },
})

const OFF = /^(?:off|none|disabled?)$/i

/**
 * The effort that the words ask for, out of a model's own, which are given lowest first.
 * With no `current`, "deeper" is the highest and "less" the lowest, the only ones sure not to go the wrong way.
 */
export function effortOf(said: string, efforts: readonly string[], current?: string): string | undefined {
  const words = wordsIn(said).replace(FRAME, '').trim()
  const byId = (id: string) => efforts.find(effort => wordsIn(effort) === id)
  const named = byId(words)
  if (named) return named

  // 不要 alone is "off", but 不要关掉 is not "off" said twice.
  const level = /^(?:不要?|不用|别|dont |no )(?:关|off|disable)/.test(words) ? undefined : levelIn(words)
  const at = efforts.indexOf(current ?? '')
  const lowest = efforts.find(effort => !OFF.test(effort))
  switch (level) {
    case 'highest':
      return efforts.at(-1)
    case 'lowest':
      return lowest
    case 'higher':
      return at < 0 ? efforts.at(-1) : (efforts[at + 1] ?? current)
    case 'lower':
      return at < 0 ? lowest : (efforts[at - 1] ?? current)
    case 'off':
      return efforts.find(effort => OFF.test(effort))
    default:
      return level && byId(level)
  }
}
