// The practice speaker of `npm start`: it plays Xiaozhi's part over a real WebSocket.
import { createInterface } from 'node:readline'
import { until } from '../test/support/wait.js'

const PROMPT = '你好，请用一句话介绍你自己'
const TURN_MS = 180_000
const HINT = `Type a tool call, such as:
  dsh_status
  dsh_say {"prompt": "列出这个目录里的文件"}
"tools" lists the tools, and "exit" or Ctrl-C stops DSH.`

const lettersOf = text => text.replace(/[^\p{L}\p{N}]/gu, '')

async function callAloud(speaker, name, args) {
  const { content, isError } = await speaker.call(name, args)
  console.log(`  ${isError ? '✗' : '←'} ${content[0].text.replaceAll('\n', '\n    ')}`)
  return { text: content[0].text, isError }
}

/** What the agent answered in the one session that is not in `known`, by DSH's own account. */
async function answerInDsh(api, known) {
  const session = (await api.sessions()).find(({ sessionId, blank }) => !blank && !known.has(sessionId))
  if (!session) throw new Error('no session was started')
  const isEnd = event => event.type === 'turn/end'
  const ended = async () => (await api.history(session.sessionId)).find(isEnd)
  const { reason } = (await until(ended, 'the turn to end', { timeoutMs: TURN_MS })).data
  if (reason.kind !== 'completed') throw new Error(`the turn did not complete: ${reason.error?.message ?? reason.kind}`)
  const { message } = (await api.history(session.sessionId)).findLast(({ type }) => type === 'assistant/message').data
  return message.content.flatMap(block => (block.type === 'text' ? block.text : [])).join('')
}

/** Prints a short dialogue. Throws unless the speaker got to hear the agent's real answer. */
export async function holdDialogue(point, api, workspaceId) {
  const speaker = await point.provider()
  const { server, tools } = await speaker.handshake('cloud')
  console.log(`\nThe practice speaker is connected to ${server.serverInfo.name} and sees ${tools.length} tools.`)
  async function exchange(words, name, args = {}) {
    console.log(`\n“${words}”\n  → ${name} ${JSON.stringify(args)}`)
    const { text, isError } = await callAloud(speaker, name, args)
    if (isError) throw new Error(`${name} failed`)
    return text
  }

  const known = new Set((await api.sessions()).map(({ sessionId }) => sessionId))
  await exchange('DSH 现在怎么样？', 'dsh_status')
  await exchange(`开个新任务：${PROMPT}`, 'dsh_say', { new: true, workspaceId, prompt: PROMPT })
  const answer = await answerInDsh(api, known)
  await exchange('有哪些会话？', 'dsh_sessions', { action: 'list' })
  const heard = await exchange('它刚才怎么说？', 'dsh_session_history')
  if (!lettersOf(heard).includes(lettersOf(answer).slice(0, 8))) throw new Error("the agent's answer was not read out")
}

async function takeCall(point, line) {
  const [, name, json] = /^(\S+)\s*(.*)$/.exec(line)
  const speaker = await point.provider()
  if (name !== 'tools') return callAloud(speaker, name, JSON.parse(json || '{}'))
  for (const tool of await speaker.tools()) {
    console.log(`  ${tool.name} {${Object.keys(tool.inputSchema.properties ?? {}).join(', ')}}`)
  }
}

/** Resolves when the user asks to stop. The end of piped input does not count, so that `npm start &` keeps serving. */
export async function takeTypedCalls(point) {
  console.log(`\n${HINT}\n`)
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: '> ' })
  // On a terminal, readline takes Ctrl-C for itself.
  lines.on('SIGINT', () => process.emit('SIGINT'))
  const prompt = () => process.stdin.isTTY && !lines.closed && lines.prompt()
  prompt()
  for await (const typed of lines) {
    const line = typed.trim()
    if (line === 'exit') return
    if (line) {
      await takeCall(point, line).catch(error => {
        console.log(error instanceof SyntaxError ? `  ✗ The arguments are not JSON.\n${HINT}` : `  ✗ ${error.message}`)
      })
    }
    prompt()
  }
  if (!process.stdin.isTTY) await new Promise(() => {})
}
