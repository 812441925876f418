import type { Context } from 'hono'
import type { Settings } from '../config/index.ts'
import { localize } from '../core/localize.ts'
import type { Language } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import { findMistake, nameOf } from '../notify/check.ts'
import type { ChannelCheck, Notices, TabReport } from '../notify/types.ts'
import { type Body, required } from './body.ts'

interface Request {
  c: Context
  body: Body
  language: Language
}

function readReport(body: Body): TabReport {
  const { idleMs, speaks, done } = body
  return {
    tab: required(body, 'tab', 'string'),
    idleMs: Number(idleMs) || 0,
    desktop: required(body, 'desktop', 'boolean'),
    speaks: Array.isArray(speaks) ? speaks : [],
    done: isRecord(done) ? { id: Number(done.id), ok: typeof done.ok === 'boolean' ? done.ok : undefined } : undefined,
  }
}

export function noticeRoutes({ settings, notices }: { settings: Settings; notices: Notices }) {
  /** The form's channel may be unsaved, and may hold the masks of a saved one. */
  const channelIn = (body: Body) => settings.unmaskChannel(required(body, 'channel', 'object'))
  return {
    'POST /notices/check'({ body, language }: Request) {
      const channel = channelIn(body)
      return localize<ChannelCheck>({ name: nameOf(channel), mistake: findMistake(channel) }, language)
    },
    'POST /notices/test': async ({ body, language }: Request) =>
      localize(await notices.test(channelIn(body)), language),
    'POST /notices/tab': ({ c, body }: Request) => notices.poll(readReport(body), c.req.raw.signal),
  }
}
