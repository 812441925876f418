import { Serial } from '../core/serial.ts'
import type { Services } from './dsh.ts'
import { failureOf } from './errors.ts'
import { type Fold, sameSelection } from './fold.ts'
import type { Link } from './link.ts'
import type { Models, Preset, Provider, Selection } from './types.ts'

export class ModelDesk implements Models {
  readonly #link: Link
  readonly #changes = new Serial()
  /** The real default, while DSH has a session's choice in its place. */
  #displaced: Selection | undefined

  constructor(link: Link) {
    this.#link = link
  }

  /** Resolves when DSH's default is the real one. A session's first turn takes its model from there. */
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
          this.#link.warn({ zh: `${id} 的模型没能列出`, en: `The models of ${id} could not be listed` }, error)
          return []
        })
        return { id, displayName: name, models }
      }),
    )
  }

  default(): Selection {
    return this.#displaced ?? this.#link.get('agentDefaultModel').currentSelection()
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
    return adapter.unloggedModel(id).catch(error => Promise.reject(failureOf(error)))
  }

  /** DSH also saves a session's choice as the default, so the default is put back before the next change may start. */
  select(sessionId: string, selection: Selection): Promise<Selection> {
    return this.#changes.run(async () => {
      // Held from here, so that the default is put back even if the plugin closes meanwhile.
      const defaults = this.#link.get('agentDefaultModel')
      const before = defaults.currentSelection()
      this.#displaced = before
      try {
        const { selected } = await this.#link.call('selectModel', { sessionId, ...selection })
        if (!sameSelection(selected, before)) await this.#save(defaults, before)
        return selected
      } finally {
        this.#displaced = undefined
      }
    })
  }

  #save(defaults: Services['agentDefaultModel'], selection: Selection): Promise<void> {
    return defaults.saveSelection(selection).catch(error => Promise.reject(failureOf(error)))
  }
}
