import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import { failureBody } from './core/http.ts'
import { openWeb } from './host/web.ts'
import { linkedWithoutLibraries } from './messages/install.ts'

/**
 * Says how to mend the install, in DSH's output and on the settings page: DSH Desktop shows no output. Nothing that
 * this file imports may need a library. Returns the undo.
 */
export function tellOfMissingLibrary(ctx: Context, missing: { folder: string; library: string }): () => void {
  // DSH loads a plugin with its profile's folder as the base.
  const { baseUrl } = ctx as { baseUrl?: string }
  const message = linkedWithoutLibraries({ ...missing, profile: baseUrl ? basename(fileURLToPath(baseUrl)) : 'web' })
  console.error(`dsh-xiaozhi: ${message.zh}\ndsh-xiaozhi: ${message.en}`)
  return openWeb(ctx).ownerRoute('/dsh-xiaozhi/admin', (req, res) => {
    const language = req.headers['accept-language']?.startsWith('en') ? 'en' : 'zh'
    res.writeHead(503, { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' })
    res.end(JSON.stringify(failureBody({ code: 'SERVICE_UNAVAILABLE', message: message[language] })))
  })
}
