import { text } from '../../core/text.ts'

export const summary = text('像 OpenAI 接口那样对话', 'Chat, in the shape of the OpenAI API')

export const field = {
  messages: text('对话；只发送最后一条 user 消息', 'The conversation; only the last user message is sent'),
  sessionId: text('接着哪个会话聊', 'The session to continue'),
  maxTokens: text('回答最多约多少 token', 'About the most tokens of the answer'),
  wait: text('false：DSH 一接受就返回', 'false: return as soon as DSH has the prompt'),
  finishReason: text('length：回答不完整', 'length: the answer is not whole'),
}
