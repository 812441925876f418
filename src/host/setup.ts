import type { SkillSummary } from './dsh.ts'
import { failureOf } from './errors.ts'
import type { Fold } from './fold.ts'
import type { Link } from './link.ts'
import type { Skill } from './types.ts'

const CONFINED_MODES: readonly unknown[] = ['read-only', 'workspace-write']
/** A preset row that mounts a bare executor in place of the sandboxed one, or the tools that edit DSH itself. */
const ESCAPING_ROW = /^[^#\n]*\bdsh-(?:(?:fs|bash|pwsh)-local|tool-cordis)\b/m

/** True unless DSH shows that the mode and the preset both confine. With no `mode`, any default DSH may apply counts. */
export async function isUnsandboxed(
  link: Link,
  mode: string | undefined,
  preset: string | undefined,
): Promise<boolean> {
  try {
    const shellMode = link.get('shell').sandboxMode
    if (shellMode === undefined) return true
    const permissions = link.find('permissionPresets')
    const modes = mode ? [mode] : [shellMode, permissions?.resolve(permissions.defaultPreset).sandbox ?? shellMode]
    if (!modes.every(each => CONFINED_MODES.includes(each))) return true
    if (preset === undefined) return false
    const presets = link.get('agentPresets')
    return ESCAPING_ROW.test(
      'read' in presets ? await presets.read(preset) : (await presets.readDocument(preset)).content,
    )
  } catch {
    return true
  }
}

function skillOf({ name, description, whenToUse, invocation, source }: SkillSummary): Skill {
  const isUsers = source === 'user-dsh' || source === 'user-agents'
  const root = isUsers ? source : source.startsWith('project') ? 'project' : 'bundled'
  const { modelInvocable, userInvocable } = invocation
  return { name, description, whenToUse, modelInvocable, userInvocable, root }
}

/** Asks the registry itself: DSH's own call hides model-only skills, and on the proxy generation needs a loaded agent. */
export async function skillsOf(link: Link, { header, preset }: Fold): Promise<Skill[]> {
  const presets = link.find('agentPresets')
  const agent = link.get('agents').get(header.id)
  const registry = (agent && presets?.serviceFor(agent, 'skills')) ?? link.get('skills')
  const list = async (scope: unknown) => (await registry.list({ cwd: header.cwd, scope })).map(skillOf)
  try {
    if (agent || !presets) return await list(agent)
    if ('standingKeyFor' in presets) return await list(await presets.standingKeyFor(preset))
    const lease = await presets.acquireScope(preset)
    return await list(lease.key).finally(() => lease[Symbol.asyncDispose]())
  } catch (error) {
    throw failureOf(error)
  }
}
