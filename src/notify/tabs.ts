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
  /** It is given again at each poll until the tab reports it, since a tab may have given up the poll that carried it. */
  #underWay: { tab: string; order: NonNullable<TabReply['order']>; finish(outcome: Outcome): void } | undefined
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
    const tab: Tab = { report, usedAt, openUntil: Infinity, answer: resolve }
    this.#tabs.set(report.tab, tab)
    const { id, ok } = report.done ?? {}
    if (id === this.#underWay?.order.id) this.#finish(ok ? 'done' : ok === false ? 'unable' : 'no-tab')
    this.#onReport()

    // A new tab is told the settings at once.
    if (known && !this.#orderFor(report.tab)) await within(promise, POLL_MS, signal)
    Object.assign(tab, { answer: undefined, openUntil: signal.aborted ? 0 : Date.now() + REPLY_MS })
    const { notifyInPage: mode, language } = this.#config.current
    return { mode, language, order: this.#orderFor(report.tab) }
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
      this.#underWay = { tab: tab.report.tab, order: { ...order, id: ++this.#lastId }, finish: resolve }
      tab.answer?.()
      if ((await within(promise, REPLY_MS)) === LATE) this.#finish('no-tab')
      return promise
    })
  }

  /** Ends every poll, so that the tabs learn the settings as they are now. */
  answerAll(): void {
    for (const tab of this.#tabs.values()) tab.answer?.()
  }

  close(): void {
    this.answerAll()
    this.#tabs.clear()
    this.#finish('no-tab')
  }

  #orderFor(tab: string): TabReply['order'] {
    return this.#underWay?.tab === tab ? this.#underWay.order : undefined
  }

  #finish(outcome: Outcome): void {
    this.#underWay?.finish(outcome)
    this.#underWay = undefined
  }

  #forgetClosed(): void {
    for (const [id, tab] of this.#tabs) if (tab.openUntil < Date.now()) this.#tabs.delete(id)
  }

  #lastUsed(filter: Filter): Tab | undefined {
    this.#forgetClosed()
    return [...this.#tabs.values()].filter(tab => filter(tab.report)).sort((a, b) => b.usedAt - a.usedAt)[0]
  }
}
