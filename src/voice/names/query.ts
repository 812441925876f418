import type { Phrase } from './phrase.ts'

/** What was said: a core from `start` to `end` that a title must hold, between fillers that it may hold. */
export interface Query extends Phrase {
  start: number
  end: number
  /** Where each filler begins or ends. */
  edges: number[]
  /** Nothing but fillers was said, as in 那个会话, so only a whole title can be meant. */
  vague: boolean
  /** The filler after the core may as well be the rest of a name. */
  endMayBeCut: boolean
  /** The filler before the core may as well be the start of a name. */
  startMayBeCut: boolean
}

const words = (list: string) => new Set(list.trim().split(/\s+/))

/** Fillers that also begin ordinary names, as in 修改密码 and 对账差异. */
const VERBS = words(`
  做 写 寫 修 改 查 开 建 问 带 帶 对 好 再 去 为 用 选 選 说 說 新开 使用 选择 選擇 讨论 討論 处理 處理 包含 名称 题目 标题 標題
`)
/** What the named thing is, said before or after its name. */
const KINDS = words('会话 會話 对话 對話 项目 項目 工作区 工作區 session chat conversation project workspace')
const TIME =
  /^(?:[今昨前那]天|[前上这][一两几个]?(?:[天周月次回]|星期|礼拜|阵子|段时间)|[两三几]天前|(?:周|星期)[一二三四五六])$/
const OPENERS = new Set([
  ...VERBS,
  ...KINDS,
  ...words(`
    啊 哦 噢 喔 唉 哎 额 就 是 就是 那 那条 那一个 那么 然后 还是 还有 好像 应该是 大概是 什么 什麼 啥
    我 我们 我們 咱 咱们 你 它 请 請 麻烦 麻煩 帮我 幫我 给我 給我 让你 让它 想 要 能不能 可以
    看 看看 查看 看下 看一看 打开 打開 找 找到 找找 进入 進入 回到 切到 切换到 切換到 换成 換成 换到 換到 继续 繼續
    在 把 跟 和 关于 關於 有关 有關 叫 叫做 叫作 名叫 名字 名为 名為 里 裡 里面 有 带有 含有
    之前 以前 先前 原来 刚才 剛才 刚刚 剛剛 最近 前面 上面 早些时候 早上 上午 中午 下午 晚上 昨晚 今早
    弄 搞 聊 讲 講 正在 提到 问过 说过 聊过 做过 提过
    that this my our a about called named titled on for with to me please ok okay so just like yesterdays
    open show use switch go find resume continue back
    oneabout onecalled onewith onefor
  `),
])
/** Fillers that also end ordinary names, as in 配置文件 and 定时任务. */
const NOUNS = words('任务 任務 工程 仓库 倉庫 目录 目錄 文件 文件夹 模型 选项 選項 问题 問題 聊天 绘画 功能 需求 技能')
const CLOSERS = new Set([
  ...NOUNS,
  ...KINDS,
  ...words(`
    吧 啊 呀 呢 啦 嘛 哈 哦 吗 嗎 了 里 裡 裏 里面 裡面 那 那条 那條 那次 那边 那块 那儿 那一个 号 號 相关 相關 有关 有關
    什么 什麼 啥 来着 之类 就行 好了 好吗 谢谢 謝謝 怎么样 如何 回话 事 事儿 事情 东西 東西 活儿
    thread task repo model option file skill one thing stuff bug issue please
  `),
])
const LONGEST_FILLER = 4

let segmenter: Intl.Segmenter | undefined

export function queryOf(phrase: Phrase): Query {
  const { units, numerals, gaps, dots } = phrase
  const textOf = (from: number, to: number) => {
    let text = ''
    for (let at = from; at < to; at++) text += units[at]?.text ?? ' '
    return text
  }
  const splitsNumber = (at: number) => numerals[at] !== undefined && numerals[at] === numerals[at - 1]

  const edges = [0, units.length]
  /** Moves inward from one end for as long as fillers follow each other. */
  const strip = (edge: number, direction: number, isFiller: (text: string) => boolean): number => {
    for (let size = LONGEST_FILLER; size > 0; size--) {
      const next = edge + size * direction
      // The "session" of session.js is no filler.
      if (splitsNumber(next) || dots.includes(next) || !isFiller(textOf(Math.min(edge, next), Math.max(edge, next))))
        continue
      edges.push(next)
      return strip(next, direction, isFiller)
    }
    return edge
  }
  let start = strip(0, 1, text => OPENERS.has(text) || TIME.test(text))
  let end = strip(units.length, -1, text => CLOSERS.has(text))

  // A one-character filler may be part of a word: 用户列表 must not become 户列表 and find 客户列表.
  const splitsWord = (at: number) => {
    if (gaps.includes(at) || numerals[at] || !units[at - 1]?.readings.length || !units[at]?.readings.length)
      return false
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
    const before = textOf(Math.max(0, at - 2), at)
    return segmenter.segment(before + textOf(at, at + 3)).containing(before.length)?.index !== before.length
  }
  if (start < end && edges.includes(start - 1) && splitsWord(start)) start--
  if (start < end && edges.includes(end + 1) && splitsWord(end)) end++

  if (start < end) {
    const attached = !gaps.includes(end) && !units[end - 1]?.stem
    const endMayBeCut = attached && edges.some(edge => edge > end && NOUNS.has(textOf(end, edge)))
    // In 改密码的那个 the 的 shows that the verb describes the session.
    const describesSession =
      gaps.includes(start) || gaps.some(joint => joint >= end) || units[start]?.stem !== undefined
    const openers = edges.filter(edge => edge < start).map(edge => textOf(edge, start))
    const startMayBeCut = !describesSession && openers.some(text => VERBS.has(text) || KINDS.has(text))
    return { ...phrase, start, end, edges, vague: false, endMayBeCut, startMayBeCut }
  }
  // Every word could be a filler, as in 查看任务. The last one is the likeliest to be so.
  const last = Math.max(0, ...edges.filter(edge => edge < units.length))
  const vague = last === 0 || !gaps.includes(last)
  return {
    ...phrase,
    start: 0,
    end: vague ? units.length : last,
    edges,
    vague,
    endMayBeCut: false,
    startMayBeCut: false,
  }
}
