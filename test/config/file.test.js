import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import * as fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { promisify } from 'node:util'
import { fillDisk, killDuringSaves } from '../../scripts/checks/settings.js'
import { openSettings, parseJsonc, readJsonc } from '../../src/config/index.ts'
import { until } from '../support/wait.js'
import { explained, makeHome } from './home.js'

const POSIX = process.platform !== 'win32'

describe('the settings file', { concurrency: true }, () => {
  test('is read as people save it', async t => {
    for (const [content, listLimit] of [
      ['\ufeff{\r\n  "listLimit": 3, // few\r\n  /* a */ "serverName": "a//b",\r\n}\r\n', 3],
      ['{\u3000"listLimit":\u00a03, "listLimit": 3}', 3],
      ['', 10],
      ['\ufeff// nothing yet', 10],
    ]) {
      const settings = await makeHome(t, content).open()
      assert.deepEqual([settings.problems(), settings.current.listLimit], [[], listLimit])
      await settings.save({ cors: true })
      assert.deepEqual([settings.problems(), settings.current.listLimit, settings.current.cors], [[], listLimit, true])
    }
  })

  test('has its faults named by line, with nothing quoted', async t => {
    for (const [source, message] of [
      ['{\r\n"a": 1\r\n"apiKey": "hush"}', /^f, line 3: a comma/],
      ['{\n"apiKey": “hush”}', /line 2: .*straight double quotes/],
      ['{\n\n"defaultCwd": "C:\\Users\\hush"}', /line 3: a backslash/],
      ['{"allowWriteTools": false,\n"allowWriteTools": true}', /line 2: allowWriteTools is given twice/],
      ['\n["hush"]', /line 2: .*one object/],
    ]) {
      await assert.rejects(
        explained(() => parseJsonc(source, 'f')),
        error => error.code === 'jsonInvalid' && message.test(error.message) && !/hush/.test(error.message),
      )
    }
    const gbk = Buffer.from('{\n"serverName": "\xca\xe9\xb7\xbf"}', 'latin1')
    await assert.rejects(
      explained(() => readJsonc(makeHome(t, gbk).file)),
      /line 2: .*UTF-8/,
    )
    await assert.rejects(
      explained(() => readJsonc(makeHome(t, Buffer.from('\ufeff{}', 'utf16le')).file)),
      /UTF-8/,
    )
  })

  test('is followed when it is created, replaced, broken, mended and deleted', async t => {
    const home = makeHome(t)
    const settings = await home.open()
    const seen = []
    settings.onChange(() => seen.push(settings.current.listLimit))
    home.write({ listLimit: 1 })
    await until(() => seen.length === 1)
    fs.writeFileSync(`${home.file}~`, '{"listLimit": 2}')
    fs.renameSync(`${home.file}~`, home.file)
    await until(() => seen.length === 2)
    home.write('{\n"listLimit": }')
    await until(() => settings.problems().length === 1)
    assert.match(settings.problems()[0].en, /line 2.*last good config/)
    assert.deepEqual([settings.current.enabled, settings.current.listLimit], [true, 2])
    home.write({ listLimit: 3 })
    await until(() => settings.problems().length === 0)
    fs.rmSync(home.file)
    await until(() => seen.length === 4)
    assert.deepEqual(seen, [1, 2, 3, 10])
  })

  test('keeps a starting plugin closed while unreadable, and is not overwritten', async t => {
    const home = makeHome(t, '{ "allowWriteTools": false')
    const settings = await home.open()
    assert.equal(settings.current.enabled, false)
    assert.match(settings.problems()[0].en, /line 1.*stays disabled/)
    await assert.rejects(settings.save({ enabled: true }), { code: 'settingsUnreadable' })
    await assert.rejects(settings.regenerate('apiKey'), { code: 'settingsUnreadable' })
    assert.equal(home.text(), '{ "allowWriteTools": false')
    home.write({ allowWriteTools: false })
    await until(() => settings.current.enabled)
    assert.equal(settings.current.allowWriteTools, false)
  })

  test('is backed up by a reset, even when unreadable, and the generated secrets stay', async t => {
    const home = makeHome(t, '{ broken')
    const settings = await home.open()
    const { apiKey } = settings.current
    const backup = await settings.reset({ revision: settings.revision })
    assert.equal(fs.readFileSync(backup, 'utf8'), '{ broken')
    assert.deepEqual([settings.problems(), settings.current.enabled, settings.current.apiKey], [[], true, apiKey])
    assert.equal(await settings.reset(), undefined)
    if (POSIX) assert.equal(fs.statSync(backup).mode & 0o777, 0o600)
  })

  test('stays a link, dangling or not, and is private', { skip: !POSIX }, async t => {
    const home = makeHome(t)
    const target = join(makeHome(t).homeDir, 'dotfile.json')
    fs.symlinkSync(target, home.file)
    const settings = await home.open()
    await settings.save({ listLimit: 4 })
    fs.chmodSync(target, 0o644)
    await settings.save({ listLimit: 5 })
    assert.ok(fs.lstatSync(home.file).isSymbolicLink())
    for (const file of [target, join(home.homeDir, 'secrets.json')]) assert.equal(fs.statSync(file).mode & 0o777, 0o600)
    fs.writeFileSync(target, '{"listLimit": 6}')
    await until(() => settings.current.listLimit === 6)
  })

  test('has secrets beside it that are made once and can be replaced', async t => {
    const home = makeHome(t)
    const [first, second] = await Promise.all([home.open(), home.open({ apiKey: 'from-the-row' })])
    const { serverToken } = first.current
    assert.equal(second.current.serverToken, serverToken)
    assert.notEqual(first.current.apiKey, serverToken)
    assert.deepEqual([first.masked().serverToken, fs.readdirSync(home.homeDir)], ['', ['secrets.json']])
    const apiKey = await second.regenerate('apiKey')
    assert.match(apiKey, /^[\da-f]{48}$/)
    assert.deepEqual([second.current.apiKey, second.current.serverToken], [apiKey, serverToken])
    assert.deepEqual(home.stored(), { apiKey: '' })
    await until(() => first.current.apiKey === apiKey)
    assert.equal(first.redact(apiKey), '***')
  })

  test('in a folder that cannot be made leaves the plugin running, with secrets', async t => {
    const homeDir = join(makeHome(t, '').file, 'inside')
    const settings = await openSettings({ row: { homeDir }, env: {} })
    t.after(() => settings.close())
    assert.match(settings.current.serverToken, /^[\da-f]{48}$/)
    assert.match(settings.problems()[0].en, /cannot be written.*change at the next start/)
    await assert.rejects(settings.save({ cors: true }), { code: 'configFileUnwritable' })
  })

  test('tells every listener though one throws, and none after close', async t => {
    const logged = t.mock.method(console, 'error', () => {})
    const settings = await makeHome(t).open()
    let told = 0
    settings.onChange(() => {
      throw new Error(`bad ${settings.current.apiKey}`)
    })
    settings.onChange(() => told++)
    await settings.save({ cors: true })
    await settings.close()
    await settings.save({ cors: false })
    assert.equal(told, 1)
    assert.match(logged.mock.calls[0].arguments[0], /bad \*\*\*/)
  })

  test('loses no save when several processes write at once', async t => {
    const home = makeHome(t)
    const entry = new URL('../../src/config/index.ts', import.meta.url)
    const script = `
      const { openSettings } = await import(${JSON.stringify(entry)})
      const settings = await openSettings({ row: { homeDir: process.argv[1] } })
      const add = n => settings.save(({ endpoints }) => ({ endpoints: [...endpoints, 'ws://h/?token=' + process.pid + '-' + n] }))
      await Promise.all(Array.from({ length: 12 }, (_, n) => add(n)))`
    const run = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, home.homeDir])
    await Promise.all([run(), run()])
    assert.equal(home.stored().endpoints.length, 24)
    assert.deepEqual(fs.readdirSync(home.homeDir).sort(), ['secrets.json', 'settings.json'])
  })

  test('is whole after the process is killed during saves', async t => {
    assert.equal((await killDuringSaves(makeHome(t).homeDir, 2)).whole, 2)
  })

  test('loses nothing to a full disk', { skip: !POSIX }, async t => {
    assert.deepEqual(await fillDisk(makeHome(t).homeDir), ['configFileUnwritable', 'configFileUnwritable'])
  })
})

// Only Windows locks files against Node, so its errors are played back here.
test('a locked file is named as locked, and is read once the lock has gone', async t => {
  const home = makeHome(t, { listLimit: 3 })
  const lock = (method, code, syscall) => {
    const real = fs.promises[method]
    const { mock } = t.mock.method(fs.promises, method, (...args) =>
      args.includes(home.file) ? Promise.reject(Object.assign(new Error(code), { code, syscall })) : real(...args),
    )
    syncBuiltinESMExports()
    return () => {
      mock.restore()
      syncBuiltinESMExports()
    }
  }
  let unlock = lock('readFile', 'EBUSY', 'open')
  const settings = await home.open()
  assert.match(settings.problems()[0].en, /settings\.json is locked by another program/)
  unlock()
  await until(() => settings.current.enabled && settings.current.listLimit === 3)

  unlock = lock('rename', 'EPERM', 'rename')
  await assert.rejects(settings.save({ listLimit: 4 }), { code: 'configFileLocked' }).finally(unlock)
  assert.deepEqual(home.stored(), { listLimit: 3 })
})
