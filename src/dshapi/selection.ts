import { Failure } from '../core/failure.ts'
import type { Host, Selection } from '../host/types.ts'

function refuse(field: string, given: string | undefined, choices: readonly { id: string }[]): never {
  const options = choices.map(({ id }) => id)
  if (!given) throw new Failure('modelFieldNeeded', { field, options })
  throw new Failure('modelFieldUnknown', { field, options, given })
}

/** A choice of model, checked against the catalogue, because DSH itself stores any name. */
export async function checkedSelection(host: Host, wanted: Partial<Selection>): Promise<Selection> {
  const providers = await host.models.catalogue()
  const provider = providers.find(({ id }) => id === wanted.provider) ?? refuse('provider', wanted.provider, providers)
  const model = provider.models.find(({ id }) => id === wanted.model) ?? refuse('model', wanted.model, provider.models)
  const { reasoningEffort } = wanted
  if (!reasoningEffort) return { provider: provider.id, model: model.id }
  const efforts = model.reasoning?.efforts ?? []
  const effort = efforts.find(({ id }) => id.toLowerCase() === reasoningEffort.toLowerCase())
  if (!effort) refuse('reasoningEffort', reasoningEffort, efforts)
  return { provider: provider.id, model: model.id, reasoningEffort: effort.id }
}

/** The change that the model fields ask for, if any. An effort alone applies to the model that `current` gives. */
export async function requestedSelection(
  host: Host,
  wanted: Partial<Selection>,
  current: () => Promise<Selection>,
): Promise<Selection | undefined> {
  if (wanted.provider || wanted.model) return checkedSelection(host, wanted)
  if (!wanted.reasoningEffort) return undefined
  return checkedSelection(host, {
    ...(await current()),
    reasoningEffort: wanted.reasoningEffort,
  })
}

/** Every model that can be used. DSH may have a default that its provider's catalogue lacks. */
export async function listModels(host: Host) {
  const { provider, model: id } = host.models.default()
  const listed = (await host.models.catalogue())
    .flatMap(({ models }) => models)
    .map(model => ({ ...model, isDefault: model.provider === provider && model.id === id }))
  if (listed.some(({ isDefault }) => isDefault)) return listed
  return [...listed, { id, provider, name: id, isDefault: true, routeOnly: true }]
}

export function defaultFirst<T extends { isDefault: boolean }>(models: readonly T[]): T[] {
  return models.toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault))
}

/**
 * The model that a chat client names, as `provider/model` or by its bare id. Clients must send some name, so one that
 * is unknown and has no provider means no choice.
 */
export async function namedModel(host: Host, name: string | undefined): Promise<Selection | undefined> {
  if (!name) return undefined
  const models = defaultFirst(await listModels(host))
  const found = models.find(({ id, provider }) => `${provider}/${id}` === name) ?? models.find(({ id }) => id === name)
  if (found) return { provider: found.provider, model: found.id }
  const [provider, ...rest] = name.split('/')
  return rest.length > 0 ? checkedSelection(host, { provider, model: rest.join('/') }) : undefined
}
