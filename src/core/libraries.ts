import { readFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import { dirname } from 'node:path'
import { systemCode } from './failure.ts'

function isMissing(library: string): boolean {
  try {
    import.meta.resolve(library)
    return false
  } catch (error) {
    // Any other error is about the exports of a package that was found.
    return systemCode(error) === 'ERR_MODULE_NOT_FOUND'
  }
}

/** One of our dependencies that cannot be loaded, with our own folder. A folder that was only linked has none of them. */
export function findMissingLibrary(): { folder: string; library: string } | undefined {
  const manifest = findPackageJSON(import.meta.url) as string
  const library = Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies).find(isMissing)
  return library === undefined ? undefined : { folder: dirname(manifest), library }
}
