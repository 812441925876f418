import { text } from '../../core/text.ts'

export const summary = text('像 OpenAI 接口那样对话', 'Chat, in the shape of the OpenAI API')

/** What the agent is told about the parts of a chat that come after the person's words. */
export const preface = {
  pictureAlone: text('请看这张图片。', 'Please look at this picture.'),
  instructions: text(
    '用户的聊天软件为这段对话给出了下面的要求，请一直遵守。',
    "The user's chat app gives these instructions for the whole conversation.",
  ),
  history: text(
    '下面是这段对话之前的内容，只作背景，不要重做。',
    'The conversation so far follows. It is background: do not do any of it again.',
  ),
  afterHistory: text('现在要回应的是最上面的那条消息。', 'The message to answer now is the one at the very top.'),
}

export const field = {
  messages: text('对话，最后一条 user 消息是要回答的', 'The conversation; its last user message is answered'),
  model: text('模型的 id，或 provider/model', "A model's id, or provider/model"),
  maxCompletionTokens: text('同 max_tokens', 'The same as max_tokens'),
  sessionId: text('接着哪个会话聊', 'The session to continue'),
  maxTokens: text(
    '回答最多约多少 token，0 或 -1 表示不限',
    'About the most tokens of the answer; 0 or -1 for no limit',
  ),
  wait: text('false：DSH 一接受就返回', 'false: return as soon as DSH has the prompt'),
  finishReason: text('length：回答不完整', 'length: the answer is not whole'),
}
