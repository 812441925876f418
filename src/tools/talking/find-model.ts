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
  const byKey = new Map(
    models
      .filter(model => (provider || model.provider) === model.provider)
      .map(model => [`${model.provider}/${model.id}`, model]),
  )
  const matchBy = (words: string, field: 'id' | 'name') =>
    matchName(
      words,
      [...byKey].map(([id, model]) => ({ id, title: model[field] })),
    )
  const now = said.model ? undefined : ((await current?.()) ?? defaultModel)
  const key = said.model
    ? await pick(talk, said.model, {
        kind: 'model',
        noun: nouns.model,
        async match(words) {
          const found = await matchBy(words, 'id')
          return found.kind === 'none' ? matchBy(words, 'name') : found
        },
        lineOf: id => (byKey.has(id) ? id : undefined),
      })
    : `${now?.provider}/${now?.model}`
  const model = byKey.get(key)
  const efforts = model?.reasoning?.efforts.map(({ id }) => id) ?? []
  const effort =
    said.reasoningEffort && (effortOf(said.reasoningEffort, efforts, now?.reasoningEffort) ?? said.reasoningEffort)
  return said.model
    ? { provider: model?.provider, model: model?.id, reasoningEffort: effort }
    : { reasoningEffort: effort }
}
