import type { Fold } from './fold.ts'
import { argumentOf, type Call } from './fold-calls.ts'
import type { Link } from './link.ts'
import type { CommandRun } from './types.ts'

/** DSH logs a command's status only as marks at the end of its output. No mark means exit code 0. */
const STATUS_MARKS =
  /(?:(?:^|\n)\[(?:exit code|Command finished with exit code|killed by signal|timed out|stopped|sandbox)\b[^\n]*\])+$/
const EXIT_CODE = /exit code:? (-?\d+)/
const CUT_SHORT = /\[(?:killed by signal|timed out|stopped)\b/
const TRUNCATED = /\n\[output truncated; full output: [^\n]*\]/g
/** DSH's words for a cancel depend on how far the call had got. */
const CALL_ABORTED = /^Error: .*\b(?:aborted|cancell?ed)\b.*$/i
const IN_BACKGROUND = /^started background job |\[still running after \d+ms; moved to background job /

type Verdict = Pick<CommandRun, 'state' | 'exitCode'>
type Output = Pick<CommandRun, 'output' | 'truncated'>

const byExitCode = (exitCode: number): Verdict => ({ state: exitCode === 0 ? 'succeeded' : 'failed', exitCode })

function ofResult({ text, isError }: NonNullable<Call['result']>, job: Call['job']): Verdict & Output {
  const marks = text.match(STATUS_MARKS)?.[0] ?? ''
  const body = text.slice(0, text.length - marks.length)
  const whole = body.replace(TRUNCATED, '')
  const output = {
    output: whole === '(no output)' ? '' : whole.replace(/^\[stderr\]\n/m, ''),
    truncated: whole !== body,
  }
  // When a turn is cancelled, DSH logs an error of its own in place of the output.
  if (isError && (job?.end?.status === 'killed' || CALL_ABORTED.test(text)))
    return { state: 'stopped', truncated: false }
  if (CUT_SHORT.test(marks)) return { ...output, state: 'stopped' }
  if (isError) return { ...output, state: 'failed' }
  // A job's record is surer than a mark, which the command could have printed itself.
  return { ...output, ...byExitCode(Number((job?.end?.detail ?? marks).match(EXIT_CODE)?.[1] ?? 0)) }
}

function verdictOfJob({ status, detail = '' }: { status: string; detail?: string }): Verdict {
  const exitCode = detail.match(EXIT_CODE)?.[1]
  if (status === 'killed') return { state: 'stopped' }
  return exitCode === undefined ? { state: 'failed' } : byExitCode(Number(exitCode))
}

export function lastCommandOf(link: Link, fold: Fold): CommandRun | undefined {
  const { id: sessionId, origin } = fold.header
  const call = fold.calls.lastCommand
  if (!call) return undefined
  const { job, result, startedAt } = call
  const background = job !== undefined && IN_BACKGROUND.test(result?.text ?? '')
  const command = argumentOf(call, 'command') ?? call.arguments
  const bySubagent = origin === 'subagent'
  const about = { command, description: argumentOf(call, 'description'), startedAt, background, bySubagent }
  if (result && !background) return { ...about, ...ofResult(result, job) }

  const jobs = link.find('jobs')
  const isHeld = job !== undefined && jobs?.list(sessionId).some(({ id }) => id === job.id)
  // Reading at an offset leaves the agent's own place in the output alone.
  const read = isHeld ? jobs?.readAt(job.id, 0, sessionId) : undefined
  const output = { output: read?.chunks.map(({ text }) => text).join(''), truncated: read?.lossy ?? false }
  if (job?.end) return { ...about, ...output, ...verdictOfJob(job.end) }
  const isInTurn = fold.calls.open.has(call.id) && link.find('agents')?.get(sessionId)?.status === 'running'
  return { ...about, ...output, state: isHeld || isInTurn ? 'running' : 'stopped' }
}
