import { changeDefault, field, summary } from '../../messages/capabilities/models.ts'
import { capability } from '../capability.ts'
import { array, boolean, filled, number, object, oneOf, string } from '../schema.ts'
import { checkedSelection, defaultFirst, listModels } from '../selection.ts'
import { modelFields, selection } from '../shapes.ts'

const reasoning = object({ efforts: array(object({ id: string() }, { name: string() })) })

export const models = [
  capability({
    id: 'models.list',
    route: 'GET /models',
    summary: summary.list,
    input: object({}),
    output: object({
      defaultModel: selection,
      models: array(
        object(
          { id: string(), provider: string(), name: string(), isDefault: boolean() },
          { description: string(), reasoning, routeOnly: boolean(field.routeOnly) },
        ),
      ),
    }),
    handler: async (_input, { host }) => ({ defaultModel: host.models.default(), models: await listModels(host) }),
  }),
  capability({
    id: 'models.openAiList',
    partOf: 'models.list',
    route: 'GET /openai/models',
    summary: summary.openAiList,
    input: object({}),
    rest: 'document',
    output: object({
      object: oneOf(['list']),
      data: array(object({ id: string(), object: oneOf(['model']), created: number(), owned_by: string() })),
    }),
    async handler(_input, { host }) {
      const data = defaultFirst(await listModels(host)).map(
        ({ id, provider }) => ({ id: `${provider}/${id}`, object: 'model', created: 0, owned_by: provider }) as const,
      )
      return { object: 'list' as const, data }
    },
  }),
  capability({
    id: 'models.default',
    route: 'GET /models/default',
    summary: summary.default,
    input: object({}),
    output: selection,
    handler: (_input, { host }) => host.models.default(),
  }),
  capability({
    id: 'models.setDefault',
    route: 'PUT /models/default',
    summary: summary.setDefault,
    input: object(
      { provider: filled(field.provider), model: filled(field.model) },
      { reasoningEffort: modelFields.reasoningEffort },
    ),
    output: selection,
    async handler(input, { scope, host }) {
      scope.demandUnconfined(changeDefault)
      await host.models.setDefault(await checkedSelection(host, input))
      return host.models.default()
    },
  }),
  capability({
    id: 'models.providers',
    route: 'GET /providers',
    summary: summary.providers,
    input: object({}),
    output: array(object({ id: string(), displayName: string(), models: array(string()) })),
    handler: async (_input, { host }) =>
      (await host.models.catalogue()).map(({ id, displayName, models }) => ({
        id,
        displayName,
        models: models.map(model => model.id),
      })),
  }),
  capability({
    id: 'models.presets',
    route: 'GET /presets',
    summary: summary.presets,
    input: object({}),
    output: object({
      presets: array(object({ id: string(), name: string(), description: string(), isDefault: boolean() })),
    }),
    handler: async (_input, { host }) => ({ presets: await host.models.presets() }),
  }),
] as const
