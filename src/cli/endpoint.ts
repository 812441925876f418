import { text } from 'node:stream/consumers'
import { type Config, type Device, parseAddress, type Settings, tokenIdentity } from '../config/index.ts'
import { Failure } from '../core/failure.ts'
import { maskUrl } from '../core/secrets/index.ts'
import { endpointWords, statusWords } from '../messages/cli.ts'
import { demandAddress } from './address.ts'
import { askBridge, chooseBridgesOverPlugin, type RunningBridge } from './bridges.ts'
import { configIn } from './config-file.ts'
import { saveAddresses } from './endpoint-file.ts'
import { launchHere, readLaunch } from './launch.ts'
import type { Action, Options } from './options.ts'
import { withSettings } from './plugin.ts'
import { standaloneConfig } from './standalone.ts'
import { print, printJson, printTable, warn } from './terminal.ts'

const WORKSPACE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/
/** The options that set something other than a device's address. */
const PROPERTIES = ['name', 'access', 'servers', 'workspaces', 'pause', 'resume'] as const

/** One device of the list as it is to be: the one that it was, if any, and what changes in it. */
interface Row {
  readonly from?: Device
  readonly changes: { readonly url?: string }
}

async function readAddress(given: string, others?: readonly Device[]): Promise<string> {
  return demandAddress(given === '-' ? await text(process.stdin) : given, others)
}

function findDevice({ endpoints }: Config, given: string): Device {
  const address = parseAddress(given)
  const identity = address.ok && tokenIdentity(address.url)
  const byId = endpoints.find(({ id }) => id === given)
  const named = endpoints.filter(({ name, url }) => (name && name === given) || tokenIdentity(url) === identity)
  const [device, second] = byId ? [byId] : named
  if (second) throw new Failure('endpointAmbiguous', { ids: named.map(({ id }) => id).join(', ') })
  if (!device) throw new Failure('endpointUnknown')
  return device
}

function namesIn(list: string): string[] | undefined {
  if (list === 'all') return undefined
  // A Chinese keyboard types the full-width comma.
  const names = list === 'none' ? [] : list.split(/[,\uff0c]/)
  return names.map(name => name.trim()).filter(Boolean)
}

/** The properties that the options set on a device, other than its address. */
function changesOf({ name, access, servers, workspaces, pause, resume }: Options, config: Config, from?: Device) {
  const unknown = namesIn(servers ?? '')?.find(server => !Object.hasOwn(config.mcpServers, server))
  if (unknown) throw new Failure('endpointServerUnknown', { name: unknown })
  const title = namesIn(workspaces ?? '')?.find(id => !WORKSPACE_ID.test(id))
  if (title) throw new Failure('endpointWorkspaceNotId', { given: title })
  // With no list of servers, a device that is limited to workspaces would get none.
  const limited = workspaces === undefined ? from?.workspaces : namesIn(workspaces)
  return {
    ...(name !== undefined && { name }),
    ...(access !== undefined && { access }),
    ...(servers !== undefined && { servers: namesIn(servers) ?? (limited && Object.keys(config.mcpServers)) }),
    ...(workspaces !== undefined && { workspaces: namesIn(workspaces) }),
    ...((pause || resume) && { disabled: Boolean(pause) }),
  }
}

/** The whole list after the change. */
async function planRows([verb, ...args]: readonly string[], options: Options, config: Config): Promise<Row[]> {
  const [first = ''] = args
  const { endpoints } = config
  const rows = endpoints.map(from => ({ from, changes: {} }))
  const changing = options.url !== undefined || PROPERTIES.some(option => option in options)

  if (verb === 'add' && args.length === 1 && options.url === undefined) {
    return [...rows, { changes: { url: await readAddress(first, endpoints), ...changesOf(options, config) } }]
  }
  if (verb === 'remove' && args.length > 0 && !changing) {
    const gone = args.map(given => findDevice(config, given))
    return rows.filter(({ from }) => !gone.includes(from))
  }
  if (verb === 'set' && args.length === 1 && changing) {
    const from = findDevice(config, first)
    const url = options.url === undefined ? {} : { url: await readAddress(options.url) }
    return rows.map(row =>
      row.from === from ? { from, changes: { ...url, ...changesOf(options, config, from) } } : row,
    )
  }
  if (verb === 'set' && args.length > 0 && !changing && args.every(given => given === '-' || given.includes('://'))) {
    const urls = await Promise.all(args.map(given => readAddress(given)))
    const deviceAt = (url: string) => endpoints.find(device => tokenIdentity(device.url) === tokenIdentity(url))
    return urls.map(url => ({ from: deviceAt(url), changes: { url } }))
  }
  throw new Failure('endpointUsage')
}

function printList(endpoints: readonly Device[], json?: boolean): void {
  const shown = (names?: readonly string[]) => (names ? names.join(',') || 'none' : 'all')
  if (json) printJson(endpoints)
  else if (endpoints.length === 0) print(statusWords.noDevices)
  else {
    printTable([
      endpointWords.columns,
      ...endpoints.map(({ id, name, access, disabled, servers, workspaces, url }) => [
        id,
        name,
        disabled ? endpointWords.paused(access) : access,
        shown(servers ?? (workspaces && [])),
        shown(workspaces),
        url,
      ]),
    ])
  }
}

function printChange(before: readonly Device[], after: readonly Device[], file: string): void {
  const labelsOnlyIn = (these: readonly Device[], others: readonly Device[]) =>
    these
      .filter(device => !others.some(({ id }) => id === device.id))
      .map(({ id, name, url }) => `${name || id} (${maskUrl(url)})`)
  for (const label of labelsOnlyIn(before, after)) print(endpointWords.removed(label))
  for (const label of labelsOnlyIn(after, before)) print(endpointWords.added(label))
  print(endpointWords.saved(file))
}

const isListing = (args: readonly string[]) => args.length === 1 && args[0] === 'list'

async function inSettings(args: readonly string[], options: Options, settings: Settings): Promise<number> {
  const nearby = options.plugin || options.home !== undefined ? undefined : configIn('.')
  if (nearby) warn(endpointWords.notThisFile(nearby))
  if (isListing(args)) {
    printList(settings.masked().endpoints, options.json)
    for (const problem of settings.problems()) warn(problem)
    return settings.problems().length > 0 ? 1 : 0
  }
  const { revision, current } = settings
  // The masked list has each device as it was written, without what the other layers add.
  const written = settings.masked().endpoints
  // Saving nothing first reports a file that cannot be read, where a search would only find no device in it.
  await settings.save({})
  const rows = await planRows(args, options, current)
  const endpoints = rows.map(({ from, changes }) => ({ ...written.find(({ id }) => id === from?.id), ...changes }))
  await settings.save({ endpoints }, { revision })
  if (options.json) printList(settings.masked().endpoints, true)
  else printChange(current.endpoints, settings.current.endpoints, settings.file)
  return 0
}

/** In the file of the running `bridges` or, with none, in that of `--config`. */
async function inBridgeFile(args: readonly string[], options: Options, bridges: RunningBridge[]): Promise<number> {
  const [bridge, second] = bridges
  const launch = bridge ? await askBridge(bridge, 'launch') : launchHere(undefined, { config: options.config })
  const read = () => {
    const { file } = readLaunch(second ? { ...launch, name: undefined } : launch)
    const { current } = standaloneConfig(file).config
    return { file, current, masked: current.endpoints.map(device => ({ ...device, url: maskUrl(device.url) })) }
  }
  const { file, current, masked } = read()
  if (isListing(args)) {
    printList(masked, options.json)
    return 0
  }
  const option = PROPERTIES.find(option => option in options)
  if (option) throw new Failure('endpointOptionNotInFile', { file: file.name, flag: `--${option}` })
  if (second) throw new Failure('endpointFileShared', { file: file.name })
  const rows = await planRows(args, options, current)
  await saveAddresses(
    file,
    rows.flatMap(({ from, changes }) => changes.url ?? from?.url ?? []),
  )
  if (bridge) await askBridge(bridge, 'reload')
  const after = read()
  if (options.json) printList(after.masked, true)
  else printChange(current.endpoints, after.current.endpoints, file.name)
  return 0
}

export const endpoint: Action = async (args, options) => {
  const bridges = await chooseBridgesOverPlugin(options)
  if (bridges.length > 0 || options.config !== undefined) return inBridgeFile(args, options, bridges)
  return withSettings(options, settings => inSettings(args, options, settings))
}
