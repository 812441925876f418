import { type Text, text } from '../../core/text.ts'
import { failure } from './kinds.ts'

const FIELD_KINDS = {
  string: text('字符串', 'a string'),
  strings: text('字符串列表', 'a list of strings'),
  boolean: text(' true 或 false', 'true or false'),
  object: text('对象', 'an object'),
  objects: text('对象列表', 'a list of objects'),
  generatedKey: text(' apiKey 或 serverToken', 'apiKey or serverToken'),
}

export const admin = {
  adminForeignOrigin: failure('FORBIDDEN', () =>
    text(
      '请求来自别的网站，已拒绝。请从 DSH 自己的设置页操作。',
      "The request came from another site and was refused. Use DSH's own settings page.",
    ),
  ),
  adminHeaderMissing: failure('FORBIDDEN', () =>
    text(
      '请求缺少 x-dsh-xiaozhi-admin: 1，已拒绝。',
      'The request lacks the header x-dsh-xiaozhi-admin: 1 and was refused.',
    ),
  ),
  adminBodyTooLarge: failure('PAYLOAD_TOO_LARGE', () =>
    text('请求体超过 1 MiB 的上限，没有执行。', 'The body is over the limit of 1 MiB. Nothing was done.'),
  ),
  adminBodyNotJson: failure('BAD_REQUEST', () =>
    text('请求体不是有效的 JSON，没有执行。', 'The body is not valid JSON. Nothing was done.'),
  ),
  adminBodyNotObject: failure('BAD_REQUEST', () =>
    text('请求体要是一个 JSON 对象，没有执行。', 'The body must be a JSON object. Nothing was done.'),
  ),
  adminFieldInvalid: failure('BAD_REQUEST', ({ name, kind }: { name: string; kind: keyof typeof FIELD_KINDS }) =>
    text(
      `${name} 要是${FIELD_KINDS[kind].zh}，没有执行。`,
      `${name} must be ${FIELD_KINDS[kind].en}. Nothing was done.`,
    ),
  ),
  adminAddressInvalid: failure('BAD_REQUEST', (address: { text: Text }) => address.text),
  adminNoSuchRoute: failure('NOT_FOUND', () =>
    text('管理接口没有这个路径或方法。', 'The admin API has no such path or method.'),
  ),
  adminNoSuchDevice: failure('NOT_FOUND', () =>
    text('没有这个编号（id）的设备。请刷新后再试。', 'No device has this id. Refresh and try again.'),
  ),
  adminNoSuchServer: failure('NOT_FOUND', () =>
    text('没有这个 MCP 服务。请刷新后再试。', 'There is no such server. Refresh and try again.'),
  ),
}
