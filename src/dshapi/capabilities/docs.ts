import { GROUP_LABELS, GROUPS } from '../../config/index.ts'
import { languageOf } from '../../core/gate.ts'
import { summary } from '../../messages/capabilities/docs.ts'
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
    summary: summary.info,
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
      const language = languageOf(scope.config, scope.caller)
      const main = capabilities.filter(({ partOf }) => !partOf)
      const groups = GROUPS.map(group => ({
        group,
        label: GROUP_LABELS[group][language],
        capabilities: rowsOf(main, group, language),
      }))
      const totalCapabilities = main.length
      return { docsUrl: `${base}/docs`, openApiUrl: `${base}/openapi.json`, groups, totalCapabilities }
    },
  }),
  capability({
    id: 'docs.openapi',
    route: 'GET /openapi.json',
    summary: summary.openapi,
    input: object({}),
    rest: 'document',
    output: object({ openapi: string(), info: object({ title: string(), version: string() }), paths: record() }),
    handler: (_input, { scope, capabilities }) =>
      openApiDocument(capabilities, apiBaseOf(scope.config), languageOf(scope.config, scope.caller)),
  }),
] as const
