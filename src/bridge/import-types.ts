import type { Env, Patch } from '../config/index.ts'
import type { Text } from '../core/text.ts'

export type Fields = Record<string, unknown>

export interface ImportSource {
  /** The text of a file or a pasted snippet, or the object that was read from it. */
  readonly content: string | Fields
  /** What a message about a broken text calls it. */
  readonly name?: string
  /** The variables of the `.env` that goes with it. */
  readonly dotenv?: Readonly<Record<string, string>>
  /** The process's variables, which win over `dotenv`. Servers get none of them. */
  readonly env?: Env
  /** Where its relative paths start. */
  readonly baseDir?: string
}

export interface Skipped extends Text {
  /** The file is at fault, where other things are skipped as present already or not needed. */
  readonly mistake?: true
}

export interface ImportPlan {
  /** For `settings.save`. It has no keys when there is nothing to change. */
  readonly patch: Patch
  readonly added: readonly Text[]
  readonly skipped: readonly Skipped[]
}

export interface Report {
  add(zh: string, en: string): void
  skip(zh: string, en: string): void
  reject(zh: string, en: string): void
}
