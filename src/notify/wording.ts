import { basename } from 'node:path'
import type { LiveConfig } from '../config/index.ts'
import { brief } from '../core/brief.ts'
import type { Log } from '../core/log.ts'
import type { Language } from '../core/text.ts'
import type { Host, Pending, TaskResult } from '../host/types.ts'
import { causeOf } from '../messages/failures/index.ts'
import { gists, type Headline, headline, problems, several, UNTITLED } from '../messages/notify.ts'
import { causeOfTurn } from '../messages/outcomes.ts'
import { ESCALATION } from '../voice/escalation.ts'
import { SENTENCE_END } from '../voice/paging.ts'
import { leadOf, toSpeech } from '../voice/speech.ts'
import type { Notice } from './outbox.ts'
import type { Message, NoticeEvent } from './types.ts'

const MAX_NAME_CHARS = 60
const MAX_GIST_CHARS = 240
/** What waits for the person comes before what only informs them. */
const URGENCY: readonly NoticeEvent[] = ['approval', 'question', 'failed', 'finished']
/** Control characters, and those that turn the direction of the text around. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/gu

/** A notice with what is known of it now. */
export interface Described {
  readonly notice: Notice
  readonly workspace: string
  readonly title: string
  readonly headline: Headline
  readonly gist: string
}

interface Parts {
  readonly config: LiveConfig
  readonly host: Host
  readonly log: Log
}

type Content = Pick<Described, 'headline' | 'gist'>

/** Two sentences of some Markdown: its first, and then its closing question or else its second. */
async function gistOf({ config }: Parts, markdown: string): Promise<string> {
  const { language } = config.current
  const { opening, closingQuestion = '' } = leadOf(await toSpeech(config.redactContent(markdown), { language }))
  // The question is what the person must act on, so it is the opening that gives way.
  const question = brief(closingQuestion, MAX_GIST_CHARS / 2)
  const last = [...opening.matchAll(SENTENCE_END)][question ? 0 : 1]
  const sentences = last ? opening.slice(0, last.index + last[0].length) : opening
  return `${brief(sentences, MAX_GIST_CHARS - question.length - 2)} ${question}`
}

async function describeRequest(parts: Parts, request: Pending): Promise<Content> {
  const { language } = parts.config.current
  if (request.kind === 'approval') {
    const reason = request.reason?.replace(ESCALATION, '')
    return { headline: 'approval', gist: gists.approval(request.command ?? request.toolName, reason)[language] }
  }
  const [first] = request.questions
  const kind = first?.intent?.kind
  // The question of a review is DSH's own, always the same and in English.
  if (kind === 'plan-review') return { headline: 'plan', gist: await gistOf(parts, first?.detail ?? '') }
  const gist = gists.question(first?.question ?? '', request.questions.length)[language]
  return { headline: kind === 'approval' ? 'approval' : 'question', gist }
}

async function readGist(parts: Parts, result: TaskResult): Promise<string> {
  try {
    return await gistOf(parts, (await parts.host.tasks.outcome(result)).text)
  } catch (error) {
    parts.log.add('warn', problems.noGist(causeOf(error)))
    return ''
  }
}

async function describeResult(parts: Parts, result: TaskResult): Promise<Content> {
  const { kind, goalEnd, error } = result
  const { config } = parts
  if (error) {
    // Secrets go first, since the cause is shortened.
    const cause = causeOfTurn({ ...error, message: config.redactContent(error.message) })
    return { headline: kind, gist: gists.error(error.code, cause)[config.current.language] }
  }
  if (kind !== 'completed') return { headline: kind, gist: kind === 'max-tokens' ? await readGist(parts, result) : '' }
  if (goalEnd && goalEnd.phase !== 'complete') {
    const gist = goalEnd.reason ?? (await readGist(parts, result))
    return { headline: goalEnd.phase === 'blocked' ? 'goalBlocked' : 'goalPaused', gist }
  }
  const gist = await readGist(parts, result)
  const { jobs, olderJobs } = parts.host.tasks.activity(result.sessionId)
  const jobRuns = [...jobs, ...olderJobs].some(({ id }) => result.left.jobs.some(job => job.id === id))
  return { headline: jobRuns ? 'jobRuns' : 'completed', gist }
}

/** What a notice is about. Undefined once its request has been answered, or its result or session is gone. */
export function findSubject(host: Host, { subject, sessionId }: Notice): Pending | TaskResult | undefined {
  if (!host.sessions.get(sessionId) && host.sessions.archived().some(({ id }) => id === sessionId)) return undefined
  return typeof subject === 'number' ? host.tasks.result(subject) : host.pending.list().find(({ id }) => id === subject)
}

async function describeOne(parts: Parts, notice: Notice): Promise<Described[]> {
  const { config, host } = parts
  const { language } = config.current
  const subject = findSubject(host, notice)
  if (!subject) return []
  const content = await ('number' in subject ? describeResult(parts, subject) : describeRequest(parts, subject))
  const session = host.sessions.get(notice.sessionId)
  const workspace = host.workspaces.list().find(({ id }) => id === session?.workspaceId)
  const tidy = (words: string, chars: number) =>
    brief(config.redactContent(words).replace(UNPRINTABLE, ' '), chars).toWellFormed()
  return [
    {
      notice,
      workspace: tidy(workspace?.title ?? basename(session?.cwd ?? ''), MAX_NAME_CHARS),
      title: tidy(session?.title || UNTITLED[language], MAX_NAME_CHARS),
      headline: content.headline,
      gist: tidy(content.gist, MAX_GIST_CHARS),
    },
  ]
}

/** The most urgent first, without those that are out of date. */
export async function describe(parts: Parts, notices: readonly Notice[]): Promise<Described[]> {
  const described = await Promise.all(notices.map(notice => describeOne(parts, notice)))
  // A request can be answered while another notice's answer is being read.
  const current = described.flat().filter(({ notice }) => findSubject(parts.host, notice))
  return current.sort((a, b) => URGENCY.indexOf(a.notice.event) - URGENCY.indexOf(b.notice.event))
}

/** One message for one notice or more. */
export function compose(notices: readonly Described[], language: Language, withGist: boolean): Message {
  const [first] = notices as [Described]
  const { workspace, title, notice } = first
  const about = { event: notice.event, title, workspace, sessionId: notice.sessionId }
  const line = (one: Described) => headline(one.headline, one.title, one.workspace)[language]
  if (notices.length === 1) return { ...about, heading: line(first), detail: withGist ? first.gist : '' }
  const lines = notices.flatMap(one => (withGist && one.gist ? [line(one), one.gist] : [line(one)]))
  return { ...about, heading: several(notices.length)[language], detail: lines.join('\n') }
}
