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
      port: plugin.web.port,
      host: plugin.web.host,
      apiPrefix: scope.config.apiPathPrefix,
      workspacesCount: scope.workspaces().length,
      providers: host.models.providerIds(),
      authEnabled: true,
      uptimeSeconds: Math.floor(process.uptime()),
      cwd: host.cwd,
      problems: host.problems().map(problem => problem[scope.language]),
      // It costs a walk over every device, which a spoken digest does not need.
      get mcp() {
        return plugin.links()
      },
    }),
  }),
] as const
