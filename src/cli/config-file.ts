import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { type ImportSource, parseConfig } from '../bridge/import.ts'
import { Failure } from '../core/failure.ts'
import { unquoted } from '../core/unquoted.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { parseDotenv } from './dotenv.ts'

const XIAOZHI_NAMES = ['xiaozhi.config.json', 'xiaozhi.config.jsonc', 'xiaozhi.config.json5']
const NAMES = [...XIAOZHI_NAMES, 'mcp_config.json']
/** An editor keeps a project's config in such a folder, and runs its servers in the project. */
const EDITOR_FOLDERS = ['.vscode', '.cursor', '.gemini', '.claude']

export interface ConfigFile extends ImportSource {
  readonly name: string
  readonly content: Fields
  /** It is a server's script, and `content` was made up around it. */
  readonly isScript?: boolean
}

/** The working directory and the variables of the command, or those that a running bridge was started with. */
export interface Surroundings {
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
}

export const ownSurroundings = (): Surroundings => ({ cwd: process.cwd(), env: { ...process.env } })

const isFile = (path: string) => existsSync(path) && statSync(path).isFile()
const realPath = (path: string) => (existsSync(path) ? realpathSync.native(path) : resolve(path))

export const isSamePath = (a: string, b: string) => realPath(a) === realPath(b)
export const configIn = (folder: string, names = NAMES) => names.map(name => resolve(folder, name)).find(isFile)

/** The file that a path stands for: itself, or the config in that folder. */
export const pathOfConfig = (path: string) => configIn(path) ?? resolve(path)

/** Undefined unless it is a file: Python users often keep their virtual environment in a folder named `.env`. */
export function readText(file: string, tidy = (bytes: Buffer) => bytes): string | undefined {
  if (!isFile(file)) return undefined
  const bytes = tidy(readFileSync(file))
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Failure('bridgeFileNotUtf8', { file })
  return new TextDecoder().decode(bytes)
}

/** Chinese Windows saves comments as GBK, and they must not make the variables unreadable. */
const withoutForeignComments = (bytes: Buffer) =>
  isUtf8(bytes) ? bytes : Buffer.from(bytes.toString('latin1').replace(/^[ \t]*#.*/gm, ''), 'latin1')

function readEnvFile(file: string): Record<string, string> | undefined {
  const text = readText(file, withoutForeignComments)
  return text === undefined ? undefined : parseDotenv(text)
}

export const readDotenv = (folder: string) => readEnvFile(resolve(folder, '.env')) ?? {}

/** Where the two other bridges look, with the most explicit place first. */
export function findConfig({ cwd, env }: Surroundings): string | undefined {
  const pathIn = (variable: string) => resolve(cwd, unquoted(variable))
  if (env.MCP_CONFIG) return pathIn(env.MCP_CONFIG)
  const chosen = env.XIAOZHI_CONFIG_DIR ? configIn(pathIn(env.XIAOZHI_CONFIG_DIR)) : undefined
  return chosen ?? configIn(cwd) ?? configIn(join(homedir(), '.xiaozhi-client'), XIAOZHI_NAMES)
}

/** `folder`, unless the file's scripts are only in the working directory, which the Python bridges start from. */
function baseDirOf({ mcpServers }: Fields, folder: string, cwd: string): string {
  const words = Object.values(isRecord(mcpServers) ? mcpServers : {})
    .flatMap(server => (isRecord(server) ? [server.command, server.args].flat() : []))
    .filter(word => typeof word === 'string')
    .filter(word => !isAbsolute(word))
  const holdsScripts = (base: string) => words.some(word => isFile(join(base, word)))
  return !holdsScripts(folder) && holdsScripts(cwd) ? cwd : folder
}

/** Claude Code notes in the project's settings which servers of its `.mcp.json` the user has refused. */
function refusedInClaude(file: string): unknown[] {
  if (basename(file) !== '.mcp.json') return []
  return ['settings.json', 'settings.local.json'].flatMap(name => {
    const settings = join(dirname(file), '.claude', name)
    return parseConfig(readText(settings) || '{}', settings).disabledMcpjsonServers ?? []
  })
}

/** A config file, or the one in a folder, with its `.env` laid over `below`. */
export function readConfigFile(path: string, { cwd, env } = ownSurroundings(), below = {}): ConfigFile {
  const name = pathOfConfig(resolve(cwd, path))
  const text = readText(name)
  if (text === undefined) throw new Failure('bridgeFileMissing', { file: name })
  const content = parseConfig(text, name)
  const folder = dirname(name)
  const project = EDITOR_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder
  const dotenv = { ...below, ...readDotenv(project), ...readDotenv(folder) }
  // An editor never runs a server where our command happens to be typed.
  const baseDir = project === folder ? baseDirOf(content, folder, cwd) : project
  return { name, content, dotenv, env, baseDir, readEnvFile, switchedOff: refusedInClaude(name) }
}
