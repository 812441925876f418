import type { IncomingHttpHeaders } from 'node:http'
import { AdminError } from './error.ts'

/** Behind a proxy that ends TLS the schemes differ, so only the hosts are compared. `null` is no URL and fails. */
function isOwnOrigin(origin: string, host: string | undefined): boolean {
  const url = URL.parse(origin)
  return url !== null && /^https?:$/.test(url.protocol) && url.host === URL.parse(`${url.protocol}//${host}`)?.host
}

/** Throws unless DSH's own page, or a program that is no browser, sent the request. DSH's login is checked before. */
export function guard(headers: IncomingHttpHeaders): void {
  const { origin, host, 'sec-fetch-site': site } = headers
  // `same-site` covers other ports of this machine, which are other programs' pages.
  const foreignSite = site !== undefined && site !== 'same-origin' && site !== 'none'
  if (foreignSite || (origin !== undefined && !isOwnOrigin(origin, host))) {
    throw new AdminError(403, 'FORBIDDEN_ORIGIN', {
      zh: '请求来自别的网站，已拒绝。请从 DSH 自己的设置页操作。',
      en: "The request came from another site and was refused. Use DSH's own settings page.",
    })
  }
  if (headers['x-dsh-xiaozhi-admin'] !== '1') {
    throw new AdminError(403, 'FORBIDDEN_CSRF', {
      zh: '请求缺少 x-dsh-xiaozhi-admin: 1，已拒绝。',
      en: 'The request lacks the header x-dsh-xiaozhi-admin: 1 and was refused.',
    })
  }
}
