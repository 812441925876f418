/** Each code with the type of its values. `src/messages/failures` fills this in, beside the codes' sentences. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from another file
export interface FailureValues {}

export type FailureCode = keyof FailureValues

/** Every error that the plugin expects: a code to branch on, and values from which `explain` makes the sentence. */
export class Failure<Code extends FailureCode = FailureCode> extends Error {
  readonly code: Code
  readonly values: FailureValues[Code]

  constructor(code: Code, ...[values]: FailureValues[Code] extends undefined ? [] : [values: FailureValues[Code]]) {
    super(code)
    this.code = code
    this.values = values as FailureValues[Code]
  }
}

export function isFailure<Code extends FailureCode>(error: unknown, ...codes: Code[]): error is Failure<Code> {
  return error instanceof Failure && codes.includes(error.code)
}

/** For an error of the system or of a library. A `Failure` has only its code here: pass that to `explain`. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The system's short name for an error, such as `ENOSPC`. */
export function systemCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? String(error)
}
