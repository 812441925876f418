// `node scripts/docs.js` writes the pages that derive from the code. With `--check` it only fails on a stale one.
import fs from 'node:fs'
import path from 'node:path'
import configuration from './docs/configuration.js'
import tools from './docs/tools.js'
import { ROOT } from './system.js'

for (const [name, render] of Object.entries({ 'configuration.md': configuration, 'TOOLS.md': tools })) {
  const file = path.join(ROOT, 'docs', name)
  const text = await render()
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(file, text)
  } else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) {
    console.error(`docs/${name} is stale. Run \`npm run build\` and commit the result.`)
    process.exitCode = 1
  }
}
