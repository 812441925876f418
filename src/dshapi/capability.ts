import type { Group } from '../core/gate.ts'
import type { Web } from '../core/http.ts'
import type { Redactor } from '../core/secrets/index.ts'
import type { Language, Text } from '../core/text.ts'
import type { Snapshots } from '../git/index.ts'
import type { Host, Turn } from '../host/types.ts'
import type { Search } from '../search/types.ts'
import type { ObjectSchema, Schema } from './schema.ts'
import type { Scope } from './scope.ts'

export interface Upload {
  readonly name: string
  readonly mimeType?: string
  readonly body: Iterable<Uint8Array> | AsyncIterable<Uint8Array>
}

/** What a call carries beside its JSON input. */
export interface Channel {
  /** Ends a wait or a stream. The work in DSH goes on. */
  readonly signal?: AbortSignal
  /** Takes the events of a streaming capability. */
  readonly emit?: (event: string, data: unknown) => void
  readonly uploads?: Iterable<Upload> | AsyncIterable<Upload>
  /** Called at the last moment before a prompt goes to DSH. It throws if the prompt is no longer wanted. */
  readonly beforeSend?: (sessionId: string) => void
  /** Told of a prompt's turn as soon as DSH has accepted it. */
  readonly onTurn?: (turn: Turn) => void
  /**
   * Throws unless the person has said yes to `question`. `target` says exactly what will change. With `pin`, a speaker
   * agrees by saying the approval PIN: always, or only once one has been set.
   */
  readonly confirm?: (question: Text, target: unknown, pin?: 'always' | 'if-set') => void
}

/** What the capabilities use of the plugin around them. */
export interface Plugin {
  readonly web: Pick<Web, 'host' | 'port' | 'origin'>
  links(): Record<string, unknown>
  readonly snapshots: Snapshots
  readonly search: Search
  readonly notices: { canDeliver(): boolean; follow(taskId: string): void; show(sessionId: string): Promise<boolean> }
  /** The times that words such as "yesterday" mean: from `from` up to, and without, `to`. */
  periodOf(words: string): { readonly from: number; readonly to: number } | undefined
}

export interface Context extends Channel {
  readonly scope: Scope
  /** All of DSH. Pass it only the ids that `scope` has let through. */
  readonly host: Host
  readonly plugin: Plugin
  readonly redactor: Redactor
  readonly confirm: NonNullable<Channel['confirm']>
  readonly capabilities: readonly Description[]
}

export interface Description<I = unknown, O = unknown, Id extends string = string> {
  readonly id: Id
  readonly group: Group
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  readonly path: string
  readonly write: boolean
  readonly summary: Text
  /** Set on a further route of one of the 35 capabilities: it has no flat tool of its own, and is not counted. */
  readonly partOf?: `${Group}.${string}`
  /** Path parameters, query fields and body fields, side by side. */
  readonly input: ObjectSchema<I>
  readonly output: Schema<O>
  /** Input fields that no tool offers. */
  readonly restOnly?: readonly string[]
  /** The input field that REST takes as the whole body. */
  readonly bodyField?: string
  /** How REST carries it, where that is not JSON in and the JSON envelope out. */
  readonly rest?: 'events' | 'download' | 'upload' | 'chat' | 'page' | 'document'
  /** Whether REST answers 201. */
  created?(output: O): boolean
}

export interface Capability<I = unknown, O = unknown, Id extends string = string> extends Description<I, O, Id> {
  handler(input: I, context: Context): Promise<NoInfer<O>> | NoInfer<O>
}

type Definition<I, O, Id extends string> = Omit<Capability<I, O, Id>, 'group' | 'method' | 'path' | 'write'> & {
  readonly route: `${Description['method']} /${string}`
}

/** The group is the id's prefix, and every method but GET is a write. */
export function capability<
  I,
  O,
  const Id extends `${Group}.${string}`,
  const Parent extends Description['partOf'] = undefined,
>({
  route,
  ...definition
}: Definition<I, O, Id> & { readonly partOf?: Parent }): Capability<I, O, Id> & { readonly partOf?: NoInfer<Parent> } {
  const [method, path] = route.split(' ') as [Description['method'], string]
  return { ...definition, group: definition.id.split('.')[0] as Group, method, path, write: method !== 'GET' }
}

export function pathFieldsOf({ path }: Description): string[] {
  return path.split('/').flatMap(part => (part.startsWith(':') ? [part.slice(1)] : []))
}

/** A group's capabilities as the page and the docs tool list them. */
export function rowsOf(capabilities: readonly Description[], group: Group, language: Language) {
  return capabilities
    .filter(capability => capability.group === group)
    .map(({ id, method, path, write, summary }) => ({ id, method, path, write, summary: summary[language] }))
}
