import type { Stats } from 'node:fs'
import { stat } from 'node:fs/promises'
import { relative, resolve, sep } from 'node:path'
import { Failure } from '../../core/failure.ts'
import { contains, containsInAnyCase, resolved } from '../paths.ts'
import type { Scope } from '../scope.ts'

const SECRET_FOLDER = /^\.(ssh|gnupg|aws|azure|kube|docker|dsh|password-store|git)$|^(gcloud|keychains)$/i
const SECRET_FILE = new RegExp(
  [
    /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars/,
    /^id_(rsa|dsa|ecdsa|ed25519)|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
    /^[._](netrc|npmrc|yarnrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|\w*history)($|\.)/,
    /^\.?(credentials?|secrets?)(\.(json|ya?ml|toml|ini|txt))?$|^(xiaozhi\.config|mcp_config|\.mcp)\.json$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
const TEMPLATE = /\.(example|sample|template|pub)$/i

export function isSecretPath(path: string): boolean {
  // Windows opens `.env.`, `.env ` and `.env::$DATA` as `.env`.
  const parts = path.split(/[\\/]/).map(part => part.replace(/(?<=.)(:.+|[. ]+)$/, ''))
  const name = parts.at(-1) ?? ''
  return parts.some(part => SECRET_FOLDER.test(part)) || (SECRET_FILE.test(name) && !TEMPLATE.test(name))
}

export interface Located {
  readonly cwd: string
  /** Absolute, with every link resolved. */
  readonly real: string
  /** From `cwd`, with forward slashes. */
  readonly path: string
  readonly stats: Stats
}

/** A file or folder of a session, or a refusal if the caller may not see it. */
export async function locate(scope: Scope, sessionId: string, given: string): Promise<Located> {
  const row = await scope.session(sessionId)
  if (given.includes('\0')) throw new Failure('unworded', { kind: 'BAD_REQUEST', message: 'path 里有不允许的字符。' })
  const cwd = await resolved(row.cwd ?? scope.host.cwd)
  const asked = resolve(cwd, given)
  const real = await resolved(asked)
  if (!contains(cwd, real))
    throw new Failure('unworded', { kind: 'BAD_REQUEST', message: 'path 在会话的目录之外，不能访问。' })
  if ((await scope.homes()).some(home => containsInAnyCase(home, real))) {
    throw new Failure('unworded', { kind: 'FORBIDDEN', message: 'path 在 DSH 自己的目录里，里面有密钥，不能访问。' })
  }
  if (!scope.isRest && (isSecretPath(asked) || isSecretPath(real))) throw secretRefusal()
  const stats = await stat(real).catch(() => undefined)
  if (!stats) throw new Failure('unworded', { kind: 'NOT_FOUND', message: `没有找到 path ${given}。` })
  return { cwd, real, path: relative(cwd, real).replaceAll(sep, '/') || '.', stats }
}

export function secretRefusal(): Failure {
  return new Failure('unworded', { kind: 'FORBIDDEN', message: '这里可能有密钥，不能通过语音读取。请在电脑上查看。' })
}
