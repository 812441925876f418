import type { Todo } from '../../host/types.ts'
import { fields, summaries } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { array, boolean, integer, nullable, number, object, oneOf, string } from '../schema.ts'
import { activity as activityShape, bySession, runningCall, sessionId, usage } from '../shapes.ts'
import { watchEvents } from './events.ts'
import { listSkills } from './skills.ts'

const ENDINGS = ['completed', 'max-tokens', 'cancelled', 'blocked', 'error', 'dropped', 'interrupted'] as const
const todoList = array(object({ content: string(), status: oneOf(['pending', 'in_progress', 'completed']) }))
const moment = nullable(number())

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
        hasOpenGoal: boolean(),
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
        hasOpenGoal: doing.hasOpenGoal,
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
  listSkills,
  watchEvents,
] as const
