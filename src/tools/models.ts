import { brief } from '../core/brief.ts'
import { Failure } from '../core/failure.ts'
import type { Preset } from '../host/types.ts'
import { rows } from '../messages/replies/common.ts'
import { BUILT_IN_PRESETS, phrases, tools, models as words } from '../messages/replies/models.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { modelWords, series } from './talking/describing.ts'
import { findModel, WHICH_MODEL } from './talking/find-model.ts'
import { among, listed } from './talking/lists.ts'
import type { Talk } from './talking/talk.ts'

const MAX_DESCRIPTION_CHARS = 50

/** A listener gets the name alone. Others may need the id, to pass it on. */
function withId(talk: Talk, name: string, id: string): string {
  return talk.terse || name === id ? name : talk.say(rows.model(name, id))
}

const list = action({
  capabilities: ['models.list'],
  args: {},
  async run(talk) {
    const { models } = await talk.invoke('models.list', {})
    return listed(talk, {
      kind: 'model',
      lead: words.count(models.length),
      ...among(models),
      idOf: ({ provider, id }) => `${provider}/${id}`,
      lineOf({ id, provider, isDefault }) {
        const hasTwin = models.some(other => other.id === id && other.provider !== provider)
        const name = modelWords(talk, { provider, model: id })
        return series(talk, [name, talk.terse && hasTwin && provider, isDefault && talk.say(words.isDefault)])
      },
    })
  },
})

const getDefault = action({
  capabilities: ['models.default'],
  args: {},
  run: async talk => ({ text: talk.say(words.defaultIs(modelWords(talk, await talk.invoke('models.default', {})))) }),
})

const setDefault = action({
  capabilities: ['models.setDefault'],
  args: WHICH_MODEL,
  async run(talk, args) {
    if (!args.model && (!args.reasoningEffort || args.provider))
      throw new Failure('argumentMissing', { field: 'model' })
    const now = await talk.invoke('models.default', {})
    const { provider = now.provider, model = now.model, reasoningEffort } = await findModel(talk, args)
    const selection = await talk.invoke('models.setDefault', { provider, model, reasoningEffort })
    return { text: talk.say(words.defaultSet(modelWords(talk, selection))) }
  },
})

const providers = action({
  capabilities: ['models.providers'],
  args: {},
  async run(talk) {
    const all = await talk.invoke('models.providers', {})
    if (!all[0]) return { text: talk.say(words.noProviders) }
    return listed(talk, {
      kind: 'provider',
      lead: words.providers(all.length),
      ...among(all),
      idOf: ({ id }) => id,
      lineOf: ({ id, displayName, models }) =>
        series(talk, [withId(talk, displayName, id), talk.say(words.provided(models.length))]),
    })
  },
})

function presetLine(talk: Talk, { id, name, description, isDefault }: Preset): string {
  const builtIn = name === id ? BUILT_IN_PRESETS.get(id) : undefined
  return series(talk, [
    withId(talk, talk.say(builtIn?.name ?? name), id),
    isDefault && talk.say(words.isDefault),
    talk.say(builtIn?.use ?? brief(description, MAX_DESCRIPTION_CHARS)),
  ])
}

const presets = action({
  capabilities: ['models.presets'],
  args: {},
  async run(talk) {
    const { presets } = await talk.invoke('models.presets', {})
    return listed(talk, {
      lead: words.presets(presets.length),
      ...among(presets),
      lineOf: preset => presetLine(talk, preset),
    })
  },
})

export const grouped = {
  dsh_models: {
    description: tools.models,
    by: 'action',
    actions: { list, default: getDefault, set_default: setDefault },
  },
  dsh_providers: {
    description: tools.providers,
    does: providers,
  },
  dsh_presets: {
    description: tools.presets,
    does: presets,
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'models.list': { phrase: phrases.list, does: list },
  'models.default': { phrase: phrases.default, does: getDefault },
  'models.setDefault': { phrase: phrases.setDefault, does: setDefault },
  'models.providers': { phrase: phrases.providers, does: providers },
  'models.presets': { phrase: phrases.presets, does: presets },
} satisfies Record<string, FlatEntry>
