import { anyOf, LONGEST_PHRASE, politely, wordsIn } from './phrases.ts'

/** What tells one session from the others, when it is not its name. */
const KINDS = {
  current: { zh: '当前|现在|目前|刚才|刚刚', en: 'current|same' },
  newest: { zh: '最近|最新', en: 'latest|newest|most recent' },
  running: {
    zh: '(?:正在|还在|在)(?:跑|运行|执行|做|干活|忙)着?|(?:运行|进行|执行)中|跑着|还?没[跑做]完',
    en: '(?:still |currently )?running|busy|active|in progress',
  },
  failed: {
    zh: '(?:刚才|刚刚)?(?:失败|出错|报错|出问题|没成功|卡住|挂)[了掉]?',
    en: 'failed|failing|crashed|stuck|blocked',
  },
  finished: { zh: '(?:刚才|刚刚?|已经)?(?:[做跑]完|完成)了?', en: '(?:just )?(?:finished|done|completed)' },
  waiting: {
    zh: '(?:正在|还在|在)?等(?:着?我|待)?(?:回答|回复|批准|确认)?|(?:在|要)问我',
    en: 'waiting(?: (?:for|on) (?:me|my answer|approval))?',
  },
  previous: { zh: '上一?个|前一个|原来', en: 'previous|prior' },
  other: { zh: '另一个|另外[一那]个|剩下', en: 'other' },
}
export type Pointer = keyof typeof KINDS

const SESSION_ZH = '(?:会话|任务|对话)'
const THAT_ZH = '(?:[那这]一?[个条]|一个)'
const SESSION_EN = '(?:one|session|task|chat|conversation)'
const GO_TO = anyOf({ zh: '切换?[回到]到?|换[回到成]|回到|返回|打开|是', en: '(?:(?:go|switch) )?(?:back )?to|open' })
const PRONOUN = politely(
  anyOf({
    zh: `[它他]|[这那]一?个${SESSION_ZH}?|[本该此]${SESSION_ZH}`,
    en: `it|(?:this|that)(?: ${SESSION_EN})?`,
  }),
)

const PROJECT_ZH = '(?:项目|工作区|仓库)?(?:里面?|那边|下面)?的?'
const PROJECT_EN = '(?:the )?(?<name>.+?)(?: project| workspace| repo)?'
/** 那个会话 and its shorter forms. One of its words must be there, or 支付失败 would name a failed session. */
const TAIL_ZH = `(?:的?${THAT_ZH}${SESSION_ZH}?|的${SESSION_ZH}?|(?<=个)${SESSION_ZH}?)`
const named = (source: string) => new RegExp(`^(?:${source})$`, 'i')

const ROWS = (Object.keys(KINDS) as Pointer[]).map(kind => {
  const [zh, en] = [`(?:${KINDS[kind].zh})`, `(?:${KINDS[kind].en})`]
  const phraseEn = `(?:the |that |my )?(?:${en}(?: ${SESSION_EN})?|${SESSION_EN} (?:(?:that|which)(?: is|['’]?s| has)? )?${en})`
  return {
    kind,
    alone: politely(`${GO_TO}?(?:${THAT_ZH}?${zh}的?${THAT_ZH}?${SESSION_ZH}?|${phraseEn})`),
    withName: [
      `(?<name>.+?) ?${PROJECT_ZH}${THAT_ZH}?${zh}${TAIL_ZH}`,
      `${zh}的?${THAT_ZH} ?(?<name>.+?) ?的?${SESSION_ZH}?`,
      `(?=the |that |my |.* ${SESSION_EN} )${phraseEn} (?:in|from|of|on|for) ${PROJECT_EN}`,
      `(?:the )?(?<name>.+?)['’]s ${en} ${SESSION_EN}`,
      `(?:the |that |my )${en} (?<name>.+?) ${SESSION_EN}`,
    ].map(named),
  }
})
const NAME_ALONE = [
  `(?:就是)?(?<name>.+?) ?${PROJECT_ZH}[那这]一?[个条]${SESSION_ZH}?`,
  `(?<name>.+?) ?(?:(?:项目|工作区|仓库)?(?:里面?)?的${SESSION_ZH}|那边的)`,
  `(?:the|that) ${SESSION_EN} (?:in|from) ${PROJECT_EN}`,
  `(?:the|that) (?<name>.+?)(?: project)? ${SESSION_EN}`,
].map(named)

/** One call asks about the same words several times. */
let last: { readonly said: string; readonly pointer: { kind: Pointer } | undefined } | undefined

/** How the words point at a session, when they hold no name. */
export function pointerOf(said: string): { kind: Pointer } | undefined {
  // No pointer holds a digit, and every id does.
  if (said.length > LONGEST_PHRASE || /\d/.test(said)) return undefined
  if (last?.said === said) return last.pointer
  const words = wordsIn(said)
  const kind = PRONOUN.test(words) ? 'current' : ROWS.find(({ alone }) => alone.test(words))?.kind
  last = { said, pointer: kind && { kind } }
  return last.pointer
}

/**
 * Parts a name, of a project or a session, from the words that point. The name is empty when they only point.
 * A title may itself look like a pointer, as in 登录失败的那个, so try the whole of the words on titles too.
 */
export function splitPointer(said: string): { name: string; kind?: Pointer } {
  const pointer = pointerOf(said)
  if (pointer) return { name: '', ...pointer }
  // Each pattern below needs one of these, and most names have none.
  if (said.length > LONGEST_PHRASE || !/[那这个的 ]/.test(said)) return { name: said.trim() }

  const words = said.trim().replace(/(?:[\s,.!?，。！？吧啊呀呢]|\bplease)+$/i, '')
  const nameBy = (patterns: RegExp[]) =>
    patterns.map(pattern => pattern.exec(words)?.groups?.name?.replace(/^\s+|[\s,，]+$/g, '')).find(Boolean)
  for (const { kind, withName } of ROWS) {
    const name = nameBy(withName)
    if (name) return { name, kind }
  }
  return { name: nameBy(NAME_ALONE) ?? said.trim() }
}
