import assert from 'node:assert/strict'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openSettings, parseJsonc } from '../../src/config/index.ts'
import { explain } from '../../src/messages/failures/index.ts'

/** A home of its own for one test, with `content` as its settings.json. */
export function makeHome(t, content) {
  const homeDir = mkdtempSync(join(tmpdir(), 'xiaozhi-config-'))
  const file = join(homeDir, 'settings.json')
  const opened = []
  t.after(async () => {
    await Promise.all(opened.map(settings => settings.close()))
    rmSync(homeDir, { recursive: true, force: true })
  })
  const home = {
    homeDir,
    file,
    write: next =>
      writeFileSync(file, typeof next === 'string' || Buffer.isBuffer(next) ? next : JSON.stringify(next, null, 2)),
    text: () => readFileSync(file, 'utf8'),
    stored: () => parseJsonc(home.text(), file),
    async open(row = {}, env = {}) {
      const settings = await openSettings({ row: { homeDir, ...row }, env })
      opened.push(settings)
      return settings
    },
  }
  if (content !== undefined) home.write(content)
  return home
}

/** Rejects with the failure's `code`, its `path` and its English `message`, for `assert.rejects` to match. */
export async function explained(work) {
  try {
    return await work()
  } catch (error) {
    const { zh, en } = explain(error).text
    assert.match(zh, /\p{Script=Han}/u)
    throw Object.assign(new Error(en, { cause: error }), { code: error.code, path: error.values?.path })
  }
}

export async function assertRefused(home, saving, expected) {
  const before = existsSync(home.file) && home.text()
  await assert.rejects(explained(saving), expected)
  assert.equal(existsSync(home.file) && home.text(), before)
}

export function cloudUrl(endpointId, issued = 1) {
  const part = value => Buffer.from(JSON.stringify(value)).toString('base64url')
  return `wss://api.xiaozhi.me/mcp/?token=${part({ alg: 'ES256' })}.${part({ endpointId, iat: issued })}.c2lnbmF0dXJl${issued}`
}
