// `node scripts/screenshots.js` writes the README's pictures to docs/images/.
// With `--all FOLDER` it writes every tab there instead: light and dark, both languages, empty and with ten devices.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { adminOf, filesystemServer } from '../test/admin/client.js'
import { startAccessPoint } from '../test/support/access-point.js'
import { launchBrowser } from '../test/support/browser.js'
import { HOSTS, startDsh } from '../test/support/dsh.js'
import { until } from '../test/support/wait.js'
import { ROOT } from './system.js'

const NAMES = {
  zh: [
    '书房',
    '客厅',
    '工作室',
    '厨房',
    '卧室',
    '孩子的房间',
    '阳台',
    '二楼靠窗那间会议室里新买的那台白色音箱',
    '车库',
    '',
  ],
  en: [
    'Study',
    'Living room',
    'Workshop',
    'Kitchen',
    'Bedroom',
    'Nursery',
    'Porch',
    'The new white speaker in the upstairs meeting room by the window',
    'Garage',
    '',
  ],
}
const TABS = ['status', 'config', 'tools', 'capabilities', 'logs']

const { values } = parseArgs({ options: { all: { type: 'string' }, host: { type: 'string', default: HOSTS[0] } } })
const folder = values.all ?? path.join(ROOT, 'docs', 'images')
fs.mkdirSync(folder, { recursive: true })

const [dsh, browser] = await Promise.all([startDsh({ host: values.host }), launchBrowser()])
const admin = adminOf(dsh)

/** Devices in each state that a link can have: the third waits, the fourth is down and the fifth is paused. */
async function addDevices(language, count) {
  const points = await Promise.all(Array.from({ length: count }, () => startAccessPoint()))
  await points[3]?.close()
  const endpoints = points.map(({ url }, i) => ({ name: NAMES[language][i], url, disabled: i === 4 }))
  await admin.ask('PATCH /config', { endpoints })
  for (const point of points.filter((_, i) => i < 2 || i > 4)) {
    await (await point.provider()).handshake()
    for (const tool of ['dsh_providers', 'dsh_presets', 'dsh_status']) await point.say(tool)
  }
  return points
}

async function shoot(language, colorScheme, pictures) {
  const { page, dialog, close } = await browser.openSettings(dsh, { language, colorScheme })
  // DSH caps the dialog's height. For a review, the whole of a long tab should show.
  if (values.all) await page.setViewportSize({ width: 1280, height: 1700 })
  if (values.all) await dialog.evaluate(node => Object.assign(node.style, { height: '1650px', maxHeight: 'none' }))
  for (const [tab, name] of pictures) {
    await dialog.getByRole('tab').nth(TABS.indexOf(tab)).click()
    await dialog.locator('[role=tabpanel] :is(h3, ol)').first().waitFor()
    await page.mouse.move(0, 0)
    await dialog.screenshot({ path: path.join(folder, `${name}.png`), animations: 'disabled' })
  }
  await close()
}

async function shootEveryTab(language, scene) {
  for (const scheme of ['light', 'dark']) {
    await shoot(
      language,
      scheme,
      TABS.map(tab => [tab, `${tab}-${scene}-${language}-${scheme}`]),
    )
  }
}

try {
  if (values.all) {
    for (const language of ['zh', 'en']) await shootEveryTab(language, 'empty')
    const mcpServers = { files: filesystemServer(dsh.scratch), broken: { command: 'no-such-program' } }
    await admin.ask('PATCH /config', { mcpServers })
    await until(async () => (await admin.ask('GET /status')).servers[0].state === 'ready')
  }
  for (const language of ['zh', 'en']) {
    const points = await addDevices(language, values.all ? 10 : 3)
    if (values.all) await shootEveryTab(language, 'ten')
    else
      await shoot(language, 'light', [
        ['status', `status-${language}`],
        ['config', `settings-${language}`],
      ])
    await admin.ask('PATCH /config', { endpoints: [] })
    await Promise.all(points.map(point => point.close()))
  }
} finally {
  await Promise.all([browser.close(), dsh.stop()])
}
