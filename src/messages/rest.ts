import { text } from '../core/text.ts'

export const notMounted = (base: string, cause: string) =>
  text(
    `REST 接口没能挂到 ${base}（${cause}）。请换一个 apiPathPrefix。`,
    `The REST API could not be mounted at ${base} (${cause}). Choose another apiPathPrefix.`,
  )

export const routeFailed = (route: string, cause: { zh: string; en: string }) =>
  text(`${route} 出错了。${cause.zh}`, `${route} failed. ${cause.en}`)

/** The words of the docs page and of the OpenAPI document. */
export const manual = {
  variables: text(
    '示例是 sh 命令，用到下面两个变量。密钥在 DSH 的 设置 → 小智接入 → 接入配置 里。',
    "The examples are sh commands that use these two variables. The key is in DSH's Settings → Xiaozhi → Setup.",
  ),
  placeholders: text(
    '请把 SESSION_ID 这类大写的词换成列表接口给出的值。带 * 的是必填项。',
    'Replace words in capitals, such as SESSION_ID, with values from the routes that list them. * marks a required field.',
  ),
  failureReply: text('失败时的回复：', 'A failure is answered with:'),
  openAiBase: text('OpenAI 客户端和聊天软件用这个地址：', 'OpenAI clients and chat apps use this base address:'),
  inPath: text('路径里', 'In the path'),
  inQuery: text('查询参数里', 'In the query'),
  inJson: text('JSON 请求体里', 'In the JSON body'),
  body: text('请求体', 'The body'),
  patchBody: text(
    '一个 JSON 对象，直接写要改的键和值。',
    'A JSON object of the keys to change and their values, with nothing around it.',
  ),
  uploadBody: text(
    '带一个或多个文件的 multipart/form-data；或者文件本身的字节，用 filename 起名。',
    'multipart/form-data with one or more files, or the bytes of one file, named by filename.',
  ),
  example: text('示例', 'Example'),
  reply: text('回复', 'Reply'),
  bytes: text('文件的内容', 'The bytes of the file'),
  success: text('成功', 'Success'),
  failure: text('失败', 'Failure'),
}
