import type { ChannelConfig, LiveConfig } from '../config/index.ts'
import { failures, spoken } from '../messages/notify.ts'
import { type ChannelClient, fits } from './channels.ts'
import { findMistake, nameOf } from './check.ts'
import { type Destination, KEEP_MS } from './dispatcher.ts'
import type { Notice } from './outbox.ts'
import type { Tabs } from './tabs.ts'
import type { TabOrder, TabReport } from './types.ts'
import { compose, type Described } from './wording.ts'

/** Long enough for a reload or a restart. A tab that is opened later has the session list to look at. */
const PAGE_KEEP_MS = 300_000
const MAX_SPOKEN = 3

interface Parts {
  readonly config: LiveConfig
  readonly client: ChannelClient
  readonly tabs: Tabs
  /** Until then a speaker's microphone may be open. */
  silentUntil(): number
  describe(notices: readonly Notice[]): Promise<Described[]>
}

export const destinationId = (channel: ChannelConfig) => `channel:${channel.id}`

/** Describes the notices first. All of them may have been answered in the meantime, and then nothing is sent. */
function sender(
  parts: Parts,
  send: (notices: Described[], withGist: boolean) => ReturnType<Destination['send']>,
): Destination['send'] {
  return async (notices, withGist) => {
    // A notice that a speaker has told meanwhile has no destination left.
    const described = (await parts.describe(notices)).filter(({ notice }) => notice.to.length > 0)
    return described.length > 0 ? send(described, withGist) : { holds: [] }
  }
}

/** All the notices with their gists, or else without, or else as many as fit. One alone is always sent. */
function fitMessage(channel: ChannelConfig, notices: readonly Described[], { current }: LiveConfig) {
  const whole = compose(notices, current.language, channel.gist)
  if (fits(channel, whole)) return { message: whole, taken: notices }
  let count = 1
  const titles = (length: number) => compose(notices.slice(0, length), current.language, false)
  while (count < notices.length && fits(channel, titles(count + 1))) count++
  return { message: titles(count), taken: notices.slice(0, count) }
}

function channelDestination(parts: Parts, channel: ChannelConfig): Destination {
  return {
    id: destinationId(channel),
    on: channel.on,
    typedTasks: channel.browser,
    keepMs: KEEP_MS,
    name: nameOf(channel),
    isThere: () => true,
    readyAt: () => parts.client.readyAt(channel),
    send: sender(parts, async (notices, withGist) => {
      const { message, taken } = fitMessage({ ...channel, gist: channel.gist && withGist }, notices, parts.config)
      return { ...(await parts.client.send(channel, message)), holds: taken.map(({ notice }) => notice) }
    }),
  }
}

/** The desktop notification and the speech are two destinations, because only the speech must wait for silence. */
function pageDestinations(parts: Parts): Destination[] {
  const { notifyInPage: mode, language } = parts.config.current
  const inTab = (id: string, able: (tab: TabReport) => boolean, order: (notices: Described[]) => TabOrder) => ({
    id: `page:${id}`,
    on: ['finished', 'failed', 'question', 'approval'] as const,
    typedTasks: false,
    keepMs: PAGE_KEEP_MS,
    isThere: () => parts.tabs.has(able),
    readyAt: () => 0,
    send: sender(parts, async notices => ({
      holds: notices.map(({ notice }) => notice),
      error: (await parts.tabs.order(order(notices), able)) === 'done' ? undefined : failures.noTab,
    })),
  })
  const desktop = inTab(
    'desktop',
    tab => tab.desktop,
    notices => ({ type: 'desktop', message: compose(notices, language, true) }),
  )
  const speech = inTab(
    'speech',
    tab => tab.speaks.includes(language),
    notices => ({ type: 'speak', text: spoken(notices.slice(0, MAX_SPOKEN), notices.length - MAX_SPOKEN)[language] }),
  )
  return { speak: [desktop, { ...speech, readyAt: parts.silentUntil }], silent: [desktop], off: [] }[mode]
}

/** Everywhere that notices can go under the config as it is now. */
export function listDestinations(parts: Parts): Destination[] {
  const { enabled, notify } = parts.config.current
  if (!enabled) return []
  const usable = notify.filter(channel => channel.on.length > 0 && !findMistake(channel))
  return [...usable.map(channel => channelDestination(parts, channel)), ...pageDestinations(parts)]
}
