import type { LogEvent, UserMessage } from './dsh.ts'

export interface LoggedPermission {
  readonly name?: string
  readonly sandbox?: string
}

/**
 * A session's plan mode and permission, and whether we set them. Before each change of ours we queue a note whose
 * source names it, so the log itself tells our changes from the browser's, after a restart and in a fork too.
 */
export class ModeLog {
  plan = false
  permission: LoggedPermission = {}
  firstPermission: LoggedPermission | undefined
  /** What our changes replaced, until someone else makes one or we put it back. */
  permissionBefore: LoggedPermission | undefined
  /** The last event was a turn taking a prompt that asks for plan mode. */
  isPlanDue = false
  #planIsOurs = false
  /** The changes that we have announced and DSH has yet to log. */
  #announced: NonNullable<UserMessage['source']['sets']> = {}

  get isPlanOurs(): boolean {
    return this.#planIsOurs || this.#announced.plan === true
  }

  askForPlan(): void {
    this.isPlanDue = true
    if (!this.plan) this.#announced = { ...this.#announced, plan: true }
  }

  apply(event: LogEvent): void {
    this.isPlanDue = false
    switch (event.type) {
      case 'agent/inbox/spliced':
        for (const { source } of event.data.inserted) this.#announced = { ...this.#announced, ...source.sets }
        break
      case 'plan/mode':
        this.plan = event.data.active
        this.#planIsOurs = this.plan && this.#announced.plan === true
        this.#announced = { permission: this.#announced.permission }
        break
      case 'permission/preset': {
        const { preset: name } = event.data
        const before = this.permissionBefore ?? this.permission
        this.permissionBefore = this.#announced.permission === name && before.name !== name ? before : undefined
        this.permission = { ...this.permission, name }
        this.#announced = { plan: this.#announced.plan }
        break
      }
      case 'sandbox/mode':
        this.permission = { ...this.permission, sandbox: event.data.mode }
        this.firstPermission ??= this.permission
    }
  }
}
