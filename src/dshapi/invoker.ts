import type { LiveConfig } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { Need } from '../core/gate.ts'
import type { Host } from '../host/types.ts'
import { type CapabilityId, capabilityOf, type InputOf, type OutputOf, ROUTES } from './capabilities/index.ts'
import type { Channel, Plugin } from './capability.ts'
import { parse } from './schema.ts'
import { Scope } from './scope.ts'

const STARTUP_WAIT_MS = 30_000

export function needOf(id: CapabilityId): Need {
  const { write, group } = capabilityOf(id)
  return { access: write ? 'write' : 'read', group }
}

function unconfirmed(): never {
  throw new Failure('unconfirmed')
}

/** The one way in to the capabilities, for REST and tools alike. */
export class LocalInvoker {
  readonly #host: Host
  readonly #config: LiveConfig
  readonly #plugin: Plugin
  #starting: Promise<void> | undefined

  constructor(host: Host, config: LiveConfig, plugin: Plugin) {
    this.#host = host
    this.#config = config
    this.#plugin = plugin
    this.#starting = host.ready.then(() => {
      this.#starting = undefined
    })
  }

  /** The caller's view of DSH, once DSH has listed its sessions. */
  async scope(caller: Caller): Promise<Scope> {
    if (this.#starting && (await within(this.#starting, STARTUP_WAIT_MS)) === LATE) {
      throw new Failure('dshStarting')
    }
    return this.#scopeNow(caller)
  }

  #scopeNow(caller: Caller): Scope {
    this.#host.check()
    return new Scope(this.#host, this.#config.current, caller)
  }

  /** The input is checked even when its type is known, since its values come from outside. */
  async invoke<Id extends CapabilityId>(
    id: Id,
    input: InputOf<Id>,
    caller: Caller,
    channel?: Channel,
  ): Promise<OutputOf<Id>> {
    const scope = this.#starting ? await this.scope(caller) : this.#scopeNow(caller)
    scope.demand(needOf(id))
    const capability = capabilityOf(id)
    const confirm = scope.isRest ? () => {} : (channel?.confirm ?? unconfirmed)
    const context = {
      ...channel,
      scope,
      host: this.#host,
      confirm,
      plugin: this.#plugin,
      redactor: this.#config,
      capabilities: ROUTES,
    }
    return capability.handler(await parse(capability.input, input), context) as Promise<OutputOf<Id>>
  }
}
