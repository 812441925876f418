import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { openSettings, parseJsonc } from '../../src/config/index.ts'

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

export async function until(condition) {
  const deadline = Date.now() + 30_000
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${condition}`)
    await sleep(20)
  }
}

export function cloudUrl(endpointId, issued = 1) {
  const part = value => Buffer.from(JSON.stringify(value)).toString('base64url')
  return `wss://api.xiaozhi.me/mcp/?token=${part({ alg: 'ES256' })}.${part({ endpointId, iat: issued })}.c2lnbmF0dXJl${issued}`
}
