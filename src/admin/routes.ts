import type { Context } from 'hono'
import { CHANNEL_FIELDS, DEVICE_FIELDS, FIELDS, SERVER_FIELDS } from '../config/index.ts'
import type { NodeEnv } from '../core/hono.ts'
import { localize } from '../core/localize.ts'
import type { Language } from '../core/text.ts'
import { checkAddress, targetOf } from './address.ts'
import { type Body, optional, required } from './body.ts'
import { importConfig } from './import.ts'
import { noticeRoutes } from './notices.ts'
import { consoleCaller, deviceOf, type Parts } from './parts.ts'
import { logsOf, reportOf } from './report.ts'
import { statusOf } from './status.ts'
import { capabilitiesOf, switchTool, toolsOf, tryTool } from './tools.ts'
import type { Form, WorkspaceView } from './types.ts'

/** Gives the envelope's `data`. */
type Route = (request: { c: Context<NodeEnv>; body: Body; language: Language }) => unknown

const FORM: Form = { keys: FIELDS, device: DEVICE_FIELDS, server: SERVER_FIELDS, channel: CHANNEL_FIELDS }

export function routesOf(parts: Parts): Record<`${'GET' | 'POST' | 'PATCH'} /${string}`, Route> {
  const { settings, transport, host } = parts
  const idOf = (body: Body) => {
    const id = optional(body, 'id', 'string')
    return id ? deviceOf(parts, id).id : undefined
  }

  return {
    ...noticeRoutes(parts),
    'GET /status': ({ language }) => statusOf(parts, language),
    'GET /form': () => FORM,
    'GET /workspaces': (): WorkspaceView[] =>
      host.workspaces.list().map(({ id, title, path }) => ({ id, title, path })),
    'GET /tools': ({ c, language }) => toolsOf(parts, language, c.req.query('device')),
    'GET /capabilities': ({ language }) => capabilitiesOf(parts, language),
    'GET /logs': ({ language }) => logsOf(parts, language),
    'GET /report': ({ language }) => ({ text: reportOf(parts, language) }),

    async 'PATCH /config'({ c, body, language }) {
      await settings.save(body, { revision: c.req.query('revision') })
      return statusOf(parts, language)
    },
    async 'POST /config/edits'({ body, language }) {
      const edits = required(body, 'edits', 'objects').map(edit => ({
        path: required(edit, 'path', 'strings'),
        from: edit.from,
        to: edit.to ?? undefined,
        reset: optional(edit, 'reset', 'boolean'),
      }))
      await settings.saveEdits(edits)
      return statusOf(parts, language)
    },
    async 'POST /config/reset'({ c, language }) {
      const backup = await settings.reset({ revision: c.req.query('revision') })
      return { ...statusOf(parts, language), backup }
    },
    'POST /secrets/reveal': ({ body }) => ({ value: settings.current[required(body, 'key', 'generatedKey')] }),
    async 'POST /secrets/regenerate'({ body, language }) {
      await settings.regenerate(required(body, 'key', 'generatedKey'))
      return statusOf(parts, language)
    },
    'POST /import': ({ body, language }) => importConfig(parts, body, language),
    async 'POST /servers/tool'({ body, language }) {
      const server = required(body, 'server', 'string')
      await switchTool(parts, server, required(body, 'tool', 'string'), required(body, 'enabled', 'boolean'))
      return statusOf(parts, language)
    },

    'POST /address/check': ({ body, language }) => checkAddress(parts, body, language),
    'POST /reconnect'({ body, language }) {
      transport.reconnect(idOf(body))
      return statusOf(parts, language)
    },
    async 'POST /test'({ body, language }) {
      const id = idOf(body)
      const url = optional(body, 'url', 'string')
      const startedAt = Date.now()
      const report = await transport.test(!id && url ? targetOf(parts, url) : { id })
      return { ...localize(report, language), startedAt, endedAt: Date.now() }
    },
    async 'POST /tools/call'({ c, body, language }) {
      const args = optional(body, 'arguments', 'object') ?? {}
      const { trial, onSent } = await tryTool(parts, required(body, 'name', 'string'), args, {
        caller: consoleCaller(language),
        signal: c.req.raw.signal,
      })
      if (!c.req.raw.signal.aborted) onSent?.()
      return trial
    },
  }
}
