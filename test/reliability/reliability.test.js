// Small forms of the checks beside this file, which hold the assertions and can also be run in full.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { until } from '../support/wait.js'
import { deafPeers, limits } from './limits.js'
import { startProbed } from './probed.js'
import { reload } from './reload.js'
import { soak } from './soak.js'
import { fullDisk, uploadMemory } from './uploads.js'

describe('reliability', () => {
  let world
  before(async () => {
    world = await startProbed('current', { direct: true })
  })
  after(() => world?.stop())

  test('a large upload is streamed', () => uploadMemory(world, 'multipart'))
  test('calls, drops and saves lose and cross nothing', () =>
    soak(world, { devices: 3, calls: 300, drops: 5, saves: 5, prompts: 3, seed: 7, pauseMs: 50 }))
  test('each limit is refused by name', () => limits(world))
  test('a peer that never reads costs little', () => deafPeers(world, 50))
  test('unloading leaves nothing behind and loses no task', () => reload(world, 1))
  if (process.platform === 'linux') test('a full disk loses nothing', () => fullDisk(world))

  test('a taken serverPath is a warning, and another path then works', async () => {
    const path = await world.probe('takePath')
    const warned = async () =>
      JSON.stringify(await world.admin('GET', '/status')).match(/(换一个|Choose another) serverPath/) !== null
    const routes = (await world.probe('holdings')).routes
    await world.save({ serverPath: path })
    await until(warned, 'the warning')
    await world.save({ serverPath: null })
    assert.equal((await (await world.speaker()).tools()).length, 16)
    assert.deepEqual([await warned(), (await world.probe('holdings')).routes], [false, routes])
  })
})
