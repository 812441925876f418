import type { Text } from '../core/text.ts'

export type ConfigErrorCode =
  /** A value that is not allowed. */
  | 'INVALID'
  /** A mask that may not stand for the stored secret. */
  | 'MASK'
  /** The file changed since the revision that the save started from. */
  | 'STALE'
  | 'UNREADABLE'
  | 'UNWRITABLE'

export class ConfigError extends Error {
  readonly code: ConfigErrorCode
  /** The key, such as `endpoints[2].url`, or the file. */
  readonly path: string
  readonly text: Text

  constructor(code: ConfigErrorCode, path: string, text: Text) {
    super(text.en)
    this.code = code
    this.path = path
    this.text = text
  }
}
