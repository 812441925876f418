import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { stagePackage } from '../../scripts/build.js'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { ROOT, remove } from '../../scripts/system.js'
import { firstListing, TOY } from '../bridge/rig.js'
import { startAccessPoint } from '../support/access-point.js'
import { startDsh, temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { adminStatus, pluginCommand } from './installing.js'

/** Release 1.0.0 wrote these files, for a speaker that had started one task and not yet heard its answer. */
const written = name => fs.readFileSync(path.join(ROOT, 'test/fixtures/home-1.0.0', name), 'utf8')

/** Puts the task that the files speak of into DSH, under the same ids. Gives its session's id. */
async function replayTask({ api, scratch }) {
  const [{ sessionId, requestId }] = JSON.parse(written('dialogues.json')).callers['device:study'].tasks
  const ended = id => until(async () => (await api.history(id)).some(({ type }) => type === 'turn/end'))
  await api.createSession({ sessionId, cwd: scratch })
  await api.rename(sessionId, '修登录')
  const content = [{ type: 'text', text: '[[say 登录超时已经修好了]]' }]
  await api.call('session', 'prompt', { sessionId, requestId: `xiaozhi-${requestId}`, mode: 'queue', content })
  await ended(sessionId)
  // A newer session, so that the current one cannot be mistaken for the latest.
  const newer = await api.createSession({ cwd: scratch })
  await api.prompt(newer, '[[say 别的事]]')
  await ended(newer)
  return sessionId
}

test('an update on pnpm 12 keeps all that release 1.0.0 wrote', async t => {
  const point = await startAccessPoint()
  t.after(() => point.close())
  const dsh = await startDsh({ plugin: false, prepare: ({ home }) => remove(profileFolder(home)) })
  t.after(() => dsh.stop())
  const sessionId = await replayTask(dsh)
  const files = {
    'settings.json': written('settings.json').replace(/ws:[^"]+/, point.url),
    'secrets.json': written('secrets.json'),
  }
  const plugin = pluginCommand({ home: dsh.home, pnpm: 12 })
  const [earlier, next] = await Promise.all(['earlier', 'next'].map(name => stagePackage(temporaryFolder(name))))
  fs.writeFileSync(path.join(earlier, 'lib/index.js'), 'throw new Error("the earlier code is still installed")')

  await dsh.restart({
    async whileStopped() {
      await plugin(earlier, 'add', 'file:.')
      fs.mkdirSync(dsh.homeDir)
      for (const [name, text] of Object.entries({ ...files, 'dialogues.json': written('dialogues.json') })) {
        fs.writeFileSync(path.join(dsh.homeDir, name), text)
      }
      fs.copyFileSync(TOY, path.join(dsh.scratch, 'toy.mjs'))
      // The old folder is often deleted before the new one is unpacked.
      remove(earlier)
      await plugin(next, 'remove', 'dsh-xiaozhi')
      await plugin(next, 'add', 'file:.')
    },
  })

  const { config, warnings } = (await adminStatus(dsh)).data
  for (const [name, text] of Object.entries(files))
    assert.equal(fs.readFileSync(path.join(dsh.homeDir, name), 'utf8'), text)
  const [{ name, access }] = config.endpoints
  assert.deepEqual([config.maxVoiceChars, name, access], [500, '书房', 'approve'])
  // The one thing that the owner has to do after the update is to choose a PIN.
  assert.deepEqual(
    warnings.filter(warning => !/PIN/i.test(warning)),
    [],
  )
  const authorization = `Bearer ${JSON.parse(files['secrets.json']).apiKey}`
  assert.equal((await fetch(`${dsh.url}/dsh-xiaozhi/api/v1/sessions`, { headers: { authorization } })).status, 200)

  const bridged = await until(async () => {
    const names = (await firstListing(point)).filter(name => name.includes('__'))
    return names.length > 0 && names
  })
  assert.ok(!bridged.some(name => /__(crash|leak)$/.test(name)), 'tools that were denied, by either name, stay so')
  assert.equal(await point.say(bridged.find(name => name.endsWith('__who'))), 'kept')

  assert.match(await point.say('dsh_status'), /修登录[^。]*没听/)
  assert.match(await point.say('dsh_session_history'), /登录超时已经修好了/)
  await point.say('dsh_say', { prompt: '[[say 接着来]]' })
  await until(async () => JSON.stringify(await dsh.api.history(sessionId)).includes('接着来'), 'the current session')
  assert.match(await plugin(next, 'exec', 'dsh-xiaozhi', 'status'), /书房 +connected/)
})
