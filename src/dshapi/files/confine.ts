import type { Stats } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { ifPresent, isDenied, resolved } from '../../core/absent.ts'
import { contains } from '../../core/contains.ts'
import { Failure } from '../../core/failure.ts'
import { isSecretPath } from '../../core/secrets/files.ts'
import { hasMask, type Redactor } from '../../core/secrets/index.ts'
import { unquoted } from '../../core/unquoted.ts'
import type { Context } from '../capability.ts'
import { containsInAnyCase, isFolder } from '../paths.ts'
import { mayWorkIn } from '../places.ts'

/** The files of a session or of a workspace. Both folders are absolute, with every link resolved. */
export interface Project {
  readonly owner: { readonly sessionId: string } | { readonly workspaceId: string }
  /** Where relative paths start: the agent's working directory. */
  readonly cwd: string
  /** No path may leave it. */
  readonly root: string
}

export interface Located {
  /** Absolute, with every link resolved. */
  readonly real: string
  /** From the project's `cwd`, with forward slashes. */
  readonly path: string
  readonly stats: Stats
}

/** `id` is a session's or a workspace's. */
export async function projectOf({ scope, host }: Context, id: string): Promise<Project> {
  const workspace = !scope.peek(id) && scope.workspaces().find(other => other.id === id)
  if (workspace) {
    const root = await resolved(workspace.path)
    if (!(await isFolder(root))) throw new Failure('workspaceFolderMissing', { title: workspace.title })
    return { owner: { workspaceId: id }, cwd: root, root }
  }
  const owner = { sessionId: id }
  const root = await resolved((await scope.session(id)).cwd ?? host.cwd)
  const current = await resolved((await host.sessions.directory(id)) ?? root)
  // DSH sends an agent whose directory has gone back to where it started.
  const cwd = (await isFolder(current)) ? current : root
  if (cwd === root && !(await isFolder(root))) throw new Failure('sessionFolderMissing')
  if (contains(root, cwd)) return { owner, cwd, root }
  // An agent can enter any folder unasked, and that must not widen what its caller can read or write.
  if (!(await mayWorkIn(scope, cwd))) throw new Failure('agentOutOfReach')
  return { owner, cwd, root: cwd }
}

export function pathWithin({ cwd }: Project, real: string): string {
  return relative(cwd, real).replaceAll(sep, '/') || '.'
}

/** A test of resolved paths that gives the reason why the caller may not see one, if there is any. */
export async function boundsOf({ scope }: Context, { root }: Project) {
  const homes = await scope.homes()
  return (real: string): 'pathOutside' | 'pathInDshHome' | undefined => {
    // One workspace may lie inside another, and the caller have only the outer one.
    if (!contains(root, real) || !scope.reaches({ cwd: real })) return 'pathOutside'
    return homes.some(home => containsInAnyCase(home, real)) ? 'pathInDshHome' : undefined
  }
}

/** A name that holds a secret is listed with it masked. This finds the file that such a path stands for. */
async function unmasked(redactor: Redactor, root: string, path: string): Promise<string> {
  if (!hasMask(path) || !contains(root, dirname(path))) return path
  const folder = await unmasked(redactor, root, dirname(path))
  const names = hasMask(basename(path)) && (await isFolder(folder)) ? await readdir(folder) : []
  return join(folder, names.find(name => redactor.redactContent(name) === basename(path)) ?? basename(path))
}

/** A file or folder of a project, or a refusal if the caller may not see it. */
export async function locate(context: Context, project: Project, given: string): Promise<Located> {
  if (given.includes('\0')) throw new Failure('pathInvalid')
  const asked = await unmasked(context.redactor, project.root, resolve(project.cwd, unquoted(given)))
  const real = await resolved(asked)
  const refusal = (await boundsOf(context, project))(real)
  if (refusal) throw new Failure(refusal)
  if (!context.scope.isRest && (isSecretPath(asked) || isSecretPath(real))) throw new Failure('pathSecret')
  const stats = await ifPresent(stat(real)).catch(refuseIfDenied(given))
  if (!stats) throw new Failure('pathNotFound', { path: given })
  return { real, path: pathWithin(project, real), stats }
}

/** For a `catch`: a file that the system guards is a refusal, and no fault of ours. */
export function refuseIfDenied(path: string): (error: unknown) => never {
  return error => {
    throw isDenied(error) ? new Failure('pathDenied', { path }) : error
  }
}
