import { type ImportPlan, planImport } from '../bridge/import.ts'
import { ConfigError } from '../config/index.ts'
import type { Language } from '../core/text.ts'
import { badRequest } from './error.ts'
import type { Parts } from './parts.ts'
import { statusOf } from './status.ts'
import type { ImportResult } from './types.ts'

/** Adds what a pasted config holds. It replaces nothing, so it needs no revision. */
export async function importConfig(parts: Parts, content: string, language: Language): Promise<ImportResult> {
  const { settings } = parts
  let plan: ImportPlan = { patch: {}, added: [], skipped: [] }
  await settings.save(latest => {
    try {
      plan = planImport({ content }, settings.current, latest)
    } catch (error) {
      // It is the pasted text that cannot be read here, and not settings.json.
      throw error instanceof ConfigError ? badRequest(error.text.zh, error.text.en) : error
    }
    return plan.patch
  })
  const [added = [], skipped = []] = [plan.added, plan.skipped].map(notes =>
    notes.map(note => settings.redact(note[language])),
  )
  return { added, skipped, status: statusOf(parts, language) }
}
