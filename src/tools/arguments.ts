import { Failure } from '../core/failure.ts'
import type { Arguments } from '../core/tool.ts'
import { chatMessages } from '../dshapi/capabilities/chat.ts'
import { array, boolean, number, object, oneOf, parse, record, type Static, string } from '../dshapi/schema.ts'
import { decisionIn } from './choices.ts'

/** Every argument of every tool. A name means the same wherever it appears, so both tool modes share their actions. */
export const ARGUMENTS = {
  id: string('会话的名字或序号，照用户的话填；不填是当前会话'),
  sessionId: string('会话的名字或序号，一般不填'),
  workspaceId: string('工作区（项目）的名字或序号'),
  confirm: string('上次回复给的确认码，用户同意后才填'),
  page: oneOf(['next', 'again'], 'next 继续念，again 再说一遍'),
  search: string('关键词'),
  limit: number('最多几个'),
  title: string('名字'),
  path: string('相对路径、文件名或序号'),
  cwd: string('工作区里已有的目录，一般不填'),
  provider: string('模型提供方，可不填'),
  model: string('模型的名字或序号'),
  reasoningEffort: string('推理强度'),
  agentPreset: string('Agent 预设'),
  maxMessages: number('要听对话记录时填条数'),
  beforeSeq: number('读这个序号之前的'),
  throughSeq: number('读到这个序号为止'),
  prompt: string('用户的原话'),
  new: boolean('true：开一个新任务'),
  wait: boolean('false：提交就返回，不等回答'),
  mode: oneOf(['normal', 'steer'], 'steer：给正在做的事插一句话'),
  timeoutSeconds: number('最多等几秒'),
  timeoutMs: number('最多等多少毫秒'),
  images: array(record(), '图片：mimeType 和 base64 的 data'),
  messages: chatMessages,
  max_tokens: number('回答最多约多少 token'),
  batchId: string('一般不填'),
  choice: string('用户选的序号或选项，如“第二个”“一和三”'),
  custom: string('用户自己的回答，不在选项里时填'),
  decision: oneOf(['allow', 'reject'], '批准或拒绝'),
  answers: array(
    object({}, { id: string(), selected: array(string()), custom: string() }),
    '一次答完：[{id, selected, custom}]，一般不填',
  ),
  content: string('文件内容'),
  encoding: oneOf(['base64', 'utf8'], '默认 base64；文字用 utf8'),
  filename: string('保存的文件名'),
  seconds: number('看几秒，1 到 30，默认 5'),
  namespace: string('主题是 ui-theme，语言是 locale'),
  patch: record('JSON，如 {"preference":"dark"}'),
}

const ALL = object({}, ARGUMENTS)

export type ArgumentName = keyof typeof ARGUMENTS
export type Args = Static<typeof ALL>

/** Ignoring a session that is named under another tool's word for it would send the call to the current one. */
const ALIASES: Partial<Record<ArgumentName, readonly string[]>> = {
  id: ['sessionId', 'session_id', 'session'],
  sessionId: ['id', 'session_id', 'session'],
  workspaceId: ['workspace_id', 'workspace'],
}

/** A model fills the arguments that it means to leave out with null, "" or 0. */
function isBlank(name: ArgumentName, value: unknown): boolean {
  if (value === undefined || value === null || value === '') return true
  if (ARGUMENTS[name].type === 'number') return Number(value) === 0
  return name !== 'content' && typeof value === 'string' && /^\s*(null|undefined)?\s*$/.test(value) && name !== 'prompt'
}

/** The arguments that a tool takes, read as a model types them. Others are ignored. */
export function readArguments(names: readonly ArgumentName[], given: Arguments): Promise<Args> {
  const args: Arguments = {}
  for (const name of names) {
    const values = [name, ...(ALIASES[name] ?? [])].map(key => given[key])
    args[name] = values.find(value => !isBlank(name, value))
  }
  args.decision &&= decisionIn(args.decision) ?? args.decision
  if (Array.isArray(args.choice)) args.choice = args.choice.join('、')
  return parse(ALL, args)
}

export function needed<T>(value: T | undefined, name: ArgumentName, ask: string): T {
  if (value === undefined)
    throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `缺少参数 ${name}，没有执行。${ask}` })
  return value
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most)
}
