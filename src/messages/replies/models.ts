import { type Text, text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tools = {
  models: text(
    'DSH 的模型。用户说“有哪些模型”用 list，“默认用什么模型”用 default，“默认模型换成 pro”用 set_default。',
    'DSH\'s models. The user says "which models are there?": list. "Which is the default?": default. "Make pro the default": set_default.',
  ),
  providers: text(
    'DSH 的模型提供方。用户说“接了哪些模型服务”时用。',
    'DSH\'s model providers. Use when the user says "which providers are there?"',
  ),
  presets: text(
    'DSH 的 Agent 预设。用户说“有哪些预设”时用。',
    'DSH\'s agent presets. Use when the user says "which presets are there?"',
  ),
}

export const phrases = {
  list: text('有哪些模型', 'which models are there?'),
  default: text('默认用什么模型', 'what is the default model?'),
  setDefault: text('默认模型换成 pro', 'make pro the default'),
  providers: text('接了哪些模型服务', 'which providers are there?'),
  presets: text('有哪些预设', 'which presets are there?'),
}

/** DSH gives its own presets only an id, and keeps their names in its page. */
export const BUILT_IN_PRESETS: ReadonlyMap<string, { readonly name: Text; readonly use: Text }> = new Map([
  ['standard', { name: text('标准模式', 'Standard mode'), use: text('日常用', 'for everyday work') }],
  ['ptc', { name: text('PTC 模式', 'PTC mode'), use: text('成批处理', 'for work in bulk') }],
  ['minimal', { name: text('极简模式', 'Minimal mode'), use: text('工具最少', 'with the fewest tools') }],
  ['cordis', { name: text('创造模式', 'Creator mode'), use: text('改造 DSH', 'for changing DSH itself') }],
])

export const models = {
  count: (count: number) => text(`有 ${count} 个模型。`, `${counted(count, 'model')}.`),
  isDefault: text('默认', 'the default'),
  defaultIs: (model: string) => text(`默认模型是 ${model}。`, `The default model is ${model}.`),
  defaultSet: (model: string) => text(`已把新会话的默认模型换成 ${model}。`, `New sessions now use ${model}.`),
  noProviders: text(
    '还没有配置模型提供方，请在 DSH 的设置里添加。',
    "No model provider is set up. Add one in DSH's settings.",
  ),
  providers: (count: number) => text(`有 ${count} 个模型提供方。`, `${counted(count, 'model provider')}.`),
  provided: (count: number) => text(`${count} 个模型`, counted(count, 'model')),
  presets: (count: number) => text(`有 ${count} 个预设。`, `${counted(count, 'preset')}.`),
}
