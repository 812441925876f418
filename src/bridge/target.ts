import type { Config, ServerConfig } from '../config/index.ts'
import type { Launch } from './process-tree.ts'
import type { Remote } from './remote.ts'

/** The settings whose change restarts a server. The times are in seconds. */
export type Target = ((Launch & { readonly type: 'stdio' }) | Remote) & {
  readonly startWithin: number
  readonly answerWithin: number
}

const MODELSCOPE = /(^|\.)modelscope\.(net|cn)$/

export function targetOf(server: ServerConfig, { modelscope }: Config): Target {
  if (server.type === 'stdio') {
    const { type, command, args, env, cwd } = server
    // The first run of npx or uvx downloads the server.
    const times = { startWithin: server.timeout ?? 120, answerWithin: server.sse_read_timeout ?? 3600 }
    return { type, command, args, env, cwd, ...times }
  }
  const { type, url } = server
  const authorized = Object.keys(server.headers).some(name => name.toLowerCase() === 'authorization')
  const bearer = !authorized && modelscope.apiKey && MODELSCOPE.test(URL.parse(url)?.hostname ?? '')
  const headers = bearer ? { ...server.headers, Authorization: `Bearer ${modelscope.apiKey}` } : server.headers
  return { type, url, headers, startWithin: server.timeout ?? 30, answerWithin: server.sse_read_timeout ?? 300 }
}
