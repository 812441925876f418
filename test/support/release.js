import path from 'node:path'
import { capture, ROOT } from '../../scripts/system.js'
import { temporaryFolder } from './dsh.js'

/** Release 1.0.0. Its lib/ is committed, so the history holds the very code that users ran. */
export const RELEASE = 'f5932f3'

export async function unpackRelease() {
  const folder = temporaryFolder('release')
  const archive = path.join(temporaryFolder('archive'), 'release.tar')
  await capture('git', ['archive', '--output', archive, RELEASE], { cwd: ROOT })
  await capture('tar', ['-xf', archive], { cwd: folder })
  return folder
}
