// Where in its file each program keeps its servers.
import { win32 } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Fields, isRecord, mapValues } from '../../core/values.ts'
import { fieldsIn, isServer, itemsIn } from './dialects.ts'

/** VS Code's `settings.json`, in its two spellings, then its workspace file and its dev container file. */
const VS_CODE_SECTIONS: readonly ((file: Fields) => unknown)[] = [
  file => file,
  file => file.mcp,
  file => ({ servers: file['mcp.servers'], inputs: file['mcp.inputs'] }),
  file => fieldsIn(file.settings).mcp,
  file => fieldsIn(fieldsIn(file.customizations).vscode).mcp,
]

/** The keys of a whole file that say which servers it has, and which are on. */
export const SERVER_LIST_KEYS = [
  'mcpServers',
  'servers',
  'mcp',
  'mcp.servers',
  'mcp.inputs',
  'settings',
  'customizations',
  'projects',
  'inputs',
  'mcpServerConfig',
  'excludeMCPServers',
  'allowMCPServers',
  'disabledMcpServers',
]

const sectionsOf = (file: Fields) => VS_CODE_SECTIONS.map(section => fieldsIn(section(file)))

/** The values that VS Code would ask its user for. */
export function inputsIn(file: Fields): Fields[] {
  return itemsIn(...sectionsOf(file).map(({ inputs }) => inputs)).filter(isRecord)
}

/** Cherry Studio keeps each server under a random id, with its name inside. */
function withOwnNames(servers: Fields): Fields {
  const named = new Map<string, unknown>()
  for (const [key, server] of Object.entries(servers)) {
    const { name, isActive } = fieldsIn(server)
    const free = typeof name === 'string' && name.trim() && !named.has(name) && !Object.hasOwn(servers, name)
    named.set(free && isActive !== undefined ? name : key, server)
  }
  return Object.fromEntries(named)
}

/** By default Claude Code keeps a server under its project's path in `~/.claude.json`, and runs it in that folder. */
function withProjectServers(global: Fields, projects: Fields): Fields {
  const servers = new Map(Object.entries(global))
  for (const [folder, project] of Object.entries(projects)) {
    const { mcpServers, disabledMcpServers } = fieldsIn(project)
    for (const [name, raw] of Object.entries(fieldsIn(mcpServers))) {
      const server = {
        ...(fieldsIn(raw).command !== undefined && { cwd: folder }),
        ...fieldsIn(raw),
        ...(itemsIn(disabledMcpServers).includes(name) && { disabled: true }),
      }
      // `win32` reads the paths of both systems.
      const choices = [name, `${name}-${win32.basename(folder)}`]
      const free = choices.find(choice => !servers.has(choice) || isDeepStrictEqual(servers.get(choice), server))
      servers.set(free ?? `${name}-${folder}`, server)
    }
  }
  return Object.fromEntries(servers)
}

/** Whether the file is only servers by their names, as a snippet often is. `endpoint add` may have added its key. */
export function hasNoWrapper({ mcpEndpoint: _, ...rest }: Fields): boolean {
  return Object.keys(rest).length > 0 && Object.values(rest).every(isServer)
}

/** Every server in the file, by name. */
export function serversIn(file: Fields): Fields {
  if (hasNoWrapper(file)) return withOwnNames(mapValues(file, value => (isServer(value) ? value : undefined)))
  const lists = [...sectionsOf(file).map(({ servers }) => servers), file.mcpServers]
  const servers = Object.fromEntries(lists.flatMap(list => Object.entries(fieldsIn(list))))
  return withProjectServers(withOwnNames(servers), fieldsIn(file.projects))
}
