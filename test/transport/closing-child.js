// Runs a transport in a process of its own, so that whatever is left after close() can only be the transport's.
import { once } from 'node:events'
import { openTransport } from '../../src/transport/index.ts'
import { services } from './rig.js'

const settings = JSON.parse(process.argv[2])
const parts = services(settings)
const transport = openTransport({ ...parts, listenHost: '127.0.0.1' })
await transport.ready()
process.send('ready')
await once(process, 'message')

parts.config.set({ endpoints: settings.endpoints.slice(1) })
await Promise.all([transport.test({ url: process.argv[3] }), transport.test(), transport.close()])
await transport.close()
const left = process.getActiveResourcesInfo().filter(kind => /TCP|Timeout|Connect/.test(kind))
process.send(left, () => process.disconnect())
