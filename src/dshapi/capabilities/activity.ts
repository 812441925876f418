import { homedir } from 'node:os'
import { join } from 'node:path'
import { startOf } from '../../core/brief.ts'
import { within } from '../../core/deadline.ts'
import type { SessionEvent, Todo } from '../../host/types.ts'
import { capability } from '../capability.ts'
import { array, boolean, integer, nullable, number, object, oneOf, record, string } from '../schema.ts'
import { bySession, sessionId, usage } from '../shapes.ts'

const KEPT_EVENTS = 50
const SUMMARY_CHARS = 120
// The longest delay that a timer takes: a stream with no `seconds` lasts until its client leaves.
const ENDLESS_MS = 2 ** 31 - 1
const ROOTS = ['user-dsh', 'user-agents', 'project', 'bundled'] as const
const moment = nullable(number())

function summaryOf({ type, data }: SessionEvent): string {
  const name = type === 'tool/call' && (data as { name?: string }).name
  return name || startOf(JSON.stringify(data) ?? '', SUMMARY_CHARS)
}

export const activity = [
  capability({
    id: 'sessions.history',
    route: 'GET /sessions/:id/history',
    summary: { zh: '读会话的回答和对话记录', en: 'Read the answers and messages of a session' },
    input: object(
      { id: sessionId },
      {
        maxMessages: integer('最多几条消息', 1),
        beforeSeq: integer('只要这个序号之前的', 0),
        throughSeq: integer('只要到这个序号为止的', 0),
      },
    ),
    output: object({
      sessionId: string(),
      messages: array(
        object(
          { seq: number(), type: string(), role: oneOf(['user', 'assistant']), content: string(), time: number() },
          { reasoning: string() },
        ),
      ),
      hasMore: boolean(),
      totalMessages: number(),
      totalEvents: number(),
    }),
    async handler({ id, maxMessages = 50, beforeSeq, throughSeq }, { scope }) {
      await scope.session(id)
      const page = await scope.host.sessions.history(id, { maxMessages, beforeSeq, throughSeq })
      const messages = page.messages.map(message => ({ ...message, type: `${message.role}/message` }))
      return { sessionId: id, ...page, messages }
    },
  }),
  capability({
    id: 'sessions.stats',
    route: 'GET /sessions/:id/stats',
    summary: { zh: '查看会话的轮数、耗时和用量', en: 'Turns, time and token use of a session' },
    input: bySession,
    output: object({
      sessionId: string(),
      turns: number(),
      steps: number(),
      llmMs: number(),
      toolMs: number(),
      ttftMs: number(),
      ttftSteps: number(),
      decodeMs: number(),
      decodeTokens: number(),
      usage,
      billedInputTokens: number(),
    }),
    async handler({ id }, { scope }) {
      await scope.session(id)
      const { stats, usage } = await scope.host.sessions.progress(id)
      const billedInputTokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens
      return { sessionId: id, ...stats, usage, billedInputTokens }
    },
  }),
  capability({
    id: 'sessions.todos',
    route: 'GET /sessions/:id/todos',
    summary: { zh: '查看会话的待办清单和进度', en: 'The to-do list and progress of a session' },
    input: bySession,
    output: object(
      {
        sessionId: string(),
        todos: array(object({ content: string(), status: oneOf(['pending', 'in_progress', 'completed']) })),
        updatedAt: moment,
        turnStartedAt: moment,
        turnEndedAt: moment,
        lastEventAt: moment,
        running: boolean(),
        elapsedMs: number(),
        turns: number(),
        counts: object({ completed: number(), inProgress: number(), pending: number() }),
        serverTime: number(),
      },
      { activeTool: string() },
    ),
    async handler({ id }, { scope }) {
      const { running } = await scope.session(id)
      const progress = await scope.host.sessions.progress(id)
      const { todos, turnStartedAt, turnEndedAt, lastEventAt, activeTool } = progress
      const count = (wanted: Todo['status']) => todos.filter(({ status }) => status === wanted).length
      const serverTime = Date.now()
      const end = running ? serverTime : (turnEndedAt ?? lastEventAt)
      return {
        sessionId: id,
        todos,
        updatedAt: progress.todosUpdatedAt,
        turnStartedAt,
        turnEndedAt,
        lastEventAt,
        running,
        elapsedMs: turnStartedAt && end ? Math.max(0, end - turnStartedAt) : 0,
        turns: progress.stats.turns,
        counts: { completed: count('completed'), inProgress: count('in_progress'), pending: count('pending') },
        serverTime,
        activeTool,
      }
    },
  }),
  capability({
    id: 'sessions.skills',
    route: 'GET /sessions/:id/skills',
    summary: { zh: '列出会话能用的技能', en: 'List the skills that a session can use' },
    input: object({ id: sessionId }, { search: string('名字或说明里的字'), root: oneOf(ROOTS, '只看这个来源') }),
    restOnly: ['root'],
    output: object(
      {
        sessionId: string(),
        root: object({ kind: string(), path: string() }),
        count: number(),
        skills: array(
          object(
            { name: string(), description: string(), modelInvocable: boolean(), userInvocable: boolean() },
            { whenToUse: string(), root: oneOf(ROOTS) },
          ),
        ),
      },
      { cwd: string() },
    ),
    async handler({ id, search, root }, { scope }) {
      const { cwd } = await scope.session(id)
      const words = search?.trim().toLowerCase() ?? ''
      const skills = (await scope.host.sessions.skills(id)).filter(
        skill =>
          (root ?? skill.root) === skill.root && `${skill.name} ${skill.description}`.toLowerCase().includes(words),
      )
      const paths = {
        'user-dsh': join(scope.host.home, 'skills'),
        'user-agents': join(homedir(), '.agents', 'skills'),
        project: cwd ?? '',
        bundled: '',
      }
      const source = root ? { kind: root, path: paths[root] } : { kind: 'all', path: '' }
      return { sessionId: id, cwd, root: source, count: skills.length, skills }
    },
  }),
  capability({
    id: 'sessions.events',
    route: 'GET /sessions/:id/events',
    summary: { zh: '实时观察会话的动静', en: 'Watch the events of a session as they happen' },
    input: object({ id: sessionId }, { seconds: number('观察几秒', { minimum: 0, maximum: 86_400 }) }),
    rest: 'events',
    output: object({
      sessionId: string(),
      windowSeconds: number(),
      totalEvents: number(),
      byType: record(),
      events: array(object({ seq: number(), type: string(), time: number(), summary: string() })),
    }),
    async handler({ id, seconds }, { scope, signal, emit }) {
      await scope.session(id)
      const started = Date.now()
      const byType: Record<string, number> = {}
      const kept: SessionEvent[] = []
      let totalEvents = 0
      emit?.('connected', { sessionId: id, message: '已开始观察这个会话', timestamp: started })
      const stop = scope.host.sessions.watch(id, event => {
        const { seq, type, data, time } = event
        emit?.('event', { seq, type, data, time })
        totalEvents++
        byType[type] = (byType[type] ?? 0) + 1
        if (type !== 'assistant/chunk' && kept.push(event) > KEPT_EVENTS) kept.shift()
      })
      await within(new Promise(() => {}), seconds === undefined ? ENDLESS_MS : seconds * 1000, signal)
      stop()
      const events = kept.map(event => ({
        seq: event.seq,
        type: event.type,
        time: event.time,
        summary: summaryOf(event),
      }))
      return { sessionId: id, windowSeconds: Math.round((Date.now() - started) / 1000), totalEvents, byType, events }
    },
  }),
] as const
