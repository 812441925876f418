// node test/reliability/reload.js [times]: the plugin is loaded and unloaded in a running DSH and leaves nothing behind.
import assert from 'node:assert/strict'
import { startAccessPoint } from '../support/access-point.js'
import { until } from '../support/wait.js'
import { SERVER_TOKEN } from '../support/world.js'
import { freePort } from '../transport/rig.js'
import { inMib, MIB, runOnHosts, TOY } from './probed.js'

const HEAP_SLACK = 1.5 * MIB

/** Uses every part of a loaded plugin, unloads it, and sees each of them end. */
async function useAndUnload(world, { point, serverPort, id }) {
  await world.toyReady()
  const device = await point.provider()
  const accepted = await world.speaker('device=reloaded')
  await Promise.all([device.handshake(), accepted.handshake('self-hosted')])
  const child = Number((await device.say('toy__pid')).match(/\d+/)[0])
  const rest = await world.http('GET', `/sessions/${id}/events`)
  const sseUrl = `http://127.0.0.1:${serverPort}/mcp/xiaozhi/sse?token=${SERVER_TOKEN}`
  const sse = await until(() => fetch(sseUrl), 'serverPort')
  assert.deepEqual([rest.status, sse.status], [200, 200])
  await world.admin('GET', '/status')

  await world.setLoaded(false)
  const [deviceEnd, acceptedEnd] = await Promise.all([device.closed, accepted.closed, rest.text(), sse.text()])
  assert.deepEqual([deviceEnd.code, acceptedEnd.code], [1001, 1001])
  assert.throws(() => process.kill(child, 0), { code: 'ESRCH' })
  await assert.rejects(fetch(sseUrl))
}

/** One task ends while the plugin is unloaded, and one after it is back. */
async function tasksSurvive(world, parts) {
  const { point, id } = parts
  const { llm } = world
  const saysRunning = () =>
    until(
      async () => assert.match(await point.say('dsh_status'), /Reloaded」[^。]*在(思考|运行)/) ?? true,
      'the running task',
    )
  for (const name of ['absent', 'back']) {
    const prompt = `[[say answer-${name}]] [[hold ${name}]]`
    assert.match(await point.say('dsh_say', { id, prompt, wait: false }), /已提交|仍在发送/)
    await llm.held(name)
    await saysRunning()
    await useAndUnload(world, parts)
    if (name === 'absent') llm.release(name)
    await world.setLoaded(true)
    if (name === 'back') {
      await saysRunning()
      llm.release(name)
    }
    await until(async () => assert.match(await point.say('dsh_status'), /没听/) ?? true, 'the unheard answer')
    assert.match(await point.say('dsh_session_history'), new RegExp(`answer-${name}`))
    assert.doesNotMatch(await point.say('dsh_status'), /没听/)
    assert.equal(world.timesAsked(`answer-${name}`), 1)
  }
}

export async function reload(world, times) {
  const point = await startAccessPoint()
  try {
    const parts = { point, serverPort: await freePort(), id: await world.session('Reloaded') }
    await world.save({
      endpoints: [{ id: 'study', url: point.url }],
      serverPort: parts.serverPort,
      mcpServers: { toy: TOY },
    })
    await tasksSurvive(world, parts)
    const loaded = await world.steadyHoldings()
    await useAndUnload(world, parts)
    const baseline = await world.steadyHoldings()
    // The probe must be able to see each kind of thing that could be left.
    for (const kind of ['timers', 'sockets', 'ports', 'children', 'routes', 'cordisListeners'])
      assert.ok(loaded[kind] > baseline[kind], `${kind}: ${JSON.stringify({ loaded, baseline })}`)
    assert.deepEqual([baseline.timers, baseline.children], [0, 0])
    const heap = [await world.liveBytes()]
    for (let round = 1; round <= times; round++) {
      await world.setLoaded(true)
      await useAndUnload(world, parts)
      await world.backAt(baseline)
      if (round % 10 === 0 || round === times) heap.push(await world.liveBytes())
    }
    const figures = { times, loaded, baseline, heapMib: heap.map(inMib) }
    assert.ok(heap.at(-1) - heap[0] < HEAP_SLACK, JSON.stringify(figures))
    assert.equal(point.mostOpen, 1)
    assert.doesNotMatch(world.dsh.output(), /dsh-xiaozhi: could not|MaxListeners/)
    await world.setLoaded(true)
    await world.save({ endpoints: [], serverPort: 0, mcpServers: null })
    return figures
  } finally {
    await point.close()
  }
}

if (import.meta.main) await runOnHosts(world => reload(world, Number(process.argv[2] ?? 50)))
