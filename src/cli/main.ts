import { parseArgs } from 'node:util'
import { ConfigError } from '../config/error.ts'
import { messageOf } from '../core/failure.ts'
import { PRODUCT } from '../core/product.ts'
import { COMMANDS, type Command, OPTION_HELP, OPTIONS, type Option, type Options } from './commands.ts'
import { local, pick, print, printTable, Stop, UsageError, warn } from './terminal.ts'

function printHelp(command?: Command): void {
  const lines = (command ? [command] : Object.values(COMMANDS)).flatMap(({ usage }) => usage)
  const options = command?.options ?? ['help', 'version']
  print(pick(`用法：${PRODUCT.name} 命令 [选项]\n`, `Usage: ${PRODUCT.name} COMMAND [OPTION]...\n`))
  const rows = (list: Command['usage']) => list.map(([usage, text]) => ['', usage, local(text)])
  printTable([...rows(lines), [], ...rows(options.map(option => OPTION_HELP[option]))])
}

/** Checked here and not by strict parsing, whose messages are English only. */
function checkOptions(options: Options, allowed: readonly Option[]): void {
  for (const [name, value] of Object.entries(options)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`
    const option = allowed.find(known => known === name)
    if (!option) throw new UsageError(`这里没有 ${flag} 这个选项。`, `There is no option ${flag} here.`)
    if (OPTIONS[option].type === 'boolean') {
      if (value !== true) throw new UsageError(`${flag} 不带值。`, `${flag} takes no value.`)
    } else if (value === true || String(value).startsWith('--')) {
      throw new UsageError(`${flag} 后面要有一个值。`, `${flag} needs a value.`)
    }
  }
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true, strict: false })
  const options = values as Options
  const asksHelp = positionals[0] === 'help'
  const [name, ...args] = asksHelp ? positionals.slice(1) : positionals
  if (options.version || name === 'version') {
    print(PRODUCT.version)
    return 0
  }
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  if (name !== undefined && !command) {
    const names = Object.keys(COMMANDS).join(', ')
    throw new UsageError(`没有这个命令。可用的命令：${names}。`, `There is no such command. The commands are ${names}.`)
  }
  if (options.help || asksHelp) {
    printHelp(command)
    return 0
  }
  checkOptions(options, command?.options ?? [])
  if (!command) {
    printHelp()
    return 2
  }
  if (args.length < command.args[0] || args.length > command.args[1]) {
    const usage = command.usage.map(([line]) => `\n  ${PRODUCT.name} ${line}`).join('')
    throw new UsageError(`参数个数不对。用法：${usage}`, `Wrong number of arguments. Usage:${usage}`)
  }
  return (await command.load())(args, options)
}

// A reader such as `head` may leave early, which is no fault of ours.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

try {
  process.exitCode = await main()
} catch (error) {
  warn(error instanceof ConfigError ? local(error.text) : messageOf(error))
  if (error instanceof UsageError) warn(pick(`详见 ${PRODUCT.name} --help`, `See ${PRODUCT.name} --help`))
  process.exitCode = error instanceof Stop ? error.exitCode : 1
}
