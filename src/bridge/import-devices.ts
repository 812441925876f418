import { type Config, type Env, MAX_DEVICES, maskUrl, parseAddress, tokenIdentity } from '../config/index.ts'
import type { FoundServer } from './import-servers.ts'
import type { Report } from './import-types.ts'

interface DeviceSource {
  /** xiaozhi-client's `mcpEndpoint`. */
  readonly listed: unknown
  readonly servers: readonly FoundServer[]
  readonly isNew: (server: string) => boolean
  readonly env: Env
  readonly current: Config
  readonly written: Config
}

interface Point {
  readonly url: string
  readonly servers: FoundServer[]
  /** Every server goes here unless it has an access point of its own. */
  shared: boolean
}

const isGiven = (value: unknown) => value !== undefined && value !== null && String(value).trim() !== ''

/** One entry for each access point, however often and with whichever of its tokens the file names it. */
function pointsOf({ listed, servers, env }: DeviceSource, report: Report): Map<string, Point> {
  const points = new Map<string, Point>()
  const join = (where: string, given: unknown, members: readonly FoundServer[], shared: boolean) => {
    const address = parseAddress(String(given))
    if (!address.ok) {
      report.reject(`${where}：${address.text.zh}`, `${where}: ${address.text.en}`)
      return false
    }
    const identity = tokenIdentity(address.url)
    const point = points.get(identity) ?? { url: address.url, servers: [], shared }
    point.servers.push(...members.filter(member => !point.servers.includes(member)))
    point.shared ||= shared
    points.set(identity, point)
    return true
  }

  const rest = servers.filter(server => {
    const variable = `MCP_ENDPOINT_${server.name.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '_')}`
    if (isGiven(server.endpoint)) join(`mcpServers.${server.name}.endpoint`, server.endpoint, [server], false)
    else if (isGiven(env[variable])) join(variable, env[variable], [server], false)
    else return true
    return false
  })
  const inFile = [listed]
    .flat()
    .filter(isGiven)
    .filter(url => join('mcpEndpoint', url, rest, true))
  const needed = inFile.length === 0 && (rest.length > 0 || servers.length === 0)
  if (needed && isGiven(env.MCP_ENDPOINT)) join('MCP_ENDPOINT', env.MCP_ENDPOINT, rest, true)
  return points
}

/** The whole new `endpoints`, or nothing if it stays as it is. */
export function planDevices(source: DeviceSource, report: Report): unknown[] | undefined {
  const { servers, isNew, current, written } = source
  const devices: unknown[] = [...written.endpoints]
  const identities = current.endpoints.map(({ url }) => tokenIdentity(url))
  const points = pointsOf(source, report)
  let changed = false

  for (const [identity, point] of points) {
    const names = point.servers.map(({ name }) => name)
    const index = identities.indexOf(identity)
    const old = written.endpoints[index]
    const label = old?.name || old?.id || maskUrl(point.url)
    const gained = names.filter(name => isNew(name) && old?.servers && !old.servers.includes(name))
    if (old && gained.length > 0) {
      devices[index] = { ...old, servers: [...(old.servers ?? []), ...gained] }
      report.add(`设备 ${label} 的服务：${gained.join('、')}`, `Servers for the device ${label}: ${gained.join(', ')}`)
      changed = true
    } else if (old) report.skip(`设备 ${label}：已经有了。`, `Device ${label}: it is already there.`)
    else if (devices.length >= MAX_DEVICES) {
      report.skip(
        `设备 ${label}：最多 ${MAX_DEVICES} 台设备。`,
        `Device ${label}: the limit is ${MAX_DEVICES} devices.`,
      )
    } else {
      const all = point.shared && names.length === servers.length
      // Its old bridge did not dial it either, and another program may be using the token.
      const disabled = !point.shared && point.servers.every(({ server }) => server.disabled)
      devices.push({
        url: point.url,
        disabled,
        ...(!all && { servers: names }),
        ...(!point.shared && { name: names.join(', ') }),
      })
      const only = all
        ? { zh: '', en: '' }
        : { zh: `（服务：${names.join('、')}）`, en: ` (servers: ${names.join(', ')})` }
      report.add(`设备 ${label}${only.zh}`, `Device ${label}${only.en}`)
      changed = true
    }
  }

  const own = [...points.values()].flatMap(point => (point.shared ? [] : point.servers.map(({ name }) => name)))
  const open = written.endpoints.filter(({ servers, workspaces }) => !servers && !workspaces)
  if (own.some(isNew) && open.length > 0) {
    const [names, labels] = [own.filter(isNew).join(', '), open.map(({ name, id }) => name || id).join(', ')]
    report.skip(
      `${names} 只给一台设备的限制：现有的设备 ${labels} 没有限定服务，也会得到它们。给这些设备设置 servers 即可。`,
      `The limit of ${names} to one device: ${labels} had no list of servers, and so get them too. Set their servers to stop that.`,
    )
  }
  return changed ? devices : undefined
}
