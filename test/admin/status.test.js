import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Context } from '@deepseek-ai/cordis'
import { statusOf } from '../../src/admin/status.ts'
import { Log } from '../../src/core/log.ts'
import { openHost } from '../../src/host/index.ts'
import { Toolbox } from '../../src/toolbox/index.ts'
import { makeHome } from '../config/home.js'
import { until } from '../support/wait.js'

test('a service that DSH lacks is among the warnings, in the language of the page', async t => {
  const settings = await makeHome(t).open()
  const log = new Log(settings.redact)
  const ctx = new Context()
  ctx.provide('loader', { await: async () => {} })
  const host = openHost(ctx, { log, homeDir: settings.current.homeDir })
  t.after(() => host.close())
  const none = () => []
  const idle = { problems: none, devices: none, states: none, channels: none, status: () => ({}) }
  const toolbox = new Toolbox(settings, log, [])
  const parts = { settings, log, host, toolbox, transport: idle, bridge: idle, notices: idle, web: {}, problems: none }
  assert.match(await until(() => statusOf(parts, 'en').warnings[0]), /does not provide .*workspaceRegistry/)
  assert.match(statusOf(parts, 'zh').warnings[0], /\p{Script=Han}.*workspaceRegistry/u)
})
