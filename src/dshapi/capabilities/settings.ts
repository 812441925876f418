import { Failure } from '../../core/failure.ts'
import { hasMask, maskByName } from '../../core/secrets/index.ts'
import type { Namespace } from '../../host/types.ts'
import {
  changeSettings,
  confirmSettings,
  field,
  guardedSetting,
  summary,
} from '../../messages/capabilities/settings.ts'
import { capability } from '../capability.ts'
import { anything, array, boolean, filled, object, record, string } from '../schema.ts'

/** What any writer may change: looks and language, never permissions, URLs, credentials or presets. */
export const HARMLESS: ReadonlyMap<string, readonly string[]> = new Map([
  ['ui-theme', ['preference', 'fontSize', 'codeFontSize', 'terminalFontSize']],
  ['locale', ['preference']],
  ['ui-conversation', ['busyEnter']],
])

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
      // DSH hides only the secrets that a plugin declares. Headers and credentials in URLs come in clear.
      return { ...described, namespaces: maskByName(described.namespaces) as Namespace[] }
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
      scope.demandUnconfined(changeSettings)
      const { namespaces } = await host.settings.describe()
      if (!namespaces.some(other => other.ns === ns)) throw new Failure('namespaceNotFound', { namespace: ns })
      const keys = Object.keys(patch)
      if (!keys[0]) throw new Failure('dshPatchEmpty')
      const guarded = keys.find(key => !HARMLESS.get(ns)?.includes(key))
      if (guarded !== undefined) {
        if (!scope.isRest) throw new Failure('dshSettingGuarded', { namespace: ns, key: guarded })
        scope.demandApprove(guardedSetting(ns, guarded))
      }
      if (hasMask(JSON.stringify(patch))) throw new Failure('dshPatchMasked')
      confirm(confirmSettings(ns, patch), { ns, patch })
      return maskByName(await host.settings.update(ns, patch)) as Namespace
    },
  }),
] as const
