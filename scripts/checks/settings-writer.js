// The process that settings.js kills, or starves of disk space.
import { openSettings } from '../../src/config/index.ts'

const [homeDir, mode] = process.argv.slice(2)
const settings = await openSettings({ row: { homeDir }, env: {} })
const save = count => settings.save({ serverName: String(count), apiKey: `/${count}`.repeat(5000) })

if (mode === 'loop') {
  for (let count = 1; ; count++) {
    await save(count)
    console.log(count)
  }
}
const codes = [await save(1).catch(error => error.code), await settings.reset().catch(error => error.code)]
console.log(JSON.stringify({ codes, serverName: settings.current.serverName }))
