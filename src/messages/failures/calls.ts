import { type Text, text } from '../../core/text.ts'
import { howToRaise, SETUP_PAGE } from './access.ts'
import { failure } from './kinds.ts'

interface Field {
  readonly field: string
}

const TYPES: Record<string, Text> = {
  string: text('文字', 'text'),
  number: text('数字', 'a number'),
  integer: text('整数', 'a whole number'),
  boolean: text(' true 或 false', 'true or false'),
  array: text('数组', 'an array'),
  object: text(' JSON 对象', 'a JSON object'),
}

const badInput = <Values>(zh: (values: Values) => string, en: (values: Values) => string) =>
  failure('BAD_REQUEST', (values: Values) => text(`${zh(values)}，没有执行。`, `${en(values)}, so nothing was done.`))

const input = {
  argumentMissing: badInput<Field>(
    ({ field }) => `缺少参数 ${field}`,
    ({ field }) => `The argument ${field} is missing`,
  ),
  argumentType: badInput<Field & { type: string }>(
    ({ field, type }) => `参数 ${field} 应该是${TYPES[type]?.zh ?? type}`,
    ({ field, type }) => `The argument ${field} must be ${TYPES[type]?.en ?? type}`,
  ),
  argumentNotAmong: badInput<Field & { allowed: readonly unknown[] }>(
    ({ field, allowed }) => `参数 ${field} 只能是 ${allowed.join('、')}`,
    ({ field, allowed }) => `The argument ${field} must be one of ${allowed.join(', ')}`,
  ),
  argumentPattern: badInput<Field>(
    ({ field }) => `参数 ${field} 不能为空，也不能有不允许的字符`,
    ({ field }) => `The argument ${field} is empty or has a character that is not allowed`,
  ),
  argumentTooSmall: badInput<Field & { limit: unknown }>(
    ({ field, limit }) => `参数 ${field} 不能小于 ${limit}`,
    ({ field, limit }) => `The argument ${field} must be at least ${limit}`,
  ),
  argumentTooLarge: badInput<Field & { limit: unknown }>(
    ({ field, limit }) => `参数 ${field} 不能大于 ${limit}`,
    ({ field, limit }) => `The argument ${field} must be at most ${limit}`,
  ),
  argumentWrong: badInput<Field & { why: string }>(
    ({ field, why }) => `参数 ${field} 不对（${why}）`,
    ({ field, why }) => `The argument ${field} is wrong (${why})`,
  ),
}

const rights = {
  needsApprove: failure('FORBIDDEN', ({ because, isDevice }: { because: Text; isDevice: boolean }) => {
    const mend = howToRaise({ needed: 'approve', isDevice })
    return text(`${because.zh}没有执行。${mend.zh}`, `${because.en} Nothing was done. ${mend.en}`)
  }),
  confinedDevice: failure('FORBIDDEN', ({ what }: { what: Text }) =>
    text(
      `这台设备只能使用指定的工作区，不能${what.zh}，没有执行。`,
      `This device is limited to some workspaces and may not ${what.en}, so nothing was done.`,
    ),
  ),
  unconfirmed: failure('FORBIDDEN', () =>
    text('这件事需要确认，没有执行。', 'That needs a confirmation, so nothing was done.'),
  ),
  noPinSet: failure('FORBIDDEN', () =>
    text(
      `没有批准：音箱要凭口令批准，口令还没有设。请在 ${SETUP_PAGE.zh} 里设置批准口令，或者到网页上批准。`,
      `Not granted: a speaker needs the approval PIN, and none is set. Set one in ${SETUP_PAGE.en}, or grant it in the browser.`,
    ),
  ),
  pinLocked: failure('FORBIDDEN', ({ minutes }: { minutes: number }) =>
    text(
      `口令错了三次，没有执行。这台设备 ${minutes} 分钟内不能批准，可以到网页上操作。`,
      `The PIN was wrong three times, so nothing was done. This device cannot grant for ${minutes} min; the browser can.`,
    ),
  ),
}

export const calls = {
  ...input,
  ...rights,
  dshStarting: failure('SERVICE_UNAVAILABLE', () =>
    text('DSH 还在启动，没有执行。请稍后再试。', 'DSH is still starting, so nothing was done. Try again in a moment.'),
  ),
  unknownWorkspaceId: failure('NOT_FOUND', ({ field, id }: Field & { id: string }) =>
    text(`没有找到工作区（${field}: ${id}）。`, `There is no such workspace (${field}: ${id}).`),
  ),
  unknownSessionId: failure('NOT_FOUND', ({ field, id }: Field & { id: string }) =>
    text(`没有找到会话（${field}: ${id}）。`, `There is no such session (${field}: ${id}).`),
  ),
}
