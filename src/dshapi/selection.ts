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
