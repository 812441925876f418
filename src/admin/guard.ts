import type { IncomingHttpHeaders } from 'node:http'
import { Failure } from '../core/failure.ts'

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
    throw new Failure('adminForeignOrigin')
  }
  if (headers['x-dsh-xiaozhi-admin'] !== '1') throw new Failure('adminHeaderMissing')
}
