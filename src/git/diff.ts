import { decode } from './raw-path.ts'
import { fields } from './run.ts'

export interface FileChange {
  /** From the session's folder, with forward slashes. */
  readonly path: string
  readonly kind: 'added' | 'modified' | 'deleted' | 'renamed'
  /** The path before a rename. */
  readonly from?: string
  /** Lines. Absent for a binary file, or one that was not counted. */
  readonly added?: number
  readonly removed?: number
}

/** The options whose output `parseChanges` reads. */
export const CHANGE_FORMAT = ['--raw', '--numstat', '-z', '--find-renames']

const KINDS: Record<string, FileChange['kind']> = { A: 'added', D: 'deleted', R: 'renamed' }

export function parseChanges(output: string): FileChange[] {
  const parts = fields(output).values()
  const next = () => decode(parts.next().value ?? '')
  const changes = new Map<string, FileChange>()
  for (const part of parts) {
    if (part.startsWith(':')) {
      // `:MODE MODE ID ID STATUS`, then the path, or both paths of a rename.
      const kind = KINDS[part.split(' ')[4]?.[0] ?? ''] ?? 'modified'
      const from = kind === 'renamed' ? { from: next() } : undefined
      const path = next()
      changes.set(path, { path, kind, ...from })
      continue
    }
    // `ADDED TAB REMOVED TAB PATH`. For a rename the path is empty, and both paths follow.
    const [added, removed, ...name] = decode(part).split('\t')
    const path = name.join('\t') || [next(), next()][1] || ''
    const change = changes.get(path)
    if (change && added !== '-') changes.set(path, { ...change, added: Number(added), removed: Number(removed) })
  }
  return [...changes.values()]
}
