import { coerce } from '../../core/coerce.ts'
import { Failure } from '../../core/failure.ts'
import type { Arguments } from '../../core/tool.ts'
import { isRecord } from '../../core/values.ts'
import { object, parse, type Schema, string } from '../../dshapi/schema.ts'
import { argumentHelp } from '../../messages/replies/common.ts'
import type { Action } from './definition.ts'

const otherNames = new WeakMap<Schema, readonly string[]>()
const tidiers = new WeakMap<Schema, (value: unknown) => unknown>()

/** An argument that a model also gives under other names, written here in lower case with no `_` or `-`. */
export function alsoCalled<S extends Schema>(schema: S, ...names: string[]): S {
  otherNames.set(schema, names)
  return schema
}

/** An argument whose value is put into shape before it is checked. */
export function tidied<S extends Schema>(schema: S, tidy: (value: unknown) => unknown): S {
  tidiers.set(schema, tidy)
  return schema
}

export const SESSION_NAMES = ['id', 'sessionid', 'session', 'sessionname', 'sessiontitle', 'taskid', 'taskname']
export const WORKSPACE_NAMES = [
  'workspaceid',
  'workspace',
  'workspacename',
  'project',
  'projectid',
  'projectname',
  'repo',
]

export const SESSION = alsoCalled(string(argumentHelp.session), ...SESSION_NAMES)
export const WORKSPACE = alsoCalled(string(argumentHelp.workspace), ...WORKSPACE_NAMES)
export const CONFIRM = string(argumentHelp.confirm)
export const PIN = alsoCalled(string(argumentHelp.pin), 'approvalpin', 'password', 'passcode')
/** How an action that is about one session is told which. */
export const WHICH_SESSION = { id: SESSION, workspaceId: WORKSPACE }
/** For an action that has no other use for a title or a search, so that a model that gives one is naming the session. */
export const NAMED_SESSION = {
  ...WHICH_SESSION,
  id: alsoCalled({ ...SESSION }, ...SESSION_NAMES, 'title', 'search', 'name'),
}

const spelling = (name: string) => name.toLowerCase().replace(/[_-]/g, '')

/** A model fills the arguments that it means to leave out with null, "" or 0. Text to be saved or sent is taken as it is. */
function isBlank(name: string, schema: Schema | undefined, value: unknown): boolean {
  if (value === undefined || value === null || value === '') return true
  if (schema?.type === 'number') return Number(value) === 0
  if (name === 'content' || name === 'prompt') return false
  if (typeof value === 'string')
    return (schema ? /^\s*(null|undefined)?\s*$/ : /^\s*(null|undefined|false|0)?\s*$/).test(value)
  return !schema && (!value || ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0))
}

const schemas = new WeakMap<Action, Schema>()

function schemaOf(action: Action): Schema {
  const schema = schemas.get(action) ?? { ...object({}, action.args), required: action.required ?? [] }
  schemas.set(action, schema)
  return schema
}

function nameFor({ args }: Action, key: string): string | undefined {
  if (Object.hasOwn(args, key)) return key
  const fields = Object.entries(args)
  const [name] =
    fields.find(([name]) => spelling(name) === spelling(key)) ??
    fields.find(([, schema]) => otherNames.get(schema)?.includes(spelling(key))) ??
    []
  return name
}

/** Agreement that nothing asked for changes nothing. */
const HARMLESS = ['confirm', 'pin']

/**
 * The arguments under their right names. A write refuses a value that it has no use for, because the
 * model may have meant by it another target than the one that the call would hit.
 */
function renamed(action: Action, given: Arguments, isWrite: boolean): Arguments {
  const args: Arguments = {}
  const givenAs: Record<string, string> = {}
  for (const [key, value] of Object.entries(given)) {
    const name = nameFor(action, key)
    const schema = name === undefined ? undefined : action.args[name]
    if (isBlank(name ?? key, schema, value)) continue
    if (!name || !schema) {
      if (!isWrite || HARMLESS.includes(key)) continue
      throw new Failure('argumentUnknown', { field: key, known: Object.keys(action.args) })
    }
    const tidy = tidiers.get(schema)?.(value) ?? value
    const first = givenAs[name]
    if (first && isWrite && args[name] !== tidy)
      throw new Failure('argumentsDisagree', { first, second: key, field: name })
    if (first && key !== name) continue
    givenAs[name] = key
    args[name] = tidy
  }
  return args
}

/** An action's arguments as a model types them. They are unchecked, so a value may be of any type. */
export function peekArguments(action: Action, given: Arguments): Arguments {
  return coerce(schemaOf(action), renamed(action, given, false)) as Arguments
}

/** Checks what was `peeked`. A write goes back to what was `given`, since it may leave nothing of that out. */
export function readArguments<A>(action: Action<A>, peeked: Arguments, given?: Arguments): Promise<A> {
  return parse(schemaOf(action), given ? renamed(action, given, true) : peeked) as Promise<A>
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most)
}
