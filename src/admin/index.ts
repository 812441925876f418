import { type Context, Hono } from 'hono'
import { Failure, isFailure } from '../core/failure.ts'
import { handlerOf, type NodeEnv } from '../core/hono.ts'
import { failureBody, type RequestHandler, successBody } from '../core/http.ts'
import { explain } from '../messages/failures/index.ts'
import { readJsonBody } from './body.ts'
import { guard } from './guard.ts'
import { requestedLanguage } from './language.ts'
import { ADMIN_BASE, type Parts } from './parts.ts'
import { routesOf } from './routes.ts'

function documentedCode(error: unknown): string | undefined {
  if (isFailure(error, 'adminForeignOrigin')) return 'FORBIDDEN_ORIGIN'
  return isFailure(error, 'adminHeaderMissing') ? 'FORBIDDEN_CSRF' : undefined
}

/** The settings page's API. It must be mounted behind DSH's own login. */
export function adminHandler(parts: Parts): RequestHandler {
  function refuse(error: unknown, c: Context) {
    const { status, kind, text } = explain(error)
    const code = documentedCode(error) ?? (status === 500 ? 'ADMIN_ERROR' : kind)
    if (status === 500) parts.log.add('error', text)
    return c.json(failureBody({ code, message: parts.settings.redact(text[requestedLanguage(c)]) }), status)
  }

  const app = new Hono<NodeEnv>()
  app.use((c, next) => {
    c.header('cache-control', 'no-store')
    c.header('x-content-type-options', 'nosniff')
    guard(c.env.incoming.headers)
    return next()
  })
  for (const [route, answer] of Object.entries(routesOf(parts))) {
    const [method = '', path] = route.split(' ')
    app.on(method, ADMIN_BASE + path, async c =>
      c.json(
        successBody(await answer({ c, body: await readJsonBody(c.env.incoming), language: requestedLanguage(c) })),
      ),
    )
  }
  app.notFound(c => refuse(new Failure('adminNoSuchRoute'), c))
  app.onError(refuse)
  return handlerOf(app)
}
