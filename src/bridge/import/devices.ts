import { type Config, MAX_DEVICES, parseAddress, tokenIdentity } from '../../config/index.ts'
import { maskUrl } from '../../core/secrets/index.ts'
import { importing } from '../../messages/import.ts'
import type { FoundServer, Reading } from './servers.ts'

export interface DeviceSource {
  readonly servers: readonly FoundServer[]
  /** The names of those that are not in `current` yet. */
  readonly fresh: readonly string[]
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
function readPoints(
  servers: readonly FoundServer[],
  { file, source, placeholders, report }: Reading,
): Map<string, Point> {
  const points = new Map<string, Point>()
  const join = (where: string, url: string | undefined, members: readonly FoundServer[], shared: boolean) => {
    if (url === undefined) return false
    const address = parseAddress(url)
    if (!address.ok) {
      report.reject(importing.mistakeAt(where, address.text))
      return false
    }
    const identity = tokenIdentity(address.url)
    const point = points.get(identity) ?? { url: address.url, servers: [], shared }
    point.servers.push(...members.filter(member => !point.servers.includes(member)))
    point.shared ||= shared
    points.set(identity, point)
    return true
  }
  if (source.endpoint) {
    join('--endpoint', source.endpoint, servers, true)
    return points
  }

  const variable = (name: string) =>
    source.env?.[name] ?? placeholders.dotenv[name] ?? placeholders.fill(name, source.dotenv?.[name])
  const rest = servers.filter(server => {
    const key = `mcpServers.${server.name}.endpoint`
    const name = `MCP_ENDPOINT_${server.name.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '_')}`
    if (isGiven(server.endpoint)) join(key, placeholders.fill(key, String(server.endpoint)), [server], false)
    else if (isGiven(source.env?.[name] ?? source.dotenv?.[name])) join(name, variable(name), [server], false)
    else return true
    return false
  })
  const inFile = [file.mcpEndpoint]
    .flat()
    .filter(isGiven)
    .filter(url => join('mcpEndpoint', placeholders.fill('mcpEndpoint', String(url)), rest, true))
  const needed = inFile.length === 0 && (rest.length > 0 || servers.length === 0)
  const fallback = needed ? variable('MCP_ENDPOINT') : undefined
  if (isGiven(fallback)) join('MCP_ENDPOINT', fallback, rest, true)
  return points
}

/** Tells where the new servers will reach fewer or more of the existing devices than the file suggests. */
function reportReach(
  devices: Config['endpoints'],
  fresh: readonly string[],
  ownPoint: readonly string[],
  { report }: Reading,
): void {
  const forAll = fresh.filter(name => !ownPoint.includes(name))
  const unlimited: string[] = []
  for (const { id, name, servers, workspaces, access } of devices) {
    const allowed = servers ?? (workspaces && [])
    const missed = forAll.filter(server => allowed && !allowed.includes(server))
    const got = fresh.filter(server => !allowed || allowed.includes(server))
    if (missed.length > 0) report.note(importing.deviceMisses(name || id, missed))
    if (got.length > 0 && access === 'read') report.note(importing.deviceOnlyReads(name || id, got))
    if (!allowed) unlimited.push(name || id)
  }
  const meantForOne = fresh.filter(name => ownPoint.includes(name))
  if (meantForOne.length > 0 && unlimited.length > 0) report.skip(importing.reachesOthersToo(meantForOne, unlimited))
}

/** The whole new `endpoints`, or nothing if it stays as it is. */
export function planDevices(
  { servers, fresh, current, written }: DeviceSource,
  reading: Reading,
): unknown[] | undefined {
  const { report } = reading
  const existing = [...written.endpoints]
  const added: unknown[] = []
  const identities = current.endpoints.map(({ url }) => tokenIdentity(url))
  const points = readPoints(servers, reading)

  for (const [identity, point] of points) {
    const names = point.servers.map(({ name }) => name)
    const index = identities.indexOf(identity)
    const old = existing[index]
    const label = old?.name || old?.id || maskUrl(point.url)
    const gained = names.filter(name => fresh.includes(name) && old?.servers && !old.servers.includes(name))
    if (old && gained.length > 0) {
      existing[index] = { ...old, servers: [...(old.servers ?? []), ...gained] }
      report.add(importing.deviceGains(label, gained))
    } else if (old) report.skip(importing.devicePresent(label))
    else if (existing.length + added.length >= MAX_DEVICES) report.skip(importing.tooManyDevices(label, MAX_DEVICES))
    else {
      const only = point.shared && names.length === servers.length ? undefined : names
      // Its old bridge did not dial it either, and another program may be using the token.
      const disabled = !point.shared && point.servers.every(({ server }) => server.disabled)
      added.push({
        url: point.url,
        disabled,
        ...(only && { servers: only }),
        ...(!point.shared && { name: names.join(', ') }),
      })
      report.add(importing.deviceAdded(label, only))
    }
  }

  const ownPoint = [...points.values()].flatMap(point => (point.shared ? [] : point.servers.map(({ name }) => name)))
  reportReach(existing, fresh, ownPoint, reading)
  const changed = added.length > 0 || existing.some((device, index) => device !== written.endpoints[index])
  return changed ? [...existing, ...added] : undefined
}
