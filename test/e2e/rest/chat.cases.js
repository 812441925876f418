// Chat apps, through the official OpenAI client.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import OpenAI from 'openai'
import { API, API_KEY } from '../../support/world.js'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const user = content => ({ role: 'user', content })
const system = content => ({ role: 'system', content })
const times = (text, words) => text.split(words).length - 1

export function chatCases(world, secret) {
  const client = (base = '/openai', apiKey = API_KEY) =>
    new OpenAI({ baseURL: new URL(API + base, world.dsh.url).href, apiKey })
  const ask = (messages, more) => client().chat.completions.create({ model: 'dsh', messages, ...more })
  /** What the model was sent for the prompt that starts with these words. */
  const requestFor = words => world.llm.requests.findLast(({ prompt }) => prompt?.startsWith(words)).body
  const sentFor = words => JSON.stringify(requestFor(words).messages)

  it('serves the OpenAI client at the documented address, streamed and not', async () => {
    const { completions } = client('').chat
    const reply = await completions.create({ model: 'any', messages: [user('你好')] })
    assert.deepEqual([reply.choices[0].message.content, reply.choices[0].finish_reason], ['echo: 你好', 'stop'])
    assert.equal(reply.usage.prompt_tokens, 100)

    const messages = [user([{ type: 'text', text: '[[say 一段要分成好几块才能送完的回答]]' }])]
    const stream = completions.stream({ model: 'any', messages, sessionId: reply.sessionId })
    const pieces = []
    stream.on('content', piece => pieces.push(piece))
    const { choices } = await stream.finalChatCompletion()
    assert.deepEqual([choices[0].message.content, pieces.length], ['一段要分成好几块才能送完的回答', 2])
    assert.equal((await world.rest('GET', `/sessions/${reply.sessionId}/stats`)).turns, 2)
  })

  it('keeps a chat that resends its history in one session, and tells the agent everything once', async () => {
    const history = [system('Answer like a pirate'), user('my name is Ada [[say ahoy]]')]
    const first = await ask(history)
    history.push(first.choices[0].message, user('second question [[say aye]]'))
    const second = await client().chat.completions.stream({ model: 'dsh', messages: history }).finalChatCompletion()
    history.push(second.choices[0].message, user('third question'))
    const third = await ask(history)
    assert.deepEqual([second.sessionId, third.sessionId], [first.sessionId, first.sessionId])
    const sent = sentFor('third question')
    assert.deepEqual(
      [times(sent, 'like a pirate'), times(sent, 'name is Ada'), times(sent, 'second question')],
      [1, 1, 1],
    )

    // An edited message starts from a point that the session has left behind.
    const edited = await ask([...history.slice(0, 3), user('edited question')])
    assert.notEqual(edited.sessionId, first.sessionId)
    assert.match(sentFor('edited question'), /like a pirate.*name is Ada.*assistant.*ahoy/)
    assert.doesNotMatch(sentFor('edited question'), /second question|third question/)
  })

  it('gives a named session a system message once', async () => {
    const sessionId = await world.session('指令')
    for (const words of ['named one [[say ok]]', 'named two'])
      await ask([system('Be terse'), user(words)], { sessionId })
    assert.deepEqual([times(sentFor('named one'), 'Be terse'), times(sentFor('named two'), 'Be terse')], [1, 1])
  })

  it('lists the models, and runs the one that the reply names', async () => {
    const { models, defaultModel } = await world.rest('GET', '/models')
    const usual = `${defaultModel.provider}/${defaultModel.model}`
    for (const base of ['/openai', '/openai/v1']) {
      const ids = (await Array.fromAsync(client(base).models.list())).map(({ id }) => id)
      assert.deepEqual([ids[0], ids.toSorted()], [usual, models.map(({ provider, id }) => `${provider}/${id}`).sort()])
    }
    const other = models.find(({ id }) => id !== defaultModel.model)
    for (const [model, ran, named = model] of [
      [other.id, other.id],
      [`${other.provider}/${other.id}`, other.id],
      ['gpt-4o', defaultModel.model, usual],
    ]) {
      const reply = await ask([user(`which model is ${model}`)], { model })
      assert.deepEqual([requestFor(`which model is ${model}`).model, reply.model], [ran, named])
    }
    assert.deepEqual(await world.rest('GET', '/models/default'), defaultModel)
  })

  it('cuts an answer at either name of the limit, and never inside a secret', async () => {
    const cut = async (text, limit) => {
      const [{ message, finish_reason }] = (await ask([user(`[[say ${text}]]`)], limit)).choices
      return [message.content, finish_reason]
    }
    assert.deepEqual(await cut('长'.repeat(50), { max_completion_tokens: 5 }), ['长'.repeat(8), 'length'])
    assert.deepEqual(await cut(`${secret} and so on`, { max_tokens: 2 }), ['*** an', 'length'])
    for (const max_tokens of [0, -1]) assert.deepEqual(await cut('whole', { max_tokens }), ['whole', 'stop'])
  })

  it('passes a picture on, and fetches none', async () => {
    const picture = url =>
      user([
        { type: 'text', text: 'look at this' },
        { type: 'image_url', image_url: { url } },
      ])
    await ask([picture(`data:image/png;base64,${PIXEL}`)])
    assert.ok(world.llm.requests.some(({ body }) => /look at this.*"type":"image"/.test(JSON.stringify(body))))
    await ask([user([{ type: 'image_url', image_url: { url: `data:image/png;base64,${PIXEL}` } }])])
    assert.ok(world.llm.requests.some(({ body }) => /请看这张图片.*"type":"image"/.test(JSON.stringify(body))))
    await assert.rejects(ask([picture(`${world.llm.url}/picture.png`)]), { status: 400, message: /data URL/ })
  })

  it('tells the OpenAI client of a failure, which then sends nothing twice', async () => {
    await assert.rejects(ask([user('只此一次 [[http 401]]')]), { code: 'TURN_FAILED', message: /API 密钥/ })
    assert.equal(world.llm.requests.filter(({ prompt }) => prompt?.includes('只此一次')).length, 1)
    await assert.rejects(Array.fromAsync(await ask([user('[[http 401]]')], { stream: true })), /API 密钥/)
    await assert.rejects(ask([user('x')], { model: 'nobody/nothing' }), { status: 400 })
    await assert.rejects(client('/openai', 'wrong').models.list(), { status: 401, code: 'UNAUTHORIZED' })
  })

  it("lets a chat app in a browser send the client's own headers", async () => {
    const headers = {
      origin: 'http://app.example',
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization,x-stainless-os',
    }
    const url = new URL(`${API}/openai/chat/completions`, world.dsh.url)
    const response = await fetch(url, { method: 'OPTIONS', headers })
    assert.match(response.headers.get('access-control-allow-headers'), /x-stainless-os/)
  })
}
