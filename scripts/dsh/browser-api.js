// DSH's own API, called over HTTP as its page calls it. The same methods work on both hosts.
import { randomUUID } from 'node:crypto'

/**
 * Opens `loginUrl` as a browser would. Resolves with a `fetch` for paths on DSH that sends the login cookie, which is
 * also its `cookie` property: empty on a host with no login.
 */
export async function logIn(loginUrl) {
  const response = await fetch(loginUrl, { redirect: 'manual' })
  await response.body?.cancel()
  const cookie = response.headers
    .getSetCookie()
    .map(line => line.split(';')[0])
    .join('; ')
  const fetchAsOwner = (target, init) => {
    const headers = new Headers(init?.headers)
    if (cookie && !headers.has('cookie')) headers.set('cookie', cookie)
    return fetch(new URL(target, loginUrl), { ...init, headers })
  }
  return Object.assign(fetchAsOwner, { cookie })
}

export function browserApi(host, fetchAsOwner) {
  const legacy = host === 'legacy'

  /** One call in the host's own terms. A refusal throws, with DSH's `code`. */
  async function rpc(method, payload) {
    const response = await fetchAsOwner(`/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    if (!response.ok) throw new Error(`${method} gave HTTP ${response.status}: ${await response.text()}`)
    const { result } = await response.json()
    if (result.ok) return result.value
    throw Object.assign(new Error(`${method}: ${result.error.message}`), { code: result.error.code })
  }

  /** For the many calls that differ only in their envelope, such as `call('session', 'cancel', {sessionId})`. */
  const call = (area, name, request) =>
    legacy ? rpc(`${area}.${name}`, request) : rpc(`${area}/${name}`, { args: { request } })

  return {
    rpc,
    call,
    /** DSH's rows, each with its `title` lifted out of the projections. */
    async sessions() {
      const { items } = await (legacy ? rpc('session.list', {}) : rpc('session/list', { args: { _request: {} } }))
      return items.map(row => ({ ...row, title: row.projections?.values.title }))
    },
    /** Takes `{cwd}` or `{workspaceId}`, and `agentPreset`. Resolves with the id. */
    createSession: async request => (await call('session', 'create', request)).sessionId,
    /** Resolves with the id. */
    createWorkspace: async path => (await call('workspace', 'create', { path })).workspace.workspaceId,
    rename: (sessionId, title) => call('session', 'rename', { sessionId, title }),
    cancel: sessionId => call('session', 'cancel', { sessionId }),
    archive: sessionId => call('workspace', 'archiveSession', { sessionId }),
    updateSettings: (ns, patch) =>
      legacy ? rpc('settings.update', { ns, patch }) : rpc('settings/update', { args: { ns, patch } }),
    /** Resolves once DSH has accepted the prompt. */
    prompt(sessionId, text, mode = 'queue') {
      const request = { sessionId, mode, content: [{ type: 'text', text }] }
      return call('session', 'prompt', legacy ? request : { ...request, requestId: randomUUID() })
    },
    /** The events `{type, seq, time, data}` of the latest messages, oldest first. */
    async history(sessionId, maxMessages = 200) {
      if (legacy) return (await call('session', 'history', { sessionId, maxMessages })).events.map(row => row.event)
      const { asOfSeq } = await call('session', 'projections', { sessionId })
      const address = { kind: 'session', sessionId }
      const { records } = await call('session', 'page', { address, throughSeq: asOfSeq, maxMessages })
      return records.map(record => record.event)
    },
  }
}
