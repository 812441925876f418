// Runs node:test on the files and folders given, or on everything. Options (`--name=value`) are passed on.
import fs from 'node:fs'
import { availableParallelism } from 'node:os'
import path from 'node:path'
import { availableHosts } from './dsh/hosts.js'
import { CACHE, runAttached } from './system.js'

const args = process.argv.slice(2)
const options = args.filter(arg => arg.startsWith('-'))
const targets = args.filter(arg => !arg.startsWith('-'))

// Once here, so that the test files do not each try an install.
if (targets.length === 0) process.env.DSH_HOSTS = (await Array.fromAsync(availableHosts())).join()

// Each test file is a process of its own, and would otherwise strip the types of the same source again.
process.env.NODE_COMPILE_CACHE ??= path.join(CACHE, 'compiled')

const isFolder = target => fs.statSync(target, { throwIfNoEntry: false })?.isDirectory()
const files = (targets.length > 0 ? targets : ['test']).flatMap(target => {
  const found = fs.globSync(isFolder(target) ? `${target}/**/*.test.js` : target)
  if (found.length === 0) throw new Error(`There are no tests at ${target}.`)
  return found
})

// Files spend much of their time waiting on DSH, so one more than the cores keeps those busy. Each may hold a DSH
// and a browser, hence the cap.
const concurrency = Math.min(availableParallelism() + 1, 8)
process.exitCode = await runAttached(process.execPath, [
  '--test',
  `--test-concurrency=${concurrency}`,
  '--test-timeout=300000',
  ...options,
  ...files,
])
if (targets.length === 0) console.log(`DSH hosts tested: ${process.env.DSH_HOSTS}`)
