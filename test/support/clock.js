import fs from 'node:fs'
import path from 'node:path'
import { temporaryFolder } from './dsh.js'

/**
 * Lets a test skip a silence in a real DSH. Pass `env` to `startDsh`. `skip` moves `Date.now` and `performance.now`
 * on at once, but fires no timer. It shortens the time left to a call under way, so use it between calls.
 */
export function skippableClock() {
  const file = path.join(temporaryFolder('clock'), 'skipped')
  const preload = JSON.stringify(path.join(import.meta.dirname, 'clock-preload.cjs'))
  fs.writeFileSync(file, '')
  return {
    env: { NODE_OPTIONS: `--require ${preload}`, SKIPPED_TIME_FILE: file },
    skip: ms => fs.truncateSync(file, fs.statSync(file).size + ms),
  }
}
