import type { Host, Modes, Permission, SessionRow } from '../host/types.ts'
import { confirmations } from '../messages/capabilities/sessions.ts'
import { risks } from '../messages/rights.ts'
import type { Context } from './capability.ts'

export type Mode = 'plan' | 'read-only' | 'normal'

/** Tightest first. A sandbox that is not listed counts as none. */
const SANDBOXES = ['read-only', 'workspace-write']

function looseness({ sandbox }: Permission): number {
  return SANDBOXES.includes(sandbox) ? SANDBOXES.indexOf(sandbox) : SANDBOXES.length
}

/** What the plugin's own read-only replaced, but never more than DSH started the session with. */
function permissionToRestore({
  setByPlugin: { permissionBefore: before },
  startedWith,
}: Modes): Permission | undefined {
  return before && looseness(before) > looseness(startedWith) ? startedWith : before
}

export interface ShownModes {
  readonly plan: boolean
  readonly sandbox: string
  /** True even when read-only, if its preset has a plugin that is not known to keep to the sandbox. */
  readonly unsandboxed: boolean
}

export async function showModes({ controls, sessions }: Host, id: string): Promise<ShownModes> {
  const [{ plan, permission }, { unsandboxed }] = await Promise.all([controls.modes(id), sessions.setup(id)])
  return { plan, sandbox: permission.sandbox, unsandboxed }
}

/** A fork is a copy up to the last finished turn, so it would lack a restriction that was set since. */
export async function carryModes({ controls }: Host, from: string, to: string): Promise<void> {
  const [source, fork] = await Promise.all([controls.modes(from), controls.modes(to)])
  if (looseness(source.permission) < looseness(fork.permission))
    await controls.setPermission(to, source.permission.name)
  if (source.plan && !fork.plan) await controls.setPlan(to, true)
}

/** Checks the rights and asks for the agreement that a change of mode needs. Resolves to the change itself. */
export async function prepareMode(
  { scope, host, confirm }: Context,
  row: SessionRow,
  mode: Mode,
): Promise<() => Promise<void>> {
  const { controls } = host
  if (mode === 'plan') return () => controls.setPlan(row.id, true)
  if (mode === 'read-only') return () => controls.setPermission(row.id, 'read-only')

  const modes = await controls.modes(row.id)
  const permission = permissionToRestore(modes)
  if (permission && looseness(permission) === SANDBOXES.length) {
    scope.demandApprove(risks.leavingSandbox)
    confirm(confirmations.leaveSandbox(row.title), [row.id, permission.name], 'always')
  } else if (permission || modes.setByPlugin.plan) {
    await scope.demandForSession(row)
  }
  return async () => {
    if (permission) await controls.setPermission(row.id, permission.name)
    if (modes.setByPlugin.plan) await controls.setPlan(row.id, false)
  }
}
