import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { ConfigError, type ConfigErrorCode } from '../config/index.ts'
import { Failure, messageOf } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import { explain } from '../messages/failures/index.ts'

export class AdminError extends Error {
  readonly status: ContentfulStatusCode
  readonly code: string
  readonly text: Text

  constructor(status: ContentfulStatusCode, code: string, text: Text) {
    super(text.en)
    this.status = status
    this.code = code
    this.text = text
  }
}

export function badRequest(zh: string, en: string): AdminError {
  return new AdminError(400, 'BAD_REQUEST', { zh, en })
}

export function notFound(zh: string, en: string): AdminError {
  return new AdminError(404, 'NOT_FOUND', { zh, en })
}

const CONFIG_REPLIES: Record<ConfigErrorCode, [ContentfulStatusCode, string]> = {
  INVALID: [400, 'BAD_REQUEST'],
  MASK: [400, 'BAD_REQUEST'],
  STALE: [409, 'CONFLICT'],
  UNREADABLE: [409, 'CONFLICT'],
  UNWRITABLE: [500, 'ADMIN_ERROR'],
}

export function asAdminError(error: unknown): AdminError {
  if (error instanceof AdminError) return error
  if (error instanceof ConfigError) return new AdminError(...CONFIG_REPLIES[error.code], error.text)
  const message = messageOf(error)
  const { status, kind, text } = explain(error)
  if (error instanceof Failure) return new AdminError(status, kind, text)
  return new AdminError(500, 'ADMIN_ERROR', { zh: `操作失败：${message}`, en: `The request failed: ${message}` })
}
