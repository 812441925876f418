import { brief } from '../../core/brief.ts'
import { isRecord } from '../../core/values.ts'
import { HARMLESS } from '../../dshapi/capabilities/settings.ts'
import { needed } from '../arguments.ts'
import { modelOf } from '../refer.ts'
import type { Action } from '../talk.ts'
import { among, listed, modelWords, size } from '../words.ts'

export const models: Action = async talk => {
  const { models } = await talk.invoke('models.list', {})
  return listed(talk, {
    kind: 'model',
    lead: `有 ${models.length} 个模型：`,
    ...among(models),
    idOf: ({ provider, id }) => `${provider}/${id}`,
    lineOf: ({ id, provider, isDefault }) => `${modelWords({ provider, model: id })}${isDefault ? '，默认' : ''}`,
  })
}

export const defaultModel: Action = async talk => ({
  text: `默认模型是 ${modelWords(await talk.invoke('models.default', {}))}。`,
})

export const setDefaultModel: Action = async (talk, args) => {
  const kept = args.reasoningEffort && !args.provider ? talk.scope.host.models.default() : undefined
  const { provider, model } = args.model ? await modelOf(talk, args) : needed(kept, 'model', '要换成哪个模型？')
  const selection = await talk.invoke('models.setDefault', { provider, model, reasoningEffort: args.reasoningEffort })
  return { text: `已把新会话的默认模型换成 ${modelWords(selection)}。` }
}

export const providers: Action = async talk => {
  const all = await talk.invoke('models.providers', {})
  if (!all[0]) return { text: '还没有配置模型提供方，请在 DSH 的设置里添加。' }
  return listed(talk, {
    kind: 'provider',
    lead: `有 ${all.length} 个模型提供方：`,
    ...among(all),
    idOf: ({ id }) => id,
    lineOf: ({ id, displayName, models }) => `${displayName}（${id}），${models.length} 个模型`,
  })
}

export const presets: Action = async talk => {
  const { presets } = await talk.invoke('models.presets', {})
  return listed(talk, {
    lead: `有 ${presets.length} 个 Agent 预设：`,
    ...among(presets),
    lineOf: ({ id, name, description, isDefault }) =>
      `${name === id ? id : `${name}（${id}）`}${isDefault ? '，默认' : ''}${description && `：${brief(description, 50)}`}`,
  })
}

export const settings: Action = async talk => {
  const { namespaces } = await talk.invoke('settings.get', {})
  const open = namespaces.flatMap(({ ns, value }) =>
    (HARMLESS.get(ns) ?? []).flatMap((key, at) => {
      const now = isRecord(value) ? value[key] : undefined
      return now === undefined && at ? [] : `${ns} 的 ${key}${now === undefined ? '' : `（现在是 ${now}）`}`
    }),
  )
  const names = namespaces.map(({ ns }) => ns).join('、')
  return { text: `语音能改的有：${open.join('、') || '没有'}。\nDSH 一共有 ${namespaces.length} 组设置：${names}。` }
}

export const patchSettings: Action = async (talk, { namespace, patch }) => {
  const { ns } = await talk.invoke('settings.patch', { namespace, patch })
  const changes = Object.entries(patch ?? {}).map(([key, value]) => `${key} 改成 ${JSON.stringify(value)}`)
  return { text: `已把设置 ${ns} 的 ${changes.join('，')}。` }
}

export const docs: Action = async talk => {
  const { groups, totalCapabilities, docsUrl } = await talk.invoke('docs.info', {})
  const parts = groups.map(({ label, capabilities }) => `${label} ${capabilities.length} 项`).join('、')
  const phrases = '可以说“开个新任务”“有什么进展”“它怎么说”“继续念”“选第二个”“停”。'
  const where = talk.scope.config.exposeDshApi ? `接口文档在 ${docsUrl}` : 'REST 接口没有开启。'
  return { text: `${phrases}\n一共有 ${totalCapabilities} 项能力：${parts}。${where}` }
}

export const openApi: Action = async talk => {
  const document = await talk.invoke('docs.openapi', {})
  const { openApiUrl } = await talk.invoke('docs.info', {})
  const facts = `${Object.keys(document.paths).length} 条路径，${size(Buffer.byteLength(JSON.stringify(document)))}`
  return {
    text: `OpenAPI ${document.openapi} 文档有 ${facts}${talk.scope.config.exposeDshApi ? `，在 ${openApiUrl}` : '。'}`,
  }
}

export const allDocs: Action = async (talk, args) => ({
  text: `${(await docs(talk, args)).text}\n${(await openApi(talk, args)).text}`,
})
