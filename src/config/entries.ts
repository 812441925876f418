import { hash } from 'node:crypto'
import { text } from '../core/text.ts'
import { type Fields, isRecord, mapValues } from '../core/values.ts'
import { parseAddress } from './address.ts'
import { defaultsOf, type Mistake, mustBe, read } from './read.ts'
import { CHANNEL, DEVICE, MAX_CHANNELS, MAX_DEVICES, MAX_SERVERS, SERVER, type Shape } from './schema.ts'
import type { ChannelConfig, Device, ServerConfig } from './types.ts'

/** Takes the devices and servers that must not run as they are written. */
export type Halted = Set<Device | ServerConfig | ChannelConfig>

const NOT_DIALLED = text('改正之前不会连接这台设备。', 'Until then this device is not dialled.')
const NOT_STARTED = text('改正之前不会启动这个服务。', 'Until then this server is not started.')

export function idOf(url: string): string {
  return url ? `ep-${hash('sha256', url).slice(0, 8)}` : 'ep-new'
}

/** A bare address in the list is a device too. */
export function deviceFields(raw: unknown): unknown {
  return typeof raw === 'string' ? { url: raw } : raw
}

function readEntry(shape: Shape, raw: unknown, path: string, out: Mistake[]): Fields {
  return (read(shape, raw, path, out) as Fields | undefined) ?? defaultsOf(shape.properties ?? {})
}

function tooMany(path: string, count: number, limit: number): Mistake {
  return {
    path,
    found: count,
    text: text(
      `${path} 最多 ${limit} 项，现在有 ${count} 项。`,
      `${path} holds ${count} entries and the limit is ${limit}.`,
    ),
    effect: text('超出的部分不会启用。', 'Those past the limit are not used.'),
  }
}

/** One device for each item, in order. `lone` says that the only item is `endpointUrl`. */
export function readDevices(list: readonly unknown[], lone: boolean, halted: Halted, out: Mistake[]): Device[] {
  if (list.length > MAX_DEVICES) out.push(tooMany('endpoints', list.length, MAX_DEVICES))
  const ids = new Set<string>()
  return list.map((raw, index) => {
    const given = readEntry(DEVICE, deviceFields(raw), `endpoints[${index}]`, out) as Device
    const address = parseAddress(given.url)
    const url = address.ok ? address.url : given.url
    const base = given.id || idOf(url)
    let id = base
    for (let repeat = 2; ids.has(id); repeat++) id = `${base}-${repeat}`
    ids.add(id)

    const device = { ...given, id, url }
    if (!address.ok || index >= MAX_DEVICES) halted.add(device)
    // A row that is still waiting for its address is no mistake.
    if (!address.ok && address.reason !== 'empty') {
      const path = lone ? 'endpointUrl' : `endpoints[${index}].url`
      const place = device.name ? `${path} (${device.name})` : path
      const message = text(`${place}：${address.text.zh}`, `${place}: ${address.text.en}`)
      out.push({ path, found: url, text: message, effect: NOT_DIALLED })
    }
    return device
  })
}

export function readServer(raw: unknown, path: string, out: Mistake[]): ServerConfig {
  const before = out.length
  const named = isRecord(raw) ? { ...raw, type: raw.type ?? raw.transportType } : raw
  const given = readEntry(SERVER, named, path, out) as Partial<ServerConfig>
  const { command = '', url = '' } = given
  const clean = out.length === before
  if (command || !url) {
    if (!command && clean) {
      out.push(mustBe(path, text('带有 command 或 url 的对象', 'an object with a command or a url'), raw))
    } else if ([command, given.cwd, given.args].join().includes('\0')) {
      out.push(mustBe(path, text('不含 NUL 字符的命令', 'a command with no NUL character'), raw))
    }
    return { ...given, type: 'stdio', command } as ServerConfig
  }
  const parsed = URL.parse(url)
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    out.push(mustBe(`${path}.url`, text('http:// 或 https:// 开头的地址', 'an http:// or https:// address'), url))
  }
  const implied = /\/sse\/?$/.test(parsed?.pathname ?? '') ? 'sse' : 'http'
  return { ...given, type: given.type && given.type !== 'stdio' ? given.type : implied } as ServerConfig
}

export function readServers(servers: Fields, halted: Halted, out: Mistake[]): Record<string, ServerConfig> {
  const names = Object.keys(servers)
  if (names.length > MAX_SERVERS) out.push(tooMany('mcpServers', names.length, MAX_SERVERS))
  return mapValues(servers, (raw, name) => {
    const mistakes: Mistake[] = []
    const server = readServer(raw, `mcpServers.${name}`, mistakes)
    if (!name.trim()) mistakes.push(mustBe('mcpServers', text('每个服务都有名字的对象', 'servers with names'), name))
    if (mistakes.length > 0 || names.indexOf(name) >= MAX_SERVERS) halted.add(server)
    out.push(...mistakes.map(mistake => ({ ...mistake, effect: NOT_STARTED })))
    return server
  })
}

export function readChannels(list: readonly unknown[], halted: Halted, out: Mistake[]): ChannelConfig[] {
  if (list.length > MAX_CHANNELS) out.push(tooMany('notify', list.length, MAX_CHANNELS))
  const ids = new Set<string>()
  return list.map((raw, index) => {
    const mistakes: Mistake[] = []
    const given = readEntry(CHANNEL, deviceFields(raw), `notify[${index}]`, mistakes) as ChannelConfig
    if (!/^https?:$/.test(URL.parse(given.url)?.protocol ?? '')) {
      const allowed = text('http:// 或 https:// 开头的地址', 'an http:// or https:// address')
      mistakes.push(mustBe(`notify[${index}].url`, allowed, given.url))
    }
    const base = given.id || idOf(given.url).replace('ep', 'ch')
    let id = base
    for (let repeat = 2; ids.has(id); repeat++) id = `${base}-${repeat}`
    ids.add(id)
    const channel = { ...given, id }
    if (mistakes.length > 0 || index >= MAX_CHANNELS) halted.add(channel)
    const effect = text('改正之前不会向这个渠道发通知。', 'Until then this channel gets no notices.')
    out.push(...mistakes.map(mistake => ({ ...mistake, effect })))
    return channel
  })
}
