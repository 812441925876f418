import { brief } from '../../core/brief.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import { asking } from '../asking.ts'
import { MISHAPS, newsOf } from '../news.ts'
import { currentSession } from '../refer.ts'
import type { Action } from '../talk.ts'

export const status: Action = async talk => {
  const { scope, dialogue } = talk
  const { workspacesCount, providers } = await talk.invoke('system.status', {})
  const health = `DSH 运行正常${providers[0] ? '' : '，但还没有可用的模型'}，有 ${workspacesCount} 个工作区`
  if (!scope.may({ access: 'read', group: 'sessions' })) return { text: `${health}。` }

  const news = newsOf(talk)
  // A lone request is read whole, so that the very next sentence can answer it.
  const [first, second] = news
  const lone = first?.request && !second?.request ? await asking(talk, first.request) : undefined
  const lines = new Map<string, string>()
  for (const { row, request, trouble, gist } of news) {
    const state = request ? gist : (trouble ?? '做完了，回答还没听')
    const line = lines.get(row.id)
    if (line === undefined) lines.set(row.id, request && lone ? lone.text : `${nameOf(row)}${state}。`)
    else if (!line.includes(state) && !request) lines.set(row.id, `${line}它之前${state}。`)
  }
  for (const row of scope.running()) if (!lines.has(row.id)) lines.set(row.id, `${nameOf(row)}还在运行。`)

  const mishaps = dialogue.mishaps.map(text => `之前有一个操作没有成功：${brief(text, 100)}`)
  const digest = [...lines.values()].map((line, at) => `${at + 1}. ${line}`)
  const lead = digest[0] ? `有 ${digest.length} 件事：` : '没有在等你的事，也没有在运行的任务。'
  const current = currentSession(talk)
  const summary = `${health}、${scope.sessions().length} 个会话。${current ? `当前会话是${nameOf(current)}。` : ''}`
  return {
    text: [lead, ...digest, ...mishaps].join('\n'),
    footer: lone?.footer,
    asides: [summary],
    covers: [MISHAPS, ...news.map(({ id }) => id)],
    onSpoken() {
      if (digest[0]) dialogue.heardList('session', [...lines.keys()])
      lone?.onSpoken?.()
    },
    onHeard: () => dialogue.mishaps.splice(0, mishaps.length),
  }
}
