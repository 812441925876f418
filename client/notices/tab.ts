import { Listeners } from '../../src/core/listeners.ts'
import type { Language } from '../../src/core/text.ts'
import type { TabOrder, TabReply, TabReport } from '../../src/notify/types.ts'
import { findVoice, loadVoices, speak } from './speech.ts'
import { shareTurn } from './turn.ts'
import { WORDS } from './words.ts'

const ALLOWED_KEY = 'dsh-xiaozhi.notices'
const LANGUAGES = ['zh', 'en'] as const
const LONGEST_RETRY_MS = 15_000

export interface TabState {
  /** The button was pressed in this browser. */
  readonly allowed: boolean
  readonly desktop: boolean
  /** The languages that have a local voice. Undefined until the browser has listed its voices. */
  readonly voices?: readonly Language[]
  /** This tab is the one to speak, and the browser will not let it. */
  readonly blocked: boolean
}

type Settings = Pick<TabReply, 'mode' | 'language'>

interface Options {
  poll(report: TabReport, signal: AbortSignal): Promise<TabReply>
  /** False where DSH cannot. */
  openSession(sessionId: string): boolean
}

/** Web Locks and notifications exist only at localhost and over HTTPS. A browser inside an app may have no speech. */
export const isSupported = () => isSecureContext && 'speechSynthesis' in window

/** A phone's browser may have no `Notification` at all. */
const mayShow = () => 'Notification' in window && Notification.permission === 'granted'

/** This tab's link to the plugin. It carries out the plugin's orders, wherever in DSH the person is. */
export class NoticeTab {
  readonly #options: Options
  readonly #id = Math.random().toString(36).slice(2)
  readonly #listeners = new Listeners()
  #state: TabState = { allowed: false, desktop: false, blocked: false }
  #usedAt = document.hidden ? 0 : Date.now()
  /** Aborting it makes the tab report afresh. */
  #poll: AbortController | undefined

  constructor(options: Options) {
    this.#options = options
  }

  readonly state = () => this.#state
  readonly subscribe = (listener: () => void) => this.#listeners.add(listener)

  /** Returns the undo. */
  start(): () => void {
    if (!isSupported()) return () => {}
    const turn = shareTurn(signal => this.#stayLinked(signal))
    const stop = new AbortController()
    const onUse = () => {
      if (document.hidden) return
      this.#usedAt = Date.now()
      turn.take()
      if (this.#state.blocked && navigator.userActivation.hasBeenActive) this.#set({ blocked: false })
    }
    const options = { capture: true, signal: stop.signal }
    for (const name of ['click', 'keydown', 'visibilitychange']) document.addEventListener(name, onUse, options)
    // The button may be pressed in another tab, and the permission changed outside the page.
    for (const name of ['storage', 'focus']) addEventListener(name, () => void this.#refresh(), { signal: stop.signal })
    speechSynthesis.addEventListener('voiceschanged', () => void this.#refresh(), options)
    void this.#refresh()
    return () => {
      stop.abort()
      turn.close()
    }
  }

  /** The button: asks for the browser's permission, and plays a sample. */
  async allow({ mode, language }: Settings): Promise<void> {
    localStorage.setItem(ALLOWED_KEY, 'on')
    const { title, sample } = WORDS[language]
    // Asked first, because a browser wants the question to follow the click at once.
    const answered = 'Notification' in window && Notification.requestPermission()
    await this.#refresh()
    if (mode === 'speak') await this.#say(sample, language)
    await answered
    await this.#refresh()
    if (mayShow()) new Notification(title, { body: sample, silent: true })
  }

  #set(change: Partial<TabState>): void {
    const state = { ...this.#state, ...change }
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return
    this.#state = state
    this.#listeners.emit()
    this.#poll?.abort()
  }

  async #refresh(): Promise<void> {
    const allowed = localStorage.getItem(ALLOWED_KEY) !== null
    this.#set({ allowed, desktop: allowed && mayShow() })
    if (!allowed) return
    await loadVoices()
    this.#set({ voices: LANGUAGES.filter(findVoice) })
  }

  async #say(text: string, language: Language): Promise<boolean> {
    const outcome = await speak(text, language)
    this.#set({ blocked: outcome === 'blocked' })
    return outcome === 'started'
  }

  /** Says nothing aloud, to learn of a block while the person is still at the screen. */
  async #checkSound({ mode, language }: Settings): Promise<void> {
    if (mode !== 'speak') return this.#set({ blocked: false })
    const { voices, blocked } = this.#state
    if (voices && !blocked && !navigator.userActivation.hasBeenActive) await this.#say('', language)
  }

  async #carryOut(order: TabOrder, language: Language): Promise<boolean> {
    if (order.type === 'show') return this.#options.openSession(order.sessionId)
    if (order.type === 'speak') return this.#say(order.text, language)
    if (!mayShow()) return false
    const { heading, detail, sessionId } = order.message
    // Silent, because a speaker's microphone may be open.
    new Notification(heading, { body: detail, lang: language, silent: true }).onclick = () => {
      focus()
      this.#options.openSession(sessionId)
    }
    return true
  }

  async #stayLinked(turn: AbortSignal): Promise<void> {
    let done: TabReport['done']
    let failures = 0
    while (!turn.aborted) {
      const { desktop, voices = [], blocked, allowed } = this.#state
      const speaks = allowed && !blocked ? voices : []
      const report = { tab: this.#id, idleMs: Date.now() - this.#usedAt, desktop, speaks, done }
      this.#poll = new AbortController()
      const signal = AbortSignal.any([turn, this.#poll.signal])
      // DSH may be restarting, or the person signed out. The settings page says which.
      const reply = await this.#options.poll(report, signal).catch(() => undefined)
      if (!reply) {
        if (!signal.aborted)
          await new Promise(wake => setTimeout(wake, Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS)))
        continue
      }
      failures = 0
      const { order, language } = reply
      if (order) {
        const ok = await this.#carryOut(order, language).catch(error => void reportError(error))
        done = { id: order.id, ok }
      }
      await this.#checkSound(reply)
    }
    this.#set({ blocked: false })
  }
}
