// Undoes the last task in a project, and kills itself just before its Nth write there.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { openRig } from './rig.js'

const [homeDir, root, fatalWrite] = process.argv.slice(2)
let writes = 0
for (const name of ['unlink', 'rmdir', 'rename']) {
  const real = fs.promises[name]
  fs.promises[name] = (path, ...rest) => {
    if (`${path}`.startsWith(root) && ++writes === Number(fatalWrite)) process.kill(process.pid, 'SIGKILL')
    return real(path, ...rest)
  }
}
syncBuiltinESMExports()
await openRig(homeDir, { main: root }).undo()
