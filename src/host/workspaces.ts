import { Failure } from '../core/failure.ts'
import { Serial } from '../core/serial.ts'
import { inSlices } from '../core/slices.ts'
import { verbatim } from '../core/text.ts'
import { hostLog } from '../messages/host.ts'
import { refuseAs } from './errors.ts'
import type { Link } from './link.ts'
import type { Facts, Rows } from './rows.ts'
import type { Workspace, Workspaces } from './types.ts'

function missing(id: string): Failure {
  return new Failure('dshHasNoWorkspace', { reason: verbatim(id) })
}

/** A copy of DSH's workspace registry, which also says where each session belongs and whether it is archived. */
export class WorkspaceMirror implements Workspaces {
  readonly #link: Link
  readonly #rows: Rows
  readonly #writes = new Serial()
  #list: readonly Workspace[] = []
  #homes = new Map<string, string>()
  #archived = new Set<string>()
  #due: NodeJS.Immediate | undefined

  constructor(link: Link, rows: Rows) {
    this.#link = link
    this.#rows = rows
    link.on('domain/changed', ({ domain }) => {
      // The registry also writes while it starts, and the first listing copies it then.
      if (domain !== 'workspace' || !link.find('workspaceRegistry')) return
      // The registry takes a change into memory only after it has announced it.
      this.#due ??= setImmediate(() => {
        this.#due = undefined
        this.sync().catch(error => link.warn(hostLog.workspacesStale, error))
      })
    })
  }

  list(): readonly Workspace[] {
    return this.#list
  }

  /** The one archived last comes first. */
  archivedIds(): string[] {
    return [...this.#archived].reverse()
  }

  placeOf(sessionId: string): Pick<Facts, 'workspaceId' | 'archived'> {
    return { workspaceId: this.#homes.get(sessionId), archived: this.#archived.has(sessionId) }
  }

  async sync(): Promise<void> {
    const registry = this.#link.get('workspaceRegistry')
    const archived = new Set(registry.archivedSessionIds)
    const homes = new Map<string, string>()
    const moved = [...archived].filter(id => !this.#archived.delete(id))
    this.#list = registry.list().map(({ id, path, title, sessionIds, createdAt, updatedAt }) => {
      for (const sessionId of sessionIds) {
        homes.set(sessionId, id)
        if (this.#homes.get(sessionId) === id) this.#homes.delete(sessionId)
        else moved.push(sessionId)
      }
      return { id, path, title, sessionIds: sessionIds.filter(each => !archived.has(each)), createdAt, updatedAt }
    })
    // What is left in the old tables is no longer archived, or no longer where it was.
    const changed = [...moved, ...this.#archived, ...this.#homes.keys()]
    this.#homes = homes
    this.#archived = archived
    await inSlices(changed, id => this.#rows.patch(id, this.placeOf(id)))
  }

  create(path: string): Promise<{ workspace: Workspace; created: boolean }> {
    return this.#writes.run(async () => {
      const registry = this.#link.get('workspaceRegistry')
      const refuse = refuseAs('dshRefusedFolder')
      const existing = await registry.resolveByPath(path).catch(refuse)
      const { id } = existing ?? (await registry.create(path).catch(refuse))
      return { workspace: await this.#fresh(id), created: !existing }
    })
  }

  rename(id: string, title: string): Promise<Workspace> {
    return this.#writes.run(async () => {
      const registry = this.#link.get('workspaceRegistry')
      const workspace = registry.get(id)
      if (!workspace) throw missing(id)
      // DSH's own page keeps titles apart, and the registry leaves that check to its callers.
      if (title !== workspace.title && registry.list().some(other => other.title === title)) {
        throw new Failure('workspaceTitleTaken', { title })
      }
      await workspace.setTitle(title)
      return this.#fresh(id)
    })
  }

  delete(id: string): Promise<void> {
    return this.#writes.run(async () => {
      if (!(await this.#link.get('workspaceRegistry').delete(id))) throw missing(id)
      await this.sync()
    })
  }

  close(): void {
    clearImmediate(this.#due)
  }

  async #fresh(id: string): Promise<Workspace> {
    await this.sync()
    const workspace = this.#list.find(each => each.id === id)
    if (!workspace) throw missing(id)
    return workspace
  }
}
