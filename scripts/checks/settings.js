// node scripts/checks/settings.js [kills]: settings.json survives a killed process and a full disk.
import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { openSettings } from '../../src/config/index.ts'

const WRITER = fileURLToPath(new URL('settings-writer.js', import.meta.url))

async function save(homeDir, patch) {
  const settings = await openSettings({ row: { homeDir }, env: {} })
  await settings.save(patch)
  await settings.close()
  return settings.file
}

/** Kills a process that saves in a loop. The file must then hold one whole save, no older than the last confirmed. */
export async function killDuringSaves(homeDir, kills) {
  const counts = { whole: 0, holdingLock: 0, midWrite: 0 }
  for (let round = 0; round < kills; round++) {
    const child = spawn(process.execPath, [WRITER, homeDir, 'loop'], { stdio: ['ignore', 'pipe', 'inherit'] })
    const closed = once(child, 'close')
    let confirmed = ''
    child.stdout.on('data', chunk => {
      confirmed += chunk
    })
    await Promise.race([once(child.stdout, 'data'), closed])
    await sleep(randomInt(40))
    child.kill('SIGKILL')
    assert.equal((await closed)[1], 'SIGKILL')

    const { serverName, apiKey } = JSON.parse(await readFile(join(homeDir, 'settings.json'), 'utf8'))
    assert.equal(apiKey, `/${serverName}`.repeat(5000))
    assert.ok(Number(serverName) >= Number(confirmed.trim().split('\n').at(-1)))
    const names = await readdir(homeDir)
    counts.whole++
    if (names.some(name => name.startsWith('.lock'))) counts.holdingLock++
    if (names.some(name => name.includes('.tmp'))) counts.midWrite++
  }
  await save(homeDir, { cors: true })
  assert.deepEqual((await readdir(homeDir)).sort(), ['secrets.json', 'settings.json'])
  return counts
}

/** Saves and resets under a file-size limit, which cuts a write short as a full disk does. Gives the error codes. */
export async function fillDisk(homeDir) {
  const file = await save(homeDir, { serverName: 'before', apiKey: '/x'.repeat(5000) })
  const before = await readFile(file, 'utf8')
  const limited = ['-c', 'ulimit -f 4 && exec "$@"', 'sh', process.execPath, WRITER, homeDir, 'once']
  const { codes, serverName } = JSON.parse((await promisify(execFile)('sh', limited)).stdout)
  assert.equal(serverName, 'before')
  assert.equal(await readFile(file, 'utf8'), before)
  assert.deepEqual((await readdir(homeDir)).sort(), ['secrets.json', 'settings.json'])
  return codes
}

if (import.meta.main) {
  const root = await mkdtemp(join(tmpdir(), 'xiaozhi-settings-'))
  try {
    console.log('Killed during saves:', await killDuringSaves(join(root, 'kill'), Number(process.argv[2] ?? 200)))
    if (process.platform !== 'win32') console.log('Full disk, file unchanged:', await fillDisk(join(root, 'full')))
  } finally {
    await rm(root, { recursive: true })
  }
}
