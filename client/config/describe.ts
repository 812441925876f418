import type { Form } from '../../src/admin/types.ts'
import { type Path, valueAt } from '../../src/config/edits.ts'
import type { Config } from '../../src/config/index.ts'
import { isRecord, own } from '../../src/core/values.ts'
import type { Page } from '../page.ts'

const ENTRY_KINDS = { endpoints: 'device', mcpServers: 'server', notify: 'channel' } as const

/** A setting as the form names it, with its field. `configs` are searched for the name of a device or channel. */
export function describe(path: Path, configs: readonly Config[], form: Form, { t, language }: Page) {
  const [key = '', id = ''] = path
  const kind = id ? own(ENTRY_KINDS, key) : undefined
  const [property, ...within] = path.slice(kind ? 2 : 0)
  const field = form[kind ?? 'keys'].find(other => other.key === property)
  const entry = configs.map(config => valueAt(config, [key, id])).find(isRecord)
  const known = kind === 'channel' ? String(entry?.url).match(/\/\/([^/]+)/)?.[1] : entry?.name
  const steps = [kind && t(`entry.${kind}`, { name: String(known || id) }), field?.label[language], ...within]
  return { name: steps.filter(Boolean).join(' → '), field: within.length === 0 ? field : undefined }
}
