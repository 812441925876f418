// Every capability through REST and through a tool, on a small and a large home, with how long each holds DSH's loop.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CAPABILITIES, capabilityOf } from '../../src/dshapi/capabilities/index.ts'
import { FLAT } from '../../src/tools/catalogue.ts'
import { until } from '../../test/support/wait.js'
import { API_KEY, startHome } from './home.js'
import { timed } from './measure.js'

const HOMES = {
  small: { count: 10, files: 10, bytes: 1024 },
  large: { count: 10_000, long: 2, files: 50_000, bytes: 2 ** 30 },
}
/** Their tools ask first. It is the second call that is timed. */
const CONFIRMED = ['workspaces.delete', 'sessions.delete', 'settings.patch']

function fill(folder, { files, bytes }) {
  fs.mkdirSync(path.join(folder, 'many'))
  for (let at = 0; at < files; at++) fs.writeFileSync(path.join(folder, 'many', `file-${at}.txt`), '')
  const line = Buffer.alloc(Math.min(bytes, 2 ** 20), 'A line of an ordinary log file.\n')
  for (let written = 0; written < bytes; written += line.length) fs.appendFileSync(path.join(folder, 'big.log'), line)
}

function request({ dsh }, id, input) {
  const { method, path: template, rest, bodyField } = capabilityOf(id)
  const route = template.replace(/:(\w+)/g, (_, name) => input[name])
  const inQuery = method === 'GET' || rest === 'upload'
  const body = rest === 'upload' ? input.content : JSON.stringify(bodyField ? input[bodyField] : input)
  const url = `/dsh-xiaozhi/api/v1${route}${inQuery ? `?${new URLSearchParams(input)}` : ''}`
  return dsh.fetch(url, { method, headers: { 'x-api-key': API_KEY }, body: method === 'GET' ? undefined : body })
}

/** Each gives the call to time, after whatever must come before it. */
const WAYS = {
  REST: (home, id, input) => async () => {
    const response = await request(home, id, input)
    if (!response.ok) throw new Error(`${id}: ${await response.text()}`)
    await response.body.pipeTo(new WritableStream())
  },
  async tool({ device }, id, input) {
    const { name } = FLAT[CAPABILITIES.findIndex(capability => capability.id === id)]
    let confirm
    if (CONFIRMED.includes(id)) {
      confirm = (await device.say(name, input, 'confirm=')).match(/confirm=(\d+)/)[1]
      await sleep(4100)
    }
    return async () => {
      const text = await device.say(name, { ...input, confirm }, '')
      if (/没有执行|没有提交|失败/.test(text)) throw new Error(`${id}: ${text}`)
    }
  },
}

/** The input of each capability that takes any. Those that use something up make it first. */
function inputsOf(home, way) {
  const data = async (id, input = {}) => (await (await request(home, id, input)).json()).data
  const id = home.longIds[way === 'REST' ? 0 : 1] ?? home.ids[0]
  const folder = () => fs.mkdtempSync(path.join(home.dsh.userHome, 'project-'))
  const workspace = async () => ({
    id: (await data('workspaces.list')).find(({ path }) => path === home.dsh.scratch).id,
  })
  const session = () => ({ id })
  const prompt = () => ({ id, prompt: '[[long 2]]' })
  return {
    'workspaces.get': workspace,
    'workspaces.sessions': workspace,
    'workspaces.create': () => ({ path: folder() }),
    'workspaces.update': async () => ({ ...(await workspace()), title: `renamed by ${way}` }),
    'workspaces.delete': async () => ({ id: (await data('workspaces.create', { path: folder() })).id }),
    'sessions.create': async () => ({ workspaceId: (await workspace()).id, title: 'new' }),
    'sessions.update': () => ({ id, title: 'renamed' }),
    'sessions.delete': () => ({ id: home.ids[way === 'REST' ? 1 : 2] }),
    'sessions.events': () => ({ id, seconds: 1 }),
    async 'sessions.answers'() {
      await data('conversation.prompt', { id, prompt: '[[ask]]', wait: false })
      const { batchId } = await until(async () => (await data('sessions.questions', { id })).batches[0])
      return { id, batchId, answers: [{ id: 'db', selected: ['PostgreSQL'] }] }
    },
    'files.list': () => ({ id, path: 'many' }),
    'files.download': () => ({ id, path: 'big.log' }),
    'files.upload': () => ({ id, filename: 'note.txt', content: 'aGVsbG8=' }),
    'conversation.prompt': prompt,
    'conversation.promptStream': prompt,
    'conversation.chat': () => ({ messages: [{ role: 'user', content: 'hello' }] }),
    'models.setDefault': () => data('models.default'),
    'settings.patch': () => ({ namespace: 'ui-theme', patch: { preference: way === 'REST' ? 'dark' : 'light' } }),
    other: ({ path }) => (path.includes(':id') ? session() : {}),
    idle: () => until(async () => (await data('sessions.list', { limit: 5 })).every(({ status }) => status === 'idle')),
  }
}

/** A cell is the first call's time, and in brackets the longest hold of the event loop, DSH's own work included. */
export async function sweep(host) {
  const rows = new Map(CAPABILITIES.map(({ id }) => [id, { work: id }]))
  for (const [size, shape] of Object.entries(HOMES)) {
    const home = await startHome(host, { ...shape, settings: { toolMode: 'flat' } })
    try {
      fill(home.dsh.scratch, shape)
      await home.dsh.api.createWorkspace(home.dsh.scratch)
      for (const [way, prepare] of Object.entries(WAYS)) {
        const inputs = inputsOf(home, way)
        for (const capability of CAPABILITIES) {
          const call = await prepare(home, capability.id, await (inputs[capability.id] ?? inputs.other)(capability))
          await home.probe('stall')
          // The monitor takes its first reading one tick after a reset.
          await sleep(10)
          const ms = await timed(call)
          await sleep(10)
          rows.get(capability.id)[`${way}, ${size}`] = `${ms.toFixed(1)} ms (${(await home.probe('stall')).toFixed(0)})`
          await inputs.idle()
        }
      }
    } finally {
      await home.stop()
    }
  }
  return [...rows.values()]
}
