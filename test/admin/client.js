import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

export const ADMIN = '/dsh-xiaozhi/admin'

/** A real third-party MCP server, as an entry of `mcpServers`. */
export function filesystemServer(folder) {
  const main = import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js')
  return { command: process.execPath, args: [fileURLToPath(main), folder] }
}

/** The admin API of a running DSH, as its owner. `route` is such as `GET /status`. */
export function adminOf(dsh) {
  /** The whole envelope, with the HTTP `status`. */
  async function send(route, body, headers) {
    const [method, target] = route.split(' ')
    const response = await dsh.fetch(ADMIN + target, {
      method,
      headers: { 'x-dsh-xiaozhi-admin': '1', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
    return { ...(await response.json()), status: response.status }
  }
  const file = path.join(dsh.homeDir, 'settings.json')
  return {
    send,
    /** The `data` of a request that must succeed. */
    async ask(route, body, headers) {
      const reply = await send(route, body, headers)
      assert.equal(reply.ok, true, `${route}: ${reply.error}`)
      return reply.data
    },
    file,
    stored: () => JSON.parse(fs.readFileSync(file, 'utf8')),
  }
}
