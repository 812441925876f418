import { existsSync } from 'node:fs'
import { mkdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { Failure } from '../core/failure.ts'
import { contains, folderOf, resolved } from './paths.ts'
import type { Scope } from './scope.ts'

/** Where a new session works. */
export interface Place {
  readonly cwd: string
  readonly workspaceId?: string
}

export async function demandFolder(path: string, field: string): Promise<void> {
  const found = await stat(path).catch(() => undefined)
  if (!found?.isDirectory())
    throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `${field} 指的目录不存在：${path}，没有执行。` })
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
    await demandFolder(cwd, '设置里的 defaultCwd')
    return placeAt(scope, cwd)
  }
  const [first, second] = scope.workspaces()
  if (first && (!second || scope.confined)) return { cwd: first.path, workspaceId: first.id }
  scope.demandUnconfined('在别处新建会话，而指定的工作区都不存在')
  const folder = join(homedir(), 'xiaozhi-workspace')
  await mkdir(folder, { recursive: true })
  return placeAt(scope, await resolved(folder))
}

export async function placeOf(scope: Scope, wanted: Partial<Place>): Promise<Place> {
  const workspace = wanted.workspaceId ? scope.workspace(wanted.workspaceId, 'workspaceId') : undefined
  if (!wanted.cwd) {
    if (!workspace) return defaultPlace(scope)
    await demandFolder(workspace.path, '工作区')
    return { cwd: workspace.path, workspaceId: workspace.id }
  }
  const cwd = await folderOf(wanted.cwd, 'cwd')
  if (workspace && workspace.path !== cwd) {
    const why = `工作区「${workspace.title}」的会话都在它的根目录`
    throw new Failure('unworded', {
      kind: 'BAD_REQUEST',
      message: `cwd 和 workspaceId 不一致，没有执行：${why}。请只给其中一个。`,
    })
  }
  if (!scope.isRest) {
    const fallback = await defaultFolder(scope)
    const known = scope.ownerOf(cwd) || (fallback && contains(fallback, cwd))
    if (!known || !scope.reaches({ cwd })) {
      throw new Failure('unworded', {
        kind: 'FORBIDDEN',
        message: 'cwd 不在可用的工作区或 defaultCwd 里，没有执行。请说一个工作区的名字。',
      })
    }
  }
  // For REST, DSH makes a folder that is missing.
  if (!scope.isRest || existsSync(cwd)) await demandFolder(cwd, 'cwd')
  return placeAt(scope, cwd)
}
