import { text } from 'node:stream/consumers'
import type { Bridge } from '../bridge/index.ts'
import { parseJsonc } from '../config/index.ts'
import type { Log } from '../core/log.ts'
import type { CallResult, ToolListing } from '../core/tool.ts'
import { Toolbox } from '../toolbox/index.ts'
import { McpSession } from '../transport/index.ts'
import type { Action, Options } from './commands.ts'
import { readConfigFile } from './config-file.ts'
import { ask, type Exchange, pluginExchange, withSettings } from './plugin.ts'
import { standaloneConfig, withServers } from './standalone.ts'
import { local, pick, print, printJson, printTable, Stop, UsageError, warn } from './terminal.ts'

const SUMMARY_CHARS = 70

/** Lends the running plugin or, with `--config`, that file's servers. */
async function withTools(
  options: Options,
  tool: string | undefined,
  work: (exchange: Exchange) => Promise<number>,
): Promise<number> {
  const voice = !options.raw
  if (options.config === undefined) {
    return withSettings(options, settings => work(pluginExchange(settings, `as=cli&voice=${Number(voice)}`)))
  }
  // The servers stop with the command, so there would be no late result to come back for.
  const { config, skipped } = standaloneConfig(await readConfigFile(options.config), { replyWithinMs: 290_000 })
  for (const reason of skipped) warn(pick(`已跳过 ${reason.zh}`, `Skipped ${reason.en}`))
  const serve = (bridge: Bridge, log: Log) => {
    for (const { name, lastError } of bridge.states()) if (lastError) warn(`${name}: ${local(lastError)}`)
    const shared = {
      config,
      toolbox: new Toolbox(config, log, [bridge]),
      caller: { kind: 'cli', id: '', voice } as const,
    }
    return work(message => new Promise(send => new McpSession({ ...shared, send }).receive(message)))
  }
  return withServers(config, serve, tool)
}

const list = async (exchange: Exchange) => (await ask<{ tools: ToolListing[] }>(exchange, 'tools/list')).tools

function summaryOf({ description = '' }: ToolListing): string {
  const chars = [...description.trim()]
  return chars.length > SUMMARY_CHARS ? `${chars.slice(0, SUMMARY_CHARS - 1).join('')}…` : chars.join('')
}

export const tools: Action = (_, options) =>
  withTools(options, undefined, async exchange => {
    const listed = await list(exchange)
    if (options.json) printJson(listed)
    else if (listed.length === 0) print(pick('没有可用的工具。', 'No tools are available.'))
    else printTable(listed.map(tool => [tool.name, summaryOf(tool)]))
    return 0
  })

function argumentsOf(json: string): object {
  try {
    return parseJsonc(json, 'JSON')
  } catch {
    throw new UsageError(
      `参数必须是一个 JSON 对象，例如 '{"text": "你好"}'。如果 shell 吃掉了引号，请写 - 并从标准输入传入。`,
      `The arguments must be one JSON object, such as '{"text": "hello"}'. If the shell eats the quotes, write - and pipe it in.`,
    )
  }
}

export const call: Action = async ([name, json = '{}'], options) => {
  const args = argumentsOf(json === '-' ? await text(process.stdin) : json)
  return withTools(options, name, async exchange => {
    // To a speaker a refusal is an ordinary result, which would end a script's call with exit code 0.
    if (!(await list(exchange)).some(tool => tool.name === name)) {
      throw new Stop(
        `没有可用的工具 ${name}：它不存在、已关闭，或者权限不够。用 tools 命令查看可用的工具。`,
        `The tool ${name} is not available: it does not exist, is switched off or is not permitted. The tools command lists those that are.`,
      )
    }
    const result = await ask<CallResult>(exchange, 'tools/call', { name, arguments: args })
    const show = result.isError ? warn : print
    if (options.json) printJson(result)
    else for (const block of result.content) show(block.text ?? `[${block.type}]`)
    return result.isError ? 1 : 0
  })
}
