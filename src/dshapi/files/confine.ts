import type { Stats } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { Failure } from '../../core/failure.ts'
import type { Context } from '../capability.ts'
import { contains, containsInAnyCase, isDenied, resolved, statIfPresent, unquoted } from '../paths.ts'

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
export async function locate({ scope, host }: Context, sessionId: string, given: string): Promise<Located> {
  const row = await scope.session(sessionId)
  if (given.includes('\0')) throw new Failure('pathInvalid')
  const cwd = await resolved(row.cwd ?? host.cwd)
  const asked = resolve(cwd, unquoted(given))
  const real = await resolved(asked)
  if (!contains(cwd, real)) throw new Failure('pathOutside')
  if ((await scope.homes()).some(home => containsInAnyCase(home, real))) {
    throw new Failure('pathInDshHome')
  }
  if (!scope.isRest && (isSecretPath(asked) || isSecretPath(real))) throw new Failure('pathSecret')
  const stats = await statIfPresent(real).catch(error => {
    throw isDenied(error) ? new Failure('pathDenied', { path: given }) : error
  })
  if (!stats) throw new Failure('pathNotFound', { path: given })
  return { cwd, real, path: relative(cwd, real).replaceAll(sep, '/') || '.', stats }
}

export function secretRefusal(): Failure {
  return new Failure('pathSecret')
}
