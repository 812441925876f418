import { isUtf8 } from 'node:buffer'
import { existsSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import type { ImportSource } from '../bridge/import.ts'
import { readJsonc } from '../config/index.ts'
import { isRecord } from '../core/values.ts'
import { parseDotenv } from './dotenv.ts'
import { Stop } from './terminal.ts'

const XIAOZHI_NAMES = ['xiaozhi.config.json', 'xiaozhi.config.jsonc', 'xiaozhi.config.json5']
const NAMES = [...XIAOZHI_NAMES, 'mcp_config.json']

export interface ConfigFile extends ImportSource {
  readonly name: string
  readonly content: Record<string, unknown>
}

const isFile = (path: string) => existsSync(path) && statSync(path).isFile()
const firstIn = (folder: string, names: readonly string[]) => names.map(name => join(folder, name)).find(isFile)

export async function readDotenv(folder: string): Promise<Record<string, string>> {
  const file = resolve(folder, '.env')
  // Python users often keep their virtual environment in a folder of this name.
  if (!isFile(file)) return {}
  const bytes = await readFile(file)
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Stop(`${file} 不是 UTF-8 编码，请另存为 UTF-8。`, `${file} is not UTF-8. Save it as UTF-8.`)
  }
  return parseDotenv(new TextDecoder().decode(bytes))
}

/** Where the two other bridges look, with the most explicit place first. */
export function findConfig(env: NodeJS.ProcessEnv): string | undefined {
  if (env.MCP_CONFIG) return env.MCP_CONFIG
  const chosen = env.XIAOZHI_CONFIG_DIR ? firstIn(env.XIAOZHI_CONFIG_DIR, NAMES) : undefined
  return chosen ?? firstIn('.', NAMES) ?? firstIn(join(homedir(), '.xiaozhi-client'), XIAOZHI_NAMES)
}

/** The file's own folder, unless its scripts are only in the working directory, which the Python bridges start from. */
function baseDirOf({ mcpServers }: Record<string, unknown>, folder: string): string {
  const words = Object.values(isRecord(mcpServers) ? mcpServers : {})
    .flatMap(server => (isRecord(server) ? [server.command, server.args].flat() : []))
    .filter(word => typeof word === 'string')
    .filter(word => !isAbsolute(word))
  const holdsScripts = (base: string) => words.some(word => isFile(join(base, word)))
  return !holdsScripts(folder) && holdsScripts('.') ? resolve() : folder
}

/** A config file, or the one in a folder, with the `.env` beside it laid over `below`. */
export async function readConfigFile(path: string, below: Record<string, string> = {}): Promise<ConfigFile> {
  const name = resolve(firstIn(path, NAMES) ?? path)
  const file = await readJsonc(name)
  if (!file) throw new Stop(`没有 ${name} 这个文件。`, `There is no file ${name}.`)
  const dotenv = { ...below, ...(await readDotenv(dirname(name))) }
  return { name, content: file.value, dotenv, env: process.env, baseDir: baseDirOf(file.value, dirname(name)) }
}
