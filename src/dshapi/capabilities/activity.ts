import { homedir } from 'node:os'
import { join } from 'node:path'
import { startOf } from '../../core/brief.ts'
import { within } from '../../core/deadline.ts'
import type { Redactor } from '../../core/secrets/index.ts'
import type { SessionEvent, Todo } from '../../host/types.ts'
import { fields, summaries, watching } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { array, boolean, integer, nullable, number, object, oneOf, record, string } from '../schema.ts'
import { activity as activityShape, bySession, runningCall, sessionId, usage } from '../shapes.ts'
import { redactEvents } from '../streams.ts'

const KEPT_EVENTS = 50
const SUMMARY_CHARS = 120
// The longest delay that a timer takes: a stream with no `seconds` lasts until its client leaves.
const ENDLESS_MS = 2 ** 31 - 1
const ROOTS = ['user-dsh', 'user-agents', 'project', 'bundled'] as const
const ENDINGS = ['completed', 'max-tokens', 'cancelled', 'blocked', 'error', 'dropped', 'interrupted'] as const
const todoList = array(object({ content: string(), status: oneOf(['pending', 'in_progress', 'completed']) }))
const moment = nullable(number())

function summaryOf({ type, data }: SessionEvent, { redactContent }: Redactor): string {
  const name = type === 'tool/call' && (data as { name?: string }).name
  return name || startOf(redactContent(JSON.stringify(data) ?? ''), SUMMARY_CHARS)
}

export const activity = [
  capability({
    id: 'sessions.history',
    route: 'GET /sessions/:id/history',
    summary: summaries.history,
    input: object(
      { id: sessionId },
      {
        maxMessages: integer(fields.maxMessages, 1),
        beforeSeq: integer(fields.beforeSeq, 0),
        throughSeq: integer(fields.throughSeq, 0),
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
    async handler({ id, maxMessages = 50, beforeSeq, throughSeq }, { scope, host }) {
      await scope.session(id)
      const page = await host.sessions.history(id, { maxMessages, beforeSeq, throughSeq })
      const messages = page.messages.map(message => ({ ...message, type: `${message.role}/message` }))
      return { sessionId: id, ...page, messages }
    },
  }),
  capability({
    id: 'sessions.answer',
    partOf: 'sessions.history',
    route: 'GET /sessions/:id/answer',
    summary: summaries.answer,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        answer: object(
          { kind: oneOf(ENDINGS), text: string(), seq: number() },
          { error: object({ code: string(), message: string() }), briefed: boolean() },
        ),
        ended: oneOf(ENDINGS),
      },
    ),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      const outcome = await host.turns.latest(id)
      const ended = await host.sessions.lastOutcome(id)
      if (!outcome) return { sessionId: id, ended }
      const { toolCalls: _calls, reasoning: _reasoning, usage: _usage, ...answer } = outcome
      return { sessionId: id, answer, ended }
    },
  }),
  capability({
    id: 'sessions.stats',
    route: 'GET /sessions/:id/stats',
    summary: summaries.stats,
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
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      const { stats, usage } = await host.sessions.progress(id)
      const billedInputTokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens
      return { sessionId: id, ...stats, usage, billedInputTokens }
    },
  }),
  capability({
    id: 'sessions.todos',
    route: 'GET /sessions/:id/todos',
    summary: summaries.todos,
    input: bySession,
    output: object(
      {
        sessionId: string(),
        todos: todoList,
        currentTodos: todoList,
        activity: activityShape,
        calls: array(runningCall),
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
      { activeTool: string(), taskStartedAt: number() },
    ),
    async handler({ id }, { scope, host }) {
      const { running } = await scope.session(id)
      const progress = await host.sessions.progress(id)
      const { todos, turnStartedAt, turnEndedAt, lastEventAt, activeTool } = progress
      const count = (wanted: Todo['status']) => todos.filter(({ status }) => status === wanted).length
      const doing = await host.details.doing(id)
      const serverTime = Date.now()
      const end = running ? serverTime : (turnEndedAt ?? lastEventAt)
      return {
        sessionId: id,
        todos,
        currentTodos: doing.todos,
        activity: scope.activity(id),
        calls: doing.calls,
        taskStartedAt: scope.latestTask(id)?.startedAt,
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
    summary: summaries.skills,
    input: object({ id: sessionId }, { search: string(fields.skillSearch), root: oneOf(ROOTS, fields.skillRoot) }),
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
    async handler({ id, search, root }, { scope, host }) {
      const { cwd } = await scope.session(id)
      const words = search?.trim().toLowerCase() ?? ''
      const skills = (await host.sessions.skills(id)).filter(
        skill =>
          (root ?? skill.root) === skill.root && `${skill.name} ${skill.description}`.toLowerCase().includes(words),
      )
      const paths = {
        'user-dsh': join(host.home, 'skills'),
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
    summary: summaries.events,
    input: object({ id: sessionId }, { seconds: number(fields.seconds, { minimum: 0, maximum: 86_400 }) }),
    rest: 'events',
    output: object({
      sessionId: string(),
      windowSeconds: number(),
      totalEvents: number(),
      byType: record(),
      events: array(object({ seq: number(), type: string(), time: number(), summary: string() })),
    }),
    async handler({ id, seconds }, { scope, host, signal, emit, redactor }) {
      await scope.session(id)
      const started = Date.now()
      const byType: Record<string, number> = {}
      const kept: SessionEvent[] = []
      let totalEvents = 0
      emit?.('connected', { sessionId: id, message: watching[scope.language], timestamp: started })
      const stop = host.sessions.watch(
        id,
        redactEvents(redactor, event => {
          const { seq, type, data, time } = event
          emit?.('event', { seq, type, data, time })
          totalEvents++
          byType[type] = (byType[type] ?? 0) + 1
          if (type !== 'assistant/chunk' && kept.push(event) > KEPT_EVENTS) kept.shift()
        }),
      )
      await within(new Promise(() => {}), seconds === undefined ? ENDLESS_MS : seconds * 1000, signal)
      stop()
      const events = kept.map(event => ({
        seq: event.seq,
        type: event.type,
        time: event.time,
        summary: summaryOf(event, redactor),
      }))
      return { sessionId: id, windowSeconds: Math.round((Date.now() - started) / 1000), totalEvents, byType, events }
    },
  }),
] as const
