import { GROUP_LABELS, GROUPS } from '../config/index.ts'
import { localize } from '../core/localize.ts'
import { PRODUCT } from '../core/product.ts'
import type { Language } from '../core/text.ts'
import { CAPABILITIES } from '../dshapi/capabilities/index.ts'
import { ADMIN_BASE, consoleCaller, type Parts } from './parts.ts'
import { usableCapabilities } from './tools.ts'
import type { Status } from './types.ts'

export function statusOf(parts: Parts, language: Language): Status {
  const { settings, transport, toolbox, bridge, host, notices, log } = parts
  const config = settings.current
  const caller = consoleCaller(language)
  const tools = toolbox.list(caller)
  const usable = usableCapabilities(parts, caller, tools)
  const problems = [settings, host, transport, notices, parts].flatMap(part => part.problems())
  const apiBase = `${config.apiPathPrefix}/v1`
  return {
    plugin: PRODUCT,
    settingsFile: settings.file,
    revision: settings.revision,
    config: settings.masked(),
    baseline: settings.baseline(),
    overrides: settings.overrides(),
    transport: { ...localize(transport.status(), language), logLines: log.entries().length },
    devices: localize(transport.devices(), language),
    servers: localize([...bridge.states()], language),
    channels: localize(notices.channels(), language),
    tools: { mode: config.toolMode, count: tools.length, names: tools.map(tool => tool.listing.name) },
    groups: GROUPS.map(group => ({
      group,
      label: GROUP_LABELS[group][language],
      enabled: !config.disabledGroups.includes(group),
      capabilityCount: CAPABILITIES.filter(capability => capability.group === group).length,
      usableCount: usable.filter(capability => capability.group === group).length,
      exposed: tools.some(tool => tool.group === group),
    })),
    paths: {
      origin: parts.web.origin,
      adminBase: ADMIN_BASE,
      apiBase,
      docsUrl: `${apiBase}/docs`,
      openApiUrl: `${apiBase}/openapi.json`,
    },
    warnings: [...new Set(problems.map(problem => settings.redact(problem[language])))],
    uptimeSeconds: Math.round(process.uptime()),
  }
}
