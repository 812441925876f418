import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { resolved } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { Failure } from '../core/failure.ts'
import type { Workspace } from '../host/types.ts'
import { folderOf, isFolder } from './paths.ts'
import type { Scope } from './scope.ts'

/** Where a new session works. */
export interface Place {
  readonly cwd: string
  readonly workspaceId?: string
}

export async function demandFolder(path: string, field: string): Promise<void> {
  if (!(await isFolder(path))) throw new Failure('folderMissing', { field, path })
}

async function rootOf({ id, path, title }: Workspace): Promise<Place> {
  if (!(await isFolder(path))) throw new Failure('workspaceFolderMissing', { title })
  return { cwd: path, workspaceId: id }
}

function placeAt(scope: Scope, cwd: string): Place {
  return { cwd, workspaceId: scope.workspaces().find(({ path }) => path === cwd)?.id }
}

async function defaultFolder(scope: Scope): Promise<string | undefined> {
  const cwd = scope.config.defaultCwd && (await folderOf(scope.config.defaultCwd, 'defaultCwd'))
  return cwd && scope.reaches({ cwd }) ? cwd : undefined
}

/** Whether a session with no place named has several workspaces to choose from and no default. */
export async function hasChoice(scope: Scope): Promise<boolean> {
  return scope.workspaces().length > 1 && !(await defaultFolder(scope))
}

async function defaultPlace(scope: Scope): Promise<Place> {
  const cwd = await defaultFolder(scope)
  if (cwd) {
    await demandFolder(cwd, 'defaultCwd')
    return placeAt(scope, cwd)
  }
  const [first, second] = scope.workspaces()
  if (first && (!second || scope.confined)) return rootOf(first)
  if (scope.confined) throw new Failure('grantedWorkspacesGone')
  const folder = join(homedir(), 'xiaozhi-workspace')
  await mkdir(folder, { recursive: true })
  return placeAt(scope, await resolved(folder))
}

/** REST may work anywhere. Other callers keep to their workspaces and `defaultCwd`. */
export async function mayWorkIn(scope: Scope, cwd: string): Promise<boolean> {
  if (scope.isRest) return true
  const known = scope.ownerOf(cwd)?.path ?? (await defaultFolder(scope))
  return known !== undefined && contains(known, cwd) && scope.reaches({ cwd })
}

export async function placeOf(scope: Scope, wanted: Partial<Place>): Promise<Place> {
  const workspace = wanted.workspaceId ? scope.workspace(wanted.workspaceId, 'workspaceId') : undefined
  if (!wanted.cwd) return workspace ? rootOf(workspace) : defaultPlace(scope)
  const cwd = await folderOf(wanted.cwd, 'cwd')
  if (workspace && workspace.path !== cwd) throw new Failure('cwdAgainstWorkspace', { title: workspace.title })
  if (!(await mayWorkIn(scope, cwd))) throw new Failure('cwdNotGranted')
  // For REST, DSH makes a folder that is missing.
  if (!scope.isRest || existsSync(cwd)) await demandFolder(cwd, 'cwd')
  return placeAt(scope, cwd)
}
