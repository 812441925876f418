// Many tests share one DSH. Each gets a workspace with devices limited to it, so its digest holds only what it did.
import fs from 'node:fs'
import path from 'node:path'
import { until } from './wait.js'

export const NO_NEWS = '没有在等你的事，也没有在运行的任务。'
export const AT_REST = { turn: false, subagents: 0, jobs: 0, goal: false }

/** For `onDsh`. A loaded machine must not cut a reply short. Snapshots would nearly double these tests' time, and test/git and the day have them on. */
export const WITNESSED = {
  plugin: { entry: 'test/support/witness.js' },
  settings: { replyWithinMs: 90_000, snapshots: false },
}

/** What a person does at one speaker. `connection` is a socket, or an access point with its newest socket. */
export function personAt(connection) {
  const tool = (name, args) => connection.say(name, args)
  const person = {
    connection,
    tool,
    /** Waits for the answer however long it takes. */
    say: (prompt, args) => tool('dsh_say', { prompt, timeoutSeconds: 60, ...args }),
    submit: (prompt, args) => tool('dsh_say', { prompt, wait: false, ...args }),
    /** As `say`, and then asks to hear it again, so that even a slow answer has surely been heard. */
    async hear(prompt, args) {
      const reply = await person.say(prompt, args)
      await person.history({ page: 'again' })
      return reply
    },
    status: args => tool('dsh_status', args),
    /** The first digest that matches. */
    news: pattern =>
      until(async () => {
        const digest = await person.status()
        if (!pattern.test(digest)) throw new Error(digest)
        return digest
      }, `a digest with ${pattern}`),
    history: args => tool('dsh_session_history', args),
    sessions: (action, args) => tool('dsh_sessions', { action, ...args }),
    stop: args => person.sessions('cancel', args),
    answer: args => tool('dsh_questions', { action: 'answer', ...args }),
  }
  return person
}

/** A person whose current session, `id`, has this title. `device` holds the device's settings, such as `access`. */
export async function startRoom(world, title, { files, ...device } = {}) {
  const project = await world.workspace(undefined, files)
  const addPerson = async settings => personAt(await world.device({ workspaces: [project.id], ...settings }))
  const addSession = name => world.session(name, { workspaceId: project.id })
  const [person, id] = await Promise.all([addPerson(device), addSession(title)])
  await person.sessions('get', { id })
  const file = name => path.join(project.path, name)
  return {
    ...person,
    id,
    project,
    addPerson,
    addSession,
    file,
    has: name => fs.existsSync(file(name)),
    touch: name => fs.writeFileSync(file(name), ''),
  }
}
