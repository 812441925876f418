import { MASK, maskUrl, URL_IN_TEXT, URL_MASK } from '../../config/index.ts'
import { Failure } from '../../core/failure.ts'
import { isRecord } from '../../core/values.ts'
import type { Namespace } from '../../host/types.ts'
import { field, summary } from '../../messages/capabilities/settings.ts'
import { capability } from '../capability.ts'
import { anything, array, boolean, filled, object, record, string } from '../schema.ts'

/** What any writer may change: looks and language, never permissions, URLs, credentials or presets. */
export const HARMLESS: ReadonlyMap<string, readonly string[]> = new Map([
  ['ui-theme', ['preference', 'fontSize', 'codeFontSize', 'terminalFontSize']],
  ['locale', ['preference']],
  ['ui-conversation', ['busyEnter']],
])

const SECRET_KEY = /headers?$|^env$|^args$|(api|access|private)[_-]?key$|token$|secret|password|credentials?$|auth/i

/** DSH hides only the secrets that a plugin declares. Headers and credentials in URLs come in clear. */
function withoutSecrets(value: unknown, secret = false): unknown {
  if (typeof value === 'string') return secret && value ? MASK : value.replace(URL_IN_TEXT, url => maskUrl(url))
  if (Array.isArray(value)) return value.map(item => withoutSecrets(item, secret))
  if (!isRecord(value)) return value
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    withoutSecrets(item, secret || SECRET_KEY.test(key)),
  ])
  return Object.fromEntries(entries)
}

const namespace = object({ ns: string() }, { schema: anything(), value: anything(), revision: anything() })

export const settings = [
  capability({
    id: 'settings.get',
    route: 'GET /settings',
    summary: summary.get,
    input: object({}),
    output: object({ writable: boolean(), hasDocument: boolean(), namespaces: array(namespace) }),
    async handler(_input, { host }) {
      const described = await host.settings.describe()
      return { ...described, namespaces: withoutSecrets(described.namespaces) as Namespace[] }
    },
  }),
  capability({
    id: 'settings.patch',
    route: 'PATCH /settings/:namespace',
    summary: summary.patch,
    input: object({ namespace: filled(field.namespace), patch: record(field.patch) }),
    bodyField: 'patch',
    output: namespace,
    async handler({ namespace: ns, patch }, { scope, host, confirm }) {
      scope.demandUnconfined('改 DSH 的设置')
      const { namespaces } = await host.settings.describe()
      if (!namespaces.some(other => other.ns === ns)) throw new Failure('namespaceNotFound', { namespace: ns })
      const keys = Object.keys(patch)
      if (!keys[0]) throw new Failure('dshPatchEmpty')
      const guarded = keys.find(key => !HARMLESS.get(ns)?.includes(key))
      if (guarded !== undefined) {
        const because = `${ns} 的 ${guarded} 不在允许修改的名单里。`
        if (!scope.isRest) throw new Failure('dshSettingGuarded', { namespace: ns, key: guarded })
        scope.demandApprove(because)
      }
      if ([MASK, URL_MASK].some(mask => JSON.stringify(patch).includes(mask))) {
        throw new Failure('dshPatchMasked')
      }
      const changes = keys.map(key => `${key} 改成 ${JSON.stringify(patch[key])}`).join('，')
      confirm(`把设置 ${ns} 的 ${changes}`, { ns, patch })
      return withoutSecrets(await host.settings.update(ns, patch)) as Namespace
    },
  }),
] as const
