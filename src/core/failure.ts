const STATUS = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NO_PENDING_QUESTION: 409,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  INTERNAL_ERROR: 500,
  TURN_FAILED: 502,
  SERVICE_UNAVAILABLE: 503,
} as const

export type FailureCode = keyof typeof STATUS

/** An error whose Chinese message can be spoken or sent as it is. Below status 500 it is a refusal, not a fault. */
export class Failure extends Error {
  readonly code: FailureCode
  readonly status: (typeof STATUS)[FailureCode]

  constructor(code: FailureCode, message: string) {
    super(message)
    this.code = code
    this.status = STATUS[code]
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error
  const full = error instanceof Error && 'code' in error && ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(String(error.code))
  return new Failure(
    'INTERNAL_ERROR',
    full ? `磁盘空间不足（${error.code}），没有保存。` : `操作失败：${messageOf(error)}`,
  )
}
