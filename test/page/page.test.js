import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, afterEach, before, describe, test } from 'node:test'
import { adminOf, filesystemServer } from '../admin/client.js'
import { dialProvider, startAccessPoint } from '../support/access-point.js'
import { launchBrowser, showSettings } from '../support/browser.js'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { saving } from './saving.js'
import { truth } from './truth.js'
import { openWindow, windowOn } from './window.js'

const MARKUP = '<img src=x onerror=alert(1)>'
const HEADER = 'hdr-4be1907c22aa'
const ROW = { listLimit: 7, endpointHeaders: { 'X-Row': 'row-1d93c07aa2' } }

/** One DSH and one open tab for all the page's tests, since each takes seconds to start. */
const stage = {}
before(async () => {
  const [browser, dsh] = await Promise.all([launchBrowser(), startDsh({ row: ROW })])
  Object.assign(stage, { browser, dsh, admin: adminOf(dsh) })
  const permissions = ['clipboard-read', 'clipboard-write']
  stage.tab = await openWindow(stage, { permissions })
  // It loads while the first tests run.
  stage.secondTab = openWindow(stage)
  stage.tab.page.on('dialog', alert => stage.tab.errors.push(`alert: ${alert.message()}`))
})
afterEach(() => assert.deepEqual(stage.tab.errors.splice(0), []))
after(async () => {
  await Promise.allSettled([stage.secondTab])
  await Promise.all([stage.browser?.close(), stage.dsh?.stop()])
})

// Each test starts where the one before it ended.
describe("one person's way through the page", () => {
  let dsh, admin, first, second, workspace
  let page, dialog, errors, role, click, field, shows, open, unfold, save, copied, expectRefusal

  before(async () => {
    ;({ dsh, admin } = stage)
    ;({ page, dialog, errors, role, click, field, shows, open, unfold, save, copied, expectRefusal } = stage.tab)
    ;[first, second] = await Promise.all([startAccessPoint(), startAccessPoint()])
    fs.mkdirSync(path.join(dsh.scratch, 'shop'))
    workspace = await dsh.api.createWorkspace(path.join(dsh.scratch, 'shop'))
  })
  after(() => Promise.all([first?.close(), second?.close()]))

  test('five tabs, reached by keyboard, coloured only by aliases that DSH defines', async () => {
    const tabs = dialog.getByRole('tab')
    await tabs.first().waitFor()
    assert.deepEqual(await tabs.allInnerTexts(), ['状态', '接入配置', '工具清单', '能力清单', '日志'])
    await tabs.first().focus()
    await page.keyboard.press('ArrowLeft')
    await page.keyboard.press('ArrowLeft')
    await shows('POST /sessions/:id/prompt-stream')
    assert.equal(await role('tabpanel', '能力清单').getByRole('listitem').count(), 35)
    await page.keyboard.press('Home')
    await shows('三步接入音箱')

    const css = await dialog.locator('.xz > style').textContent()
    assert.doesNotMatch(css, /#[\da-f]{3,8}\b|\b(rgb|hsl)a?\(|--dsw-static/i)
    const unknown = await dialog.evaluate(
      (node, names) => names.filter(name => !getComputedStyle(node).getPropertyValue(name)),
      css.match(/--dsw?-[\w-]+/g),
    )
    assert.deepEqual(unknown, [])
  })

  test('each wrong paste gets its own message, and a messy one connects', async () => {
    const address = dialog.getByLabel('接入点地址')
    for (const [pasted, message] of [
      ['https://xiaozhi.me/console/agents', '这是网页链接'],
      ['http://127.0.0.1:8004/mcp_endpoint/health?key=abc', '健康检查地址'],
      ['ws://127.0.0.1:9/mcp/?token=<你的token>', '只是示例'],
    ]) {
      await address.fill(pasted)
      await shows(message)
      assert.equal(await address.getAttribute('aria-invalid'), 'true')
    }
    await address.fill(`  export MCP_ENDPOINT="${first.url.slice(0, -9)}\n${first.url.slice(-9)}"\n`)
    await click('添加设备')
    await (await first.provider()).handshake()
    assert.equal(admin.stored().endpoints[0].url, first.url)
    await shows('已连接', role('listitem', '音箱 1'))

    await click('测试连接')
    for (const step of ['连接本来就通', '已完成 MCP 握手', '已获取 16 个工具']) await shows(step)
    assert.equal(first.providers.length, 1)
  })

  test('a second device gets a name, a header, an access level and a workspace', async () => {
    await open('接入配置')
    await unfold('高级设置')
    await click('删除 X-Row')
    await click('添加设备')
    await field('名称', role('group', '音箱 2')).fill(MARKUP)
    const card = role('group', MARKUP)
    await field('接入点地址', card).fill(first.url)
    await shows('和设备“音箱 1”是同一个接入点', card)
    await field('接入点地址', card).fill(`'${second.url}'`)
    // A test hangs up on an access point that has not greeted it within 2 s, and the person then presses again.
    const { probe, tools } = await until(async () => {
      const greeting = second.nextProvider().then(async probe => ({ probe, ...(await probe.handshake()) }))
      return (await Promise.all([greeting, click('测试连接', card)]))[0]
    }, 'a greeting in time')
    assert.deepEqual(tools, [])
    await shows('已完成 MCP 握手', card)
    await probe.closed
    await click('添加一项 请求头', card)
    await field('第 1 项的名称', card).fill('X-Tenant')
    await field('第 1 项的值', card).fill(HEADER)
    await field('权限', card).selectOption('read')
    await field('工作区', card).selectOption('some')
    await field('shop', card).check()
    await save()

    const { headers } = (await second.provider()).upgrade
    assert.deepEqual([headers['x-tenant'], headers['x-row']], [HEADER, undefined])
    const { name, access, workspaces } = admin.stored().endpoints[1]
    assert.deepEqual({ name, access, workspaces }, { name: MARKUP, access: 'read', workspaces: [workspace] })
    assert.equal(await field('第 1 项的值', card).inputValue(), '••••••')
    const html = await page.content()
    assert.ok(![HEADER, first.token, second.token].some(secret => html.includes(secret)))
  })

  test('an edit around a mask keeps the secret, and a refused save keeps the edit', async () => {
    const address = field('接入点地址', role('group', MARKUP))
    const masked = await address.inputValue()
    const moved = masked.replace(String(second.port), '9')
    await address.fill(moved)
    await click('保存并重载')
    await shows('主机或命令变了', dialog.getByRole('alert'))
    await expectRefusal(400)
    assert.equal(await address.inputValue(), moved)

    await address.fill(`${masked}&room=2`)
    const next = second.nextProvider()
    await save()
    const { url, headers } = (await next).upgrade
    assert.deepEqual([url, headers['x-tenant']], [`/mcp/?token=${second.token}&room=2`, HEADER])
  })

  test('every key has a field, which is checked and can be reset alone', async () => {
    const { keys } = await admin.ask('GET /form')
    const shown = new Set(await dialog.locator('.xz-field .xz-key, fieldset .xz-key').allInnerTexts())
    const missing = keys.map(({ key }) => key).filter(key => !shown.has(key))
    assert.deepEqual(missing, ['endpoints', 'endpointUrl', 'disabledGroups', 'mcpServers', 'notify'])
    assert.equal(await field('数据目录').isEditable(), false)

    await field('列表条数').fill('99')
    await click('保存并重载')
    await shows('没有保存。列表条数：请填 1 到 50 之间的整数')
    await field('列表条数').fill('12')
    await role('switch', '文档').click()
    await save()
    await click('重置 listLimit')
    assert.equal(await field('列表条数').inputValue(), '7')
    await save()
    assert.deepEqual([admin.stored().listLimit, admin.stored().disabledGroups], [undefined, ['docs']])
  })

  test('typing survives a refresh and a closed dialog, and a change made elsewhere is kept', async () => {
    await unfold('音箱 1')
    await field('名称', role('group', '音箱 1')).fill('书房')
    await page.keyboard.press('Escape')
    await dialog.waitFor({ state: 'hidden' })
    await showSettings(page, dsh.host)
    await field('默认目录').fill(dsh.scratch)

    const { endpoints } = (await admin.ask('GET /status')).config
    const theirs = [{ ...endpoints[0], access: 'approve' }, endpoints[1]]
    await admin.ask('PATCH /config', { endpoints: theirs, maxVoiceChars: 900 })
    await until(async () => (await field('每次回复的字数').inputValue()) === '900')
    assert.equal(await field('默认目录').inputValue(), dsh.scratch)
    await save()
    const {
      endpoints: [{ name, access }],
      maxVoiceChars,
      defaultCwd,
    } = admin.stored()
    assert.deepEqual([name, access, maxVoiceChars, defaultCwd], ['书房', 'approve', 900, dsh.scratch])
  })

  test('the copied config lets a client in, until the token is regenerated', async () => {
    const socketUrl = (await copied(role('button', '复制 自建小智服务（WebSocket）'))).replace('mcp_endpoint: ', '')
    const { url, headers } = JSON.parse(await copied(role('button', '复制 Cursor'))).mcpServers.dsh
    const ping = () =>
      fetch(url, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json', accept: 'application/json' },
        body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
      })
    assert.equal((await ping()).status, 200)
    const client = await dialProvider(`${socketUrl}&device=hall`)
    await open('状态')
    await click('刷新')
    await shows('hall', role('region', '连入的客户端'))

    await open('接入配置')
    const row = role('listitem', 'serverToken')
    await click('重新生成', row)
    await click('确定', row)
    await shows('已重新生成', row)
    await client.closed
    assert.equal((await ping()).status, 401)
    const { value } = await admin.ask('POST /secrets/reveal', { key: 'serverToken' })
    assert.equal(await copied(role('button', '复制', row)), value)
  })

  test('a tool is tried, and the log shows, filters and reports it', async () => {
    await open('工具清单')
    await shows('15 个工具')
    const tool = role('listitem', 'dsh_workspaces')
    await unfold('dsh_workspaces')
    await field('action', tool).selectOption('list')
    await click('试一试', tool)
    await shows('shop', tool.getByRole('status'))

    await open('日志')
    const rows = role('list', '日志').getByRole('listitem')
    await shows(/本页试用\s*dsh_workspaces\s*成功/)
    await field('每 5 秒刷新').check()
    await second.say('dsh_say', { prompt: '你好' })
    await field('来源').selectOption(MARKUP)
    await field('级别').selectOption('warn')
    await field('搜索日志').fill('dsh_say')
    await shows('权限不够', rows)
    assert.equal(await rows.count(), 1)
    await dialog.getByRole('img', { name: /最近 1 次调用/ }).waitFor()
    const report = await copied(role('button', '复制诊断报告'))
    assert.match(report, /dsh_say refused/)
    assert.ok(![HEADER, first.token, second.token].some(secret => report.includes(secret)))
  })

  test('a broken link shows its cause, a name stays text, and pausing stops the dialling', async () => {
    await second.close()
    await open('状态')
    const row = role('listitem', MARKUP)
    await click(`测试 ${MARKUP}`)
    await shows('对方拒绝连接', row.getByRole('alert'))
    await click('刷新')
    await shows('已断开', row)
    await shows('2 台设备中 1 台在线')
    assert.equal(await row.getByRole('heading').innerText(), MARKUP)
    assert.equal(await dialog.locator('.xz img').count(), 0)

    await open('接入配置')
    const speaker = await first.provider()
    await click(`移除 ${MARKUP}`)
    await click('暂停 书房')
    await save()
    await speaker.closed
    assert.deepEqual(
      admin.stored().endpoints.map(({ name, disabled }) => [name, disabled]),
      [['书房', true]],
    )
  })

  test('servers are added, imported, switched tool by tool, edited and removed', async () => {
    const { command, args } = filesystemServer(dsh.scratch)
    await click('添加服务')
    await field('服务名').fill('files')
    await page.keyboard.press('Enter')
    const card = role('group', 'files')
    await field('命令', card).fill(command)
    await field('参数', card).fill(`${args.join('\n')}\n`)
    await click('粘贴配置导入')
    const lost = { command: 'no-such-program', env: { KEY: HEADER } }
    await field('要导入的配置').fill(JSON.stringify({ mcpServers: { lost } }))
    await click('导入')
    await shows('已导入：服务 lost')
    await unfold('书房')
    await field('MCP 服务', role('group', '书房')).selectOption('some')
    await role('checkbox', 'files').check()
    await save()
    assert.deepEqual(admin.stored().endpoints[0].servers, ['files'])
    assert.deepEqual(Object.keys(admin.stored().mcpServers), ['lost', 'files'])
    await unfold('lost')
    assert.equal(await field('第 1 项的值', role('group', 'lost')).inputValue(), '••••••')

    await until(async () => (await admin.ask('GET /status')).servers[1].state === 'ready')
    await open('状态')
    await click('刷新')
    await shows('运行中', role('listitem', 'files'))
    await shows('no-such-program', role('listitem', 'lost'))

    await open('工具清单')
    await shows('工具超过 24 个')
    const tool = role('listitem', 'files__list_allowed_directories')
    await unfold('files__list_allowed_directories')
    await click('试一试', tool)
    await shows(dsh.scratch, tool.getByRole('status'))
    await tool.getByRole('switch').click()
    await shows('这个工具已关闭', tool)
    await shows('调用 1 次', tool)
    assert.deepEqual(admin.stored().mcpServers.files.tools.deny, ['list_allowed_directories'])

    await open('接入配置')
    await click('移除 files')
    await unfold('lost')
    await field('类型').selectOption('sse')
    await field('地址').fill('http://127.0.0.1:9/events')
    await click('暂停 lost')
    await field('连接方式').selectOption('server')
    await save()
    await shows('现在只接受连入，不会连接设备')
    assert.deepEqual(admin.stored().mcpServers, {
      lost: { type: 'sse', url: 'http://127.0.0.1:9/events', disabled: true },
    })
  })

  test('while DSH is unreachable the page says so, and it recovers with the edit in place', async () => {
    await field('列表条数').fill('21')
    // DSH's whole page goes blank after a restart, with or without the plugin, so only the network is cut.
    await page.context().setOffline(true)
    await shows('连不上 DSH', dialog.getByRole('alert'))
    await page.context().setOffline(false)
    await dialog.getByText('连不上 DSH').waitFor({ state: 'hidden' })
    await save()
    assert.equal(admin.stored().listLimit, 21)
    const unexpected = errors.splice(0).filter(line => !/net::ERR_|WebSocket connection|Failed to load/.test(line))
    assert.deepEqual(unexpected, [])
  })

  test('a corrupt file is named, and restoring defaults asks first', async () => {
    fs.appendFileSync(admin.file, 'oops')
    await shows(/settings\.json.*第 \d+ 行/)
    await click('恢复默认')
    await click('取消')
    assert.match(fs.readFileSync(admin.file, 'utf8'), /书房/)
    await click('恢复默认')
    await click('确定')
    await shows('原来的设置备份在')
    assert.deepEqual([admin.stored(), await field('列表条数').inputValue()], [{}, '7'])
  })
})

describe('saving', () => saving(stage))
describe('telling the truth', () => truth(stage))

test('the page, its log and its trials follow DSH into English', async () => {
  const { dsh, admin } = stage
  await admin.ask('PATCH /config', { endpoints: [], serverAccess: 'read' })
  await dsh.api.updateSettings('locale', { preference: 'en' })
  const { dialog, role, open, field, shows, click } = windowOn({
    ...stage.tab,
    dialog: stage.tab.page.getByRole('dialog'),
  })
  await open('Status')
  await dialog.getByLabel('access point address').fill('https://xiaozhi.me')
  await shows('This is a web link')

  await open('Tools')
  const tool = role('listitem', 'dsh_workspaces')
  await field('action', tool).selectOption('create')
  await field('path', tool).fill(dsh.scratch)
  await click('Try it', tool)
  await shows('needs more access', tool)
  assert.doesNotMatch(await tool.innerText(), /\p{Script=Han}/u)
  await open('Log')
  await field('Source').selectOption('This page')
  await shows('needs more access')
})
