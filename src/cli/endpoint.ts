import { text } from 'node:stream/consumers'
import { type Device, maskUrl, parseAddress, type Settings, tokenIdentity } from '../config/index.ts'
import type { Action, Options } from './commands.ts'
import { withSettings } from './plugin.ts'
import { local, pick, print, printJson, printTable, Stop, UsageError, warn } from './terminal.ts'

const WORKSPACE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/

const labelOf = ({ id, name, url }: Device) => `${name || id} (${maskUrl(url)})`

async function addressOf(given: string, others: readonly Device[] = []): Promise<string> {
  const address = parseAddress(given === '-' ? await text(process.stdin) : given, others)
  if (!address.ok) throw new Stop(address.text.zh, address.text.en)
  return address.url
}

function find({ current }: Settings, given: string): Device {
  const address = parseAddress(given)
  const identity = address.ok && tokenIdentity(address.url)
  const byId = current.endpoints.find(({ id }) => id === given)
  const named = current.endpoints.filter(({ name, url }) => (name && name === given) || tokenIdentity(url) === identity)
  const [device, second] = byId ? [byId] : named
  if (second) {
    const ids = named.map(({ id }) => id).join(', ')
    throw new Stop(`有不止一台这样的设备，请用编号：${ids}。`, `More than one device matches. Use an id: ${ids}.`)
  }
  if (!device) throw new Stop('没有这台设备。用 endpoint list 查看。', 'There is no such device. See endpoint list.')
  return device
}

function namesIn(list: string): string[] | undefined {
  if (list === 'all') return undefined
  const names = list === 'none' ? [] : list.split(/[,，]/)
  return names.map(name => name.trim()).filter(Boolean)
}

/** The properties that the options set, other than the address. */
function changesOf({ name, access, servers, workspaces, pause, resume }: Options, { current }: Settings): object {
  if (pause && resume) throw new UsageError('--pause 和 --resume 只能选一个。', 'Give either --pause or --resume.')
  const unknown = namesIn(servers ?? '')?.find(server => !Object.hasOwn(current.mcpServers, server))
  if (unknown) throw new Stop(`没有名为 ${unknown} 的 MCP 服务。`, `There is no MCP server named ${unknown}.`)
  const title = namesIn(workspaces ?? '')?.find(id => !WORKSPACE_ID.test(id))
  if (title) {
    throw new Stop(
      `${title} 不是完整的工作区编号。要按名称选择工作区，请用设置页。`,
      `${title} is not a whole workspace id. To pick workspaces by title, use the settings page.`,
    )
  }
  return {
    ...(name !== undefined && { name }),
    ...(access !== undefined && { access }),
    ...(servers !== undefined && { servers: namesIn(servers) }),
    ...(workspaces !== undefined && { workspaces: namesIn(workspaces) }),
    ...((pause || resume) && { disabled: Boolean(pause) }),
  }
}

function list(settings: Settings, json?: boolean): void {
  const { endpoints } = settings.masked()
  const shown = (names?: readonly string[]) => (names ? names.join(',') || 'none' : 'all')
  if (json) printJson(endpoints)
  else if (endpoints.length === 0) print(pick('还没有设备。', 'No devices yet.'))
  else {
    printTable([
      pick('编号 名称 权限 服务 工作区 地址', 'ID NAME ACCESS SERVERS WORKSPACES ADDRESS').split(' '),
      ...endpoints.map(({ id, name, access, disabled, servers, workspaces, url }) => [
        id,
        name,
        disabled ? pick(`${access}（已暂停）`, `${access} (paused)`) : access,
        shown(servers ?? (workspaces && [])),
        shown(workspaces),
        url,
      ]),
    ])
  }
}

/** The whole list after the change. It starts from the masked one, which keeps each device as it was written. */
async function edited(verb: string, args: readonly string[], options: Options, settings: Settings): Promise<object[]> {
  const [first = ''] = args
  const real = settings.current.endpoints
  const { endpoints } = settings.masked()
  const changes = changesOf(options, settings)
  const changing = Object.keys(changes).length > 0 || options.url !== undefined
  const changed = (device: Partial<Device>) => {
    const next = { ...device, ...changes }
    // With no list of servers, a device that is limited to workspaces would get none.
    const spelledOut = options.servers === 'all' && next.workspaces
    return spelledOut ? { ...next, servers: Object.keys(settings.current.mcpServers) } : next
  }

  if (verb === 'add' && args.length === 1 && options.url === undefined) {
    return [...endpoints, changed({ url: await addressOf(first, real) })]
  }
  if (verb === 'remove' && args.length > 0 && !changing) {
    const gone = args.map(given => find(settings, given).id)
    return endpoints.filter(({ id }) => !gone.includes(id))
  }
  if (verb === 'set' && args.length === 1 && changing) {
    const { id } = find(settings, first)
    const url = options.url === undefined ? {} : { url: await addressOf(options.url) }
    return endpoints.map(device => (device.id === id ? changed({ ...device, ...url }) : device))
  }
  if (verb === 'set' && args.length > 0 && !changing && args.every(given => given === '-' || given.includes('://'))) {
    const urls = await Promise.all(args.map(given => addressOf(given)))
    const indexOf = (url: string) => real.findIndex(device => tokenIdentity(device.url) === tokenIdentity(url))
    return urls.map(url => ({ ...endpoints[indexOf(url)], url }))
  }
  throw new UsageError(
    '用法：endpoint list、add URL、remove 设备、set 设备 选项… 或 set URL…',
    'Usage: endpoint list, add URL, remove DEVICE, set DEVICE OPTION... or set URL...',
  )
}

export const endpoint: Action = ([verb = '', ...args], options) =>
  withSettings(options, async settings => {
    if (verb === 'list' && args.length === 0) {
      list(settings, options.json)
      for (const problem of settings.problems()) warn(local(problem))
      return settings.problems().length > 0 ? 1 : 0
    }
    const { revision, current } = settings
    // Saving nothing first reports a file that cannot be read, where a search would only find no device in it.
    await settings.save({})
    await settings.save({ endpoints: await edited(verb, args, options, settings) }, { revision })
    const after = settings.current.endpoints
    const missingFrom = (others: readonly Device[]) => (device: Device) => !others.some(({ id }) => id === device.id)
    const lines = [
      ...current.endpoints.filter(missingFrom(after)).map(device => `${pick('已移除', 'Removed')} ${labelOf(device)}`),
      ...after.filter(missingFrom(current.endpoints)).map(device => `${pick('已添加', 'Added')} ${labelOf(device)}`),
    ]
    if (options.json) list(settings, true)
    else print(lines.join('\n') || pick('已保存。', 'Saved.'))
    return 0
  })
