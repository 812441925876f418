import { planImport } from '../bridge/import.ts'
import type { Language, Text } from '../core/text.ts'
import { mapValues } from '../core/values.ts'
import { type Body, optional, required } from './body.ts'
import type { Parts } from './parts.ts'
import { statusOf } from './status.ts'
import type { ImportResult } from './types.ts'

/**
 * Adds what a pasted config holds. It replaces nothing, so it needs no revision. Its placeholders are filled only from
 * `values`: pasted text must not be able to send DSH's own variables to someone else's server.
 */
export async function importConfig(parts: Parts, body: Body, language: Language): Promise<ImportResult> {
  const { settings } = parts
  const typed = optional(body, 'values', 'object') ?? {}
  const source = {
    content: required(body, 'text', 'string'),
    values: mapValues(typed, (_, name) => required(typed, name, 'string')),
  }
  const askFirst = optional(body, 'askFirst', 'boolean')
  let plan = planImport(source, settings.current)
  if (askFirst && plan.missing.length > 0) plan = { ...plan, added: [], skipped: [], notes: [] }
  else {
    await settings.save(latest => {
      plan = planImport(source, settings.current, latest)
      return plan.patch
    })
  }
  const shown = (lines: readonly Text[]) => lines.map(line => settings.redactContent(line[language]))
  return {
    added: shown(plan.added),
    skipped: shown(plan.skipped),
    notes: shown(plan.notes),
    missing: plan.missing,
    status: statusOf(parts, language),
  }
}
