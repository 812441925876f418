// The docs page, followed as a reader would. These change what every caller shares, so they run alone.
import assert from 'node:assert/strict'
import { exec, execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { promisify } from 'node:util'
import { validate } from '@readme/openapi-parser'
import { ROUTES } from '../../../src/dshapi/capabilities/index.ts'
import { until } from '../../support/wait.js'
import { API, API_KEY } from '../../support/world.js'

const ENTITIES = { '&quot;': '"', '&#39;': "'", '&lt;': '<', '&gt;': '>', '&amp;': '&' }
const HAN = /\p{Script=Han}/u

export function docsCases(world) {
  const open = async route => (await fetch(new URL(API + route, world.dsh.url))).text()
  const sectionOf = (page, id) => page.split('<details id="').find(part => part.startsWith(`${id}"`))

  async function editFile({ root, session }) {
    execFileSync('git', ['init', '-q'], { cwd: root })
    // Only a speaker's task has a snapshot to go back to.
    await (await world.speaker()).say('dsh_say', { id: session, prompt: '[[bash echo more >> README.md]]' })
    await until(async () => (await world.rest('GET', `/sessions/${session}/changes`)).task.state === 'done')
  }

  /** What must have happened before a route's example can succeed. */
  const PREPARE = {
    'sessions.restore': ({ session }) => world.rest('DELETE', `/sessions/${session}`),
    'sessions.fork': ({ session }) => world.rest('POST', `/sessions/${session}/prompt`, { prompt: 'hello' }),
    async 'sessions.compact'({ session }) {
      for (const prompt of ['[[long 60]]', 'hello']) await world.rest('POST', `/sessions/${session}/prompt`, { prompt })
    },
    'sessions.undo': editFile,
    async 'sessions.redo'(place) {
      await editFile(place)
      await world.rest('POST', `/sessions/${place.session}/undo`)
    },
    async 'sessions.answers'({ session }) {
      await world.dsh.api.prompt(session, '[[ask]]')
      await world.waiting(session)
    },
  }
  /** What an example must have done, where a success alone does not show it. */
  const VERIFY = {
    'files.upload': ({ root }) => assert.equal(fs.readFileSync(path.join(root, 'report.pdf'), 'utf8'), '%PDF-1.7'),
    async 'settings.patch'() {
      const { namespaces } = await world.rest('GET', '/settings')
      assert.equal(namespaces.find(({ ns }) => ns === 'ui-theme').value.preference, 'dark')
    },
  }

  async function project() {
    const { id, path: root } = await world.workspace(undefined, { 'README.md': '# Shop\n' })
    const session = await world.session('login', { workspaceId: id })
    return { root, workspace: id, session }
  }

  it('gives every route an example that works', { concurrency: 6 }, async t => {
    const page = await open('/docs')
    const { provider, model } = await world.rest('GET', '/models/default')
    const cwd = world.folder(undefined, { 'report.pdf': '%PDF-1.7' })
    const env = { PATH: process.env.PATH, API: page.match(/API=(\S+)/)[1], KEY: API_KEY }
    const shared = await project()
    await world.rest('POST', `/sessions/${shared.session}/prompt`, { prompt: 'hello' })
    const follow = ({ id, write }) =>
      t.test(id, async () => {
        const place = write || PREPARE[id] ? await project() : shared
        await PREPARE[id]?.(place)
        const values = {
          SESSION_ID: place.session,
          WORKSPACE_ID: place.workspace,
          PROVIDER: provider,
          MODEL: model,
          '/home/me/shop': world.folder(),
        }
        const command = sectionOf(page, id)
          .match(/<pre class="example">(.*?)<\/pre>/)[1]
          .replace(/&[#\w]+;/g, entity => ENTITIES[entity])
          .replace(new RegExp(Object.keys(values).join('|'), 'g'), word => values[word])
        const { stdout } = await promisify(exec)(`${command} -sS -w '\\n%{http_code}'`, {
          cwd,
          env,
          maxBuffer: 2 ** 24,
        })
        assert.match(stdout.slice(-3), /^20[01]$/, `${command}\n${stdout}`)
        assert.doesNotMatch(stdout, /^event: error/m)
        await VERIFY[id]?.(place)
      })
    // This one would stop the tasks of the others.
    const stopsAll = ROUTES.find(({ id }) => id === 'sessions.cancelAll')
    await Promise.all(ROUTES.filter(route => route !== stopsAll).map(follow))
    await follow(stopsAll)
  })

  it('says where each field goes, on a page that needs no network', async () => {
    const page = await open('/docs')
    const outline = id =>
      [...sectionOf(page, id).matchAll(/<(?:h3|dt><code)>(.*?)</g)].map(([, word]) => word).slice(0, -2)
    assert.deepEqual(outline('files.append'), ['路径里', 'id*', 'JSON 请求体里', 'path*', 'content*'])
    assert.deepEqual(outline('files.upload'), ['路径里', 'id*', '查询参数里', 'filename', '请求体'])
    assert.deepEqual(outline('settings.patch'), ['路径里', 'namespace*', '请求体'])
    assert.doesNotMatch(page, /<script|<link|src=|href="http|\[object/)
  })

  it('publishes a valid OpenAPI document', async () => {
    const document = JSON.parse(await open('/openapi.json'))
    assert.equal(Object.values(document.paths).flatMap(Object.keys).length, ROUTES.length)
    const { valid, errors } = await validate(document)
    assert.ok(valid, JSON.stringify(errors))
  })

  it('speaks English in errors, the page and the document when that is the language', async t => {
    await world.save({ language: 'en' })
    t.after(() => world.save({ language: 'zh' }))
    const { session } = await project()
    const routes = ['/absent', '/sessions/absent', '/sessions?limit=0', `/sessions/${session}/files?path=absent`]
    const errors = await Promise.all(routes.map(async route => (await (await world.http('GET', route)).json()).error))
    const { hint } = await world.rest('GET', `/sessions/${session}/files`)
    for (const words of [...errors, hint, await open('/sessions'), await open('/docs'), await open('/openapi.json')]) {
      assert.equal(words.match(new RegExp(`.{0,40}${HAN.source}.{0,40}`, 'u'))?.[0], undefined)
    }
  })
}
