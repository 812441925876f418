// `dsh-xiaozhi run` beside mcp2xiaozhi, from the same mcp_config.json.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { privateEnvironment, temporaryFolder } from '../../test/support/dsh.js'
import { stageLinkable } from '../build.js'
import { cached, capture, digest, findProgram, killTree } from '../system.js'
import { compared, interleaved, leanAccessPoint, median, throughput, timed, treeMiB } from './measure.js'

const PEER = ['mcp2xiaozhi==0.2.1', 'mcp==1.28.1']
const SERVER = { command: process.execPath, args: [path.join(import.meta.dirname, 'echo-server.js')] }
// Both bridges take a link that has lasted this long for a healthy one.
const HEALTHY_MS = 11_000

async function commands() {
  const peer = await cached(`mcp2xiaozhi-${digest(PEER.join())}`, async folder => {
    await capture(findProgram('python3', 'python'), ['-m', 'venv', folder])
    await capture(path.join(folder, 'bin/pip'), ['install', ...PEER])
  })
  const ours = await stageLinkable(temporaryFolder('bridge'))
  return {
    ours: {
      command: [process.execPath, path.join(ours, 'lib/cli.js')],
      file: 'xiaozhi.config.json',
      config: urls => ({ mcpEndpoint: urls, mcpServers: { echo: SERVER } }),
    },
    // It gives a server one endpoint, so each device needs an entry.
    theirs: {
      command: [path.join(peer, 'bin/mcp2xiaozhi')],
      file: 'mcp_config.json',
      config: urls => ({
        mcpServers: Object.fromEntries(urls.map((endpoint, at) => [`echo${at}`, { ...SERVER, endpoint }])),
      }),
    },
  }
}

async function running({ command: [program, ...args], file, config }, count, measure) {
  const devices = await Promise.all(Array.from({ length: count }, (_, at) => leanAccessPoint(at)))
  const cwd = temporaryFolder('run')
  fs.writeFileSync(path.join(cwd, file), JSON.stringify(config(devices.map(({ url }) => url))))
  const child = spawn(program, [...args, 'run', '--all'], {
    cwd,
    env: privateEnvironment(cwd),
    stdio: 'ignore',
    detached: true,
  })
  try {
    const [[{ name }]] = await Promise.all(devices.map(device => device.handshake()))
    let sent = 0
    const call = (device = devices[0]) => {
      const text = `call ${sent++}.`
      return device.say(name, { text }, text)
    }
    return await measure({ devices, call, pid: child.pid })
  } finally {
    killTree(child)
    for (const device of devices) device.close()
  }
}

async function speed({ call }) {
  await throughput(call, 32, 1000)
  const times = []
  for (let count = 0; count < 1000; count++) times.push(await timed(call))
  return { latency: median(times), rate: await throughput(call, 32, 2000) }
}

async function memory({ devices, call, pid }) {
  await Promise.all(devices.map(device => call(device)))
  await sleep(2000)
  return treeMiB(pid)
}

async function recovery({ devices: [device], call }) {
  await sleep(HEALTHY_MS)
  return timed(async () => {
    device.drop()
    await device.handshake()
    await call()
  })
}

export async function bridge() {
  const { ours, theirs } = await commands()
  const both = async (rounds, count, measure) =>
    Object.values(
      await interleaved(rounds, {
        ours: () => running(ours, count, measure),
        theirs: () => running(theirs, count, measure),
      }),
    )
  const speeds = await both(7, 1, speed)
  const of = key => speeds.map(results => median(results.map(result => result[key])))
  return [
    compared('Bridged calls, 32 in flight', ...of('rate'), 'calls/s', 4, { higherIsBetter: true }),
    compared('Bridged call, one at a time', ...of('latency'), 'ms', 1),
    compared('Memory, ten devices and one server', ...(await both(3, 10, memory)).map(median), 'MiB', 3),
    compared('Recovery from a dropped link', ...(await both(3, 1, recovery)).map(median), 'ms', 3),
  ]
}
