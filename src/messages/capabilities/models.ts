import { text } from '../../core/text.ts'

export const summary = {
  list: text('列出可用的模型', 'List the models'),
  openAiList: text('列出模型，用 OpenAI 接口的格式', 'List the models, in the shape of the OpenAI API'),
  default: text('查看默认模型', 'Read the default model'),
  setDefault: text('设置新会话的默认模型', 'Set the default model for new sessions'),
  providers: text('列出模型提供方', 'List the model providers'),
  presets: text('列出 Agent 预设', 'List the agent presets'),
}

export const changeDefault = text('改所有工作区共用的默认模型', 'change the default model, which all workspaces share')

export const field = {
  provider: text('模型提供方', "The model's provider"),
  model: text('模型', 'The model'),
  routeOnly: text('是默认模型，但不在提供方的目录里', "The default model, which its provider's catalogue lacks"),
}
