import { type Context, Hono } from 'hono'
import { handlerOf, type NodeEnv } from '../core/hono.ts'
import { failureBody, type RequestHandler, successBody } from '../core/http.ts'
import { bodyOf } from './body.ts'
import { asAdminError, notFound } from './error.ts'
import { guard } from './guard.ts'
import { languageOf } from './language.ts'
import { ADMIN_BASE, type Parts } from './parts.ts'
import { routesOf } from './routes.ts'

/** The settings page's API. It must be mounted behind DSH's own login. */
export function adminHandler(parts: Parts): RequestHandler {
  function refuse(error: unknown, c: Context) {
    const { status, code, text } = asAdminError(error)
    if (status === 500) parts.log.add('error', text)
    return c.json(failureBody({ code, message: parts.settings.redact(text[languageOf(c)]) }), status)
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
      c.json(successBody(await answer({ c, body: await bodyOf(c.env.incoming), language: languageOf(c) }))),
    )
  }
  app.notFound(c => refuse(notFound('管理接口没有这个路径或方法。', 'The admin API has no such path or method.'), c))
  app.onError(refuse)
  return handlerOf(app)
}
