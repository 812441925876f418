import { Failure } from '../core/failure.ts'
import type { Tool } from '../core/tool.ts'
import { type CapabilityId, capabilityOf } from '../dshapi/capabilities/index.ts'
import { oneOf, type Schema } from '../dshapi/schema.ts'
import { ARGUMENTS, type ArgumentName } from './arguments.ts'
import type { AnyAction } from './talk.ts'

export interface Step {
  /** The first decides the access that the step needs. */
  readonly capabilities: readonly [CapabilityId, ...CapabilityId[]]
  readonly run: AnyAction
}

export interface ToolDefinition {
  readonly name: string
  readonly description: string
  /** A tool with one step under the empty name takes no `action`. */
  readonly steps: Readonly<Record<string, Step>>
  readonly args: readonly ArgumentName[]
  readonly required?: readonly ArgumentName[]
  /** Where this tool words or types an argument otherwise than most. */
  readonly overrides?: Readonly<Partial<Record<ArgumentName, Schema>>>
}

/** All that the toolbox needs to list and gate a tool. */
export function describe({
  name,
  description,
  steps,
  args,
  required = [],
  overrides,
}: ToolDefinition): Omit<Tool, 'call'> {
  const action = '' in steps ? undefined : { action: oneOf(Object.keys(steps)) }
  const properties = { ...action, ...Object.fromEntries(args.map(arg => [arg, overrides?.[arg] ?? ARGUMENTS[arg]])) }
  const inputSchema = { type: 'object', properties, required: action ? ['action', ...required] : required }
  const capabilities = Object.values(steps).flatMap(step => step.capabilities)
  const covered = capabilities.map(capabilityOf)
  const writes = covered.every(({ write }) => write) ? 'all' : covered.some(({ write }) => write) ? 'some' : 'none'
  return { listing: { name, description, inputSchema }, writes, group: covered[0]?.group, capabilities }
}

export function stepFor({ steps }: ToolDefinition, action: unknown): Step {
  const name = '' in steps ? '' : String(action).trim().toLowerCase()
  const step = Object.hasOwn(steps, name) && steps[name]
  if (!step)
    throw new Failure('unworded', {
      kind: 'BAD_REQUEST',
      message: `参数 action 要是 ${Object.keys(steps).join('、')} 之一，没有执行。`,
    })
  return step
}
