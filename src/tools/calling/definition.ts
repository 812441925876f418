import type { Caller } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import { localize } from '../../core/localize.ts'
import type { Language, Text } from '../../core/text.ts'
import type { Arguments, Tool } from '../../core/tool.ts'
import { own } from '../../core/values.ts'
import { type CapabilityId, capabilityOf } from '../../dshapi/capabilities/index.ts'
import { type Fields, oneOf, type Schema, type Static } from '../../dshapi/schema.ts'
import type { Said, Talk } from '../talking/talk.ts'

export type Args<F extends Fields, Required extends keyof F = never> = { readonly [K in keyof F]?: Static<F[K]> } & {
  readonly [K in Required]: Static<F[K]>
}

/** One thing that a person can ask for. A tool's arguments are those of its actions, so none can be forgotten. */
export interface Action<A = never> {
  /** The first decides the access that the action needs before anything is looked up. */
  readonly capabilities: readonly [CapabilityId, ...CapabilityId[]]
  readonly args: Fields
  readonly required?: readonly string[]
  /** Whether a call goes ahead of the caller's earlier ones. Its arguments have not been checked yet. */
  readonly jumpsQueue?: (unchecked: Arguments, caller: Caller) => boolean
  /** The prompt that a call is about to send. */
  readonly promptIn?: (unchecked: Arguments, caller: Caller) => string | undefined
  /** For work that is known to be slow: a listener hears that it goes on after this long. */
  readonly patienceMs?: number
  readonly run: (talk: Talk, args: A) => Promise<Said>
}

export function action<F extends Fields, const Required extends keyof F & string = never>(
  definition: Omit<Action<NoInfer<Args<F, Required>>>, 'args' | 'required'> & {
    readonly args: F
    readonly required?: readonly Required[]
  },
): Action<Args<F, Required>> {
  return definition
}

/** One action, or several with the argument that chooses among them. */
export type Actions =
  | { readonly does: Action }
  | {
      readonly by: 'action' | 'about'
      readonly actions: Readonly<Record<string, Action>>
      /** Without it, the choosing argument is required. */
      readonly byDefault?: string
    }

export type GroupedEntry = Actions & {
  readonly description: Text
  /** Arguments that work but are not listed, to keep the list short for a voice model. */
  readonly unlisted?: readonly string[]
  /** Arguments that are listed otherwise than their action has them, such as an object as JSON text. */
  readonly listedAs?: Fields
}

/** `phrase` is what a person says to call for it. The rest of the description is the capability's summary. */
export type FlatEntry = Actions & { readonly phrase: Text }

export type ToolDefinition = GroupedEntry & { readonly name: string }

/** A tool with one action has it under the empty name. */
export function actionsOf(tool: Actions): Readonly<Record<string, Action>> {
  return 'does' in tool ? { '': tool.does } : tool.actions
}

function inputSchemaOf(tool: ToolDefinition) {
  const properties: Record<string, Schema> = 'by' in tool ? { [tool.by]: oneOf(Object.keys(tool.actions)) } : {}
  for (const { args } of Object.values(actionsOf(tool))) {
    for (const [name, schema] of Object.entries(args)) {
      if (!tool.unlisted?.includes(name)) properties[name] ??= tool.listedAs?.[name] ?? schema
    }
  }
  return { type: 'object', properties, required: requiredOf(tool) }
}

function requiredOf(tool: Actions): readonly string[] {
  if ('does' in tool) return tool.does.required ?? []
  return tool.byDefault ? [] : [tool.by]
}

function writesOf(capabilities: readonly { readonly write: boolean }[]): Tool['writes'] {
  if (capabilities.every(({ write }) => write)) return 'all'
  return capabilities.some(({ write }) => write) ? 'some' : 'none'
}

/** All that the toolbox needs to list and gate a tool. */
export function describe(tool: ToolDefinition, language: Language): Omit<Tool, 'call'> {
  const actions = Object.values(actionsOf(tool))
  const first = actions.map(({ capabilities }) => capabilityOf(capabilities[0]))
  const capabilities = [...new Set(actions.flatMap(each => each.capabilities))].filter(id => !capabilityOf(id).partOf)
  const listing = localize(
    { name: tool.name, description: tool.description, inputSchema: inputSchemaOf(tool) },
    language,
  )
  return { listing, writes: writesOf(first), group: first[0]?.group, capabilities }
}

/** Words that a model uses for an action of another name. They count only where the tool has no action of that word. */
const SYNONYMS: Readonly<Record<string, string>> = {
  stop: 'cancel',
  rename: 'update',
  update: 'rename',
  remove: 'delete',
  switch: 'get',
  select: 'get',
  search: 'list',
  new: 'create',
}

/** The action that a call asks for, and the call's other arguments. */
export function chooseAction(tool: ToolDefinition, given: Arguments): { action: Action; rest: Arguments } {
  // A model that has seen both kinds of tool adds an `action` that only says again what the tool does.
  const { action: said, ...withoutAction } = given
  const repeatsName = typeof said === 'string' && tool.name.includes(said.trim().toLowerCase())
  const args = repeatsName && !('by' in tool && tool.by === 'action') ? withoutAction : given
  if ('does' in tool) return { action: tool.does, rest: args }

  const { [tool.by]: choice, ...rest } = args
  const typed = String(choice ?? '').trim()
  const name = typed.toLowerCase() || (tool.byDefault ?? '')
  const chosen = own(tool.actions, name) ?? own(tool.actions, own(SYNONYMS, name) ?? '')
  if (!chosen) throw new Failure('argumentNotAmong', { field: tool.by, allowed: Object.keys(tool.actions) })
  return { action: chosen, rest }
}
