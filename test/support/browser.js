import fs from 'node:fs'
import { chromium } from 'playwright-core'
import { findProgram } from '../../scripts/system.js'

const DEADLINE_MS = 60_000
const LOCALES = { zh: 'zh-CN', en: 'en-US' }
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
]

function findChromium() {
  const found =
    process.env.CHROMIUM_PATH ??
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'chrome') ??
    USUAL_PLACES.find(file => fs.existsSync(file))
  if (!found) throw new Error('The browser tests need Chromium or Chrome. Install one, or set CHROMIUM_PATH.')
  return found
}

/** What confirming each host's welcome notice stores. DSH shows the notice only over a blank session. */
const WELCOME = {
  current: ['ui-settings-general', { welcomeNoticeVersion: '2026-09-28.1' }],
  legacy: ['ui-onboarding', { welcomeNoticeVersion: '2026-08-13.1' }],
}

/**
 * Launches Chromium for any number of pages and hosts.
 *
 *     const browser = await launchBrowser()
 *     t.after(() => browser.close())
 *     const { page, dialog, errors } = await browser.openSettings(dsh, { language: 'en', colorScheme: 'dark' })
 *
 * Each page has a context of its own, which `close()` on the result ends. `errors` collects console errors and
 * uncaught exceptions. Options other than `language` go to Playwright's `newContext`.
 */
export async function launchBrowser({ args = [], env } = {}) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost', ...args],
    env,
  })

  /** DSH's page, logged in and past the first-run dialogs. */
  async function open(dsh, { language = 'zh', ...options } = {}) {
    const viewport = { width: 1280, height: 800 }
    const context = await browser.newContext({ locale: LOCALES[language], viewport, ...options })
    context.setDefaultTimeout(DEADLINE_MS)
    const page = await context.newPage()
    const errors = []
    page.on('pageerror', error => errors.push(error.stack ?? error.message))
    page.on('console', message => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`)
    })
    // A host with no model key asks for one on every load.
    const skip = page
      .getByRole('dialog', { name: /^(开始使用|Get started)$/ })
      .getByRole('button', { name: /^(关闭|Close)$/ })
      .or(page.getByRole('button', { name: /^(稍后配置|Configure later)$/ }))
    await page.addLocatorHandler(skip, () => skip.click())

    await dsh.api.updateSettings(...WELCOME[dsh.host])
    await page.goto(dsh.loginUrl)
    return { page, errors, close: () => context.close() }
  }

  return {
    open,
    /** Adds `dialog`, DSH's settings dialog with our section showing. Scope locators to it. */
    async openSettings(dsh, options) {
      const opened = await open(dsh, options)
      return { ...opened, dialog: await showSettings(opened.page, dsh.host) }
    },
    /** Opens the page on this session, as a browser that was last looking at it would. */
    openSession(dsh, sessionId, options) {
      const localStorage = [{ name: 'dsh.sessions.current', value: JSON.stringify({ sessionId }) }]
      return open(dsh, { ...options, storageState: { cookies: [], origins: [{ origin: dsh.url, localStorage }] } })
    },
    close: () => browser.close(),
  }
}

/** Opens Settings → 小智接入 on a page that is already loaded, such as after a reload, and resolves with the dialog. */
export async function showSettings(page, host, section = /小智接入|Xiaozhi/) {
  const name = /^(设置|Settings)/
  if (host === 'legacy') {
    await page.getByRole('button', { name: /^(设置|Settings)$/ }).click()
  } else {
    await page.getByRole('button', { name: /^(账号菜单|Account menu)$/ }).click()
    await page.getByRole('menuitem', { name }).click()
  }
  const dialog = page.getByRole('dialog', { name })
  await dialog.getByRole('button', { name: section }).first().click()
  return dialog
}
