import type { LiveConfig } from '../config/index.ts'
import { LATE, within } from '../core/deadline.ts'
import { Serial } from '../core/serial.ts'
import type { TabOrder, TabReply, TabReport } from './types.ts'

/** Below the 30 s after which some reverse proxies end a silent request. */
const POLL_MS = 25_000
/** How long a tab may take to carry out an order, or to poll again. */
const REPLY_MS = 6000

interface Tab {
  report: TabReport
  usedAt: number
  /** Between two polls, the tab counts as open until then. */
  openUntil: number
  order?: TabReply['order']
  /** Ends the poll that is waiting. */
  answer?: () => void
}

type Outcome = 'done' | 'unable' | 'no-tab'
type Filter = (report: TabReport) => boolean

/** The open DSH tabs. Each browser links one, which waits for orders in a long poll. */
export class Tabs {
  readonly #tabs = new Map<string, Tab>()
  readonly #orders = new Serial()
  readonly #config: LiveConfig
  readonly #onReport: () => void
  #underWay: { id: number; finish(outcome: Outcome): void } | undefined
  /** From the clock, so that a reply to an order from before a restart matches none. */
  #lastId = Date.now()

  constructor(config: LiveConfig, onReport: () => void) {
    this.#config = config
    this.#onReport = onReport
  }

  async poll(report: TabReport, signal: AbortSignal): Promise<TabReply> {
    this.#forgetClosed()
    const known = this.#tabs.get(report.tab)
    known?.answer?.()
    const { promise, resolve } = Promise.withResolvers<void>()
    const usedAt = Date.now() - report.idleMs
    const tab: Tab = { report, usedAt, openUntil: Infinity, order: known?.order, answer: resolve }
    this.#tabs.set(report.tab, tab)
    if (report.done && report.done.id === this.#underWay?.id) this.#underWay.finish(report.done.ok ? 'done' : 'unable')
    this.#onReport()

    // A new tab is told the settings at once.
    if (known && !tab.order) await within(promise, POLL_MS, signal)
    const { order } = tab
    Object.assign(tab, { order: undefined, answer: undefined, openUntil: signal.aborted ? 0 : Date.now() + REPLY_MS })
    const { notifyInPage: mode, language } = this.#config.current
    return { mode, language, order }
  }

  has(filter: Filter): boolean {
    return this.#lastUsed(filter) !== undefined
  }

  /** Gives an order to the tab that was used last among those that pass the filter. */
  order(order: TabOrder, filter: Filter = () => true): Promise<Outcome> {
    return this.#orders.run(async () => {
      const tab = this.#lastUsed(filter)
      if (!tab) return 'no-tab'
      const { promise, resolve } = Promise.withResolvers<Outcome>()
      this.#underWay = { id: ++this.#lastId, finish: resolve }
      tab.order = { ...order, id: this.#lastId }
      tab.answer?.()
      const outcome = await within(promise, REPLY_MS)
      return outcome === LATE ? 'no-tab' : outcome
    })
  }

  /** Ends every poll, so that the tabs learn the settings as they are now. */
  answerAll(): void {
    for (const tab of this.#tabs.values()) tab.answer?.()
  }

  close(): void {
    this.answerAll()
    this.#tabs.clear()
    this.#underWay?.finish('no-tab')
  }

  #forgetClosed(): void {
    for (const [id, tab] of this.#tabs) if (tab.openUntil < Date.now()) this.#tabs.delete(id)
  }

  #lastUsed(filter: Filter): Tab | undefined {
    this.#forgetClosed()
    return [...this.#tabs.values()].filter(tab => filter(tab.report)).sort((a, b) => b.usedAt - a.usedAt)[0]
  }
}
