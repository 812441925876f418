import { inputOf, NOTE_SOURCE } from './content.ts'
import type { Agent } from './dsh.ts'
import type { Link } from './link.ts'
import { isBusy } from './work.ts'

/**
 * Keeps messages that are on their way to an agent from waking it: a withdrawn prompt, or the report of work that a
 * stop ended. DSH queues a message and wakes the agent in one tick. We take the message out again, and cancel the
 * wake-up before it has opened a turn, so the model is not called and whatever else is queued stays where it is.
 */
export class Mute {
  /** Of prompts, children and jobs. */
  readonly #ids = new Set<string>()
  /** Those that got no message worth a turn since they were stopped. */
  readonly #asleep = new WeakSet<Agent>()

  constructor(link: Link) {
    link.on('agent/inbox/inserted', ({ agent, message }) => {
      const { kind, id = '' } = inputOf(message)
      // DSH holds a goal's next round until the children end, and then sends it even if the goal has lapsed since.
      const isStaleRound =
        kind === 'goal' && this.#asleep.has(agent) && link.find('goals')?.get(agent)?.activation !== 'armed'
      if (!this.#ids.has(id) && !isStaleRound) {
        if (message.source.kind !== NOTE_SOURCE) this.#asleep.delete(agent)
        return
      }
      if (kind !== 'subagent') this.#ids.delete(id)
      if (!isBusy(agent)) this.#asleep.add(agent)
      agent.inbox.remove(message.id)
    })
    link.on('agent/status', ({ agent, status }) => {
      if (status === 'running' && this.#asleep.has(agent)) agent.cancel({ kind: 'user' }, { keepInbox: true })
    })
    // The agent may give the same child new work later.
    link.on('subagent/end', ({ id }) => this.#ids.delete(id))
  }

  add(id: string): void {
    this.#ids.add(id)
  }

  /** The agent begins no turn until it gets a new message. */
  keepAsleep(agent: Agent): void {
    this.#asleep.add(agent)
  }
}
