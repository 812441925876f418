// A server of the official SDK that speaks MCP 2026-07-28 and no older revision. Run as a program, it serves stdio.
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

const text = value => ({ content: [{ type: 'text', text: String(value) }] })
const PLACE = { type: 'object', properties: { city: { type: 'string', 'x-mcp-header': 'City' } }, required: ['city'] }

/** Over HTTP each request gets a new server, so what they share is in `state`. */
export function buildServer(state) {
  const server = new McpServer({ name: 'stateless', version: '1' })
  const grown = () => server.registerTool('grown', {}, () => text('grown'))
  server.registerTool('weather', { inputSchema: fromJsonSchema(PLACE) }, ({ city }) => text(`${city}: sunny`))
  server.registerTool('cancelled', {}, () => text(state.cancelled))
  server.registerTool('hold', {}, async ({ mcpReq: { signal, notify, _meta } }) => {
    const aborted = new Promise(resolve => signal.addEventListener('abort', resolve))
    const params = { progressToken: _meta.progressToken, progress: 3, total: 9, message: 'holding' }
    await notify({ method: 'notifications/progress', params })
    await aborted
    return text(++state.cancelled)
  })
  server.registerTool('twice', {}, () =>
    state.rounds++ ? text('second round') : { resultType: 'input_required', requestState: 'x' },
  )
  server.registerTool('grow', {}, () => {
    state.grown = grown()
    state.onGrown?.()
    return text('ok')
  })
  if (state.grown) grown()
  return server
}

if (import.meta.filename === process.argv[1]) {
  const state = { cancelled: 0, rounds: 0 }
  serveStdio(() => buildServer(state), { legacy: 'reject' })
}
