import { capability } from '../capability.ts'
import { array, boolean, filled, object, string } from '../schema.ts'
import { checkedSelection } from '../selection.ts'
import { modelFields, selection } from '../shapes.ts'

const reasoning = object({ efforts: array(object({ id: string() }, { name: string() })) })

export const models = [
  capability({
    id: 'models.list',
    route: 'GET /models',
    summary: { zh: '列出可用的模型', en: 'List the models' },
    input: object({}),
    output: object({
      defaultModel: selection,
      models: array(
        object(
          { id: string(), provider: string(), name: string(), isDefault: boolean() },
          { description: string(), reasoning, routeOnly: boolean('是默认模型，但不在提供方的目录里') },
        ),
      ),
    }),
    async handler(_input, { scope }) {
      const defaultModel = scope.host.models.default()
      const { provider, model: id } = defaultModel
      const listed = (await scope.host.models.catalogue())
        .flatMap(({ models }) => models)
        .map(model => ({ ...model, isDefault: model.provider === provider && model.id === id }))
      const unlisted = listed.some(({ isDefault }) => isDefault)
        ? []
        : [{ id, provider, name: id, isDefault: true, routeOnly: true }]
      return { defaultModel, models: [...listed, ...unlisted] }
    },
  }),
  capability({
    id: 'models.default',
    route: 'GET /models/default',
    summary: { zh: '查看默认模型', en: 'Read the default model' },
    input: object({}),
    output: selection,
    handler: (_input, { scope }) => scope.host.models.default(),
  }),
  capability({
    id: 'models.setDefault',
    route: 'PUT /models/default',
    summary: { zh: '设置新会话的默认模型', en: 'Set the default model for new sessions' },
    input: object(
      { provider: filled('模型提供方'), model: filled('模型') },
      { reasoningEffort: modelFields.reasoningEffort },
    ),
    output: selection,
    async handler(input, { scope }) {
      scope.demandUnconfined('改所有工作区共用的默认模型')
      await scope.host.models.setDefault(await checkedSelection(scope.host, input))
      return scope.host.models.default()
    },
  }),
  capability({
    id: 'models.providers',
    route: 'GET /providers',
    summary: { zh: '列出模型提供方', en: 'List the model providers' },
    input: object({}),
    output: array(object({ id: string(), displayName: string(), models: array(string()) })),
    handler: async (_input, { scope }) =>
      (await scope.host.models.catalogue()).map(({ id, displayName, models }) => ({
        id,
        displayName,
        models: models.map(model => model.id),
      })),
  }),
  capability({
    id: 'models.presets',
    route: 'GET /presets',
    summary: { zh: '列出 Agent 预设', en: 'List the agent presets' },
    input: object({}),
    output: object({
      presets: array(object({ id: string(), name: string(), description: string(), isDefault: boolean() })),
    }),
    handler: async (_input, { scope }) => ({ presets: await scope.host.models.presets() }),
  }),
] as const
