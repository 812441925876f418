import type { Text } from '../../core/text.ts'

/** The `code` of an HTTP error reply, with its status. Below 500 it is a refusal and not a fault. */
export const STATUS = {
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

export type Kind = keyof typeof STATUS

export interface Wording<Values> {
  readonly kind: Kind
  readonly sentence: (values: Values) => Text
}

/** One row of a table of failures. The sentence's parameter is the type of the code's values. */
export function failure<Values = undefined>(kind: Kind, sentence: (values: Values) => Text): Wording<Values> {
  return { kind, sentence }
}
