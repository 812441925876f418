import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { before, describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { stagePackage } from '../../scripts/build.js'
import { dshCommand } from '../../scripts/dsh/hosts.js'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { capture, ROOT, remove, withPath } from '../../scripts/system.js'
import { startAccessPoint } from '../support/access-point.js'
import { HOSTS, startDsh, temporaryFolder } from '../support/dsh.js'

const PNPM = path.join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs')
const sources = {}

before(async () => {
  const cwd = await stagePackage(temporaryFolder('package'))
  const git = (...args) => capture('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd })
  await git('init')
  await git('add', '.')
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Stage the package')
  sources['a Git URL'] = `git+${pathToFileURL(cwd)}`
  sources['a tarball'] = path.join(temporaryFolder('packed'), 'dsh-xiaozhi.tgz')
  await capture(process.execPath, [PNPM, 'pack', '--out', sources['a tarball']], { cwd })
})

/** `dsh plugin --profile web …` in the developer's own environment, where pnpm has its registry and its store. */
async function pluginCommand({ host, home, scratch }, ...args) {
  const [program, ...start] = await dshCommand(host)
  const env = {
    ...withPath(process.env, path.join(ROOT, 'node_modules/.bin')),
    DSH_HOME: home,
    DSH_XIAOZHI_HOME: undefined,
    DSH_TELEMETRY_DISABLED: '1',
    npm_config_prefer_offline: 'true',
  }
  return capture(program, [...start, 'plugin', '--profile', 'web', ...args], { env, cwd: scratch })
}

describe('dsh plugin add', { concurrency: 2 }, () => {
  for (const host of HOSTS) {
    for (const source of ['a Git URL', 'a tarball']) {
      test(`${host}: from ${source} it answers a prompt, brings its command, and can be removed`, async t => {
        const point = await startAccessPoint()
        t.after(() => point.close())
        const dsh = await startDsh({
          host,
          plugin: false,
          settings: { endpointUrl: point.url },
          async prepare(folders) {
            // A user's first `dsh plugin` makes the profile.
            remove(profileFolder(folders.home))
            const printed = await pluginCommand(folders, 'add', sources[source])
            assert.doesNotMatch(printed, /approve-builds|allowBuilds|Ignored build scripts/)
          },
        })
        t.after(() => dsh.stop())
        const installed = path.join(profileFolder(dsh.home), 'node_modules/dsh-xiaozhi')
        assert.ok(fs.realpathSync(installed).startsWith(dsh.home), 'it is a copy and not a link')

        const speaker = await point.provider()
        await speaker.handshake()
        assert.match(await speaker.say('dsh_say', { new: true, prompt: '[[say 安装成功了]]' }), /安装成功了/)
        const status = await dsh.fetch('/dsh-xiaozhi/admin/status', { headers: { 'x-dsh-xiaozhi-admin': '1' } })
        assert.deepEqual((await status.json()).data.warnings, [])
        assert.match(await (await dsh.fetch('/')).text(), /dsh-xiaozhi/, 'the page loads our section')
        assert.match(await pluginCommand(dsh, 'exec', 'dsh-xiaozhi', 'status'), /ep-\w+ +connected +1\b/)

        await dsh.restart({ whileStopped: () => pluginCommand(dsh, 'remove', 'dsh-xiaozhi') })
        assert.equal(fs.existsSync(installed), false)
        assert.doesNotMatch(await (await dsh.fetch('/')).text(), /dsh-xiaozhi/)
        assert.equal((await dsh.api.sessions()).length, 1)
      })
    }
  }
})
