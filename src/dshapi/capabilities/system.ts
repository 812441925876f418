import { PRODUCT } from '../../core/product.ts'
import { capability } from '../capability.ts'
import { array, boolean, number, object, oneOf, record, string } from '../schema.ts'

export const system = [
  capability({
    id: 'system.status',
    route: 'GET /system/status',
    summary: { zh: '查看 DSH 和小智连接的状态', en: 'Status of DSH and of the Xiaozhi links' },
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
      mcp: record('连接的状态'),
    }),
    handler: (_input, { scope, plugin }) => ({
      ...PRODUCT,
      status: 'running' as const,
      port: plugin.web.port,
      host: plugin.web.host,
      apiPrefix: scope.config.apiPathPrefix,
      workspacesCount: scope.workspaces().length,
      providers: scope.host.models.providerIds(),
      authEnabled: true,
      uptimeSeconds: Math.floor(process.uptime()),
      cwd: scope.host.cwd,
      // It costs a walk over every device, which a spoken digest does not need.
      get mcp() {
        return plugin.links()
      },
    }),
  }),
] as const
