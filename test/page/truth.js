import assert from 'node:assert/strict'
import fs from 'node:fs'
import { before, test } from 'node:test'
import { filesystemServer } from '../admin/client.js'
import { startAccessPoint } from '../support/access-point.js'
import { until } from '../support/wait.js'
import { isOpen } from '../transport/rig.js'

const LONG_NAME = '二楼靠窗那间会议室里新买的那台白色音箱'

/** Runs in the page: what is cut off, squeezed into a column or outside the dialog. */
function unreadable(root) {
  const edge = Math.min(root.getBoundingClientRect().right, innerWidth) + 1
  const shown = [
    ...root.querySelectorAll('h3, h4, p, label, button, input, select, textarea, .xz-heading, .xz-mono, .xz-tag'),
  ]
  const isBad = node => {
    const { width, right } = node.getBoundingClientRect()
    const isControl = node.matches('input, select, textarea')
    const isCut = !isControl && getComputedStyle(node).display !== 'inline' && node.scrollWidth > node.clientWidth + 1
    return right > edge || isCut || (!isControl && width < Math.min(node.textContent.trim().length * 4, 100))
  }
  return shown.filter(node => node.checkVisibility() && isBad(node)).map(node => node.outerHTML.slice(0, 120))
}

/** What the page says is so, and can be read at any width. */
export function truth(stage) {
  let tab, admin
  before(async () => {
    ;({ tab, admin } = stage)
    const mcpServers = { files: filesystemServer(stage.dsh.scratch), lost: { command: 'no-such-program' } }
    await admin.ask('PATCH /config', { endpoints: [], endpointHeaders: {}, mcpServers })
    await until(async () => (await admin.ask('GET /status')).servers[0].state === 'ready')
  })

  async function connect(t, device) {
    const point = await startAccessPoint()
    t.after(() => point.close())
    await admin.ask('PATCH /config', { endpoints: [{ name: '书房', url: point.url, ...device }] })
    await (await point.provider()).handshake()
    await tab.refresh()
    return point
  }

  test('a passed test goes when the link does, and Edit leads to the address and the reason', async t => {
    const point = await connect(t)
    await tab.click('测试连接')
    await tab.click('测试 书房')
    await until(async () => (await tab.dialog.getByText('已完成 MCP 握手').count()) === 2)
    await point.close()
    await tab.shows('已断开', tab.role('listitem', '书房'))
    assert.equal(await tab.dialog.getByText('已完成 MCP 握手').count(), 0)

    await tab.click('编辑 书房')
    await until(() => tab.field('接入点地址').evaluate(node => node === document.activeElement))
    await tab.shows('后重试', tab.role('group', '书房'))
    await tab.shows('no-such-program', tab.role('group', 'lost'))
  })

  test('a refused token is never shown as a good link, and a wrong address is not shown as paused', async t => {
    const point = await startAccessPoint()
    t.after(() => point.close())
    // A broker accepts the socket first, and closes it once it has looked at the token. The page gets to see the second
    // socket open, because that one has 10 s to be refused where the first has only 2.
    point.on('provider', provider => provider !== point.providers[1] && provider.close(1008, 'bad token'))
    const endpoints = [
      { name: '书房', url: point.url },
      { name: '厨房', url: 'https://xiaozhi.me/console' },
    ]
    const watch = root => {
      window.seen = ''
      new MutationObserver(() => {
        window.seen += root.textContent
      }).observe(root, { subtree: true, childList: true, characterData: true })
    }
    await admin.ask('PATCH /config', { endpoints: [] })
    await tab.refresh()
    await tab.dialog.getByRole('tabpanel').evaluate(watch)
    fs.writeFileSync(admin.file, JSON.stringify({ ...admin.stored(), endpoints }))
    const unproven = await until(() => point.providers[1])
    await isOpen(unproven)
    await tab.refresh()
    await unproven.close(1008, 'bad token')
    await until(async () => (await admin.ask('GET /status')).devices[0]?.lastErrorCode === 'token')
    await tab.click('刷新')
    await tab.shows('已断开', tab.role('listitem', '书房'))
    assert.doesNotMatch(await tab.page.evaluate(() => window.seen), /线路正常|等待小智/)
    await tab.shows('设置有误', tab.role('listitem', '厨房'))
    await tab.shows(/设备“厨房” → 接入点地址.*网页链接/)
    assert.ok(await tab.role('button', '编辑 厨房').isVisible())
  })

  test('the headline is not green beside a warning, and calls no wrong address paused', async t => {
    const point = await connect(t)
    const headline = (tone, text) => tab.dialog.locator(`.xz-overall[data-tone=${tone}]`, { hasText: text }).waitFor()
    const write = more => fs.writeFileSync(admin.file, JSON.stringify({ ...admin.stored(), ...more }))
    const wrong = { name: '厨房', url: 'https://xiaozhi.me/console' }
    await headline('good', '已连接')
    write({ listLimit: 'many' })
    await headline('warn', '已连接')
    write({ listLimit: undefined, endpoints: [{ name: '书房', url: point.url }, wrong] })
    await headline('warn', '2 台设备中 1 台在线')
    write({ endpoints: [wrong] })
    await headline('bad', '设置有误')
  })

  test("the log lists every drop, is searched by outcome, and keeps a server's calls under its name", async t => {
    const point = await connect(t, { id: 'dropping', name: '阳台' })
    for (let drops = 0; drops < 2; drops++) {
      const next = point.nextProvider()
      await (await point.provider()).drop()
      await (await next).handshake()
    }
    await point.say('files__list_allowed_directories')
    await point.say('dsh_no_such_tool')
    await tab.open('日志')
    const rows = tab.role('list', '日志').getByRole('listitem')
    await tab.field('来源').selectOption('files')
    await tab.shows('files__list_allowed_directories', rows)
    await tab.field('来源').selectOption('阳台')
    await tab.field('级别').selectOption('warn')
    assert.equal(await rows.filter({ hasNotText: 'dsh_no_such_tool' }).count(), 2)
    await tab.field('级别').selectOption('')
    await point.say('files__read_text_file', { path: '/no/such/file' })
    await tab.click('刷新')
    for (const word of ['failed', '失败']) {
      await tab.field('搜索日志').fill(word)
      await tab.shows('files__read_text_file', rows)
      assert.equal(await rows.getByText('files__list_allowed_directories').count(), 0)
    }
  })

  test('a task that fails after its reply is an error in the log', async t => {
    const point = await connect(t)
    await point.say('dsh_say', { prompt: '[[hold late]] [[http 401]]', workspaceId: 'shop', wait: false })
    await stage.dsh.llm.held('late')
    stage.dsh.llm.release('late')
    await tab.open('日志')
    await tab.field('级别').selectOption('error')
    await tab.field('搜索日志').fill('failed')
    await until(async () => {
      await tab.click('刷新')
      return tab
        .role('list', '日志')
        .getByText(/401|密钥/)
        .count()
    })
  })

  test("a device's list shows only what it gets, and its coverage counts no writes", async t => {
    const point = await connect(t, { access: 'read', servers: ['files'] })
    await tab.open('工具清单')
    await tab.shows('开关立即对所有设备和连入方生效')
    await tab.field('查看谁的清单').selectOption('书房')
    const { groups } = await admin.ask('GET /capabilities')
    const reads = groups.flatMap(group => group.capabilities).filter(({ write }) => !write).length
    await tab.shows(`覆盖 ${reads}/35 项能力`)
    const shown = await tab.dialog.locator('li[aria-label]').evaluateAll(rows => rows.map(row => row.ariaLabel))
    assert.deepEqual(shown.sort(), (await (await point.provider()).tools()).map(({ name }) => name).sort())
    assert.equal(await tab.dialog.getByRole('switch').count(), 0)
  })

  test('a trial is confirmed with no wait, and its result outlasts a change of tab', async () => {
    const id = await stage.dsh.api.createWorkspace(fs.mkdtempSync(`${stage.dsh.scratch}/old-`))
    await tab.refresh()
    await tab.open('工具清单')
    const tool = tab.role('listitem', 'dsh_workspaces')
    await tab.field('action', tool).selectOption('delete')
    await tab.field('id', tool).fill(id)
    await tab.click('试一试', tool)
    await tab.shows(/confirm=\d{4}/, tool)
    await tab.open('日志')
    await tab.open('工具清单')
    await tab.field('confirm', tool).fill((await tool.getByRole('status').innerText()).match(/confirm=(\d{4})/)[1])
    await tab.click('试一试', tool)
    await until(async () => !(await admin.ask('GET /workspaces')).some(workspace => workspace.id === id))
  })

  test('switching the Sessions group off warns that talking depends on it', async t => {
    const point = await connect(t)
    await tab.open('接入配置')
    const next = point.nextProvider()
    await tab.role('switch', '会话').click()
    await tab.shows('对话要用到“会话”组')
    await tab.save()
    assert.match(await (await next).say('dsh_say', { prompt: '你好', workspaceId: 'shop' }), /已关闭/)
    await tab.open('状态')
    await tab.shows('对话要用到“会话”组')
    await admin.ask('PATCH /config', { disabledGroups: null })
  })

  test('every tab stays readable at 640 and 390 px', async t => {
    const point = await connect(t, { name: LONG_NAME })
    await point.say('files__list_allowed_directories')
    t.after(() => tab.page.setViewportSize({ width: 1280, height: 800 }))
    for (const width of [640, 390]) {
      await tab.page.setViewportSize({ width, height: 800 })
      for (const name of ['状态', '接入配置', '工具清单', '能力清单', '日志']) {
        await tab.open(name)
        await tab.dialog.locator('[role=tabpanel] :is(h3, ol)').first().waitFor()
        if (name === '接入配置') await tab.unfold(LONG_NAME)
        assert.deepEqual(await tab.dialog.locator('.xz').evaluate(unreadable), [], `${name} at ${width} px`)
      }
    }
  })
}
