import type { Access, Config, Group } from '../config/index.ts'
import type { Caller } from './caller.ts'
import { Failure } from './failure.ts'

export interface Grant {
  readonly access: Access
  /** Absent means all. */
  readonly workspaces?: readonly string[]
  readonly servers?: readonly string[]
}

export interface Need {
  readonly access: Access
  readonly group?: Group
  readonly server?: string
}

const RANK = { read: 0, write: 1, approve: 2 }
const PAGE = 'DSH 的 设置 → 小智接入 → 接入配置'

/** A caller's rights now; none for a device that was paused or removed. */
export function grantOf(config: Config, caller: Caller): Grant | undefined {
  if (caller.kind !== 'device') return { access: config.serverAccess }
  const device = config.endpoints.find(({ id }) => id === caller.id)
  if (!device || device.disabled) return undefined
  // A device that is limited to some workspaces gets only the servers that it names.
  return { access: device.access, workspaces: device.workspaces, servers: device.servers ?? (device.workspaces && []) }
}

/** Why the caller may not do this, in words that say where to change it; undefined if it may. */
export function refusalOf(config: Config, caller: Caller, need: Need): string | undefined {
  if (!config.enabled) return `小智接入已停用，没有执行。可以在 ${PAGE} 里启用。`
  const grant = grantOf(config, caller)
  if (!grant) return `这台设备已暂停或移除，没有执行。可以在 ${PAGE} 里恢复。`
  if (need.group && config.disabledGroups.includes(need.group)) {
    return `${need.group} 这组功能已关闭，没有执行。可以在 ${PAGE} 里打开。`
  }
  if (need.server && grant.servers && !grant.servers.includes(need.server)) {
    return `这台设备不能使用 ${need.server} 的工具，没有执行。可以在 ${PAGE} 里调整。`
  }
  if (need.access !== 'read' && !config.allowWriteTools) {
    return `写操作已关闭，没有执行。可以在 ${PAGE} 里打开 allowWriteTools。`
  }
  if (RANK[grant.access] >= RANK[need.access]) return undefined
  const setting = caller.kind === 'device' ? '这台设备的权限' : ' serverAccess '
  const level = need.access === 'approve' ? '可批准（approve）' : '可写（write）'
  return `权限不够，没有执行。请在 ${PAGE} 里把${setting}改为${level}。`
}

export function demand(config: Config, caller: Caller, need: Need): void {
  const refusal = refusalOf(config, caller, need)
  if (refusal) throw new Failure('FORBIDDEN', refusal)
}
