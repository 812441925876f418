import type { Agent, Services } from './dsh.ts'
import type { PresetServices } from './dsh-work.ts'
import type { Link } from './link.ts'
import type { TaskParts } from './task-tracker.ts'

/** A service that an agent's preset may have a copy of its own of, or none. */
export function presetService<Name extends keyof PresetServices>(
  link: Link,
  agent: Agent,
  name: Name,
): Services[Name] | undefined {
  return link.find('agentPresets')?.serviceFor(agent, name) ?? link.find(name)
}

/**
 * Turns plan mode on as a turn takes a prompt that asks for it. Any sooner would change the task that the prompt
 * waits behind, and outlast its withdrawal. DSH builds the step's system prompt right after, in the same tick.
 */
export function planWhenAsked({ link, folds }: TaskParts): void {
  folds.changed.add((fold, event) => {
    if (event?.type !== 'agent/inbox/spliced' || !fold.modes.isPlanDue) return
    const agent = link.get('agents').get(fold.header.id)
    if (agent) presetService(link, agent, 'planMode')?.set(agent, true)
  })
}
