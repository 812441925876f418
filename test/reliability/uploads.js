// node test/reliability/uploads.js: a large upload costs little memory, and a full disk loses nothing.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { until } from '../support/wait.js'
import { inMib, MIB, runOnHosts } from './probed.js'

/** Spent chunks wait for the garbage collector, which runs at about 64 MiB of them. */
const MAX_ADDED_RSS = 80 * MIB
/** Memory that DSH took earlier can hide a pile of spent chunks from the RSS. */
const MAX_ADDED_BUFFERS = 80 * MIB
const BLOCK = randomBytes(MIB)

/** Posts `mib` MiB with no length announced. */
export function upload(world, id, kind, mib) {
  async function* body() {
    if (kind === 'multipart')
      yield Buffer.from('--edge\r\nContent-Disposition: form-data; name="file"; filename="large.bin"\r\n\r\n')
    for (let sent = 0; sent < mib; sent++) yield BLOCK
    if (kind === 'multipart') yield Buffer.from('\r\n--edge--\r\n')
  }
  const type = kind === 'multipart' ? 'multipart/form-data; boundary=edge' : 'application/octet-stream'
  return world.http('POST', `/sessions/${id}/files?filename=large.bin`, body(), { 'content-type': type })
}

/** The first large upload of a process is the telling one: later ones reuse the memory that it took. */
export async function uploadMemory(world, kind, mib = 200) {
  await world.save({ maxUploadBytes: (mib + 1) * MIB })
  const id = await world.session(kind)
  await (await upload(world, id, kind, 1)).json()
  // Garbage from DSH's start would otherwise be given back meanwhile, and hide what the upload takes.
  await world.liveBytes()
  await world.steadyHoldings()
  const before = await world.probe('watchPeak')
  const startedAt = Date.now()
  const { data, error } = await (await upload(world, id, kind, mib)).json()
  const ms = Date.now() - startedAt
  const peak = await world.probe('peak')
  const [added, buffers] = [peak.rss - before.rss, peak.arrayBuffers - before.arrayBuffers]
  assert.equal(error, undefined)
  const [sent, saved] = [createHash('sha1'), createHash('sha1')]
  for (let block = 0; block < mib; block++) sent.update(BLOCK)
  for await (const chunk of fs.createReadStream(data.files[0].path)) saved.update(chunk)
  assert.equal(saved.digest('hex'), sent.digest('hex'))
  fs.rmSync(data.files[0].path)
  await world.save({ maxUploadBytes: null })
  const figures = { kind, addedRssMib: inMib(added), addedBuffersMib: inMib(buffers), ms }
  assert.ok(added < MAX_ADDED_RSS && buffers < MAX_ADDED_BUFFERS, JSON.stringify(figures))
  return figures
}

/** A limit on the size of DSH's files cuts a write short, as a full disk does. Only Linux can set it on a running process. */
async function withRoomFor(world, bytes, work) {
  const limit = size => execFileSync('prlimit', [`--pid=${world.dsh.pid}`, `--fsize=${size}:`])
  limit(bytes)
  await work().finally(() => limit('unlimited'))
}

export async function fullDisk(world) {
  const cwd = world.folder(undefined, { 'large.bin': 'kept' })
  const [first, second] = [await world.session('Full one', { cwd }), await world.session('Full two')]
  const errors = []
  await withRoomFor(world, 2 * MIB, async () => {
    for (const kind of ['raw', 'multipart']) errors.push((await (await upload(world, first, kind, 4)).json()).error)
  })
  for (const error of errors) assert.match(error, /EFBIG/)
  assert.deepEqual(fs.readdirSync(cwd), ['large.bin'])
  assert.equal(fs.readFileSync(path.join(cwd, 'large.bin'), 'utf8'), 'kept')

  const { homeDir } = world.dsh
  const saved = () => fs.readFileSync(path.join(homeDir, 'dialogues.json'), 'utf8')
  const speaker = await world.speaker('device=full')
  await speaker.say('dsh_sessions', { action: 'get', id: second })
  await speaker.say('dsh_sessions', { action: 'get', id: first })
  await until(() => saved().includes(first), 'the dialogue to be saved')
  // DSH writes a new session's log a moment later.
  await world.steadyHoldings()
  const before = [saved(), fs.readdirSync(homeDir)]
  await withRoomFor(world, 64, async () => {
    await speaker.say('dsh_sessions', { action: 'get', id: second })
    await until(async () => {
      assert.equal(saved(), before[0])
      // The uploads above have logged an EFBIG of their own.
      const { lines } = await world.admin('GET', '/logs')
      return lines.some(line => line.includes('EFBIG') && line.includes('dialogues.json'))
    }, 'the warning')
  })
  assert.deepEqual([saved(), fs.readdirSync(homeDir)], before)
  await world.setLoaded(false)
  assert.ok(saved().includes(second))
  await world.setLoaded(true)
  return errors
}

if (import.meta.main) {
  for (const kind of ['raw', 'multipart']) await runOnHosts(world => uploadMemory(world, kind))
  if (process.platform === 'linux') await runOnHosts(fullDisk)
}
