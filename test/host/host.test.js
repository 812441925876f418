import { after, describe } from 'node:test'
import { launchBrowser } from '../support/browser.js'
import { HOSTS } from '../support/dsh.js'
import { detailCases } from './details.cases.js'
import { lifetimeCases } from './lifetime.cases.js'
import { pendingCases } from './pending.cases.js'
import { randomCases } from './random.cases.js'
import { recoveryCases } from './recovery.cases.js'
import { stateCases } from './state.cases.js'
import { startProbe } from './support.js'
import { taskCases } from './tasks.cases.js'
import { turnCases } from './turns.cases.js'

const [browser, ...hosts] = await Promise.all([launchBrowser(), ...HOSTS.map(host => startProbe({ host }))])
after(() => Promise.all([browser.close(), ...hosts.map(dsh => dsh.stop())]))

describe('the host interface', { concurrency: true }, () => {
  for (const dsh of hosts) {
    const isCurrent = dsh.host === 'current'
    describe(dsh.host, { concurrency: 1 }, () => {
      describe('side by side', { concurrency: true }, () => {
        turnCases(dsh)
        pendingCases(dsh, browser)
        stateCases(dsh)
        if (isCurrent) taskCases(dsh)
        if (isCurrent) detailCases(dsh)
      })
      if (isCurrent) describe('at random', () => randomCases(dsh))
      if (isCurrent) describe('after trouble', () => recoveryCases(dsh))
      describe('over a lifetime', () => lifetimeCases(dsh))
    })
  }
})
