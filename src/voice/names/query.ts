import type { Phrase } from './phrase.ts'

/** What was said: a core from `start` to `end` that a title must hold, between fillers that it may hold. */
export interface Query extends Phrase {
  start: number
  end: number
  /** Where each filler begins or ends. */
  edges: number[]
  /** Nothing but fillers was said, as in 那个会话, so only a whole title can be meant. */
  vague: boolean
}

const words = (list: string) => new Set(list.trim().split(/\s+/))

const OPENERS = words(`
  啊 哦 噢 喔 唉 哎 额 就 是 就是 那 那条 那一个 我 我们 我們 你 请 請 麻烦 麻煩 帮我 幫我 给我 給我 我要 我想 我说 我說
  看 看看 查看 看下 一下 打开 打開 找 找到 找找 进入 進入 回到 切到 切换到 切換到 换成 換成 换到 換到 继续 繼續
  在 把 用 使用 选 選 选择 選擇 关于 關於 有关 有關 跟 和 叫 叫做 叫作 名叫 名字 名为 名為 标题 標題 标题为
  之前 以前 刚才 剛才 刚刚 剛剛 上次 上回 昨天 前天 今天 早上 上午 下午 晚上 昨晚 上周 最近 前面 前几天
  弄 做 搞 聊 说 說 讲 講 写 寫 修 改 查 讨论 討論 处理 處理 提到 好像 应该是 大概是
  that this my our a about called named titled please open show me use switch to go on for with
  sessionabout sessioncalled sessionnamed sessionon sessionfor sessionwith chatabout taskabout conversationabout
  oneabout onecalled onewith onefor projectcalled
`)
const CLOSERS = words(`
  吧 啊 呀 呢 啦 嘛 哈 哦 吗 嗎 了 里 裡 裏 里面 裡面 那 那条 那條 那次 那边 那一个 号 號 相关 相關 有关 有關 什么 来着
  会话 會話 绘画 回话 对话 對話 聊天 任务 任務 项目 項目 工程 工作区 工作區 仓库 倉庫 目录 目錄 文件 文件夹 模型 选项 選項
  问题 問題 事 事儿 事情 东西 東西 活儿 谢谢 謝謝
  session chat conversation task project workspace repo model option file one thing stuff bug issue please
`)
const LONGEST_FILLER = 4

let segmenter: Intl.Segmenter | undefined

export function queryOf(phrase: Phrase): Query {
  const { units, numerals, joints } = phrase
  const textOf = (from: number, to: number) => {
    let text = ''
    for (let at = from; at < to; at++) text += units[at]?.text ?? ' '
    return text
  }
  const splitsNumber = (at: number) => numerals[at] !== undefined && numerals[at] === numerals[at - 1]

  const edges = [0, units.length]
  /** Moves inward from one end for as long as fillers follow each other. */
  const strip = (edge: number, direction: number, fillers: Set<string>): number => {
    for (let size = LONGEST_FILLER; size > 0; size--) {
      const next = edge + size * direction
      if (splitsNumber(next) || !fillers.has(textOf(Math.min(edge, next), Math.max(edge, next)))) continue
      edges.push(next)
      return strip(next, direction, fillers)
    }
    return edge
  }
  let start = strip(0, 1, OPENERS)
  let end = strip(units.length, -1, CLOSERS)

  // A one-character filler may be part of a word: 用户列表 must not become 户列表 and find 客户列表.
  const splitsWord = (at: number) => {
    if (joints.includes(at) || !units[at - 1]?.readings.length || !units[at]?.readings.length) return false
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
    const before = textOf(Math.max(0, at - 2), at)
    return segmenter.segment(before + textOf(at, at + 3)).containing(before.length)?.index !== before.length
  }
  if (start < end && edges.includes(start - 1) && splitsWord(start)) start--
  if (start < end && edges.includes(end + 1) && splitsWord(end)) end++

  if (start < end) return { units, numerals, joints, start, end, edges, vague: false }
  // Every word could be a filler, as in 查看任务. The last one is the likeliest to be so.
  const last = Math.max(0, ...edges.filter(edge => edge < units.length))
  const vague = last === 0 || !joints.includes(last)
  return { units, numerals, joints, start: 0, end: vague ? units.length : last, edges, vague }
}
