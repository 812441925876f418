// Plays a day of coding by voice against a real DSH. The sentences, the calls and the facts are model-labelled.
//
// A step is either `{ meanwhile }`, something that happens away from the speaker, or a sentence:
//
//   says     what the person says, to the speaker in the study unless `on` names another
//   call     what a voice model makes of it, or a function of the day that gives that
//   release  the calls that release 1.0.0 needs for it, if they differ. Empty if it has none to offer
//   facts    what the person asked for. The reply must hold each, in whichever words
//   effect   asserts what must have happened in DSH or on disk
//   holds, lacks  what else this version promises of the reply
//   long     it starts or joins work that outlasts the call
//   asWritten the reply is a file's own lines
//   toTheEnd the person hears every page, unless `release` says how many
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { linkPlugins } from '../../scripts/dsh/profile.js'
import { ROOT } from '../../scripts/system.js'
import { unpackRelease } from '../support/release.js'
import { until } from '../support/wait.js'
import { pause, startWorld } from '../support/world.js'
import { afternoon } from './afternoon.js'
import { AGENT } from './agent.js'
import { readOn } from './calls.js'
import { evening } from './evening.js'
import { morning, PIN } from './morning.js'
import { makeProjects, noonZone } from './projects.js'

export const SCENES = { ...morning, ...afternoon, ...evening }

/** A line that names a tool or an argument, or speaks of the person, is meant for the voice model. */
const FOR_THE_MODEL = /dsh_[a-z]+|\b(?:page|confirm|beforeSeq|id)=|请问用户|不要念出|Do not read aloud/
/** An effect that has not come by then never will. The release lacks several, so it is not waited for as long. */
const EFFECT_MS = { checkout: 20_000, release: 5000 }

/** A reply without the lines for the voice model. */
export const forThePerson = reply =>
  reply
    .split('\n')
    .filter(line => !FOR_THE_MODEL.test(line))
    .join('\n')

const has = (text, wanted) => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text))

async function installRelease({ home }) {
  const folder = await unpackRelease()
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction')
  linkPlugins(home, [folder])
}

/** What steps use to act in the browser and to look into DSH. None of it goes through the speaker. */
function backstage(world, { shop, blog }) {
  const { api } = world.dsh
  const row = async title => (await api.sessions()).findLast(session => session.title === title)
  const id = async title => (await until(() => row(title), `the session ${title}`)).sessionId
  const log = async title => JSON.stringify(await api.history(await id(title)))
  const busyFile = name => (name === 'blog' ? blog : shop).at(`.busy-${name}`)
  return {
    row,
    id,
    log,
    projections: async title => (await api.call('session', 'projections', { sessionId: await id(title) })).values,
    /** The slow work of that name in projects.js lasts until `finish`. */
    keepBusy: name => fs.writeFileSync(busyFile(name), ''),
    finish: name => fs.rmSync(busyFile(name)),
    reached: (title, words) => until(async () => (await log(title)).includes(words), `${words} in ${title}`),
    asks: async title => world.waiting(await id(title)),
    /** Resolves once a turn has ended after these words. */
    ended: (title, words) =>
      until(async () => {
        const events = await log(title)
        return events.includes(words) && events.lastIndexOf('"turn/end"') > events.lastIndexOf(words)
      }, `${title} to end after ${words}`),
    async typeIn(project, prompt) {
      const workspaceId = await api.createWorkspace(project.root)
      await api.prompt(await api.createSession({ workspaceId }), prompt)
    },
    command: async (title, line) =>
      api.rpc('commands/execute', { args: { agentId: await id(title), line, submittedAttachments: [] } }),
  }
}

/**
 * With `isRelease`, DSH runs release 1.0.0 in place of this checkout. With `isPatient`, the person waits for a short
 * task's answer however long a busy machine takes over it.
 */
export async function startDay({ isRelease = false, isPatient = false } = {}) {
  let projects
  const world = await startWorld('current', {
    settings: isRelease ? {} : { approvalPin: PIN, ...(isPatient && { replyWithinMs: 90_000 }) },
    devices: { study: { access: 'approve' }, lounge: {} },
    env: { TZ: noonZone() },
    plugin: isRelease ? false : undefined,
    async prepare(dsh) {
      projects = makeProjects(dsh)
      for (const [prompt, script, title] of AGENT) {
        dsh.llm.scripts.set(prompt, script)
        if (title) dsh.llm.titles.set(prompt, title)
      }
      if (isRelease) await installRelease(dsh)
    },
  })
  for (const device of Object.values(world.devices)) await (await device.provider()).handshake('cloud')
  return { ...world, ...projects, ...backstage(world, projects), isRelease, isPatient, pause }
}

async function hear(day, { on = 'study', call, release, toTheEnd, long }) {
  const replies = []
  let silentMs = 0
  async function make(wanted) {
    const call = typeof wanted === 'function' ? await wanted(day) : wanted
    const [tool, args] = call
    const waits = day.isPatient && args?.prompt && tool === 'dsh_say' && !long
    const began = performance.now()
    const reply = await day.devices[on].say(tool, waits ? { ...args, timeoutSeconds: 60 } : args)
    silentMs += performance.now() - began
    replies.push(reply)
    day.last = { call, reply }
    // DSH titles a session in the time that a person takes to hear the reply. These sentences leave it no such time.
    const title = day.llm.titles.get(args?.prompt)
    if (title && /新任务|new task/.test(reply)) await day.id(title)
  }
  const ownCalls = day.isRelease && release
  for (const each of ownCalls || [call]) await make(each)
  while (toTheEnd && !ownCalls && replies.at(-1)?.includes('page=next')) await make(readOn)
  return { replies, silentMs }
}

/**
 * Plays one step. For a sentence, resolves with its `replies`, the time spent waiting for them, what is `missing` of
 * its facts and its effect, and which promises are `broken`.
 */
export async function play(day, step) {
  if (step.meanwhile) return void (await step.meanwhile(day))
  const { facts = [], holds = [], lacks = [], effect } = step
  assert.ok(facts[0] || effect, `${step.says} checks nothing`)
  const { replies, silentMs } = await hear(day, step)
  const heard = forThePerson(replies.join('\n'))
  const missing = facts.filter(fact => !has(heard, fact)).map(String)
  if (effect) {
    const patience = { timeoutMs: EFFECT_MS[day.isRelease ? 'release' : 'checkout'] }
    const happened = async () => (await effect(day)) ?? true
    await until(happened, 'its effect', patience).catch(error => missing.push(String(error.cause ?? error)))
  }
  const broken = [
    ...holds.filter(words => !has(heard, words)).map(words => `lacks ${words}`),
    ...lacks.filter(words => has(heard, words)).map(words => `holds ${words}`),
  ]
  return { step, replies, silentMs, missing, broken }
}
