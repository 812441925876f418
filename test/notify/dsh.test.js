// Notices from a real DSH's tasks, to a webhook and to Chromium's tabs.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchBrowser } from '../support/browser.js'
import { skippableClock } from '../support/clock.js'
import { until } from '../support/wait.js'
import { onDsh } from '../support/world.js'
import { startSpeechService } from './speech-service.js'
import { SECRET, startStandIns } from './stand-ins.js'

const clock = skippableClock()
const [services, speech] = await Promise.all([startStandIns(), startSpeechService()])
const browser = await launchBrowser(speech.launch)
after(() => browser.close().then(() => Promise.all([services.close(), speech.close()])))

/** Speech Dispatcher turns the full-width comma into a plain one. */
const SAMPLE = '任务有结果或需要你时，我会这样告诉你。'.normalize('NFKC')
/** Words that a tab has been told to say have reached the file by then. */
const SPEECH_DELAY_MS = 500
const PROMISE = /通知你/
const about = title => services.shown().filter(text => text.includes(`「${title}」`))
const noticeOf = (title, count = 1) => until(() => about(title)[count - 1], `a notice of ${title}`)

/** Runs in each tab. The browser's own notifications are still made, and each that it shows is reported. */
function reportNotifications() {
  window.Notification = class extends Notification {
    constructor(title, options) {
      super(title, options)
      this.addEventListener('show', () => console.info(`notification: ${title}`))
    }
  }
}

/** Playwright's own calls count as a click, which would lift the browser's block on sound. */
async function readUntouched(page, expression) {
  const session = await page.context().newCDPSession(page)
  const { result } = await session.send('Runtime.evaluate', { expression })
  await session.detach()
  return result.value
}

onDsh('notices', { settings: { replyWithinMs: 90_000 }, devices: { study: {} }, env: clock.env }, world => {
  const tasks = {}
  const shown = []
  let context
  let first
  let skips = 0

  /** Has a speaker start a task in a new session of this title. */
  async function start(title, prompt, waiting = { wait: false }) {
    const folder = world.folder()
    const { speaker, id } = await world.inSession(title, { cwd: folder })
    tasks[title] = { speaker, id, folder, reply: await speaker.say('dsh_say', { prompt, ...waiting }) }
    return tasks[title]
  }
  const startHeld = title => start(title, `[[hold ${title}]] [[say 不该念的要点。]]`)
  async function finish(title) {
    await world.llm.held(title)
    world.llm.release(title)
  }
  /** Saving the settings has the plugin look at the clock. */
  async function skip(ms) {
    clock.skip(ms)
    await world.save({ listLimit: 5 + (skips++ % 2) })
  }
  const watch = (page, tab) =>
    page.on('console', message => message.text().startsWith('notification') && shown.push(`${tab} ${message.text()}`))

  test('with no channel and no tab, nothing is promised and nothing can be shown', async () => {
    const { speaker, reply } = await startHeld('甲')
    assert.doesNotMatch(reply, PROMISE)
    assert.match(await speaker.say('dsh_sessions', { action: 'show' }), /没有.*(网页|页面)/)
  })

  test('Setup tests a pasted address and saves it, and Status shows how the channel does', async () => {
    const { page, dialog } = await browser.openSettings(world.dsh, { permissions: ['notifications'] })
    first = page
    context = page.context()
    await dialog.getByRole('tab', { name: /配置/ }).click()
    await dialog.getByRole('button', { name: '添加通知渠道' }).click()
    const block = dialog.getByRole('region', { name: '通知', exact: true })
    const { url } = services.channel('feishu')
    await block.getByLabel('地址', { exact: true }).fill(url)
    await block.getByText(/通知会发往：飞书/).waitFor()
    const sendTest = block.getByRole('button', { name: /^发送测试/ })
    await sendTest.click()
    await block.getByText(/服务没有接受：HTTP 200 .*sign match fail/).waitFor()
    await block.getByLabel('密钥', { exact: true }).fill(SECRET)
    await dialog.getByRole('button', { name: /^保存/ }).click()
    await block.getByText('未使用').waitFor()
    await sendTest.click()
    await block.getByText(/服务已接受：HTTP 200 .*success/).waitFor()
    assert.match(services.shown('feishu').join(), /^\[DSH\] 这是一条测试通知/)

    const [saved] = JSON.parse(fs.readFileSync(path.join(world.dsh.homeDir, 'settings.json'), 'utf8')).notify
    assert.deepEqual([saved.url, saved.secret], [url, SECRET])
    const status = JSON.stringify(await world.admin('GET', '/status'))
    for (const secret of [SECRET, url.split('/').at(-1)]) assert.ok(!status.includes(secret))
    await dialog.getByRole('tab', { name: /状态/ }).click()
    await dialog
      .getByRole('listitem', { name: /^飞书/ })
      .getByText(/上次送达/)
      .waitFor()
    await world.save({ notify: [] })
  })

  test('a tab says nothing until the button is pressed, which plays a sample', async () => {
    assert.doesNotMatch((await startHeld('乙')).reply, PROMISE)
    assert.deepEqual(speech.said(), [])
    await first.evaluate(reportNotifications)
    await context.addInitScript(reportNotifications)
    watch(first, 'first')
    await first.getByRole('button', { name: '开启提醒' }).click()
    await first.getByText('这个浏览器就会念出通知').waitFor()
    await until(() => speech.said()[0] === SAMPLE && shown.length === 1)
    await first.keyboard.press('Escape')
    assert.match((await startHeld('丙')).reply, PROMISE)
  })

  test('a webhook is told what the call did not tell, and the digest keeps it', async () => {
    await world.save({ notifyInPage: 'off', notify: [services.channel('webhook')] })
    assert.match((await start('当场', '[[say 当场答完。]]', { timeoutSeconds: 60 })).reply, /当场答完/)

    const { speaker, id } = await start(
      '派活',
      '[[subagent 查 [[hold 子]]]] [[say 派出去了。]] [[woken [[say 查完了。]]]]',
    )
    await until(
      async () => (await world.rest('GET', `/sessions/${id}/history`)).messages.at(-1).content === '派出去了。',
    )
    const asker = await start('提问', '[[bash until [ -e go ]; do sleep .1; done]] [[ask]]')
    fs.writeFileSync(path.join(asker.folder, 'go'), '')
    assert.match(await noticeOf('提问'), /有问题要问你\n.+/)
    await finish('子')
    assert.match(await noticeOf('派活'), /有结果了\n查完了。$/)
    assert.match(await speaker.say('dsh_status', {}), /派活|查完了/)
    assert.deepEqual(about('当场'), [])
  })

  test('an answer does not wait for its job, and the end of the job is told too', async () => {
    const job = '[[job until [ -e go ]; do sleep .1; done]]'
    const { folder } = await start('后台', `${job} [[hold 后台]] [[say 跑起来了。]] [[woken [[http 401]]]]`)
    await finish('后台')
    assert.match(await noticeOf('后台'), /后台命令还在运行\n跑起来了。$/)
    fs.writeFileSync(path.join(folder, 'go'), '')
    assert.match(await noticeOf('后台', 2), /失败了\n原因（AUTH）/)
  })

  test('a notice that still waits is dropped with its session', async () => {
    services.intercept = (_request, res) => res.writeHead(503).end()
    const { id } = await startHeld('删掉的')
    await finish('删掉的')
    const waiting = async () => (await world.admin('GET', '/status')).channels[0]
    await until(async () => (await waiting()).failing)
    await world.rest('DELETE', `/sessions/${id}`)
    await until(async () => (await waiting()).waiting === 0)
    services.intercept = undefined
    await world.admin('POST', '/notices/test', { channel: (await world.admin('GET', '/status')).config.notify[0] })
  })

  test('做完了叫我 covers a task from the keyboard', async () => {
    const { speaker, id } = await world.inSession('键盘')
    await world.dsh.api.prompt(id, '[[hold 键盘]] [[say 写好了。]]')
    await world.llm.held('键盘')
    await speaker.say('dsh_say', { prompt: '做完了叫我' })
    world.llm.release('键盘')
    assert.match(await noticeOf('键盘'), /写好了/)
  })

  test('a speaker that steers a task from the keyboard gets the notice that it is promised', async () => {
    const { speaker, id } = await world.inSession('插话')
    await world.dsh.api.prompt(id, '[[hold 插话]] [[say 开头。]]')
    await world.llm.held('插话')
    assert.match(await speaker.say('dsh_say', { prompt: '[[say 照办了。]]', mode: 'steer', wait: false }), PROMISE)
    world.llm.release('插话')
    assert.match(await noticeOf('插话'), /有结果了/)
  })

  test('of two tabs one opens a session, shows a notice at once, and speaks it 30 s after the last call', async () => {
    await world.save({ notifyInPage: 'speak' })
    const second = watch(await context.newPage(), 'second')
    const linked = second.waitForResponse(/notices\/tab/)
    await second.goto(world.dsh.url)
    await linked
    await until(
      () => readUntouched(second, `document.body.innerText.includes('浏览器拦住了声音')`),
      'word of the block',
    )
    await second.mouse.click(640, 790)
    await second.getByText('浏览器拦住了声音').waitFor({ state: 'detached' })

    let pollsOfFirst = 0
    first.on('request', request => request.url().endsWith('/notices/tab') && pollsOfFirst++)
    // The tab cannot open a session until DSH's page has loaded its list of them.
    const show = () => tasks.甲.speaker.say('dsh_sessions', { action: 'show' })
    await until(async () => (await show()) === '已在屏幕上打开「甲」。')
    await second.getByText('[[hold 甲]]').first().waitFor()
    await tasks.甲.speaker.say('dsh_providers')
    await finish('甲')
    await until(() => shown.length === 2)
    assert.match(shown[1], /^second notification: .*「甲」有结果了$/)
    // A call of any tool begins the silence anew, also of one that is not the plugin's own.
    await noticeOf('甲')
    await skip(15_000)
    await tasks.甲.speaker.say('get_weather', {})
    await skip(15_000)
    await sleep(SPEECH_DELAY_MS)
    assert.deepEqual(speech.said(), [SAMPLE])
    await skip(15_000)
    assert.equal(await until(() => speech.said()[1]), '「甲」有结果了。')
    assert.equal(pollsOfFirst, 0, 'a browser holds one link, however many tabs it has')

    const linkedAgain = first.waitForResponse(/notices\/tab/)
    await second.close()
    await linkedAgain
    await finish('乙')
    await until(() => speech.said()[2] && shown[2])
    assert.match(shown[2], /^first notification: .*「乙」/)
    assert.deepEqual([speech.said(), shown.length], [[SAMPLE, '「甲」有结果了。', '「乙」有结果了。'], 3])
  })

  test('after a crash, what waited and what was interrupted are told once, in the tab too', async () => {
    await noticeOf('乙')
    await startHeld('丁')
    services.intercept = (_request, res) => res.writeHead(503).end()
    await finish('丁')
    await until(async () => (await world.admin('GET', '/status')).channels[0].failing)
    await world.dsh.restart({ signal: 'SIGKILL' })
    services.intercept = undefined
    assert.match(await noticeOf('丙'), /「丙」因为 DSH 退出而中断了/)
    assert.match(await noticeOf('丁'), /「丁」有结果了\n不该念的要点/)
    await until(() => /中断了/.test(speech.said().join()), 'the tab to link again and speak')
    assert.deepEqual(
      ['甲', '乙', '丙', '丁', '派活'].map(title => about(title).length),
      [1, 1, 1, 1, 1],
    )
  })
})
