import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { Receiver, WebSocket, WebSocketServer } from 'ws'
import { dial } from '../../src/transport/websocket/dial.ts'
import { FrameReader } from '../../src/transport/websocket/reader.ts'
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, Socket } from '../../src/transport/websocket/socket.ts'
import { acceptOf, acceptUpgrade } from '../../src/transport/websocket/upgrade.ts'
import { until } from '../support/wait.js'
import { frame, listen, rawPeer, serving, TOKEN } from './rig.js'

const SEED = 6455
const LIMIT = 70_000

function split(bytes, cuts) {
  const edges = [0, ...cuts.map(cut => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]
  return edges.slice(1).map((end, index) => Buffer.from(bytes.subarray(edges[index], end)))
}

function readWithOurs(role, chunks) {
  const events = []
  const reader = new FrameReader(role, LIMIT, {
    message: (data, binary) => events.push([binary ? 'binary' : 'text', data.toString('hex')]),
    ping: payload => events.push(['ping', payload.toString('hex')]),
    close: (code, reason) => events.push(['close', code, reason]),
  })
  try {
    for (const chunk of chunks) reader.push(chunk)
  } catch (error) {
    assert.ok(error.code === 'linkBadFrame', error)
    events.push(['fault', error.values.closeCode])
  }
  return events
}

async function readWithWs(role, bytes) {
  const events = []
  const receiver = new Receiver({ isServer: role === 'server', maxPayload: LIMIT, allowSynchronousEvents: true })
  receiver.on('message', (data, binary) => events.push([binary ? 'binary' : 'text', data.toString('hex')]))
  receiver.on('ping', payload => events.push(['ping', payload.toString('hex')]))
  receiver.on('conclude', (code, reason) => events.push(['close', code, String(reason)]))
  receiver.on('error', () => {})
  const error = await new Promise(resolve => receiver.write(Buffer.from(bytes), resolve))
  return error ? [...events, ['fault']] : events
}

const text = fc.string({ unit: 'binary', maxLength: 60 }).map(value => Buffer.from(value))
const sized = fc.constantFrom(0, 125, 126, 127, 65535, 65536, LIMIT, LIMIT + 1).map(size => Buffer.alloc(size, 'a'))
const payload = fc.oneof(
  { arbitrary: text, weight: 20 },
  { arbitrary: fc.uint8Array(), weight: 3 },
  { arbitrary: sized, weight: 1 },
)
const cuts = fc.array(fc.nat(), { maxLength: 12 })
const role = fc.constantFrom('client', 'server')
const key = fc.uint8Array({ minLength: 4, maxLength: 4 })

/** Messages in fragments, with pings between them and a close at the end. */
const conversation = fc
  .record({
    role,
    key,
    messages: fc.array(
      fc.tuple(fc.constantFrom(1, 1, 2), payload, fc.array(fc.nat(), { maxLength: 3 }), fc.boolean()),
      { maxLength: 5 },
    ),
    code: fc.oneof(fc.integer({ min: 999, max: 1016 }), fc.constantFrom(0, 2999, 3000, 4004, 4999, 5000)),
  })
  .map(({ role, key, messages, code }) => {
    const mask = role === 'server' ? key : undefined
    const frames = messages.flatMap(([opcode, data, edges, pings]) =>
      split(Buffer.from(data), edges).flatMap((part, index, parts) => [
        frame(index === 0 ? opcode : 0, part, { final: index === parts.length - 1, key: mask }),
        ...(pings ? [frame(9, [index], { key: mask })] : []),
      ]),
    )
    return {
      role,
      bytes: Buffer.concat([...frames, frame(8, [code >> 8, code, ...Buffer.from('再见')], { key: mask })]),
    }
  })

describe('the frame reader', () => {
  test('agrees with ws on whole and damaged conversations, however they are cut', async () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(7)), { maxLength: 2 })
    const endings = new Set()
    const property = fc.asyncProperty(conversation, cuts, damage, async ({ role, bytes: whole }, edges, flips) => {
      const bytes = Buffer.from(whole)
      for (const [at, bit] of flips) bytes[at % bytes.length] ^= 1 << bit
      const ours = readWithOurs(role, split(bytes, edges))
      const theirs = await readWithWs(role, bytes)
      const [kind, code] = ours.at(-1) ?? []
      endings.add(kind === 'fault' ? code : kind)
      // ws looks at text only when a message is whole, so it goes on reading after we have refused.
      if (kind === 'fault' && code === 1007) {
        assert.deepEqual(theirs.slice(0, ours.length - 1), ours.slice(0, -1))
        assert.ok(!theirs.slice(ours.length - 1).some(([name]) => name === 'text'))
      } else {
        assert.deepEqual(
          ours.map(event => (event[0] === 'fault' ? ['fault'] : event)),
          theirs,
        )
      }
    })
    await fc.assert(property, { seed: SEED, numRuns: 1500 })
    for (const ending of ['close', 1002, 1007, 1009]) assert.ok(endings.has(ending), `no run ended with ${ending}`)
  })

  test('reads noise the same in any cutting, and throws nothing but protocol errors', () => {
    const noise = fc.array(fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 0x80, 0x81, 0x82, 0x88, 0x89, 126, 127)), {
      size: 'medium',
    })
    const property = fc.property(role, noise, cuts, (side, bytes, edges) => {
      assert.deepEqual(readWithOurs(side, split(Buffer.from(bytes), edges)), readWithOurs(side, [Buffer.from(bytes)]))
    })
    return fc.assert(property, { seed: SEED, numRuns: 3000 })
  })

  test('refuses bad UTF-8 at the same byte as a strict decoder, before the message ends', () => {
    const edge = fc.constantFrom(
      0x41,
      0x80,
      0x8f,
      0x90,
      0x9f,
      0xa0,
      0xbf,
      0xc1,
      0xc2,
      0xe0,
      0xe4,
      0xed,
      0xf0,
      0xf4,
      0xf5,
      0xff,
    )
    const property = fc.property(fc.array(edge, { minLength: 1, maxLength: 5 }), bytes => {
      let sound = true
      try {
        new TextDecoder('utf-8', { fatal: true }).decode(Buffer.from(bytes), { stream: true })
      } catch {
        sound = false
      }
      const chunks = [[0x81, 100], ...bytes.map(byte => [byte])].map(chunk => Buffer.from(chunk))
      assert.deepEqual(readWithOurs('client', chunks), sound ? [] : [['fault', 1007]])
    })
    return fc.assert(property, { seed: SEED, numRuns: 3000 })
  })

  test('refuses an oversized message from its header alone', () => {
    assert.deepEqual(readWithOurs('client', [Buffer.from([0x82, 127, ...Array(8).fill(0xff)])]), [['fault', 1009]])
  })
})

function echoing(upgraded) {
  const socket = new Socket(upgraded, (data, binary) => socket.send(binary ? data : data.toString()))
  return socket
}

/** Our socket, echoing, joined to a socket of ws. */
async function pair(t, ourRole) {
  const server = createServer()
  const url = `ws://127.0.0.1:${await listen(t, server)}`
  if (ourRole === 'client') {
    const [[theirs], upgraded] = await Promise.all([once(new WebSocketServer({ server }), 'connection'), dial(url, {})])
    return { theirs, ours: echoing(upgraded), stream: upgraded.stream }
  }
  const theirs = new WebSocket(url)
  const upgraded = acceptUpgrade(...(await once(server, 'upgrade')))
  await once(theirs, 'open')
  return { theirs, ours: echoing(upgraded), stream: upgraded.stream }
}

for (const side of ['client', 'server']) {
  describe(`as the ${side}, against ws`, { concurrency: true }, () => {
    test('echoes text and bytes of every length form, answers pings, and mirrors the close code', async t => {
      const { ours, theirs } = await pair(t, side)
      for (const size of [0, 1, 125, 126, 65535, 65536, MAX_MESSAGE_BYTES]) {
        for (const data of [
          '会'.repeat(size / 3).padEnd(Math.floor(size / 3) + (size % 3), 'x'),
          Buffer.alloc(size, 0xfe),
        ]) {
          theirs.send(data)
          const [echoed, binary] = await once(theirs, 'message')
          assert.equal(binary, typeof data !== 'string')
          assert.ok(echoed.length === size && echoed.equals(Buffer.from(data)))
        }
      }
      theirs.ping('still there?')
      assert.equal(String(await once(theirs, 'pong')), 'still there?')
      assert.equal(await ours.check(30_000), true)
      theirs.close(4004, '再见')
      assert.equal((await once(theirs, 'close'))[0], 4004)
      assert.deepEqual(await ours.closed, { by: 'peer', code: 4004, reason: '再见' })
    })

    test('names the 4 MiB limit when a message is over it', async t => {
      const { theirs } = await pair(t, side)
      theirs.send(Buffer.alloc(MAX_MESSAGE_BYTES), { fin: false })
      theirs.send(Buffer.alloc(1))
      const [code, reason] = await once(theirs, 'close')
      assert.equal(code, 1009)
      assert.match(String(reason), /4 MiB/)
    })

    test('stops reading from a peer that does not read, and loses nothing once it does', async t => {
      const { theirs, stream } = await pair(t, side)
      let echoed = 0
      theirs.on('message', () => echoed++).pause()
      for (let sent = 0; sent < 400; sent++) theirs.send(Buffer.alloc(2 ** 16))
      await until(() => stream.isPaused())
      assert.ok(stream.writableLength < 2 * MAX_BACKLOG_BYTES)
      theirs.resume()
      await until(() => echoed === 400)
    })

    test('sends what was queued before a close, and confirms only that', async t => {
      const { ours, theirs } = await pair(t, side)
      const confirmed = []
      const arrived = once(theirs, 'message')
      ours.send('before', () => confirmed.push('before'))
      const closed = ours.close()
      ours.send('after', () => confirmed.push('after'))
      assert.equal(String((await arrived)[0]), 'before')
      assert.equal((await closed).by, 'us')
      assert.deepEqual(confirmed, ['before'])
    })

    test('does not confirm a write that was cut off', async t => {
      const { ours, theirs, stream } = await pair(t, side)
      let confirmed = false
      theirs.pause()
      ours.send(Buffer.alloc(32 * 2 ** 20), () => (confirmed = true))
      await until(() => stream.writableLength > 0)
      assert.equal(await ours.check(20), false)
      assert.equal((await ours.closed).by, 'silence')
      assert.equal(confirmed, false)
      theirs.terminate()
    })
  })
}

describe('the opening and closing handshakes', { concurrency: true }, () => {
  test('the accept value is that of the example in RFC 6455', () => {
    assert.equal(acceptOf('dGhlIHNhbXBsZSBub25jZQ=='), 's3pPLMBiTxaQ9kYGzzhZRbK+xOo=')
  })

  test('a wrong accept value or an extension that was not offered fails the dial', async t => {
    for (const damage of ['Accept: x', 'Extensions: permessage-deflate\r\nSec-WebSocket-Accept: ']) {
      const port = await rawPeer(t, (socket, head) => socket.write(head.replace('Accept: ', damage)))
      await assert.rejects(dial(`ws://127.0.0.1:${port}`, {}), { code: 'dialHandshake' })
    }
  })

  test('an upgrade with a bad key or version is refused', async t => {
    const { port } = await serving(t)
    for (const [given, version, status] of [
      ['short', 13, 400],
      ['dGhlIHNhbXBsZSBub25jZQ==', 8, 426],
    ]) {
      const socket = connect(port, '127.0.0.1')
      socket.write(
        `GET /mcp/xiaozhi?token=${TOKEN} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: ${given}\r\nSec-WebSocket-Version: ${version}\r\n\r\n`,
      )
      assert.match(String(await socket.toArray()), new RegExp(`^HTTP/1.1 ${status} `))
    }
  })

  test('a peer that never answers the close frame is cut off', async t => {
    const port = await rawPeer(t, (socket, head) => socket.write(head))
    const upgraded = await dial(`ws://127.0.0.1:${port}`, {})
    await echoing(upgraded).close()
    assert.ok(upgraded.stream.destroyed)
  })

  test('a stall of our own event loop is not taken for the silence of the peer', async t => {
    const peer = Promise.withResolvers()
    const port = await rawPeer(t, (socket, head) => socket.write(head, () => peer.resolve(socket)))
    const ours = echoing(await dial(`ws://127.0.0.1:${port}`, {}))
    const theirs = await peer.promise
    await new Promise(setImmediate)
    const alive = ours.check(10)
    theirs.write(frame(10, ''))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
    assert.equal(await alive, true)
  })
})
