import { brief } from '../core/brief.ts'
import { Failure } from '../core/failure.ts'
import { text } from '../core/text.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { modelWords } from './talking/describing.ts'
import { findModel, WHICH_MODEL } from './talking/find-model.ts'
import { among, listed } from './talking/lists.ts'

const list = action({
  capabilities: ['models.list'],
  args: {},
  async run(talk) {
    const { models } = await talk.invoke('models.list', {})
    return listed(talk, {
      kind: 'model',
      lead: `有 ${models.length} 个模型：`,
      ...among(models),
      idOf: ({ provider, id }) => `${provider}/${id}`,
      lineOf: ({ id, provider, isDefault }) =>
        `${modelWords(talk, { provider, model: id })}${isDefault ? '，默认' : ''}`,
    })
  },
})

const getDefault = action({
  capabilities: ['models.default'],
  args: {},
  run: async talk => ({ text: `默认模型是 ${modelWords(talk, await talk.invoke('models.default', {}))}。` }),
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
    return { text: `已把新会话的默认模型换成 ${modelWords(talk, selection)}。` }
  },
})

const providers = action({
  capabilities: ['models.providers'],
  args: {},
  async run(talk) {
    const all = await talk.invoke('models.providers', {})
    if (!all[0]) return { text: '还没有配置模型提供方，请在 DSH 的设置里添加。' }
    return listed(talk, {
      kind: 'provider',
      lead: `有 ${all.length} 个模型提供方：`,
      ...among(all),
      idOf: ({ id }) => id,
      lineOf: ({ id, displayName, models }) => `${displayName}（${id}），${models.length} 个模型`,
    })
  },
})

const presets = action({
  capabilities: ['models.presets'],
  args: {},
  async run(talk) {
    const { presets } = await talk.invoke('models.presets', {})
    return listed(talk, {
      lead: `有 ${presets.length} 个 Agent 预设：`,
      ...among(presets),
      lineOf: ({ id, name, description, isDefault }) =>
        `${name === id ? id : `${name}（${id}）`}${isDefault ? '，默认' : ''}${description && `：${brief(description, 50)}`}`,
    })
  },
})

export const grouped = {
  dsh_models: {
    description: text(
      'DSH 的模型。用户说“有哪些模型”用 list，“默认用什么模型”用 default，“默认模型换成 pro”用 set_default。',
      "DSH's models.",
    ),
    by: 'action',
    actions: { list, default: getDefault, set_default: setDefault },
  },
  dsh_providers: {
    description: text('DSH 的模型提供方。用户说“接了哪些模型服务”时用。', "DSH's model providers."),
    does: providers,
  },
  dsh_presets: {
    description: text('DSH 的 Agent 预设。用户说“有哪些预设”时用。', "DSH's agent presets."),
    does: presets,
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'models.list': { phrase: text('有哪些模型', 'which models are there?'), does: list },
  'models.default': { phrase: text('默认用什么模型', 'what is the default model?'), does: getDefault },
  'models.setDefault': { phrase: text('默认模型换成 pro', 'make pro the default'), does: setDefault },
  'models.providers': { phrase: text('接了哪些模型服务', 'which providers are there?'), does: providers },
  'models.presets': { phrase: text('有哪些预设', 'which presets are there?'), does: presets },
} satisfies Record<string, FlatEntry>
