import type { Env, Patch } from '../../config/index.ts'
import type { Text } from '../../core/text.ts'
import type { Fields } from '../../core/values.ts'

export type Variables = Readonly<Record<string, string>>

/** A config to import. For pasted text give only `content` and `values`, so that nothing of this machine gets in. */
export interface ImportSource {
  /** The text of a file or a pasted snippet, or the object that was read from it. */
  readonly content: string | Fields
  /** The file's path, which also tells which program wrote it. */
  readonly name?: string
  /** The variables of the `.env` that goes with it, with their own placeholders still in them. */
  readonly dotenv?: Variables
  /** The process's variables, which win over `dotenv`. A server gets only those that its placeholders name. */
  readonly env?: Env
  /** What the person typed for the placeholders in `ImportPlan.missing`, by `name`. */
  readonly values?: Variables
  /** Where its relative paths start, and what `${workspaceFolder}` stands for. */
  readonly baseDir?: string
  /** Reads the file that a server's `envFile` names. Gives undefined if there is none. */
  readonly readEnvFile?: (path: string) => Variables | undefined
  /** Servers that its program has switched off in another file. */
  readonly switchedOff?: readonly unknown[]
  /** The plan is for a bridge with no DSH, and not for the plugin's settings. */
  readonly standalone?: boolean
  /** Plans this server alone, switched on whatever the file says. */
  readonly only?: string
  /** The access point of every server, in place of those in the file and the variables. */
  readonly endpoint?: string
}

export interface Skipped extends Text {
  /** The file is at fault, where other things are skipped as present already or not needed. */
  readonly mistake?: true
}

/** A placeholder that has no value. */
export interface Missing {
  /** The variable that would fill it, such as `INPUT_TOKEN`. */
  readonly name: string
  /** As the file has it, such as `${input:token}`. */
  readonly placeholder: string
  /** What VS Code's `inputs` say of it. */
  readonly description?: string
}

export interface ImportPlan {
  /** For `settings.save`. It has no keys when there is nothing to change. */
  readonly patch: Patch
  readonly added: readonly Text[]
  readonly skipped: readonly Skipped[]
  /** What the person should know about the things that are added. */
  readonly notes: readonly Text[]
  /** Each is also in `skipped`, with what was left out for want of it. */
  readonly missing: readonly Missing[]
  /** Every server in the file. */
  readonly names: readonly string[]
  /** The `.env` with its own placeholders filled. An entry that cannot be is left out. */
  readonly dotenv: Variables
}

export interface Report {
  add(line: Text): void
  skip(line: Text): void
  reject(line: Text): void
  note(line: Text): void
}
