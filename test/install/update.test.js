import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { stagePackage } from '../../scripts/build.js'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { capture, ROOT, remove } from '../../scripts/system.js'
import { toy } from '../bridge/rig.js'
import { startAccessPoint } from '../support/access-point.js'
import { startDsh, temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { adminStatus, pluginCommand } from './installing.js'

/** Release 1.0.0. Its lib/ is committed, so the history holds the very code that users ran. */
const RELEASE = 'f5932f3'

async function unpackRelease() {
  const folder = temporaryFolder('release')
  const archive = path.join(temporaryFolder('archive'), 'release.tar')
  await capture('git', ['archive', '--output', archive, RELEASE], { cwd: ROOT })
  await capture('tar', ['-xf', archive], { cwd: folder })
  return folder
}

test('an update keeps all that release 1.0.0 wrote', async t => {
  const point = await startAccessPoint()
  t.after(() => point.close())
  const [release, next] = await Promise.all([unpackRelease(), stagePackage(temporaryFolder('next'))])
  let plugin
  const dsh = await startDsh({
    plugin: false,
    settings: '// A comment of my own.\n{ "maxVoiceChars": 500 }\n',
    prepare({ home }) {
      remove(profileFolder(home))
      plugin = pluginCommand({ home, pnpm: 12 })
      return plugin(release, 'add', 'file:.')
    },
  })
  t.after(() => dsh.stop())
  const stored = name => fs.readFileSync(path.join(dsh.homeDir, name), 'utf8')

  const headers = { 'x-dsh-xiaozhi-admin': '1', 'content-type': 'application/json' }
  const body = JSON.stringify({
    endpoints: [{ id: 'study', name: '书房', url: point.url, access: 'approve' }],
    mcpServers: { 工具箱: toy({ env: { TOY_NAME: 'kept' }, tools: { deny: ['crash'] } }) },
    defaultCwd: dsh.scratch,
  })
  assert.equal((await dsh.fetch('/dsh-xiaozhi/admin/config', { method: 'PATCH', headers, body })).status, 200)
  const before = (await adminStatus(dsh)).data.config
  await until(async () => /kept|\*/.test(await point.say('工具箱__who')))
  await point.say('dsh_say', { new: true, wait: false, prompt: '[[say 登录超时已经修好了]] [[hold fix]]' })
  await dsh.llm.held('fix')
  const [{ sessionId }] = await dsh.api.sessions()
  await dsh.api.rename(sessionId, '修登录')
  dsh.llm.release('fix')
  await until(async () => /没听/.test(await point.say('dsh_status')), 'the unheard answer')
  // A newer session, so that the current one cannot be mistaken for the latest.
  await dsh.api.prompt(await dsh.api.createSession({ cwd: dsh.scratch }), '[[say 别的事]]')
  await until(() => dsh.llm.requests.some(({ prompt }) => prompt?.includes('别的事')))

  let files
  await dsh.restart({
    async whileStopped() {
      files = { settings: stored('settings.json'), secrets: stored('secrets.json') }
      assert.equal(JSON.parse(stored('dialogues.json')).version, 1)
      // The old folder is often deleted before the new one is unpacked.
      remove(release)
      await plugin(next, 'remove', 'dsh-xiaozhi')
      await plugin(next, 'add', 'file:.')
    },
  })

  const { config, warnings } = (await adminStatus(dsh)).data
  assert.ok('notify' in config && !('notify' in before), 'the new code is running')
  assert.deepEqual({ settings: stored('settings.json'), secrets: stored('secrets.json') }, files)
  assert.deepEqual([config.maxVoiceChars, config.defaultCwd], [500, dsh.scratch])
  assert.partialDeepStrictEqual(config.endpoints, before.endpoints)
  // The one thing that the owner has to do after the update is to choose a PIN.
  assert.deepEqual(
    warnings.filter(warning => !/PIN/i.test(warning)),
    [],
  )
  const authorization = `Bearer ${JSON.parse(files.secrets).apiKey}`
  assert.equal((await fetch(`${dsh.url}/dsh-xiaozhi/api/v1/sessions`, { headers: { authorization } })).status, 200)

  const bridged = await until(async () => {
    const names = (await (await point.provider()).tools()).map(({ name }) => name).filter(name => name.includes('__'))
    return names.length > 0 && names
  })
  assert.ok(!bridged.some(name => name.endsWith('__crash')))
  assert.equal(await point.say(bridged.find(name => name.endsWith('__who'))), 'kept')

  assert.match(await point.say('dsh_status'), /修登录/)
  assert.match(await point.say('dsh_session_history'), /登录超时已经修好了/)
  await point.say('dsh_say', { prompt: '[[say 接着来]]' })
  await until(async () => JSON.stringify(await dsh.api.history(sessionId)).includes('接着来'), 'the current session')
  assert.match(await plugin(next, 'exec', 'dsh-xiaozhi', 'status'), /书房 +connected/)
})
