// The commands of docs/setup.md. update.test.js follows an update into a running DSH.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { stagePackage } from '../../scripts/build.js'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { capture, ROOT, remove, WINDOWS, withPath } from '../../scripts/system.js'
import { startAccessPoint } from '../support/access-point.js'
import { HOSTS, privateEnvironment, startDsh, temporaryFolder } from '../support/dsh.js'
import { personAt } from '../support/room.js'
import { until } from '../support/wait.js'
import { adminStatus, installedFolder, pluginCommand, pnpmFolder } from './installing.js'

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8')

/** The package as an unpacked ZIP has it: no Git and no libraries, in a folder with a space and Chinese in its name. */
const unpacked = () => stagePackage(path.join(temporaryFolder('zip'), '下载 (1)', 'dsh-xiaozhi-main'))

/** Puts `words` into the code without a new version number, as a later download of the same branch would have. */
function change(folder, words) {
  const file = path.join(folder, 'lib/cli.js')
  const code = read(file)
  // pnpm's copy may be a hard link, which an edit in place would change too.
  remove(file)
  fs.writeFileSync(file, `${code}\n// ${words}\n`, { mode: 0o755 })
}

async function commit(cwd) {
  const git = (...args) => capture('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd })
  await git('init')
  await git('add', '.')
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Stage the package')
  return `git+${pathToFileURL(cwd)}`
}

describe('installing', { concurrency: 2 }, () => {
  // update.test.js has pnpm 12 with a ZIP.
  for (const [pnpm, from] of [
    [10, 'a ZIP'],
    [12, 'Git'],
  ]) {
    test(`pnpm ${pnpm}, from ${from}: a link is mended, an update brings the new code, and removal leaves none`, async () => {
      const home = temporaryFolder('home')
      const plugin = pluginCommand({ home, pnpm })
      const folder = await (from === 'Git' ? stagePackage(temporaryFolder('clone')) : unpacked())
      assert.match(await plugin(folder, 'add', '.'), new RegExp(`using pnpm v${pnpm}\\.`))
      for (const words of ['the first download', 'the next download']) {
        change(folder, words)
        const printed = await plugin(folder, 'add', from === 'Git' ? await commit(folder) : 'file:.')
        assert.doesNotMatch(printed, /approve-builds|allowBuilds|Ignored build/)
        assert.ok(fs.realpathSync(installedFolder(home)).startsWith(home), 'it is a copy and not a link')
        assert.ok(fs.existsSync(path.join(installedFolder(home), '../jsonc-parser')), 'it has its libraries')
        assert.ok(read(installedFolder(home), 'lib/cli.js').endsWith(`// ${words}\n`), words)
        await plugin(folder, 'remove', 'dsh-xiaozhi')
        assert.equal(fs.existsSync(installedFolder(home)), false)
        assert.doesNotMatch(read(profileFolder(home), 'package.json'), /dsh-xiaozhi/)
      }
    })
  }

  if (HOSTS.includes('legacy')) {
    test('legacy: from a tarball it answers a prompt and brings its command', async t => {
      const point = await startAccessPoint()
      t.after(() => point.close())
      const folder = await unpacked()
      const pnpm = path.join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs')
      await capture(process.execPath, [pnpm, 'pack', '--out', 'dsh-xiaozhi.tgz'], { cwd: folder })
      let plugin
      const dsh = await startDsh({
        host: 'legacy',
        plugin: false,
        settings: { endpointUrl: point.url, replyWithinMs: 90_000 },
        prepare({ home }) {
          // A user's first `dsh plugin` makes the profile.
          remove(profileFolder(home))
          plugin = pluginCommand({ host: 'legacy', home, pnpm: 10 })
          return plugin(folder, 'add', './dsh-xiaozhi.tgz')
        },
      })
      t.after(() => dsh.stop())
      assert.match(await personAt(point).say('[[say 安装成功了]]', { new: true }), /安装成功了/)
      assert.deepEqual((await adminStatus(dsh)).data.warnings, [])
      assert.match(await (await dsh.fetch('/')).text(), /dsh-xiaozhi/, 'the page loads our section')
      assert.match(await plugin(folder, 'exec', 'dsh-xiaozhi', 'status'), /ep-\w+ +connected/)
    })
  }

  test("DSH's plugin page: a bare folder says how to mend it, and then works, with its name and icon", async t => {
    const point = await startAccessPoint()
    t.after(() => point.close())
    const folder = await unpacked()
    const dsh = await startDsh({
      plugin: false,
      settings: { endpointUrl: point.url, replyWithinMs: 90_000 },
      env: { PATH: withPath(process.env, pnpmFolder(12)).PATH },
      prepare: ({ home }) => remove(profileFolder(home)),
    })
    t.after(() => dsh.stop())
    const manager = (method, args = {}) => dsh.api.rpc(`pluginManager/${method}`, { args })
    async function install(spec) {
      assert.equal((await manager('inspect', { spec })).status, 'accepted')
      const result = await manager('installBundle', { spec })
      assert.equal(result.error, undefined, JSON.stringify(result))
    }

    await install(folder)
    const { error } = await until(() => adminStatus(dsh))
    const mend = `dsh plugin --profile web add "file:${folder}"`
    assert.ok(error.includes(mend), error)
    assert.match((await adminStatus(dsh, 'zh')).error, /没有安装它依赖的库/)
    assert.ok(dsh.output().includes(mend))

    await manager('removeBundle', { name: 'dsh-xiaozhi' })
    await install(`file:${folder}`)
    // Node remembers where it first found the package.
    await dsh.restart()
    assert.match(await personAt(point).say('[[say 装好了]]', { new: true }), /装好了/)
    const { meta } = (await manager('listBundles')).find(({ name }) => name === 'dsh-xiaozhi')
    assert.deepEqual(meta.title, { en: 'Xiaozhi', zh: '小智接入' })
    assert.equal(meta.icon, `data:image/png;base64,${fs.readFileSync(path.join(ROOT, 'icon.png'), 'base64')}`)
  })

  test('with no DSH: npm installs the command from a ZIP, and updates and removes it', async () => {
    const [cwd, prefix, userHome] = [await unpacked(), temporaryFolder('global'), temporaryFolder('user')]
    const env = { ...privateEnvironment(userHome, userHome), LC_ALL: 'en_US.UTF-8' }
    const npmEnv = {
      ...process.env,
      npm_config_prefix: prefix,
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    }
    const npm = line => capture(`npm ${line}`, [], { cwd, env: npmEnv, shell: true })
    const installed = path.join(prefix, WINDOWS ? '' : 'lib', 'node_modules/dsh-xiaozhi')
    const command = (folder, ...args) =>
      capture(process.execPath, [path.join(folder, 'lib/cli.js'), ...args], { cwd: userHome, env })

    await assert.rejects(command(cwd, 'init'), /command: npm install -g --install-links/)
    await npm('install -g --install-links .')
    change(cwd, 'the next download')
    await npm('install -g --install-links .')
    assert.match(read(installed, 'lib/cli.js'), /the next download/)
    remove(path.join(cwd, 'lib'))
    await command(installed, 'init')
    assert.equal(await command(installed, 'call', 'example__add', '{"a": 3, "b": 4}', '--config', '.'), '7\n')
    await npm('uninstall -g dsh-xiaozhi')
    assert.equal(fs.existsSync(installed), false)
  })

  test('screenshots.json lists pictures that are there', () => {
    const listed = JSON.parse(read(ROOT, 'screenshots.json'))
    assert.ok(listed.length >= 1 && listed.length <= 8)
    for (const name of listed) assert.equal(read(ROOT, name).slice(1, 4), 'PNG')
  })
})
