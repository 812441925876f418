import { text } from 'node:stream/consumers'
import type { Bridge } from '../bridge/index.ts'
import { parseJsonc } from '../config/index.ts'
import { Failure } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import type { CallResult, ToolListing } from '../core/tool.ts'
import { importWords, statusWords } from '../messages/cli.ts'
import { Toolbox } from '../toolbox/index.ts'
import { bridgeExchange, chooseBridgesOverPlugin } from './bridges.ts'
import { readConfigFile } from './config-file.ts'
import { localExchange } from './control.ts'
import { ask, type Exchange } from './exchange.ts'
import type { Action, Options } from './options.ts'
import { pluginExchange, withSettings } from './plugin.ts'
import { standaloneConfig, withServers } from './standalone.ts'
import { local, print, printJson, printTable, warn } from './terminal.ts'

const SUMMARY_CHARS = 70

/** A tool, and the way to the process that has it. */
interface Offer {
  readonly listing: ToolListing
  readonly exchange: Exchange
}

async function listOffers(...exchanges: Exchange[]): Promise<Offer[]> {
  const lists = exchanges.map(async exchange => {
    const { tools } = await ask<{ tools: ToolListing[] }>(exchange, 'tools/list')
    return tools.map(listing => ({ listing, exchange }))
  })
  return (await Promise.all(lists)).flat()
}

/** Lends the tools of the running bridge or plugin or, for a `--config` that is not running, of that file's servers. */
async function withTools(
  options: Options,
  wanted: string | undefined,
  work: (offers: Offer[]) => Promise<number>,
): Promise<number> {
  const voice = !options.raw
  const query = `as=cli&voice=${Number(voice)}`
  const bridges = await chooseBridgesOverPlugin(options)
  if (bridges.length > 0) return work(await listOffers(...bridges.map(bridge => bridgeExchange(bridge, query))))
  if (options.config === undefined) {
    return withSettings(options, async settings => work(await listOffers(pluginExchange(settings, query))))
  }
  // The servers stop with the command, so there would be no late result to come back for.
  const { config, skipped } = standaloneConfig(readConfigFile(options.config), { replyWithinMs: 290_000 })
  for (const reason of skipped) warn(importWords.skipped(reason))
  const serve = async (bridge: Bridge, log: Log) => {
    for (const { name, lastError } of bridge.states()) if (lastError) warn(`${name}: ${local(lastError)}`)
    return work(await listOffers(localExchange({ config, log, toolbox: new Toolbox(config, log, [bridge]) }, voice)))
  }
  return withServers(config, serve, wanted)
}

function summaryOf({ description = '' }: ToolListing): string {
  const chars = [...description.trim()]
  return chars.length > SUMMARY_CHARS ? `${chars.slice(0, SUMMARY_CHARS - 1).join('')}…` : chars.join('')
}

export const tools: Action = (_, options) =>
  withTools(options, undefined, async offers => {
    const listed = offers.map(({ listing }) => listing)
    if (options.json) printJson(listed)
    else if (listed.length === 0) print(statusWords.noTools)
    else printTable(listed.map(tool => [tool.name, summaryOf(tool)]))
    return 0
  })

function parseArguments(json: string): object {
  try {
    return parseJsonc(json, 'JSON')
  } catch {
    // The parser speaks of files and lines, where the usual cause is a shell that took the quotes.
    throw new Failure('commandJsonInvalid')
  }
}

export const call: Action = async ([name = '', json = '{}'], options) => {
  const args = parseArguments(json === '-' ? await text(process.stdin) : json)
  return withTools(options, name, async offers => {
    // To a speaker a refusal is an ordinary result, which would end a script's call with exit code 0.
    const offer = offers.find(({ listing }) => listing.name === name)
    if (!offer) throw new Failure('commandToolUnavailable', { name })
    const result = await ask<CallResult>(offer.exchange, 'tools/call', { name, arguments: args })
    const show = result.isError ? warn : print
    if (options.json) printJson(result)
    else for (const block of result.content) show(block.text ?? `[${block.type}]`)
    return result.isError ? 1 : 0
  })
}
