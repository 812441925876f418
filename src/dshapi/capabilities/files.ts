import { basename, join } from 'node:path'
import { Failure } from '../../core/failure.ts'
import { languageOf } from '../../core/gate.ts'
import { holdsPrivateKey, isSecretPath } from '../../core/secrets/files.ts'
import type { Text } from '../../core/text.ts'
import { unquoted } from '../../core/unquoted.ts'
import { downloadHint, field, summary, uploadHint, workspaceSummary } from '../../messages/capabilities/files.ts'
import { type Capability, type Context, capability } from '../capability.ts'
import { appendLines } from '../files/append.ts'
import { locate, projectOf, refuseIfDenied } from '../files/confine.ts'
import { entriesOf, findFiles, namesIn } from '../files/list.ts'
import { isUtf8Throughout, sniff } from '../files/read.ts'
import { saveUploads } from '../files/upload.ts'
import { array, boolean, filled, integer, number, object, oneOf, string } from '../schema.ts'
import { sessionId } from '../shapes.ts'

const owner = { sessionId: string(), workspaceId: string() }
const entry = object({
  name: string(),
  type: oneOf(['dir', 'file', 'link']),
  size: number(),
  mtime: number(),
  path: string(),
})

async function locateFile(context: Context, id: string, given: string) {
  const project = await projectOf(context, id)
  const { real, path, stats } = await locate(context, project, given)
  if (!stats.isFile()) throw new Failure('pathNotFile', { path })
  const { kind, head } = await sniff(real).catch(refuseIfDenied(path))
  if (!context.scope.isRest && holdsPrivateKey(head)) throw new Failure('pathSecret')
  return { project, real, path, size: stats.size, kind }
}

const list = capability({
  id: 'files.list',
  route: 'GET /sessions/:id/files',
  summary: summary.list,
  input: object(
    { id: sessionId },
    {
      path: string(field.folder),
      search: string(field.search),
      offset: integer(field.offset, 0),
      limit: integer(field.limit, 1),
    },
  ),
  restOnly: ['offset', 'limit'],
  output: object(
    { cwd: string(), path: string(), count: number(field.count), entries: array(entry), hint: string() },
    { ...owner, complete: boolean(field.complete) },
  ),
  async handler({ id, search, offset = 0, limit = Infinity, ...input }, context) {
    const { config, caller } = context.scope
    const project = await projectOf(context, id)
    const { real, path, stats } = await locate(context, project, input.path || (search ? project.root : '.'))
    if (!stats.isDirectory()) throw new Failure('pathNotFolder', { path })
    const route = `/${'sessionId' in project.owner ? 'sessions' : 'workspaces'}/${id}/files`
    const about = { ...project.owner, cwd: project.cwd, path, hint: downloadHint(route)[languageOf(config, caller)] }
    if (search) {
      const { entries, complete } = await findFiles(context, project, real, search)
      return { ...about, count: entries.length, entries: entries.slice(offset, offset + limit), complete }
    }
    const names = await namesIn(real).catch(refuseIfDenied(path))
    const wanted = names.slice(offset, offset + limit).map(name => join(real, name))
    return { ...about, count: names.length, entries: await entriesOf(project, wanted) }
  },
})

const download = capability({
  id: 'files.download',
  route: 'GET /sessions/:id/files/download',
  summary: summary.download,
  input: object(
    { id: sessionId },
    { path: string(field.file), name: string(field.name), inline: boolean(field.inline) },
  ),
  restOnly: ['name', 'inline'],
  rest: 'download',
  output: object(
    {
      name: string(),
      path: string(),
      real: string(),
      size: number(),
      kind: oneOf(['text', 'other-encoding', 'binary']),
      inline: boolean(),
    },
    { mimeType: string() },
  ),
  async handler({ id, inline = false, ...input }, context) {
    const given = input.path || input.name
    if (!given) throw new Failure('pathNeeded')
    const { real, path, size, kind } = await locateFile(context, id, given)
    const { getMimeType } = await import('hono/utils/mime')
    const name = basename(unquoted(given))
    return { name, path, real, size, kind, inline, mimeType: getMimeType(name) }
  },
})

const upload = capability({
  id: 'files.upload',
  route: 'POST /sessions/:id/files',
  summary: summary.upload,
  input: object({ id: sessionId }, { filename: filled(field.filename) }),
  rest: 'upload',
  output: object(
    {
      cwd: string(),
      count: number(),
      totalBytes: number(),
      files: array(object({ name: string(), path: string(), size: number() }, { mimeType: string() })),
      hint: string(),
    },
    owner,
  ),
  async handler({ id }, context) {
    const { scope, uploads = [] } = context
    const project = await projectOf(context, id)
    const { real: cwd } = await locate(context, project, '.')
    await scope.demandForFolder(cwd)
    const saved = await saveUploads(cwd, uploads, scope.config.maxUploadBytes).catch(refuseIfDenied('.'))
    const hint = uploadHint[languageOf(scope.config, scope.caller)]
    return { ...project.owner, cwd, count: saved.files.length, ...saved, hint }
  },
})

const append = capability({
  id: 'files.append',
  partOf: 'files.upload',
  route: 'POST /sessions/:id/files/append',
  summary: summary.append,
  input: object({ id: sessionId, path: filled(field.textFile), content: filled(field.lines) }),
  output: object({ name: string(), path: string(), size: number() }, owner),
  async handler({ id, content, ...input }, context) {
    const { maxUploadBytes: maxBytes } = context.scope.config
    const { project, real, path, kind, size: sizeBefore } = await locateFile(context, id, input.path)
    await context.scope.demandForFolder(project.root)
    // A line in `.git/config` or `.npmrc` can start a program outside the sandbox, so REST may not add one either.
    if (isSecretPath(real)) throw new Failure('appendToGuarded', { path })
    if (kind !== 'text' || !(await isUtf8Throughout(real, sizeBefore))) throw new Failure('appendToNonText', { path })
    if (Buffer.byteLength(content) > maxBytes) throw new Failure('uploadTooLarge', { maxBytes })
    const size = await appendLines(real, content).catch(refuseIfDenied(path))
    return { ...project.owner, name: basename(real), path: real, size }
  },
})

/** The same route under `/workspaces`. The handlers take either kind of id, which is how tools reach a workspace. */
function inWorkspace<I extends { id: string }, O, Id extends `files.${string}`>(
  original: Capability<I, O, Id>,
  summary: Text,
): Capability<I, O, `${Id}InWorkspace`> & { readonly partOf: `files.${string}` } {
  const { id, path, input, partOf = id } = original
  return {
    ...original,
    id: `${id}InWorkspace`,
    partOf: partOf as `files.${string}`,
    path: path.replace('/sessions/', '/workspaces/'),
    summary,
    input: { ...input, properties: { ...input.properties, id: filled(field.workspace) } },
    handler: (given, context) => original.handler({ ...given, id: context.scope.workspace(given.id).id }, context),
  }
}

export const files = [
  list,
  download,
  upload,
  append,
  inWorkspace(list, workspaceSummary.list),
  inWorkspace(download, workspaceSummary.download),
  inWorkspace(upload, workspaceSummary.upload),
  inWorkspace(append, workspaceSummary.append),
] as const
