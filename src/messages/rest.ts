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
  key: text(
    '密钥在 设置 → 小智接入 里。带 * 的是必填项。',
    'The key is under Settings → Xiaozhi. * marks a required field.',
  ),
  bytes: text('文件的内容', 'The bytes of the file'),
  success: text('成功', 'Success'),
  failure: text('失败', 'Failure'),
}
