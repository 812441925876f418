// The launcher behind every npm script. It must run on Node 20 with nothing installed: it finds a Node that DSH
// supports, installs the packages, and then runs the task's steps.
import fs from 'node:fs'
import path from 'node:path'
import { fromCondaForge, ROOT, runAttached, WINDOWS, withPath } from './system.js'

const [task, ...args] = process.argv.slice(2)

const TASKS = {
  start: [['scripts/start.js', ...args]],
  test: [['scripts/test.js', ...args]],
  build: [['scripts/build.js'], ['scripts/docs.js']],
  check: [
    ['node_modules/@biomejs/biome/bin/biome', 'check', '--error-on-warnings', '.'],
    ['node_modules/typescript/bin/tsc'],
    ['scripts/build.js', '--check'],
    ['scripts/docs.js', '--check'],
  ],
  bench: [['scripts/bench/index.js', ...args]],
}

async function suitableNode() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath
  const folder = await fromCondaForge('nodejs=24')
  if (folder) return path.join(folder, WINDOWS ? 'node.exe' : 'node')
  throw new Error(
    `DSH needs Node 22.19 or a later 22, or Node 24 or newer, and this is ${process.version}.\n` +
      'Install one from https://nodejs.org, or install micromamba and this command will fetch a private copy.',
  )
}

/** npm writes node_modules/.package-lock.json last, so an interrupted install does not pass either. */
function packagesMatchLockfile() {
  const packagesIn = file => JSON.parse(fs.readFileSync(path.join(ROOT, file), 'utf8')).packages
  if (!fs.existsSync(path.join(ROOT, 'node_modules/.package-lock.json'))) return false
  const installed = packagesIn('node_modules/.package-lock.json')
  return Object.entries(packagesIn('package-lock.json')).every(([name, { version, optional }]) =>
    installed[name] ? installed[name].version === version : name === '' || optional,
  )
}

async function main() {
  if (!Object.hasOwn(TASKS, task)) throw new Error(`Usage: node scripts/run.js ${Object.keys(TASKS).join('|')}`)
  const node = await suitableNode()
  const env = withPath(process.env, path.dirname(node))
  if (!packagesMatchLockfile()) {
    console.error('Installing packages…')
    const code = await runAttached('npm ci --include=dev --ignore-scripts --no-audit --no-fund', [], {
      env,
      shell: true,
    })
    if (code !== 0) return code
  }
  for (const step of TASKS[task]) {
    const code = await runAttached(node, step, { env })
    if (code !== 0) return code
  }
  return 0
}

process.exitCode = await main().catch(error => {
  console.error(error.message)
  return 1
})
