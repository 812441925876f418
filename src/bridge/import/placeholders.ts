import { homedir } from 'node:os'
import { basename, sep } from 'node:path'
// Not past version 13: later ones run the commands that they find in a value.
import { expand } from 'dotenv-expand'
import { type Fields, isRecord, mapValues, own } from '../../core/values.ts'
import { importing } from '../../messages/import.ts'
import type { ImportSource, Missing, Report, Variables } from './types.ts'

/** A `$` that starts no placeholder, such as that of a shell's `${1}`, and any backslash. */
const LITERAL = /\$(?!\{(?!\d*[}:]))|\\/g
/** Any `${…}` but those with a fallback, such as `${PORT:-80}`. */
const WITHOUT_FALLBACK = /\$\{(?!\w+:[-+][^{}]*(?:\}|\$\{))((?:[^{}]|\{[^{}]*\})+)\}/g

// dotenv-expand also acts on a bare `$` and on `\$`, in values too, which would spoil passwords and Windows paths.
// It is given private-use characters in their place.
const hide = (text: string) => text.replaceAll('$', '\ue000').replaceAll('\\', '\ue001')
const reveal = (text: string) => text.replaceAll('\ue000', '$').replaceAll('\ue001', '\\')
const markMissing = (index: number) => `\ue002${index}\ue002`

/** `${input:api-key}` is filled by `INPUT_API_KEY`. */
function variableFor(inner: string): string {
  const name = inner.replace(/^env:/, '')
  return /^\w+$/.test(name) ? name : name.toUpperCase().replace(/[^\p{L}\p{N}]+/gu, '_')
}

/** The names of the variables that a text's placeholders refer to. */
export function variablesIn(text: string): string[] {
  return text.match(/(?<=\$\{(?:env:)?)(?!env:)\w+/g) ?? []
}

/** What editors define by themselves. */
function editorVariables(baseDir: string | undefined): Variables {
  if (!baseDir) return { pathSeparator: sep }
  const folder = { workspaceFolder: baseDir, workspaceRoot: baseDir, cwd: baseDir, CLAUDE_PROJECT_DIR: baseDir }
  return { ...folder, workspaceFolderBasename: basename(baseDir), userHome: homedir(), pathSeparator: sep }
}

/** Fills the `${…}` of one config, and reports those that have no value. */
export class Placeholders {
  /** The `.env`, filled. An entry that cannot be is left out. */
  readonly dotenv: Record<string, string> = {}
  readonly missing = new Map<string, Missing>()
  /** Every variable that has a value, in the form that dotenv-expand is given. */
  readonly #hidden: Record<string, string>
  /** For an entry of the `.env` that cannot be filled, the placeholders in it that have no value. */
  readonly #causes = new Map<string, Missing[]>()
  readonly #descriptions = new Map<string, string>()
  readonly #isFile: boolean
  readonly #report: Report

  constructor(source: ImportSource, inputs: readonly Fields[], report: Report) {
    this.#isFile = source.name !== undefined
    this.#report = report
    const defaults: Record<string, string> = {}
    for (const input of inputs) {
      const name = variableFor(`input:${input.id}`)
      if (typeof input.default === 'string') defaults[name] = input.default
      if (typeof input.description === 'string') this.#descriptions.set(name, input.description)
    }
    // `mapValues` leaves out those that are undefined.
    const given = mapValues({ ...source.env, ...source.values }, value => value)
    this.#hidden = mapValues({ ...defaults, ...editorVariables(source.baseDir), ...given }, hide)
    const unread = new Map(Object.entries(source.dotenv ?? {}))
    const read = (name: string) => {
      const raw = unread.get(name)
      if (raw === undefined) return
      unread.delete(name)
      // An entry may refer to one further down.
      for (const used of variablesIn(raw)) read(used)
      const lacking: Missing[] = []
      const value = this.#expand(raw, this.#hidden, lacking)
      if (lacking.length > 0) this.#causes.set(name, lacking)
      else {
        this.dotenv[name] = value
        if (!Object.hasOwn(given, name)) this.#hidden[name] = hide(value)
      }
    }
    for (const name of unread.keys()) read(name)
  }

  /**
   * `value` with every string and key in it filled, from `first` before all other variables. If one cannot be, it is
   * reported under `where` and nothing comes back.
   */
  fill<T>(where: string, value: T, first: Variables = {}): T | undefined {
    const lacking: Missing[] = []
    const variables = { ...this.#hidden, ...mapValues(first, hide) }
    const visit = (part: unknown): unknown => {
      if (typeof part === 'string') return this.#expand(part, variables, lacking)
      if (Array.isArray(part)) return part.map(visit)
      return isRecord(part) ? Object.fromEntries(Object.entries(part).map(entry => entry.map(visit))) : part
    }
    const filled = visit(value) as T
    if (lacking.length === 0) return filled
    for (const missing of lacking) this.missing.set(missing.name, missing)
    const placeholders = [...new Set(lacking.map(({ placeholder }) => placeholder))]
    const names = [...new Set(lacking.map(({ name }) => name))]
    this.#report.reject(
      this.#isFile
        ? importing.unfilledInFile(where, placeholders, names)
        : importing.unfilledInPaste(where, placeholders),
    )
    return undefined
  }

  #expand(text: string, variables: Variables, lacking: Missing[]): string {
    if (!text.includes('${')) return text
    const unknown: Missing[][] = []
    const template = text
      .replace(LITERAL, hide)
      .replace(/\$\{env:/g, '${')
      .replace(WITHOUT_FALLBACK, (placeholder, inner: string) => {
        const name = inner === '/' ? 'pathSeparator' : variableFor(inner)
        // Windows spells its variables in any case, and keeps most in capitals.
        const spelled = process.platform === 'win32' && !Object.hasOwn(variables, name) ? name.toUpperCase() : name
        if (own(variables, spelled) !== undefined) return `\${${spelled}}`
        const missing = { name, placeholder: reveal(placeholder), description: this.#descriptions.get(name) }
        return markMissing(unknown.push(this.#causes.get(name) ?? [missing]))
      })
    const result = expand({ parsed: { '': template }, processEnv: { ...variables } }).parsed?.[''] ?? ''
    // One that stood in a fallback which was not needed is no longer there.
    lacking.push(...unknown.filter((_, index) => result.includes(markMissing(index + 1))).flat())
    return reveal(result)
  }
}
