import { GROUP_LABELS, GROUPS } from '../../config/index.ts'
import { type Context, capability, rowsOf } from '../capability.ts'
import { openApiDocument } from '../openapi.ts'
import { array, boolean, number, object, record, string } from '../schema.ts'

export function apiBaseOf({ apiPathPrefix }: Context['scope']['config']): string {
  return `${apiPathPrefix}/v1`
}

const row = object({ id: string(), method: string(), path: string(), write: boolean(), summary: string() })

export const docs = [
  capability({
    id: 'docs.info',
    route: 'GET /docs',
    summary: { zh: '查看全部能力的说明', en: 'Describe all capabilities' },
    input: object({}),
    rest: 'page',
    output: object({
      docsUrl: string(),
      openApiUrl: string(),
      groups: array(object({ group: string(), label: string(), capabilities: array(row) })),
      totalCapabilities: number(),
    }),
    handler(_input, { scope, plugin, capabilities }) {
      const base = plugin.web.origin + apiBaseOf(scope.config)
      const groups = GROUPS.map(group => ({
        group,
        label: GROUP_LABELS[group].zh,
        capabilities: rowsOf(capabilities, group, 'zh'),
      }))
      const totalCapabilities = capabilities.length
      return { docsUrl: `${base}/docs`, openApiUrl: `${base}/openapi.json`, groups, totalCapabilities }
    },
  }),
  capability({
    id: 'docs.openapi',
    route: 'GET /openapi.json',
    summary: { zh: '获取 OpenAPI 文档', en: 'The OpenAPI document' },
    input: object({}),
    rest: 'document',
    output: object({ openapi: string(), info: object({ title: string(), version: string() }), paths: record() }),
    handler: (_input, { scope, capabilities }) => openApiDocument(capabilities, apiBaseOf(scope.config)),
  }),
] as const
