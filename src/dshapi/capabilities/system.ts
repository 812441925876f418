import { PRODUCT } from '../../core/product.ts'
import { fields, summary } from '../../messages/capabilities/system.ts'
import { capability } from '../capability.ts'
import { array, boolean, number, object, oneOf, record, string } from '../schema.ts'

export const system = [
  capability({
    id: 'system.status',
    route: 'GET /system/status',
    summary,
    input: object({}),
    output: object({
      name: string(),
      version: string(),
      status: oneOf(['running']),
      port: number(),
      host: string(),
      apiPrefix: string(),
      workspacesCount: number(),
      providers: array(string()),
      authEnabled: boolean(),
      uptimeSeconds: number(),
      cwd: string(),
      problems: array(string(), fields.problems),
      mcp: record(fields.mcp),
    }),
    handler: (_input, { scope, host, plugin }) => ({
      ...PRODUCT,
      status: 'running' as const,
      apiPrefix: scope.config.apiPathPrefix,
      workspacesCount: scope.workspaces().length,
      providers: host.models.providerIds(),
      authEnabled: true,
      uptimeSeconds: Math.floor(process.uptime()),
      cwd: host.cwd,
      problems: host.problems().map(problem => problem[scope.language]),
      // A spoken digest needs none of these. They cost a walk over every device, and two of DSH's slow lookups.
      get port() {
        return plugin.web.port
      },
      get host() {
        return plugin.web.host
      },
      get mcp() {
        return plugin.links()
      },
    }),
  }),
] as const
