import { once } from 'node:events'
import { type Agent, type IncomingHttpHeaders, type IncomingMessage, request as requestPlain } from 'node:http'

const MAX_ANSWER_CHARS = 65_536

export interface Answer {
  readonly status: number
  readonly headers: IncomingHttpHeaders
  readonly body: string
}

/** Like DSH itself, it uses HTTP proxies and passes over a SOCKS one. */
async function proxyAgent(url: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const { getProxyForUrl } = await import('proxy-from-env')
  const proxy = getProxyForUrl(url.href)
  if (!/^https?:/i.test(proxy)) return undefined
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  return new HttpsProxyAgent(proxy, { signal })
}

/** One POST, with no redirect followed. `fetch` would ignore the proxy variables on DSH 0.1.0. */
export async function post(url: URL, headers: Record<string, string>, body: string, signal: AbortSignal) {
  const request = url.protocol === 'https:' ? (await import('node:https')).request : requestPlain
  const agent = (await proxyAgent(url, signal)) ?? false
  const sent = request(url, { method: 'POST', headers, agent, signal }).end(body)
  // An error rejects one of the two waits below. This keeps one that comes after them from ending the process.
  sent.on('error', () => {})
  const [response] = (await once(sent, 'response', { signal })) as [IncomingMessage]
  let text = ''
  for await (const chunk of response.setEncoding('utf8')) {
    text += chunk
    if (text.length > MAX_ANSWER_CHARS) break
  }
  return { status: response.statusCode ?? 0, headers: response.headers, body: text } satisfies Answer
}
