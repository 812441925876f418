// A secret is planted in every key that can hold one, and looked for on every way out of the plugin.
import assert from 'node:assert/strict'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { after, before, test } from 'node:test'
import { CONFIG } from '../../src/config/mask.ts'
import { node, toy } from '../bridge/rig.js'
import { shell } from '../cli/command.js'
import { until } from '../support/wait.js'
import { readOn, startWorld } from '../support/world.js'

const PIN = '73914026'
/** Stands beside the secrets, to show that a way out did carry their text. */
const CANARY = 'canary'
/** Shorter than the pieces in which the scripted model streams. */
const PIECE_CHARS = 7

const planted = new Map()
function secretFor(place) {
  planted.set(place, hash('sha256', place, 'base64').replace(/\W/g, '').slice(0, 28))
  return planted.get(place)
}

const BY_KIND = {
  value: secretFor,
  pin: () => PIN,
  url: place => `${place.includes('endpoint') ? 'ws' : 'http'}://127.0.0.1:9/mcp/?token=${secretFor(place)}`,
  webhook: place => `http://127.0.0.1:9/${secretFor(place)}`,
  args: place => ['--token', secretFor(place)],
  text: place => `{"token": "${secretFor(place)}"}`,
}

/** A value with a secret wherever the shape has a place for one; undefined if it has none. */
function plant(shape, place) {
  if (shape.secret) return BY_KIND[shape.secret](place)
  const parts =
    shape.properties ??
    (shape.items || shape.additionalProperties ? { one: shape.items ?? shape.additionalProperties } : {})
  const entries = Object.entries(parts)
    .map(([key, part]) => [key, plant(part, `${place}/${key}`)])
    .filter(([, value]) => value !== undefined)
  if (entries.length === 0) return undefined
  return shape.items ? entries.map(([, value]) => value) : Object.fromEntries(entries)
}

const settings = plant(CONFIG, '')
const env = { SERVICE_API_KEY: secretFor("DSH's environment"), DB_PASSWORD: 'test' }
const credentials = `version: 1\nrefs:\n  STORED_KEY: ${secretFor("DSH's credentials")}\n`
const PASSWORDS = ['Summer2026!', 'Winter2026!', 'gopher9']
const FAILING_ARGS = ['-p', PASSWORDS[0], `-p${PASSWORDS[1]}`, `root:${PASSWORDS[2]}@tcp(db)/app`, 'plainword']
const QUOTE = `${CANARY} ${[...planted.values()].join(' ')}`

function assertClean(way, output) {
  const said = typeof output === 'string' ? output : JSON.stringify(output)
  for (const [place, secret] of planted) {
    for (let at = 0; at + PIECE_CHARS <= secret.length; at++) {
      assert.ok(!said.includes(secret.slice(at, at + PIECE_CHARS)), `${way} gave away ${place}`)
    }
  }
  return said
}

function assertRedacted(way, output) {
  assert.match(assertClean(way, output), new RegExp(CANARY), `${way} did not carry the text`)
}

let world, desk, sessionId, receiver
const notices = []
const asRest = { authorization: `Bearer ${settings.apiKey}` }
const rest = async (method, route, body) => (await world.http(method, route, body, asRest)).text()

before(async () => {
  receiver = http.createServer(async (request, response) => {
    notices.push(await text(request))
    response.end('{}')
  })
  await once(receiver.listen(0, '127.0.0.1'), 'listening')
  const printsArguments = 'console.error(process.argv.slice(1).join(" ")); process.exit(1)'
  const { endpoints, ...keys } = settings
  world = await startWorld('current', {
    env,
    devices: { desk: { access: 'approve' }, planted: { ...endpoints[0], disabled: true } },
    settings: {
      ...keys,
      replyWithinMs: 90_000,
      mcpServers: {
        planted: { ...settings.mcpServers.one, disabled: true },
        toy: toy({ tools: { allow: ['result'] } }),
        failing: node('-e', printsArguments, '--', ...FAILING_ARGS),
      },
      notify: [
        { ...settings.notify[0], on: [] },
        { url: `http://127.0.0.1:${receiver.address().port}/notices-for-me` },
      ],
    },
    prepare: ({ home }) => fs.writeFileSync(path.join(home, '.credentials.yaml'), credentials, { mode: 0o600 }),
  })
  desk = world.devices.desk
  const cwd = world.folder('shop', { 'notes.txt': QUOTE, 'test/a.txt': 'a' })
  sessionId = JSON.parse(await rest('POST', '/sessions', { cwd, title: '商城' })).data.sessionId
})
after(() => Promise.all([world?.stop(), receiver?.close()]))

test('every secret key has a planted secret', () => {
  for (const place of ['/apiKey', '/endpoints/one/url', '/mcpServers/one/env/one', '/notify/one/secret']) {
    assert.ok(planted.has(place), place)
  }
})

test('none reaches a speaker, in an answer, a file or the result of another server', async () => {
  const hear = async (tool, args) => (await readOn(desk, await desk.say(tool, args))).join()
  assertRedacted('an answer', await hear('dsh_say', { id: sessionId, prompt: `[[say ${QUOTE}]]`, timeoutSeconds: 60 }))
  assertRedacted('the history', await hear('dsh_session_history', { id: sessionId }))
  assertRedacted('a file', await hear('dsh_session_files', { action: 'read', id: sessionId, path: 'notes.txt' }))
  assertClean('a search', await hear('dsh_sessions', { action: 'list', search: CANARY }))
  await until(async () => (await world.admin('GET', '/status')).tools.names.includes('toy__result'), 'the server')
  for (const isError of [false, true]) {
    const result = { content: [{ type: 'text', text: QUOTE }], isError }
    assertRedacted('a bridged tool', await desk.call('toy__result', { result }))
  }
  assertRedacted('a refusal', await desk.call(QUOTE))
})

test('none leaves over REST or to a program, whole or in pieces', async () => {
  const session = `/sessions/${sessionId}`
  const events = await world.http('GET', `${session}/events`, undefined, asRest)
  const prompt = `[[think]] [[bash cat notes.txt]]`
  assertRedacted('prompt', await rest('POST', `${session}/prompt`, { prompt: `[[say ${QUOTE}]]` }))
  assertRedacted('prompt-stream', await rest('POST', `${session}/prompt-stream`, { prompt }))
  let watched = ''
  for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
    watched += chunk
    if (watched.split('"turn/end"').length > 2) break
  }
  assertRedacted('events', watched)
  assertRedacted('history', await rest('GET', `${session}/history`))
  for (const stream of [false, true]) {
    const messages = [{ role: 'user', content: `[[say ${QUOTE}]]` }]
    assertRedacted('chat', await rest('POST', '/chat/completions', { sessionId, messages, stream }))
  }
  for (const route of ['/system/status', '/settings', '/providers', '/sessions', `/sessions?search=${CANARY}`]) {
    assertClean(route, await rest('GET', route))
  }
  assertRedacted('an error', await rest('GET', `/${encodeURIComponent(QUOTE)}`))

  const call = { name: 'dsh_session_history', arguments: { id: sessionId } }
  const program = await fetch(new URL('/mcp/xiaozhi?voice=0', world.dsh.url), {
    method: 'POST',
    headers: {
      authorization: `Bearer ${settings.serverToken}`,
      'content-type': 'application/json',
      accept: 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call }),
  })
  assertRedacted('an MCP client', await program.text())
})

test('none is in a notice or the digest', async () => {
  await desk.say('dsh_say', { id: sessionId, prompt: `[[hold later]] [[say ${QUOTE}]]`, wait: false })
  await world.llm.held('later')
  world.llm.release('later')
  await until(() => notices.some(notice => notice.includes(CANARY)), 'a notice')
  assertRedacted('a notice', notices)
  assertClean('the digest', await desk.say('dsh_status'))
})

test('a password that is a word stays in what is approved and listed, and the PIN leaves no gap', async () => {
  assert.match(
    await desk.say('dsh_say', { id: sessionId, prompt: `[[say run npm test on port ${PIN}]]`, timeoutSeconds: 60 }),
    /npm test on port 73914026/,
  )
  assert.match(await rest('GET', `/sessions/${sessionId}/files`), /"test"/)
  await desk.say('dsh_say', { id: sessionId, prompt: '[[approve rm -r test]]' })
  await until(async () => (await rest('GET', `/sessions/${sessionId}/questions`)).includes('rm -r test'))
  assert.match(await desk.say('dsh_questions', { action: 'list' }), /rm -r test/)
  await desk.say('dsh_questions', { action: 'answer', decision: 'allow', pin: PIN })
})

test("none is on the settings page, in its report, in the command's output or in DSH's", async t => {
  await until(async () => JSON.stringify(await world.admin('GET', '/logs')).includes('plainword'))
  const outputs = { DSH: world.dsh.output() }
  for (const route of ['status', 'form', 'tools', 'capabilities', 'workspaces', 'logs', 'report']) {
    outputs[route] = await world.admin('GET', `/${route}`)
  }
  const command = shell(t, {}, { env: { DSH_HOME: world.dsh.home } })
  for (const args of ['status', 'doctor', 'endpoint list']) {
    outputs[args] = await command.run(args)
    assert.match(outputs[args].out, /desk/)
  }
  assertRedacted('the log', outputs.logs)
  for (const [way, output] of Object.entries(outputs)) {
    const said = assertClean(way, output)
    for (const secret of [PIN, ...PASSWORDS]) assert.ok(!said.includes(secret), `${way} gave away ${secret}`)
  }
  assert.doesNotMatch(outputs.report.text, /plainword/)
})
