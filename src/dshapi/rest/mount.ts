import type { Config } from '../../config/index.ts'
import { messageOf } from '../../core/failure.ts'
import { lazyHandler, type Web } from '../../core/http.ts'
import type { Text } from '../../core/text.ts'
import { notMounted } from '../../messages/rest.ts'
import { apiBaseOf } from '../capabilities/docs.ts'
import type { RestOptions } from './index.ts'

/** Open streams passed the gate once, so they end when anything that let them in changes. */
function signatureOf({ exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups }: Config): string {
  return JSON.stringify([exposeDshApi, apiPathPrefix, cors, apiKey, enabled, disabledGroups])
}

/** Keeps the REST routes on DSH's web server in step with the config. */
export function mountRest(web: Web, options: Omit<RestOptions, 'signal'>) {
  const { config } = options
  let signature: string | undefined
  let lifetime = new AbortController()
  let problems: Text[] = []

  function sync(): void {
    if (signature === signatureOf(config.current)) return
    signature = signatureOf(config.current)
    lifetime.abort()
    lifetime = new AbortController()
    problems = []
    if (!config.current.exposeDshApi) return
    const { signal } = lifetime
    const base = apiBaseOf(config.current)
    const handler = lazyHandler(async () => (await import('./index.ts')).restHandler({ ...options, signal }))
    try {
      signal.addEventListener('abort', web.route(base, handler))
    } catch (error) {
      problems = [notMounted(base, messageOf(error))]
    }
  }

  sync()
  const unfollow = config.onChange(sync)
  return {
    problems: () => problems,
    close(): void {
      unfollow()
      lifetime.abort()
    },
  }
}
