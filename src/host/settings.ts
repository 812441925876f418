import { Failure } from '../core/failure.ts'
import { verbatim } from '../core/text.ts'
import { refuseAs } from './errors.ts'
import type { Link } from './link.ts'
import type { HostSettings, Namespace } from './types.ts'

export function openSettings(link: Link): HostSettings {
  const namespaces = () => link.get('settings').describe({ redactSecrets: true })

  function namespaceOf(ns: string): Namespace {
    const namespace = namespaces().find(each => each.ns === ns)
    if (!namespace) throw new Failure('dshHasNoSettings', { reason: verbatim(ns) })
    return namespace
  }

  return {
    async describe() {
      const { writable, documentPath } = link.get('settings')
      return { writable, hasDocument: documentPath !== undefined, namespaces: namespaces() }
    },

    async update(ns, patch) {
      namespaceOf(ns)
      await link.get('settings').update(ns, patch).catch(refuseAs('dshRefusedSetting'))
      return namespaceOf(ns)
    },
  }
}
