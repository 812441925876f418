import { GROUP_LABELS, GROUPS } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import type { Language } from '../core/text.ts'
import type { Arguments } from '../core/tool.ts'
import { CAPABILITIES } from '../dshapi/capabilities/index.ts'
import { rowsOf } from '../dshapi/capability.ts'
import { notFound } from './error.ts'
import { CONSOLE, deviceOf, type Parts } from './parts.ts'
import type { CapabilityList, ToolList, ToolTrial } from './types.ts'

/** What one device is offered or, with none, what the page's console and accepted callers are. */
export function toolsOf(parts: Parts, device?: string): ToolList {
  const caller: Caller = device ? { kind: 'device', id: deviceOf(parts, device).id, voice: true } : CONSOLE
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
    coveredCapabilities: new Set(tools.flatMap(tool => tool.capabilities ?? [])).size,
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

export async function tryTool({ toolbox }: Parts, name: string, typed: Arguments, signal: AbortSignal) {
  const started = performance.now()
  const { result, onSent } = await toolbox.call(name, typed, { caller: CONSOLE, signal })
  const trial: ToolTrial = {
    text: result.content[0]?.text ?? '',
    isError: result.isError === true,
    durationMs: performance.now() - started,
  }
  return { trial, onSent }
}

/** Switches one tool of a bridged server through its `tools` filter, and leaves the others as they are. */
export function switchTool({ settings }: Parts, name: string, tool: string, enabled: boolean): Promise<void> {
  return settings.save(({ mcpServers }) => {
    const server = Object.hasOwn(mcpServers, name) ? mcpServers[name] : undefined
    if (!server) throw notFound('没有这个 MCP 服务。请刷新后再试。', 'There is no such server. Refresh and try again.')
    const { allow, deny } = server.tools
    // Off always goes through `deny`, because taking the last name out of `allow` would permit every tool.
    const tools = enabled
      ? { allow: allow.length ? [...new Set([...allow, tool])] : allow, deny: deny.filter(other => other !== tool) }
      : { allow, deny: [...new Set([...deny, tool])] }
    return { mcpServers: { ...mcpServers, [name]: { ...server, tools } } }
  })
}
