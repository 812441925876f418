import type { SkillSummary } from './dsh.ts'
import { failureOf } from './errors.ts'
import type { Fold } from './fold.ts'
import type { Link } from './link.ts'
import type { Skill } from './types.ts'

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
