import { Serial } from '../core/serial.ts'
import { hostLog } from '../messages/host.ts'
import type { Services } from './dsh.ts'
import { rethrow } from './errors.ts'
import { type Fold, sameSelection } from './fold.ts'
import type { Link } from './link.ts'
import type { Models, Preset, Provider, Selection } from './types.ts'

/** Until undone, the service ignores one save of this model. Any other save goes through. */
function skipSaveOf({ provider, model }: Selection, defaults: Services['agentDefaultModel']) {
  const own = Object.getOwnPropertyDescriptor(defaults, 'saveSelection')
  const save = defaults.saveSelection.bind(defaults)
  const skipping = {
    skipped: false,
    undo: () =>
      own ? Reflect.defineProperty(defaults, 'saveSelection', own) : Reflect.deleteProperty(defaults, 'saveSelection'),
  }
  async function value(selection: Selection): Promise<void> {
    if (skipping.skipped || selection.provider !== provider || selection.model !== model) return save(selection)
    skipping.skipped = true
  }
  Reflect.defineProperty(defaults, 'saveSelection', { value, configurable: true, writable: true })
  return skipping
}

export class ModelService implements Models {
  readonly #link: Link
  readonly #changes = new Serial()

  constructor(link: Link) {
    this.#link = link
  }

  /** Resolves when the changes of model that were asked for have been made, so that a prompt after one gets it. */
  get settled(): Promise<unknown> {
    return this.#changes.idle
  }

  providerIds(): readonly string[] {
    return (this.#link.find('llm')?.listProviders() ?? []).map(({ id }) => id)
  }

  async catalogue(): Promise<readonly Provider[]> {
    const llm = this.#link.get('llm')
    const modelsOf = async (provider: string) =>
      Promise.all(
        (await llm.listModels(provider)).map(async ({ id, name, description }) => {
          const { reasoning } = await llm.resolveModelInfo(provider, id)
          return { id, provider, name, description, reasoning }
        }),
      )
    return Promise.all(
      llm.listProviders().map(async ({ id, name }) => {
        const models = await modelsOf(id).catch(error => {
          this.#link.warn(reason => hostLog.modelsNotListed(id, reason), error)
          return []
        })
        return { id, displayName: name, models }
      }),
    )
  }

  default(): Selection {
    return this.#link.get('agentDefaultModel').currentSelection()
  }

  setDefault(selection: Selection): Promise<void> {
    return this.#changes.run(() => this.#save(this.#link.get('agentDefaultModel'), selection))
  }

  async presets(): Promise<readonly Preset[]> {
    const presets = this.#link.find('agentPresets')
    if (!presets) return []
    return (await presets.list())
      .filter(({ broken }) => broken === undefined)
      .map(({ id, name = id, description = '' }) => ({ id, name, description, isDefault: id === presets.defaultId }))
  }

  /** The model that the session's next turn gets. */
  async of(fold: Fold): Promise<Selection> {
    const { id } = fold.header
    const adapter = this.#link.adapter
    if (!adapter?.unloggedModel || !this.#link.get('agents').get(id)) return fold.model ?? this.default()
    await this.settled
    return adapter.unloggedModel(id).catch(rethrow)
  }

  /**
   * DSH also saves a session's choice as the default, and has no way to ask it not to. Putting the default back would
   * leave a moment in which another session starts on the wrong model and keeps it, so that one save is skipped.
   */
  select(sessionId: string, selection: Selection): Promise<Selection> {
    return this.#changes.run(async () => {
      const defaults = this.#link.get('agentDefaultModel')
      const before = defaults.currentSelection()
      const skipping = skipSaveOf(selection, defaults)
      try {
        const { selected } = await this.#link.call('selectModel', { sessionId, ...selection })
        // A build that saves it some other way.
        if (!skipping.skipped && !sameSelection(selected, before)) await this.#save(defaults, before)
        return selected
      } finally {
        skipping.undo()
      }
    })
  }

  #save(defaults: Services['agentDefaultModel'], selection: Selection): Promise<void> {
    return defaults.saveSelection(selection).catch(rethrow)
  }
}
