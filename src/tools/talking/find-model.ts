import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import { string } from '../../dshapi/schema.ts'
import type { Selection } from '../../host/types.ts'
import { argumentHelp } from '../../messages/replies/common.ts'
import { nouns } from '../../messages/replies/naming.ts'
import { matchName } from '../../voice/names/index.ts'
import { effortOf } from '../../voice/understand/index.ts'
import { alsoCalled } from '../calling/arguments.ts'
import { pick } from './pick.ts'
import type { Talk } from './talk.ts'

export const WHICH_MODEL = {
  provider: string(argumentHelp.provider),
  model: alsoCalled(string(argumentHelp.model), 'modelname', 'modelid'),
  reasoningEffort: alsoCalled(string(argumentHelp.reasoningEffort), 'effort', 'reasoning'),
}

async function findProvider(talk: Talk, said: string): Promise<string> {
  const items = (await talk.invoke('models.providers', {})).map(({ id, displayName }) => ({ id, title: displayName }))
  const lineOf = (id: string) => items.find(item => item.id === id)?.title
  return pick(talk, said, { kind: 'provider', noun: nouns.provider, match: words => matchName(words, items), lineOf })
}

type Model = OutputOf<'models.list'>['models'][number]

const keyOf = ({ provider, id }: Model) => `${provider}/${id}`

/** By its id, or else by its display name. */
async function pickModel(talk: Talk, said: string, models: readonly Model[]): Promise<Model | undefined> {
  const titledBy = (field: 'id' | 'name') => models.map(model => ({ id: keyOf(model), title: model[field] }))
  const key = await pick(talk, said, {
    kind: 'model',
    noun: nouns.model,
    async match(words) {
      const found = await matchName(words, titledBy('id'))
      return found.kind === 'none' ? matchName(words, titledBy('name')) : found
    },
    lineOf: key => (models.some(model => keyOf(model) === key) ? key : undefined),
  })
  return models.find(model => keyOf(model) === key)
}

/** Words that name no effort go on as they are, so that the refusal lists those that the model has. */
function effortFor(model: Model | undefined, said: string | undefined, current?: string): string | undefined {
  const efforts = model?.reasoning?.efforts.map(({ id }) => id) ?? []
  return said && (effortOf(said, efforts, current) ?? said)
}

/**
 * The model fields with spoken names turned into the catalogue's ids. An effort such as "deeper" with no model is
 * read against the one that `current` gives, by default DSH's default.
 */
export async function findModel(
  talk: Talk,
  said: Partial<Selection>,
  current?: () => Promise<Selection | undefined>,
): Promise<Partial<Selection>> {
  if (!said.model && !said.reasoningEffort) return { provider: said.provider }
  const provider = said.provider && (await findProvider(talk, said.provider))
  const { models, defaultModel } = await talk.invoke('models.list', {})
  if (said.model) {
    const offered = models.filter(model => (provider || model.provider) === model.provider)
    const model = await pickModel(talk, said.model, offered)
    return { provider: model?.provider, model: model?.id, reasoningEffort: effortFor(model, said.reasoningEffort) }
  }
  const now = (await current?.()) ?? defaultModel
  const model = models.find(({ provider, id }) => provider === now?.provider && id === now.model)
  return { reasoningEffort: effortFor(model, said.reasoningEffort, now?.reasoningEffort) }
}
