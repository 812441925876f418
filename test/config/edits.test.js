import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { applyEdits, diff, findConflicts, isWithin, same, valueAt } from '../../src/config/edits.ts'
import { assertRefused, makeHome } from './home.js'

const device = (id, more) => ({ id, name: id, url: `ws://127.0.0.1:9/mcp/?token=${id}-token-1`, ...more })
const START = {
  endpoints: [device('study', { workspaces: ['shop', 'blog'], headers: { A: 'header-1' } }), device('hall')],
  mcpServers: {
    db: { command: 'db', args: ['-p', 'Summer2026!'], env: { KEY: 'env-1' }, tools: { allow: ['get', 'put'] } },
    web: { url: 'https://h.example/mcp?key=url-1', tools: { deny: ['rm'] } },
  },
  notify: [{ id: 'phone', url: 'https://ntfy.example/topic-1', secret: 'secret-1' }],
}

/** The edits of a window that opens now and in which `change` is made. */
function editsBy(settings, change) {
  const [masked, baseline] = [settings.masked(), settings.baseline()]
  const edited = structuredClone(masked)
  change(edited)
  return diff(masked, edited).map(edit => ({ ...edit, from: valueAt(baseline, edit.path) }))
}

/** Two windows open the same settings. The first saves, and `saveSecond` is the other's Save. */
async function twoWindows(t, first, second) {
  const home = makeHome(t, START)
  const settings = await home.open()
  const [theirs, mine] = [editsBy(settings, first), editsBy(settings, second)]
  await settings.saveEdits(theirs)
  return { home, settings, saveSecond: () => settings.saveEdits(mine) }
}

test('a workspace that one window takes away stays away when another adds one', async t => {
  const { home, saveSecond } = await twoWindows(
    t,
    ({ endpoints }) => endpoints[0].workspaces.shift(),
    ({ endpoints }) => endpoints[0].workspaces.push('docs'),
  )
  await saveSecond()
  assert.deepEqual(home.stored(), {
    ...START,
    endpoints: [{ ...START.endpoints[0], workspaces: ['blog', 'docs'] }, device('hall')],
  })
})

const newToken = ({ endpoints }) => Object.assign(endpoints[1], { url: 'ws://127.0.0.1:9/mcp/?token=hall-token-2' })
const removeHall = ({ endpoints }) => endpoints.pop()
const addServer = command => config => Object.assign(config.mcpServers, { notes: { type: 'stdio', command } })
const makeRemote = ({ mcpServers }) => Object.assign(mcpServers.db, { type: 'http', url: 'https://h.example/mcp' })
const addVariable = ({ mcpServers }) => Object.assign(mcpServers.db.env, { MORE: 'env-2' })

for (const [name, first, second, message] of [
  ['a new variable after the server became a remote one', makeRemote, addVariable, /Server "db"\.$/],
  ['making a server remote after it got a new variable', addVariable, makeRemote, /Server "db"\.$/],
  ['a removal after a new token', newToken, removeHall, /elsewhere: Device "hall"\.$/],
  ['an edit after a removal', removeHall, newToken, /elsewhere: Device "hall"\.$/],
  ['two servers of one name', addServer('one'), addServer('two'), /Server "notes"/],
  [
    'two new values of one secret',
    config => Object.assign(config.notify[0], { secret: 'secret-2' }),
    config => Object.assign(config.notify[0], { secret: 'secret-3' }),
    /Notice channel "ntfy.example" → Secret/,
  ],
  [
    'unticking a workspace of a device that now has them all',
    ({ endpoints }) => delete endpoints[0].workspaces,
    ({ endpoints }) => endpoints[0].workspaces.pop(),
    /Device "study" → Workspaces/,
  ],
  [
    'two removals that would leave allow empty, and so permit every tool',
    ({ mcpServers }) => mcpServers.db.tools.allow.pop(),
    ({ mcpServers }) => mcpServers.db.tools.allow.shift(),
    /Server "db" → Tool filter \(tools\) → allow/,
  ],
]) {
  test(`${name} is a conflict, by name`, async t => {
    const { home, saveSecond } = await twoWindows(t, first, second)
    await assertRefused(home, saveSecond, { code: 'editsConflict', message })
  })
}

test('an entry that was removed elsewhere can be kept, with its secrets, but only for its own host', async t => {
  const home = makeHome(t, START)
  const settings = await home.open()
  const [study] = settings.masked().endpoints
  await settings.save({ endpoints: [] })
  const keep = to => settings.saveEdits([{ path: ['endpoints', 'study'], to }])
  await assertRefused(home, () => keep({ ...study, url: study.url.replace(':9', ':10') }), { code: 'maskForNewHost' })
  await keep(study)
  assert.deepEqual(home.stored().endpoints, [START.endpoints[0]])
})

test("a new kind of server drops the other kind's fields, and a new device needs an address", async t => {
  const home = makeHome(t, START)
  const settings = await home.open()
  const url = 'https://h.example/mcp'
  await settings.saveEdits(editsBy(settings, ({ mcpServers }) => Object.assign(mcpServers.db, { type: 'http', url })))
  assert.deepEqual(home.stored().mcpServers.db, { type: 'http', url, tools: START.mcpServers.db.tools })
  const blank = editsBy(settings, ({ endpoints }) => endpoints.push({ id: 'new', name: 'Porch', url: ' ' }))
  await assertRefused(home, () => settings.saveEdits(blank), { message: /^Device "Porch" → .*no address yet/ })
})

test('an item of a set that is set to false is removed', async t => {
  const home = makeHome(t, START)
  await (await home.open()).saveEdits([{ path: ['endpoints', 'study', 'workspaces', 'shop'], from: true, to: false }])
  assert.deepEqual(home.stored().endpoints[0].workspaces, ['blog'])
})

test('fingerprints outlast a restart and differ between homes', async t => {
  const home = makeHome(t, { approvalPin: '4821' })
  const [first, again, other] = [
    await home.open(),
    await home.open(),
    await makeHome(t, { approvalPin: '4821' }).open(),
  ]
  assert.equal(first.baseline().approvalPin, again.baseline().approvalPin)
  assert.notEqual(first.baseline().approvalPin, other.baseline().approvalPin)
})

const toggle = (list, item) => (list.includes(item) ? list.filter(other => other !== item) : [...list, item])
const pick = (list, n) => list[n % list.length] ?? { headers: {}, env: {}, on: [], tools: { allow: [], deny: [] } }
const serverAt = (config, n) => pick(Object.values(config.mcpServers), n)

/** What a person can do on the page. `n` picks the entry and `m` the value. */
const CHANGES = [
  (config, _, m) => Object.assign(config, { listLimit: m + 1 }),
  (config, _, m) => Object.assign(config, { approvalPin: `482${m}` }),
  (config, _, m) =>
    Object.assign(config, { disabledGroups: toggle(config.disabledGroups, ['docs', 'files', 'models'][m]) }),
  ({ endpoints }, n) => endpoints.splice(n, 1),
  ({ endpoints }, n, m) =>
    endpoints.some(({ id }) => id === `new${n}`) ||
    endpoints.push(device(`new${n}`, { name: `new${m}`, headers: {}, access: 'write', disabled: false })),
  ({ endpoints }, n, m) => Object.assign(pick(endpoints, n), { access: ['read', 'write', 'approve'][m] }),
  ({ endpoints }, n, m) => {
    const entry = pick(endpoints, n)
    entry.url = `ws://127.0.0.1:9/mcp/?token=${entry.id}-token-${m + 2}`
  },
  ({ endpoints }, n, m) => Object.assign(pick(endpoints, n).headers, { [m ? 'A' : 'B']: `header-${m + 2}` }),
  ({ endpoints }, n) => delete pick(endpoints, n).workspaces,
  ({ endpoints }, n, m) => {
    const entry = pick(endpoints, n)
    entry.workspaces = toggle(entry.workspaces ?? [], ['shop', 'blog', 'docs'][m])
  },
  ({ mcpServers }, n) => delete mcpServers[n ? 'db' : 'web'],
  ({ mcpServers }, _, m) => {
    const blank = { args: [], env: {}, headers: {}, disabled: false, tools: { allow: [], deny: [] } }
    mcpServers.notes = { ...blank, type: 'stdio', command: `notes${m}` }
  },
  ({ mcpServers }, _, m) => mcpServers.db && Object.assign(mcpServers.db, { args: ['', `line\n${m}`] }),
  ({ mcpServers }) => delete mcpServers.db?.env.KEY,
  (config, n, m) => {
    const { tools } = serverAt(config, n)
    tools.deny = toggle(tools.deny, ['rm', 'mv', 'cp'][m])
  },
  (config, n, m) => {
    const { tools } = serverAt(config, n)
    tools.allow = toggle(tools.allow, ['get', 'put', 'list'][m])
  },
  ({ notify }, _, m) => Object.assign(pick(notify, 0), { secret: `secret-${m + 2}` }),
  ({ notify }, _, m) => {
    const channel = pick(notify, 0)
    channel.on = toggle(channel.on, ['finished', 'failed', 'question'][m])
  },
  ({ notify }) => notify.pop(),
]

/** Every value in a config, as a map from its path. Written apart from `diff`, which it checks. */
function leaves(value, path = []) {
  if (typeof value !== 'object' || path.at(-1) === 'args') return [[path.join('/'), JSON.stringify(value)]]
  const inner = Array.isArray(value) ? value.map(item => [item.id ?? item, item]) : Object.entries(value)
  return [[path.join('/'), 'present'], ...inner.flatMap(([step, item]) => leaves(item, [...path, step]))]
}

test('of two random sets of edits, each one is kept or named as a conflict, and nothing else changes', async t => {
  const home = makeHome(t)
  const settings = await home.open()
  const changes = fc.array(fc.tuple(fc.constantFrom(...CHANGES), fc.nat(1), fc.nat(2)), { minLength: 1, maxLength: 4 })
  const counts = { merged: 0, conflicts: 0 }
  await fc.assert(
    fc.asyncProperty(fc.tuple(changes, changes), async windows => {
      home.write(START)
      await settings.save({})
      const start = settings.current
      const [theirs, mine] = windows.map(steps =>
        editsBy(settings, config => {
          for (const [change, n, m] of steps) change(config, n, m)
        }),
      )
      await settings.saveEdits(theirs)
      const conflicts = findConflicts(settings.baseline(), mine)
      const kept = mine.filter(({ path }) => !conflicts.some(conflict => isWithin(path, conflict)))
      if (conflicts.length > 0) await assertRefused(home, () => settings.saveEdits(mine), { code: 'editsConflict' })
      for (const path of conflicts) {
        const touches = edit => isWithin(edit.path, path) || isWithin(path, edit.path)
        assert.ok(theirs.some(touches) && mine.some(touches), `a false conflict at ${path}`)
      }
      await settings.saveEdits(kept)
      counts[conflicts.length > 0 ? 'conflicts' : 'merged']++

      // With secrets in clear: whatever either window changed has that window's value, and the rest is as it was.
      const [before, first, second, after] = [
        start,
        applyEdits(start, theirs),
        applyEdits(start, kept),
        settings.current,
      ].map(config => new Map(leaves(config)))
      for (const path of new Set([before, first, second, after].flatMap(map => [...map.keys()]))) {
        const changed = [first, second].map(map => map.get(path)).filter(value => !same(value, before.get(path)))
        for (const value of changed.length > 0 ? changed : [before.get(path)])
          assert.equal(after.get(path), value, path)
      }
    }),
    { seed: 20_261_101, numRuns: 150 },
  )
  assert.ok(counts.merged > 20 && counts.conflicts > 20, JSON.stringify(counts))
})
