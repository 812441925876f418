import { parseArgs } from 'node:util'
import { Failure, systemCode } from '../core/failure.ts'
import { findMissingLibrary } from '../core/libraries.ts'
import { PRODUCT } from '../core/product.ts'
import { unquoted } from '../core/unquoted.ts'
import { COMMAND_HELP, type HelpLine, OPTION_HELP, SEE_HELP, USAGE } from '../messages/cli-help.ts'
import { misuse } from '../messages/failures/cli.ts'
import { causeOf } from '../messages/failures/index.ts'
import { commandWithoutLibraries } from '../messages/install.ts'
import { COMMANDS, type CommandName } from './commands.ts'
import { checkOptions, OPTIONS, type Options } from './options.ts'
import { print, printTable, warn } from './terminal.ts'

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name)

function printHelp(name?: CommandName): void {
  const usages = name ? COMMAND_HELP[name] : Object.values(COMMAND_HELP).flat()
  const options = name ? COMMANDS[name].options : (['help', 'version'] as const)
  const rows = (lines: readonly HelpLine[]) => lines.map(line => ['', ...line])
  print(USAGE)
  print('')
  printTable([...rows(usages), [], ...rows(options.map(option => OPTION_HELP[option]))])
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true, strict: false })
  // Quotes reach us when a copied path is pasted between a second pair, or into an editor's list of arguments.
  for (const key of ['config', 'home']) if (typeof values[key] === 'string') values[key] = unquoted(values[key])
  const options = values as Options
  const asksHelp = positionals[0] === 'help'
  const [name, ...args] = positionals.slice(asksHelp ? 1 : 0).map(unquoted)
  if (options.version || name === 'version') {
    print(PRODUCT.version)
    return 0
  }
  if (name !== undefined && !isCommand(name)) {
    throw new Failure('commandUnknown', { names: Object.keys(COMMANDS).join(', ') })
  }
  if (options.help || asksHelp) {
    printHelp(name)
    return 0
  }
  checkOptions(options, name ? COMMANDS[name].options : [])
  if (!name) {
    printHelp()
    return 2
  }
  const [least, most] = COMMANDS[name].args
  if (args.length < least || args.length > most) {
    throw new Failure('commandArguments', { usages: COMMAND_HELP[name].map(([usage]) => usage) })
  }
  return (await COMMANDS[name].load())(args, options)
}

// A reader such as `head` may leave early, which is no fault of ours.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

try {
  process.exitCode = await main()
} catch (error) {
  const missing = systemCode(error) === 'ERR_MODULE_NOT_FOUND' ? findMissingLibrary() : undefined
  const misused = error instanceof Failure && error.code in misuse
  warn(missing ? commandWithoutLibraries(missing.folder, missing.library) : causeOf(error))
  if (misused) warn(SEE_HELP)
  process.exitCode = misused ? 2 : 1
}
