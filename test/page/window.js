import { until } from '../support/wait.js'

/** Runs in the page. The timers of its own refreshes, and no others, run five times as fast. */
function hurryRefreshes() {
  const later = window.setTimeout
  window.setTimeout = (work, ms, ...args) => later(work, /document\.hidden/.test(work) ? ms / 5 : ms, ...args)
}

export async function openWindow({ browser, dsh }, options) {
  const opened = await browser.openSettings(dsh, { reducedMotion: 'reduce', ...options })
  await opened.page.evaluate(hurryRefreshes)
  // With no GPU, blurring what is behind the dialog takes most of each frame's time.
  await opened.page.addStyleTag({ content: '*, ::before, ::backdrop { backdrop-filter: none !important }' })
  return windowOn(opened)
}

/** One browser tab on the settings page, with short names for what a person does there. */
export function windowOn({ page, dialog, errors, close }) {
  const role = (kind, name, within = dialog) => within.getByRole(kind, { name, exact: true })
  const click = (name, within) => role('button', name, within).click()
  const shows = (text, within = dialog) => within.getByText(text).first().waitFor()
  return {
    page,
    dialog,
    errors,
    close,
    role,
    click,
    shows,
    hides: (text, within = dialog) => within.getByText(text).first().waitFor({ state: 'hidden' }),
    field: (label, within = dialog) => within.getByLabel(label, { exact: true }),
    open: name => dialog.getByRole('tab', { name }).click(),
    unfold: (name, within = dialog) => within.getByRole('button', { name, expanded: false }).click(),
    /** Goes to the Status tab, and has it show the settings as they are now. */
    async refresh() {
      await dialog.getByRole('tab').first().click()
      const button = role('button', '刷新')
      await Promise.all([page.waitForResponse('**/admin/status'), button.click()])
      await button.and(page.locator('[aria-busy=false]')).waitFor()
    },
    async save() {
      await click('保存并重载')
      await shows('已保存并生效')
    },
    async copied(button) {
      await page.evaluate(() => navigator.clipboard.writeText(''))
      await button.click()
      return until(() => page.evaluate(() => navigator.clipboard.readText()), 'the clipboard')
    },
    /** Chromium itself logs each refused request. */
    async expectRefusal(status) {
      const index = await until(() => errors.findIndex(line => line.includes(`status of ${status}`)) + 1)
      errors.splice(index - 1, 1)
    },
  }
}
