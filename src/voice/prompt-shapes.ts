// What the shape of a prompt, or of a name, says beyond its words.

import { pointerOf } from './understand/index.ts'
import { LONGEST_PHRASE, wordsIn } from './understand/phrases.ts'

const SKILL_PHRASES = [
  /^\s*(?:请|帮我|麻烦|你?能不能|可以|你|让它)*(?:用|使用|运行|调用)一?下?\s*(.{1,60}?)\s*(?:这个)?\s*(?:技能|skill)/i,
  /^\s*(?:(?:can|could|would) you |please |let'?s )*(?:use|run|with) (?:the )?(.{1,60}?) skill\b/i,
]
const WORKSPACE_WORDS =
  /^(?:the |my )|\s*(?:这个|那个)?(?:项目|工作区|仓库|\b(?:project|workspace|repo))(?:里面?|那边)?$|(?<=.)(?:那边|里面|那个)$/gi
const NAMES_WORKSPACE = /项目|工作区|仓库|\b(?:project|workspace|repo)\b/i
const MENTIONS = [
  /^(?:就是|是|那个|里面)*[提说讲聊](?:到[过了]?|过)\s*(.+?)\s*的(?:那一?个)?(?:会话|任务|对话)?$/,
  /^(?:the |that )?(?:one|session|task|chat) (?:that |which )?(?:mentions|mentioned|mentioning) (.+)$/i,
]
const TOPIC = /^(?:关于|有关|讲|聊)\s*(.+?)\s*的那一?个|^(?:the |that )?(?:one|session|task|chat) about (.+)$/i
const LAST_DELETED =
  /^(?:[刚最上][才刚近后次]?|我)*(?:一个)?被?删[除掉错]?了?的?(?:那一?个)?(?:会话|任务)?$|^(?:the )?(?:(?:last|one|session|i|just) )*deleted(?: one| session)?$|^the last one$/i
const TAKING_AWAY = /^(?:不要|不选|去掉|排除|not |no |without |leave out )/i

/** The spoken name in "use the release notes skill to …". */
export function skillNamedIn(prompt: string): string | undefined {
  return SKILL_PHRASES.map(phrase => phrase.exec(prompt)?.[1]).find(Boolean)
}

/** 商城 for 商城项目. */
export function bareWorkspaceName(said: string): string {
  return said.trim().replace(WORKSPACE_WORDS, '').trim() || said.trim()
}

/** 索引 for 关于索引的那个. Unlike what a session mentions, its topic is likelier in its title. */
export function topicIn(said: string): string | undefined {
  const [, zh, en] = TOPIC.exec(said.trim()) ?? []
  return zh ?? en
}

export function namesWorkspace(said: string): boolean {
  return NAMES_WORKSPACE.test(said)
}

/** 这个项目, or "the current project". */
export function isThisWorkspace(said: string): boolean {
  return pointerOf(said.replace(NAMES_WORKSPACE, ''))?.kind === 'current'
}

/** 布隆过滤器 for 提到布隆过滤器的那个. */
export function mentionedIn(said: string): string | undefined {
  if (said.length > LONGEST_PHRASE) return undefined
  return MENTIONS.map(phrase => phrase.exec(said.trim())?.[1]).find(Boolean)
}

/** 刚才那个, or "the one I just deleted". */
export function isLastDeleted(said: string): boolean {
  const kind = pointerOf(said)?.kind
  return kind === 'current' || kind === 'newest' || kind === 'previous' || LAST_DELETED.test(wordsIn(said))
}

/** Whether a corrected choice takes options away from the earlier one, as opposed to replacing it. */
export function takesAway(said: string): boolean {
  return TAKING_AWAY.test(said.trim())
}

/** A model that repeats a call may close the sentence differently. */
export function withoutClosingMarks(text: string): string {
  let end = text.length
  while (end > 1 && /[\s。.!！?？，,]/.test(text.charAt(end - 1))) end--
  return text.slice(0, end).trimStart()
}
