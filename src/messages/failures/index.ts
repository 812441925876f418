import { Failure, messageOf, systemCode } from '../../core/failure.ts'
import { type Text, text, verbatim } from '../../core/text.ts'
import { access } from './access.ts'
import { admin } from './admin.ts'
import { bridge } from './bridge.ts'
import { calls } from './calls.ts'
import { cli } from './cli.ts'
import { config } from './config.ts'
import { files } from './files.ts'
import { git } from './git.ts'
import { host } from './host.ts'
import { type Kind, STATUS, type Wording } from './kinds.ts'
import { notify } from './notify.ts'
import { rest } from './rest.ts'
import { sessions } from './sessions.ts'
import { talking } from './talking.ts'
import { transport } from './transport.ts'

const FAILURES = {
  ...access,
  ...admin,
  ...bridge,
  ...calls,
  ...cli,
  ...config,
  ...files,
  ...git,
  ...host,
  ...notify,
  ...rest,
  ...sessions,
  ...talking,
  ...transport,
}

type Values = { [Code in keyof typeof FAILURES]: (typeof FAILURES)[Code] extends Wording<infer V> ? V : never }

declare module '../../core/failure.ts' {
  interface FailureValues extends Values {}
}

const DISK_FULL = ['ENOSPC', 'EDQUOT', 'EFBIG']

export interface Explanation {
  readonly kind: Kind
  readonly status: (typeof STATUS)[Kind]
  readonly text: Text
}

function unexpected(error: unknown): Text {
  const code = systemCode(error)
  if (DISK_FULL.includes(code)) {
    return text(`磁盘空间不足（${code}），没有保存。`, `The disk is full (${code}), so nothing was saved.`)
  }
  return text(`操作失败：${messageOf(error)}`, `That failed: ${messageOf(error)}`)
}

/** Any error as a whole sentence, with its HTTP status. The one place where a code becomes words. */
export function explain(error: unknown): Explanation {
  if (!(error instanceof Failure)) return { kind: 'INTERNAL_ERROR', status: 500, text: unexpected(error) }
  const { kind, sentence } = FAILURES[(error as Failure).code] as Wording<unknown>
  return { kind, status: STATUS[kind], text: sentence(error.values) }
}

/** An error as the cause within another sentence: our own in words, any other as it came. */
export function causeOf(error: unknown): Text {
  return error instanceof Failure ? explain(error).text : verbatim(messageOf(error))
}
