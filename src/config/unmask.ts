import { Failure } from '../core/failure.ts'
import * as secrets from '../core/secrets/index.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { parseAddress } from './address.ts'
import { same } from './edits.ts'
import { mask, shapeWithin } from './mask.ts'
import { type Place, placeWithin } from './place.ts'
import type { Shape } from './schema.ts'
import type { Config } from './types.ts'

const { MASK, URL_MASK, hasMask, maskArgs, maskUrl, splitUrl } = secrets

/** The scheme counts too: a secret for wss:// must not go out over ws://. */
function originOf(url: unknown): string {
  const { scheme, host } = splitUrl(String(url ?? '').trim())
  return URL.parse(scheme + host)?.origin ?? scheme + host
}

/** The stored text of each masked part, so that a path or a query can be edited around its secret. */
function restoreUrl(sent: string, stored: string): string {
  const [parts, old] = [splitUrl(sent), splitUrl(stored)]
  const hidden = splitUrl(maskUrl(stored)).segments
  const segments = old.segments.filter((_, at) => hidden[at] === URL_MASK)
  const pairs = Map.groupBy(old.pairs, pair => secrets.splitPair(pair)[0] + URL_MASK)
  return secrets.joinUrl({
    ...parts,
    user: (parts.user === `${URL_MASK}@` && old.user) || parts.user,
    segments: parts.segments.map(segment => (segment === URL_MASK && segments.shift()) || segment),
    pairs: parts.pairs.map(pair => pairs.get(pair)?.shift() ?? pair),
    fragment: (parts.fragment === `#${URL_MASK}` && old.fragment) || parts.fragment,
  })
}

/** A masked argument stands for the stored one that looks the same behind the same flag. */
function restoreArgs(sent: readonly unknown[], stored: readonly string[]): unknown[] {
  const keyOf = (args: readonly string[], at: number) =>
    `${args[at] === MASK ? secrets.flagBefore(args, at) : ''} ${args[at]}`
  const [shown, given] = [maskArgs(stored), sent.map(String)]
  const originals = Map.groupBy(stored, (_, at) => keyOf(shown, at))
  const places = Map.groupBy([...given.keys()], at => keyOf(given, at))
  const landmarks = (args: readonly string[]) =>
    args.filter((arg, at) => args.indexOf(arg) === at && args.lastIndexOf(arg) === at)
  const [before, after] = [landmarks(shown), landmarks(given)]
  const isReordered = !same(
    before.filter(arg => after.includes(arg)),
    after.filter(arg => before.includes(arg)),
  )
  return sent.map((arg, at) => {
    const [olds, ats = []] = [originals.get(keyOf(given, at)), places.get(keyOf(given, at))]
    // With one of two equal masks gone, or the arguments around them moved, there is no telling which is which.
    const isClear = olds?.length === ats.length && !(isReordered && new Set(olds).size > 1)
    return isClear ? olds[ats.indexOf(at)] : arg
  })
}

/** `***` is a mask only in an address: a password or a glob may well hold it. */
function isMasked(shape: Shape, value: unknown): boolean {
  if (typeof value !== 'string') return false
  const isAddress = shape.secret === 'url' || shape.secret === 'webhook' || value.includes('://')
  return isAddress ? hasMask(value) : value.includes(MASK)
}

/** `sent` with each mask replaced by what it stands for in `stored`. One that stands for nothing is refused. */
export function unmask(
  shape: Shape | undefined,
  sent: unknown,
  stored: unknown,
  place: Place,
  refusal: 'maskWithoutSecret' | 'maskForNewHost' = 'maskWithoutSecret',
): unknown {
  if (shape?.secret) {
    if (stored && same(typeof sent === 'string' ? sent.trim() : sent, mask(shape, stored))) return stored
    const olds = [stored ?? []].flat() as string[]
    let value = sent
    if (shape.secret === 'url' && isMasked(shape, sent)) value = restoreUrl(String(sent).trim(), olds[0] ?? '')
    if (shape.secret === 'args' && Array.isArray(sent)) value = restoreArgs(sent, olds)
    if ([value].flat().some(part => isMasked(shape, part) && !olds.includes(part as string))) {
      throw new Failure(refusal, place)
    }
    return value
  }
  if (!shape || !isRecord(sent)) return sent
  const olds = isRecord(stored) ? stored : {}
  return mapValues(sent, (value, name) => {
    const twin = shape.rule === 'headers' && Object.keys(olds).find(old => old.toLowerCase() === name.toLowerCase())
    const inner = shapeWithin(shape, name)
    return unmask(inner, value, own(olds, name) ?? own(olds, twin || name), placeWithin(place, name, inner), refusal)
  })
}

/** Who gets an entry's secrets: its command, or else its host. */
function receiverOf({ command, url }: Fields): unknown {
  const pasted = parseAddress(String(url))
  return command || originOf(pasted.ok ? pasted.url : url)
}

/** A program such as mcp-remote passes its secrets on to the address in its arguments. */
function hostsInArgs({ args }: Fields): string[] {
  return ([args].flat().join(' ').match(secrets.URL_IN_TEXT) ?? []).map(originOf)
}

/** A device, channel or server with its secrets in clear. They are not handed to another host or command. */
export function unmaskEntry(shape: Shape, sent: unknown, old: Fields | undefined, place: Place): unknown {
  // An entry that had no address yet has no host to be tied to.
  if (!isRecord(sent) || !(old?.url || old?.command)) return unmask(shape, sent, old, place)
  const known = [old, mask(shape, old) as Fields]
  const stays =
    known.map(receiverOf).includes(receiverOf(sent)) &&
    hostsInArgs(sent).every(host => known.flatMap(hostsInArgs).includes(host))
  return stays ? unmask(shape, sent, old, place) : unmask(shape, sent, undefined, place, 'maskForNewHost')
}

/** Global headers go to every device, so a host that no device had gets only those that this save spells out. */
export function guardGlobalHeaders(before: Config, after: Config, sent: unknown): void {
  const origins = new Set(before.endpoints.filter(({ url }) => url).map(({ url }) => originOf(url)))
  const kept = Object.keys(after.endpointHeaders).filter(name => {
    const given = isRecord(sent) ? own(sent, name) : undefined
    return after.endpointHeaders[name] && (given === undefined || String(given).includes(MASK))
  })
  for (const { url, headers } of after.endpoints) {
    if (!url || origins.size === 0 || origins.has(originOf(url))) continue
    const replaced = Object.keys(headers).map(name => name.toLowerCase())
    const header = kept.find(name => !replaced.includes(name.toLowerCase()))
    if (header) throw new Failure('globalHeaderForNewHost', { header, origin: originOf(url) })
  }
}
