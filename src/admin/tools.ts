import { GROUP_LABELS, GROUPS } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { Failure } from '../core/failure.ts'
import { refusalOf } from '../core/gate.ts'
import type { Language } from '../core/text.ts'
import type { Arguments, Call, Tool } from '../core/tool.ts'
import { own } from '../core/values.ts'
import { CAPABILITIES } from '../dshapi/capabilities/index.ts'
import { rowsOf } from '../dshapi/capability.ts'
import { consoleCaller, deviceOf, type Parts } from './parts.ts'
import type { CapabilityList, ToolList, ToolTrial } from './types.ts'

/** The capabilities behind these tools that the caller may use. A tool that is listed may still refuse its writes. */
export function usableCapabilities({ settings }: Parts, caller: Caller, tools: readonly Tool[]) {
  const covered = new Set(tools.flatMap(tool => tool.capabilities ?? []))
  return CAPABILITIES.filter(
    ({ id, group, write }) =>
      covered.has(id) && !refusalOf(settings.current, caller, { group, access: write ? 'write' : 'read' }),
  )
}

/** What one device is offered or, with none, what the page's console and accepted callers are. */
export function toolsOf(parts: Parts, language: Language, device?: string): ToolList {
  const caller: Caller = device
    ? { kind: 'device', id: deviceOf(parts, device).id, voice: true }
    : consoleCaller(language)
  const tools = parts.toolbox.list(caller)
  const frame = { jsonrpc: '2.0', id: 2, result: { tools: tools.map(tool => tool.listing) } }
  return {
    mode: parts.settings.current.toolMode,
    count: tools.length,
    tools: tools.map(({ listing, writes, group, capabilities = [], server }) => ({
      name: listing.name,
      description: listing.description ?? '',
      inputSchema: listing.inputSchema,
      write: writes !== 'none',
      writes,
      groups: group ? [group] : [],
      capabilities,
      server,
    })),
    coveredCapabilities: usableCapabilities(parts, caller, tools).length,
    totalCapabilities: CAPABILITIES.length,
    bytes: Buffer.byteLength(JSON.stringify(frame)),
  }
}

export function capabilitiesOf({ settings }: Parts, language: Language): CapabilityList {
  return {
    groups: GROUPS.map(group => ({
      group,
      label: GROUP_LABELS[group][language],
      disabled: settings.current.disabledGroups.includes(group),
      capabilities: rowsOf(CAPABILITIES, group, language),
    })),
    total: CAPABILITIES.length,
  }
}

export async function tryTool({ toolbox }: Parts, name: string, typed: Arguments, call: Call) {
  const started = performance.now()
  const { result, onSent } = await toolbox.call(name, typed, call)
  const trial: ToolTrial = {
    text: result.content[0]?.text ?? '',
    isError: result.isError === true,
    durationMs: performance.now() - started,
  }
  return { trial, onSent }
}

/** Switches one tool of a bridged server through its `tools` filter, and leaves the others as they are. */
export function switchTool({ settings, bridge }: Parts, name: string, tool: string, enabled: boolean): Promise<void> {
  const listed = bridge
    .states()
    .find(server => server.name === name)
    ?.tools.find(other => other.name === tool)
  const aliases = listed?.aliases ?? [tool]
  return settings.save(({ mcpServers }) => {
    const server = own(mcpServers, name)
    if (!server) throw new Failure('adminNoSuchServer')
    const { allow, deny } = server.tools
    const adding = (names: readonly string[]) =>
      names.some(other => aliases.includes(other)) ? names : [...names, tool]
    // Off always goes through `deny`, because taking the last name out of `allow` would permit every tool.
    const tools = enabled
      ? { allow: allow.length ? adding(allow) : allow, deny: deny.filter(other => !aliases.includes(other)) }
      : { allow, deny: adding(deny) }
    return { mcpServers: { ...mcpServers, [name]: { ...server, tools } } }
  })
}
