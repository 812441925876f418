import { getRequestListener, type HttpBindings } from '@hono/node-server'
import type { Hono } from 'hono'
import type { RequestHandler } from './http.ts'

export interface NodeEnv {
  Bindings: HttpBindings
}

/** A Hono app as a Node handler that leaves the `Request` and `Response` globals of DSH's process alone. */
export function handlerOf(app: Hono<NodeEnv>): RequestHandler {
  return getRequestListener(app.fetch, { overrideGlobalObjects: false })
}
