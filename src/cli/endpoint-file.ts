// The devices of a bridge's own file, which are the addresses in its `mcpEndpoint`.
import { isDeepStrictEqual } from 'node:util'
import { isJson5, parseConfig } from '../bridge/import/parse.ts'
import { parseAddress, tokenIdentity } from '../config/index.ts'
import { rewrite } from '../config/rewrite.ts'
import { writeWhole } from '../core/disk.ts'
import { Failure } from '../core/failure.ts'
import { type ConfigFile, readText } from './config-file.ts'
import { standaloneConfig } from './standalone.ts'

/** `MCP_ENDPOINT` counts only while `mcpEndpoint` is empty. Naming it there keeps it, and keeps its token in `.env`. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is a placeholder of the config file
const FROM_VARIABLE = '${MCP_ENDPOINT}'

function identitiesWith(file: ConfigFile, mcpEndpoint: unknown): Set<string> {
  const { config } = standaloneConfig({ ...file, content: { ...file.content, mcpEndpoint } })
  return new Set(config.current.endpoints.map(({ url }) => tokenIdentity(url)))
}

/** The new `mcpEndpoint`. What is not a plain address stays, but for an empty string or a template's example. */
function entriesFor(file: ConfigFile, urls: readonly string[], known: readonly string[]): unknown[] {
  const removed = known.filter(url => !urls.includes(url))
  const kept = [file.content.mcpEndpoint ?? []].flat().flatMap(entry => {
    if (String(entry).includes('${')) return [entry]
    const address = parseAddress(String(entry))
    if (!address.ok) return address.reason === 'empty' || address.reason === 'placeholder' ? [] : [entry]
    const isTwin = (url: string) => tokenIdentity(url) === tokenIdentity(address.url)
    return removed.some(isTwin) ? [] : [entry]
  })
  return [...kept, ...urls.filter(url => !known.includes(url))]
}

/** The file's text with that `mcpEndpoint`. `rewrite` keeps each address with its comment, but reads no JSON5. */
async function textWith({ name, content }: ConfigFile, mcpEndpoint: string[]): Promise<string> {
  const text = readText(name) ?? ''
  if (!isJson5(text)) return rewrite(text, { ...content, mcpEndpoint })
  const { JsonObjectNode, JsonParser } = await import('@croct/json5-parser')
  const tree = JsonParser.parse(text, JsonObjectNode)
  tree.set('mcpEndpoint', tree.has('mcpEndpoint') ? tree.get('mcpEndpoint').update(mcpEndpoint) : mcpEndpoint)
  return tree.toString()
}

/** Makes `urls` the file's devices, and leaves the rest of its text as it is. */
export async function saveAddresses(file: ConfigFile, urls: readonly string[]): Promise<void> {
  const known = standaloneConfig(file).config.current.endpoints.map(({ url }) => url)
  const entries = entriesFor(file, urls, known)
  const wanted = new Set(urls.map(tokenIdentity))
  // An address can also come from a variable or an option, so the only proof is to read the result as the bridge will.
  const mcpEndpoint = [entries, [FROM_VARIABLE, ...entries]].find(candidate =>
    isDeepStrictEqual(identitiesWith(file, candidate), wanted),
  )
  if (!mcpEndpoint || file.isScript) throw new Failure('endpointSetElsewhere', { file: file.name })

  const text = await textWith(file, mcpEndpoint as string[])
  if (!isDeepStrictEqual(parseConfig(text, file.name), { ...file.content, mcpEndpoint })) {
    throw new Failure('endpointFileNotEditable', { file: file.name })
  }
  await writeWhole(file.name, text)
}
