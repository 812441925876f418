import type { Caller } from '../../core/caller.ts'
import type { Arguments } from '../../core/tool.ts'
import type { CapabilityId } from '../../dshapi/capabilities/index.ts'
import type { Intent } from '../../voice/call-order.ts'
import { isImplicit } from '../talking/find-session.ts'
import { peekArguments, SESSION } from './arguments.ts'
import type { Action } from './definition.ts'

const MAKE_ANOTHER_CURRENT: readonly CapabilityId[] = ['sessions.create', 'sessions.fork', 'sessions.restore']
/** These can name a session without making it current. */
const KEEP_THE_CURRENT: readonly CapabilityId[] = ['sessions.delete', 'system.status']

export interface CallIntent extends Intent {
  /** Not checked yet. */
  readonly args: Arguments
  readonly jumpsQueue: boolean
  /** It names no session, so it acts on whichever is current when its turn comes. */
  readonly usesCurrent: boolean
}

const asText = (value: unknown) => (typeof value === 'string' ? value : undefined)

/** Read at once, so that calls which came together know of each other before any of them has begun. */
export function intentOf(action: Action, given: Arguments, caller: Caller): CallIntent {
  const args = peekArguments(action, given)
  const [capability] = action.capabilities
  const takesSession = action.args.id?.description === SESSION.description
  const naming = takesSession ? { id: asText(args.id), workspaceId: asText(args.workspaceId) } : {}
  const names = !isImplicit(naming.id) || naming.workspaceId !== undefined
  const makes = args.new === true || MAKE_ANOTHER_CURRENT.includes(capability)
  const turnsToNamed = names && !KEEP_THE_CURRENT.includes(capability) ? naming : undefined
  const jumpsQueue = action.jumpsQueue?.(args, caller) ?? false
  return {
    args,
    prompt: action.promptIn?.(args, caller),
    turnsTo: makes ? {} : turnsToNamed,
    changesSession: capability === 'sessions.update',
    jumpsQueue,
    usesCurrent: takesSession && !jumpsQueue && !names && args.new !== true && capability !== 'sessions.restore',
  }
}
