import { Failure } from '../core/failure.ts'
import { verbatim } from '../core/text.ts'
import { NOTE_SOURCE, noteOf } from './content.ts'
import type { Agent } from './dsh.ts'
import { reasonOf, rethrow } from './errors.ts'
import type { LoggedPermission } from './fold-modes.ts'
import { presetService } from './plan-mode.ts'
import type { TaskParts } from './task-tracker.ts'
import type { Controls, Permission } from './types.ts'
import type { WorkspaceMirror } from './workspaces.ts'

/** The commands of DSH 0.1.0's standard preset. There, a session that is not loaded cannot be asked for its own. */
const USUAL_COMMANDS = ['compact', 'goal', 'permission', 'plan']

export function openControls(parts: TaskParts, workspaces: WorkspaceMirror): Controls {
  const { link, folds, records, file, tracker } = parts

  async function load(sessionId: string): Promise<Agent> {
    const agent = link.get('agents').get(sessionId)
    if (agent) return agent
    const found = await link.need('sessionController').resolveAgent(sessionId)
    return 'error' in found ? rethrow(found.error) : found.agent
  }

  /** DSH works out the name from the mode and the approval policy, and logs it whenever it is chosen. */
  function permissionOf({ name, sandbox }: LoggedPermission): Permission {
    const mode = sandbox ?? link.get('shell').sandboxMode ?? 'danger-full-access'
    return { name: name ?? mode, sandbox: mode }
  }

  return {
    async commands(sessionId) {
      if (!link.find('sessionController') && !link.get('agents').get(sessionId)) return USUAL_COMMANDS
      const agent = await load(sessionId)
      return (link.find('commands')?.list(agent) ?? []).map(({ name }) => name)
    },

    async modes(sessionId) {
      const { modes } = await folds.get(sessionId)
      const agent = link.get('agents').get(sessionId)
      const plan = (agent && presetService(link, agent, 'planMode')?.get(agent).pending) ?? modes.plan
      const permissionBefore = modes.permissionBefore && permissionOf(modes.permissionBefore)
      return {
        plan,
        permission: permissionOf(modes.permission),
        startedWith: permissionOf(modes.firstPermission ?? {}),
        setByPlugin: { plan: plan && modes.isPlanOurs, permissionBefore },
      }
    },

    async checkCanPlan(sessionId) {
      if (!presetService(link, await load(sessionId), 'planMode')) throw new Failure('presetHasNoPlanMode')
    },

    async setPlan(sessionId, plan) {
      const agent = await load(sessionId)
      const planMode = presetService(link, agent, 'planMode')
      if (!planMode && plan) throw new Failure('presetHasNoPlanMode')
      const { active = false, pending = active } = planMode?.get(agent) ?? {}
      if (pending === plan) return
      agent.inject(noteOf(`The user turned plan mode ${plan ? 'on' : 'off'}.`, { kind: NOTE_SOURCE, sets: { plan } }))
      planMode?.set(agent, plan)
    },

    async setPermission(sessionId, name) {
      // DSH 0.1.0 has the command too, but takes other arguments for it.
      link.need('sessionController')
      if (!link.need('permissionPresets').names.includes(name))
        throw new Failure('dshHasNoPermission', { reason: verbatim(name) })
      const agent = await load(sessionId)
      if ((await folds.get(sessionId)).modes.permission.name === name) return
      agent.inject(noteOf(`The user set the permission to ${name}.`, { kind: NOTE_SOURCE, sets: { permission: name } }))
      // The command also tells the agent of a new approval policy, which the service behind it does not.
      const done = await link.need('commands').execute(agent, `/permission ${name}`, [], link.signal).catch(rethrow)
      if (done?.result.kind === 'success') return
      throw new Failure('dshRefusedRequest', { reason: verbatim(done?.result.text ?? '/permission') })
    },

    async compact(sessionId) {
      const agent = await load(sessionId)
      const compaction = presetService(link, agent, 'compaction')
      if (!compaction) throw new Failure('presetCannotCompact')
      try {
        return (await compaction.compactNow(agent, link.signal))?.shadowedTokenCount ?? 0
      } catch (error) {
        const { code, cause = error } = error as { code?: string; cause?: unknown }
        if (code === 'busy') throw new Failure('busyCannotCompact')
        // DSH has one code for this and for a model that failed, so only its words tell them apart.
        if (String(cause).includes('summary is not smaller')) return 0
        throw new Failure('compactionFailed', { reason: reasonOf(cause) })
      }
    },

    async fork(sessionId) {
      const fork = await link.call('fork', { sessionId })
      await folds.get(fork.sessionId)
      await workspaces.sync()
      return fork.sessionId
    },

    async resumeGoal(sessionId, { caller, spoken }) {
      const logged = (await folds.get(sessionId)).work.goal
      if (!logged || logged.phase === 'complete') return false
      const agent = await load(sessionId)
      const goals = link.need('goals')
      const goal = goals.get(agent)
      if (!goal || goal.activation === 'armed') return false
      try {
        goals.resume(agent, { id: goal.id, revision: goal.revision })
      } catch (error) {
        throw new Failure('dshRefusedRequest', { reason: reasonOf(error) })
      }
      const task = records.create(sessionId, Date.now(), {
        requestId: crypto.randomUUID(),
        caller,
        spoken,
        waiting: false,
      })
      tracker.give(task, goal.id)
      tracker.update(sessionId)
      await file.flush()
      return true
    },

    async note(sessionId, words) {
      const agent = await load(sessionId)
      agent.inject(noteOf(words))
    },
  }
}
