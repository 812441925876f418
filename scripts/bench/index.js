// `npm run bench` runs every benchmark and prints Markdown tables. `npm run bench -- reads bridge` runs those.
import os from 'node:os'
import { HOSTS } from '../../test/support/dsh.js'
import { bridge } from './bridge.js'
import { cost } from './cost.js'
import { listening } from './listening.js'
import { listing } from './listing.js'
import { names } from './names.js'
import { notices } from './notices.js'
import { reads } from './reads.js'
import { search } from './search.js'
import { snapshots } from './snapshots.js'
import { sweep } from './sweep.js'
import { websocket } from './websocket.js'

const ALONE = { names, search, websocket, bridge, notices, snapshots, listening }
const PER_HOST = { reads, cost, sweep, listing }
const ALL = { ...ALONE, ...PER_HOST }

function print(title, rows) {
  const columns = Object.keys(rows[0])
  const cell = value => (typeof value === 'boolean' ? (value ? 'yes' : '**no**') : value)
  const lines = [columns, columns.map(() => '---'), ...rows.map(row => columns.map(column => cell(row[column])))]
  console.log(`\n## ${title}\n\n${lines.map(line => `| ${line.join(' | ')} |`).join('\n')}`)
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ALL)
const unknown = wanted.find(name => !Object.hasOwn(ALL, name))
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(ALL).join(', ')}.`)
  process.exit(2)
}
console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}, load ${os.loadavg()[0]}`,
)
for (const name of wanted) {
  if (name in ALONE) print(name, await ALONE[name]())
  else for (const host of HOSTS) print(`${name}, ${host} host`, await PER_HOST[name](host))
}
