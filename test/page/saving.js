import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, afterEach, before, test } from 'node:test'
import { filesystemServer } from '../admin/client.js'
import { until } from '../support/wait.js'

const urlWith = token => `ws://127.0.0.1:9/mcp/?token=${token}`
const device = (id, more) => ({ id, name: id, url: urlWith(`${id}-token`), disabled: true, ...more })

/** A save changes what the person changed, and nothing else. */
export function saving(stage) {
  let a, b, admin
  const ids = {}

  /** Starts both tabs on Setup with these settings. */
  async function given(settings) {
    await admin.ask('PATCH /config', { endpoints: [], mcpServers: {}, ...settings })
    for (const tab of [a, b]) {
      await tab.refresh()
      await tab.open('接入配置')
    }
  }

  before(async () => {
    ;({ admin, tab: a } = stage)
    b = await stage.secondTab
    for (const name of ['blog', 'docs']) {
      fs.mkdirSync(path.join(stage.dsh.scratch, name))
      ids[name] = await stage.dsh.api.createWorkspace(path.join(stage.dsh.scratch, name))
    }
  })
  // One failure must not leave its edits to the next test.
  afterEach(async () => {
    for (const tab of [a, b]) {
      await tab.open('接入配置')
      if (await tab.dialog.getByRole('tab', { name: '•' }).count()) await tab.click('放弃修改')
    }
  })
  after(() => b.close())

  test('a workspace that one tab takes away stays away when the other ticks another', async () => {
    await given({ endpoints: [device('study', { workspaces: [ids.blog] })] })
    for (const tab of [a, b]) await tab.unfold('study')
    await b.field('docs').check()
    await a.field('blog').uncheck()
    await a.save()
    await b.save()
    assert.deepEqual(admin.stored().endpoints, [device('study', { workspaces: [ids.docs] })])
  })

  test('a removal does not beat a new token, and an edit over a removal can be kept', async () => {
    await given({ endpoints: [device('study'), device('hall')] })
    await b.click('移除 study')
    await b.unfold('hall')
    await b.field('权限').selectOption('read')
    await a.unfold('study')
    await a.field('接入点地址').fill(urlWith('new-token'))
    await a.click('移除 hall')
    await a.save()

    const [study, hall] = ['study', 'hall'].map(name => b.role('listitem', `设备“${name}”`))
    await b.shows('已在别处修改，而你移除了它', study)
    await b.shows('已在别处移除，而你修改了它', hall)
    assert.equal(await b.role('button', '保存并重载').isDisabled(), true)
    await b.click('采用别处的', study)
    await b.click('保留我的', hall)
    await b.save()
    assert.deepEqual(admin.stored().endpoints, [
      device('study', { url: urlWith('new-token') }),
      device('hall', { access: 'read' }),
    ])
  })

  test('a conflict that the tab has not seen is refused and named, and two servers of one name are one', async () => {
    await given({})
    for (const [tab, command, rows] of [
      [a, 'first', '4'],
      [b, 'second', '5'],
    ]) {
      await tab.click('添加服务')
      await tab.field('服务名').fill('notes')
      await tab.click('下一步')
      await tab.field('命令').fill(command)
      await tab.click('暂停 notes')
      await tab.field('列表条数').fill(rows)
    }
    // Holds back the second tab's refreshes until its save has been answered.
    const answered = b.page.waitForResponse('**/config/edits')
    await b.page.route('**/admin/status', route => answered.then(() => route.continue()))
    await a.save()
    await b.click('保存并重载')
    assert.equal((await answered).status(), 409)
    await b.shows('在别处也添加了一个', b.role('listitem', '服务“notes”'))
    await b.shows('别处改成了“4”，你改成了“5”')
    assert.equal(admin.stored().mcpServers.notes.command, 'first')
    await b.click('保留我的', b.role('listitem', '列表条数'))
    await b.click('采用别处的')
    await b.save()
    assert.deepEqual([admin.stored().mcpServers.notes.command, admin.stored().listLimit], ['first', 5])
  })

  test('a tool that is switched in Tools stays so when Setup saves its own edit of deny', async () => {
    const files = { ...filesystemServer(stage.dsh.scratch), tools: { deny: ['wenjian__move_file', '文件__edit_file'] } }
    await given({ mcpServers: { 文件: files } })
    await until(async () => (await admin.ask('GET /status')).servers[0].state === 'ready')
    await a.unfold('文件', a.role('group', '文件'))
    await a.unfold('更多选项')
    await a.field('deny').fill('read_file\nwenjian__move_file\n文件__edit_file')
    await a.open('工具清单')
    for (const [tool, on] of [
      ['write_file', false],
      ['move_file', true],
      ['edit_file', true],
    ]) {
      await a.role('switch', `wenjian__${tool}`).click()
      await a.dialog.getByRole('switch', { name: `wenjian__${tool}`, checked: on }).waitFor()
    }
    await a.open('接入配置')
    await a.save()
    assert.deepEqual(admin.stored().mcpServers.文件.tools.deny, ['write_file', 'read_file'])
  })

  test('a double click removes one device, and the bar lists what will go', async () => {
    await given({
      endpoints: ['one', 'two', 'three'].map(id => device(id)),
      mcpServers: { s: { command: 'x', disabled: true } },
    })
    await a.role('button', '移除 one').dblclick()
    await a.role('button', '移除 s').dblclick()
    await a.shows(/^保存后将移除：设备“one”、服务“s”$/)
    await a.save()
    assert.deepEqual(
      [admin.stored().endpoints, admin.stored().mcpServers],
      [[device('two'), device('three')], undefined],
    )
  })

  test('odd arguments outlive an edit, and every field outlives a switch of kind and back', async () => {
    const s = {
      command: 'x',
      args: ['', 'two\nlines', ' padded ', '-p', 'Summer2026!'],
      env: { K: 'v' },
      cwd: '/srv',
      disabled: true,
    }
    await given({ mcpServers: { s } })
    const card = a.role('group', 's')
    await a.unfold(/^s/, card)
    await a.field('类型').selectOption('http')
    await a.field('地址', card).fill('http://127.0.0.1:9/mcp')
    await a.field('类型').selectOption('stdio')
    await a.field('参数').fill(`${await a.field('参数').inputValue()}\n--more\n`)
    await a.save()
    assert.deepEqual(admin.stored().mcpServers.s, { ...s, args: [...s.args, '--more'] })
  })

  test('a variable that is added to a server that became remote elsewhere is a conflict, not dropped', async () => {
    await given({ mcpServers: { s: { command: 'x', disabled: true } } })
    for (const tab of [a, b]) await tab.unfold(/^s/, tab.role('group', 's'))
    await b.click('添加一项 环境变量')
    await b.field('第 1 项的名称', b.role('group', 's')).fill('MODE')
    await b.field('第 1 项的值', b.role('group', 's')).fill('fast')
    await a.field('类型').selectOption('http')
    await a.field('地址', a.role('group', 's')).fill('http://127.0.0.1:9/mcp')
    await a.save()
    await b.click('保留我的', b.role('listitem', '服务“s”'))
    await b.save()
    const { command, env, url } = admin.stored().mcpServers.s
    assert.deepEqual([command, env, url], ['x', { MODE: 'fast' }, undefined])
  })

  test('an empty address and a number out of range are refused, by the names on the page', async () => {
    await given({ endpoints: [device('study', { name: '书房' })], mcpServers: { s: { command: 'x', disabled: true } } })
    const before = admin.stored()
    async function refused(message) {
      await a.click('保存并重载')
      await a.shows(message, a.dialog.getByRole('alert'))
      await a.expectRefusal(400)
      await a.click('放弃修改')
    }
    await a.unfold('书房')
    await a.field('接入点地址').fill('')
    await refused(/^设备“书房” → 接入点地址.*还没有填地址/)
    await a.unfold(/^s/, a.role('group', 's'))
    await a.unfold('更多选项')
    await a.field('连接超时（秒）').fill('0')
    await refused(/^服务“s” → 连接超时.*0\.1 到 86400/)
    assert.deepEqual(admin.stored(), before)
  })

  test("an import asks for its placeholders, and takes none from DSH's environment", async () => {
    await given({})
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the placeholder of a pasted config
    const placeholder = '${DSH_HOME}'
    const remote = { url: 'http://127.0.0.1:9/mcp', headers: { 'X-Key': placeholder }, disabled: true }
    await a.click('粘贴配置导入')
    await a.field('要导入的配置').fill(JSON.stringify({ mcpServers: { remote } }))
    await a.click('导入')
    await a.field(placeholder).fill('typed-value')
    assert.equal(admin.stored().mcpServers, undefined)
    await a.click('导入')
    await a.shows('已导入')
    assert.deepEqual(admin.stored().mcpServers.remote.headers, { 'X-Key': 'typed-value' })
  })

  test("the PIN is set beside a device's access, and the language, notices and snapshots need no unfolding", async () => {
    await given({ endpoints: [device('study')] })
    for (const label of ['语言', '在 DSH 网页里通知', '保存快照以便撤销']) await a.field(label).waitFor()
    const card = a.role('group', 'study')
    await a.unfold('study')
    await a.field('权限', card).selectOption('approve')
    await a.field('语言', card).selectOption('en')
    await a.shows('还没有批准口令，所以这台设备不能批准', card)
    await a.field('批准口令', card).fill('0042')
    await a.save()
    await a.hides('还没有批准口令')
    assert.deepEqual([admin.stored().approvalPin, admin.stored().endpoints[0].language], ['0042', 'en'])
    assert.equal(await a.field('批准口令', card).inputValue(), '••••••')
  })
}
