import { isRecord } from '../core/values.ts'
import { resultOf, textOf } from './content.ts'
import type { LogEvent } from './dsh.ts'

export const SHELLS: ReadonlySet<string> = new Set(['bash', 'pwsh'])

export interface Call {
  readonly id: string
  readonly name: string
  /** JSON, as the model wrote it. */
  readonly arguments: string
  readonly startedAt: number
  result?: { readonly text: string; readonly isError: boolean }
  /** The job that runs it, which DSH also makes for a command in the foreground. */
  job?: { readonly id: string; end?: { readonly status: string; readonly detail?: string } }
}

/** A text argument of a call. */
export function argumentOf(call: Call | undefined, name: string): string | undefined {
  try {
    const parsed: unknown = JSON.parse(call?.arguments ?? '{}')
    return isRecord(parsed) && typeof parsed[name] === 'string' ? parsed[name] : undefined
  } catch {
    // Not JSON: DSH logs a call, and a hook can ask about it, before its arguments are checked.
    return undefined
  }
}

/** A session's tool calls, those made from code included. */
export class CallLog {
  /** Of the open turn, until each has its result. By call id. */
  readonly open = new Map<string, Call>()
  lastCommand: Call | undefined

  /** Returns the call that the event ended, if it did. */
  apply(event: LogEvent): Call | undefined {
    switch (event.type) {
      case 'tool/call':
        this.#start(event.data.callId, event.data.name, event.data.arguments, event.time)
        break
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start':
        this.#start(event.data.subCallId, event.data.name, JSON.stringify(event.data.arguments), event.time)
        break
      case 'tool/result':
        return this.#end(event.data.message.source.callId, resultOf(event.data.message))
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        return this.#end(event.data.subCallId, { text: textOf(event.data.content ?? []), isError: event.data.isError })
      case 'job/registered': {
        const call = this.open.get(event.data.toolCall?.callId ?? '')
        if (call) call.job = { id: event.data.jobId }
        break
      }
      case 'job/settled': {
        const job = this.lastCommand?.job
        if (job?.id === event.data.jobId) job.end = { status: event.data.status, detail: event.data.detail }
      }
    }
    return undefined
  }

  #start(id: string, name: string, args: string, startedAt: number): void {
    const call = { id, name, arguments: args, startedAt }
    this.open.set(id, call)
    if (SHELLS.has(name)) this.lastCommand = call
  }

  #end(id: string, result: Call['result']): Call | undefined {
    const call = this.open.get(id)
    this.open.delete(id)
    if (call) call.result = result
    return call
  }
}
