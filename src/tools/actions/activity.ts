import { brief } from '../../core/brief.ts'
import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { SessionRow } from '../../host/types.ts'
import { clamp } from '../arguments.ts'
import { sessionOf } from '../refer.ts'
import type { Action, Talk } from '../talk.ts'
import { among, listed, span, stateOf } from '../words.ts'

const TODO_STATES = { completed: '已完成', in_progress: '正在做', pending: '还没做' }

function statsWords({ turns, steps, llmMs, toolMs, billedInputTokens, usage }: OutputOf<'sessions.stats'>): string {
  const tokens = `输入 ${billedInputTokens}、输出 ${usage.outputTokens} 个 token`
  return `一共 ${turns} 轮、${steps} 步，模型用了 ${span(llmMs)}，工具用了 ${span(toolMs)}，${tokens}。`
}

function todoWords(talk: Talk, row: SessionRow, progress: OutputOf<'sessions.todos'>): string {
  const { todos, counts, running, elapsedMs, activeTool } = progress
  const doing = running ? `，这一轮已经 ${span(elapsedMs)}${activeTool ? `，正在用 ${activeTool}` : ''}` : ''
  const state = `${nameOf(row)}${stateOf(talk, row)}${doing}。`
  if (!todos[0]) return `${state}没有待办清单。`
  const lines = todos.map(({ content, status }) => `${TODO_STATES[status]}：${content}`)
  return `${state}待办 ${todos.length} 项，完成了 ${counts.completed} 项。\n${lines.join('\n')}`
}

export const stats: Action = async (talk, args) => {
  const row = await sessionOf(talk, args.id)
  return { text: nameOf(row) + statsWords(await talk.invoke('sessions.stats', { id: row.id })) }
}

export const todos: Action = async (talk, args) => {
  const row = await sessionOf(talk, args.id)
  return { text: todoWords(talk, row, await talk.invoke('sessions.todos', { id: row.id })) }
}

export const progress: Action = async (talk, args) => {
  const row = await sessionOf(talk, args.id)
  const todos = todoWords(talk, row, await talk.invoke('sessions.todos', { id: row.id }))
  return { text: `${todos}\n${statsWords(await talk.invoke('sessions.stats', { id: row.id }))}` }
}

export const skills: Action = async (talk, { id, search }) => {
  const row = await sessionOf(talk, id)
  const { skills } = await talk.invoke('sessions.skills', { id: row.id, search })
  if (!skills[0]) return { text: `${nameOf(row)}没有${search ? `带“${brief(search, 30)}”的` : '可用的'}技能。` }
  const lead = `${nameOf(row)}有 ${skills.length} 个技能：`
  return listed(talk, {
    lead,
    ...among(skills),
    lineOf: ({ name, description }) => `${name}：${brief(description, 60)}`,
  })
}

export const watch: Action = async (talk, args) => {
  const { id } = await sessionOf(talk, args.id)
  const seconds = Math.min(clamp(args.seconds ?? 5, 1, 30), talk.timeLeft() / 1000)
  const seen = await talk.invoke('sessions.events', { id, seconds }, { signal: talk.signal })
  const row = await talk.scope.session(id)
  const lead = `看了${nameOf(row)} ${seen.windowSeconds} 秒，`
  const now = `现在${stateOf(talk, row)}。`
  if (!seen.totalEvents) return { text: `${lead}没有动静，${now}` }
  const count = (type: string) => Number(seen.byType[type] ?? 0)
  const tools = new Set(seen.events.filter(({ type }) => type === 'tool/call').map(({ summary }) => summary))
  const happenings = [
    `有 ${seen.totalEvents} 个动静`,
    count('turn/start') && `开始了 ${count('turn/start')} 轮`,
    count('tool/call') && `调用了 ${count('tool/call')} 次工具（${[...tools].join('、')}）`,
    count('assistant/message') && `写了 ${count('assistant/message')} 段回答`,
    count('turn/end') && `结束了 ${count('turn/end')} 轮`,
  ]
  return { text: `${lead}${happenings.filter(Boolean).join('，')}。${now}` }
}
