// An English listener hears no Chinese, and is understood.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'
import { pause, readOn } from '../../support/world.js'
import { lastResult } from './questions.cases.js'

const CHINESE = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u
const asking = (...questions) => `[[tool ask_user_question ${JSON.stringify({ questions })}]]`
const options = (...labels) => labels.map(label => ({ label }))
const PLATFORMS = { id: 'os', question: 'Where?', multi_select: true, options: options('Linux', 'macOS', 'Windows') }
const WORKERS = { id: 'workers', question: 'How many workers?', options: options('8', '16', '24') }

/** Actions after which the session no longer waits, or is no longer the current one. */
const LEAVING = ['create', 'cancel', 'fork']

export function englishCases(world) {
  async function heardNoChinese({ connection }) {
    for (const frame of (await connection.provider()).frames) {
      // The scripted model says this before each tool call, and an agent's words are never translated.
      assert.doesNotMatch(frame.replaceAll('先调用工具。', ''), CHINESE)
    }
  }

  it('understands an English listener through questions, a plan, a grant and a stop', async () => {
    const room = await startRoom(world, 'Login timeout', { language: 'en', access: 'approve' })
    const { id, say, submit, answer, sessions } = room
    await say(asking(PLATFORMS, WORKERS))
    assert.match(await answer({ choice: 'all but Windows' }), /^Noted: Linux, macOS\. Question 2/)
    await answer({ choice: 'twenty four' })
    assert.match(await lastResult(world, id), /\["Linux","macOS"\].*\["24"\]/)
    await say(asking(WORKERS))
    await say('the second one')
    assert.match(await lastResult(world, id), /\["16"\]/)
    await say('[[tool exit_plan_mode {"plan":"# Plan\\n\\nFix it."}]]', { plan: true })
    assert.match(await answer({ custom: 'yes, go ahead' }), /^The plan is approved/)
    assert.match(await lastResult(world, id), /approved/i)

    await say('[[approve touch granted]]')
    await pause()
    assert.match(await say('approve, the PIN is four eight two one three'), /^Granted/)
    await until(() => room.has('granted'))
    await world.idle(id)

    const newer = await room.addSession('Search box')
    await submit('[[hold english]]', { id: 'the latest' })
    await world.llm.held('english')
    assert.match(await say('any progress?'), /"Search box".* is thinking/)
    assert.match(await say('stop'), /^Stopped "Search box"\./)
    await world.idle(newer)
    await sessions('list')
    assert.match(await sessions('get', { id: 'the second one' }), /^Now on "Login timeout"/)
    await heardNoChinese(room)
  })

  it('says no Chinese to an English device from any action of any tool, nor in a refusal', async () => {
    const skill = '---\nname: tidy-up\ndescription: Tidies the project\n---\nTidy.\n'
    const files = {
      'README.md': '# Shop\n\n```\nnpm test\n```',
      'a.png': Buffer.alloc(9),
      '.env': 'A=1',
      '.dsh/skills/tidy-up/SKILL.md': skill,
    }
    const room = await startRoom(world, 'Sweep', { language: 'en', files })
    const { say, submit, tool, connection } = room
    const reader = await room.addPerson({ language: 'en', access: 'read' })
    const tools = await (await connection.provider()).tools()
    /** Every action of every tool, with each of these sets of arguments. */
    async function sweep(person, argumentSets, wanted = () => true) {
      for (const { name, inputSchema } of tools) {
        const by = ['action', 'about'].find(field => field in inputSchema.properties)
        for (const choice of by ? inputSchema.properties[by].enum : [undefined]) {
          if (!wanted(choice ?? name)) continue
          for (const args of argumentSets) {
            const result = await person.connection.call(name, { ...(by && { [by]: choice }), ...args })
            assert.equal(result.isError, false, `${name} ${choice}: ${result.error}`)
            await readOn(person.connection, result.content[0].text)
          }
        }
      }
    }
    const notWaiting = choice => choice !== 'dsh_session_watch'

    await say('[[http 401]]')
    await say('[[remind 3600 drink]] [[bash echo ok > made.txt; echo 3 passed]] [[say Done.]]')
    await tool('dsh_session_watch', { seconds: 1 })
    await sweep(
      room,
      [{ id: 'Mars probe' }, { workspaceId: 'Mars' }, { id: 'the ninth one' }, { nonsense: 1 }],
      notWaiting,
    )
    await sweep(reader, [{}], notWaiting)
    for (const path of ['README.md', 'a.png', '.env', 'absent.txt', '../outside'])
      await tool('dsh_session_files', { action: 'read', path })
    for (const encoding of ['utf8', 'base64'])
      await tool('dsh_session_files', { action: 'upload', filename: 'n.txt', content: 'a note!', encoding })
    for (const args of [
      { model: 'gpt-9' },
      { mode: 'read-only' },
      { mode: 'normal' },
      { reasoningEffort: 'deeper' },
      { title: 'Swept' },
    ]) {
      await room.sessions('update', args)
    }
    for (const args of [{ when: 'today' }, { when: 'someday' }, { search: 'passed' }]) await room.sessions('list', args)
    await tool('dsh_settings', { action: 'patch', namespace: 'permission', patch: '{"a":1}' })
    await tool('dsh_chat', { prompt: 'What is a closure?' })
    await say('/goal x')
    await submit('[[subagent Read logs [[hold swept child]]]] [[job sleep 60]] [[approve echo hi]]', { id: room.id })
    await world.waiting(room.id)
    await sweep(room, [{}], choice => notWaiting(choice) && !LEAVING.includes(choice))
    await sweep(room, [{}], choice => LEAVING.includes(choice))
    await Promise.all([room, reader].map(heardNoChinese))
  })
}
