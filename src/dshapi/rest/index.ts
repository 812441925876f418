import { unescape as percentDecode } from 'node:querystring'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import type { LiveConfig } from '../../config/index.ts'
import type { Caller } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import { handlerOf, type NodeEnv } from '../../core/hono.ts'
import { bearerOf, failureBody, matchesSecret, type RequestHandler, readBody, successBody } from '../../core/http.ts'
import type { Log } from '../../core/log.ts'
import { isRecord } from '../../core/values.ts'
import { explain } from '../../messages/failures/index.ts'
import { routeFailed } from '../../messages/rest.ts'
import { apiBaseOf } from '../capabilities/docs.ts'
import { type OutputOf, ROUTES } from '../capabilities/index.ts'
import type { Channel, Description } from '../capability.ts'
import type { LocalInvoker } from '../invoker.ts'
import { needsKey, takesJson } from '../openapi.ts'
import { docsPage } from './docs-page.ts'
import { streamed } from './events.ts'
import { jsonBody, safeJson } from './json.ts'
import { download, uploadsOf } from './transfer.ts'

const CALLER: Caller = { kind: 'rest', id: '', voice: false }
const MAX_JSON_MIB = 10
const OPENAI = '/openai'
const JSON_HEADERS = { 'content-type': 'application/json; charset=utf-8' }

export interface RestOptions {
  readonly config: LiveConfig
  readonly invoker: LocalInvoker
  readonly log: Log
  /** Ends the streams and waits that are open. */
  readonly signal: AbortSignal
}

async function inputOf(c: Context<NodeEnv>, capability: Description): Promise<Record<string, unknown>> {
  if (!takesJson(capability)) return { ...c.req.query(), ...c.req.param() }
  const text = await readBody(c.env.incoming, MAX_JSON_MIB * 1024 * 1024)
  if (text === undefined) throw new Failure('restBodyTooLarge', { maxMib: MAX_JSON_MIB })
  let body: unknown
  try {
    body = text.trim() ? JSON.parse(text) : {}
  } catch {
    // The parser's own message quotes the body, which may hold a secret.
    throw new Failure('restBodyNotJson')
  }
  if (!isRecord(body)) throw new Failure('restBodyNotObject')
  return { ...(capability.bodyField ? { [capability.bodyField]: body } : body), ...c.req.param() }
}

/** OpenAI clients have a base address of their own, to which some apps add `/v1`. */
function pathsOf({ path, rest }: Description): string[] {
  if (rest === 'chat') return [path, OPENAI + path, `${OPENAI}/v1${path}`]
  return path.startsWith(OPENAI) ? [path, path.replace(OPENAI, `${OPENAI}/v1`)] : [path]
}

/** The REST routes of all capabilities, for the config as it is now. */
export function restHandler({ config, invoker, log, signal: lifetime }: RestOptions): RequestHandler {
  const base = apiBaseOf(config.current)
  const app = new Hono<NodeEnv>().basePath(base)

  const stringify = (data: unknown) => safeJson(config, data)

  /** An error as the client is told it. A fault, unlike a refusal, is also logged. */
  function report(c: Context<NodeEnv>, error: unknown) {
    const { kind, status, text } = explain(error)
    if (status >= 500) log.add('error', routeFailed(`${c.req.method} ${c.req.path}`, text), { device: CALLER.kind })
    return { code: kind, message: config.redact(text[config.current.language]) }
  }

  function refuse(c: Context<NodeEnv>, error: unknown): Response {
    // A failed turn has already run, and the OpenAI client would otherwise send its prompt twice more.
    const headers = { ...JSON_HEADERS, 'x-should-retry': 'false' }
    const failure = report(c, error)
    const body = c.req.path.startsWith(base + OPENAI)
      ? { error: { ...failure, type: failure.code } }
      : failureBody(failure)
    return c.json(body, explain(error).status, headers)
  }

  async function answer(c: Context<NodeEnv>, capability: (typeof ROUTES)[number]): Promise<Response> {
    const input = await inputOf(c, capability)
    const signal = AbortSignal.any([lifetime, c.req.raw.signal])
    const invoke = (channel?: Channel) => invoker.invoke(capability.id, input, CALLER, { signal, ...channel })
    const bare = (output: unknown) => c.body(stringify(output), 200, JSON_HEADERS)
    const enveloped = (output: unknown) =>
      c.body(jsonBody(config, successBody(output)), capability.created?.(output) ? 201 : 200, JSON_HEADERS)

    switch (capability.rest) {
      case 'events':
        return streamed(c, emit => invoke({ emit }), {
          stringify,
          plain: enveloped,
          failed(error, emit) {
            emit('error', report(c, error))
            emit('done', '[DONE]')
          },
        })
      case 'chat':
        return streamed(c, emit => invoke({ emit }), {
          stringify,
          plain: bare,
          failed: (error, emit) => emit('', { error: report(c, error) }),
        })
      case 'download':
        return download((await invoke()) as OutputOf<'files.download'>, c.env.incoming.method === 'HEAD')
      case 'upload': {
        const name =
          c.req.query('filename') ?? percentDecode(Buffer.from(c.req.header('x-filename') ?? '', 'latin1').toString())
        return enveloped(await invoke({ uploads: uploadsOf(c.env.incoming, name, config.current.maxUploadBytes) }))
      }
      case 'page':
        await invoke()
        c.header('content-security-policy', "default-src 'none'; style-src 'unsafe-inline'")
        return c.html(docsPage(`${new URL(c.req.url).origin}${base}`, config.current.language))
      case 'document':
        return bare(await invoke())
      default:
        return enveloped(await invoke())
    }
  }

  if (config.current.cors) {
    const origin = (given: string) => given
    // With no list, the headers that are asked for are allowed. OpenAI's clients send a dozen of their own.
    app.use(`${OPENAI}/*`, cors({ origin }))
    app.use(cors({ origin, allowHeaders: ['Content-Type', 'Authorization', 'X-API-Key', 'X-Filename', 'Accept'] }))
  }
  app.use(async (c, next) => {
    await next()
    c.header('x-content-type-options', 'nosniff')
    if (!c.res.headers.has('cache-control')) c.header('cache-control', 'no-store')
  })
  for (const capability of ROUTES.filter(capability => !needsKey(capability))) {
    app.get(capability.path, c => answer(c, capability))
  }
  app.use(async (c, next) => {
    const given = [bearerOf(c.req.header('authorization')), c.req.header('x-api-key')]
    if (!given.some(key => matchesSecret(key, config.current.apiKey))) {
      throw new Failure('apiKeyWrong')
    }
    await next()
  })
  for (const capability of ROUTES.filter(needsKey)) {
    app.on(capability.method, pathsOf(capability), c => answer(c, capability))
  }
  app.notFound(c => refuse(c, new Failure('routeNotFound', { method: c.req.method, path: c.req.path })))
  app.onError((error, c) => refuse(c, error))
  return handlerOf(app)
}
