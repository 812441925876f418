import { Failure } from '../core/failure.ts'
import { refusal } from './errors.ts'
import type { Link } from './link.ts'
import type { HostSettings, Namespace } from './types.ts'

export function openSettings(link: Link): HostSettings {
  const namespaces = () => link.get('settings').describe({ redactSecrets: true })

  function namespaceOf(ns: string): Namespace {
    const namespace = namespaces().find(each => each.ns === ns)
    if (!namespace) throw new Failure('unworded', { kind: 'NOT_FOUND', message: `DSH 没有这组设置：${ns}` })
    return namespace
  }

  return {
    async describe() {
      const { writable, documentPath } = link.get('settings')
      return { writable, hasDocument: documentPath !== undefined, namespaces: namespaces() }
    },

    async update(ns, patch) {
      namespaceOf(ns)
      await link.get('settings').update(ns, patch).catch(refusal('DSH 没有接受这项设置'))
      return namespaceOf(ns)
    },
  }
}
