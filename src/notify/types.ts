import type { ChannelConfig, Config } from '../config/index.ts'
import type { Localized } from '../core/localize.ts'
import type { Language, Text } from '../core/text.ts'

export type NoticeEvent = ChannelConfig['on'][number]
export type ServiceType = NonNullable<ChannelConfig['type']>

/** What the tools need of notices. */
export interface Notifier {
  /** Whether a working channel that takes `finished`, or a tab that may notify, is there now. */
  canDeliver(): boolean
  /** Turns notices on for a task, whoever started it. Survives a restart. */
  follow(taskId: string): void
  /** A speaker's call waits on this session, so its notices wait until the returned function is called. */
  hold(sessionId: string): () => void
  /** These results (by number) and requests (by id) reached a speaker within a call, so they need no notice. */
  told(heard: { readonly results?: readonly number[]; readonly requests?: readonly string[] }): void
  /** Call at the start and at the end of each speaker's call: the page stays silent while a microphone may be open. */
  speakerCalled(): void
  /** Opens a session in a DSH tab. False when no tab did. Throws `needsNewerDsh` if the page has no way to. */
  show(sessionId: string): Promise<boolean>
}

export interface Notices extends Notifier {
  channels(): ChannelStatus[]
  /** Sends a test message, also to a channel that is not saved yet. */
  test(channel: ChannelConfig): Promise<TestResult>
  /** A tab's long poll. Resolves when there is an order for it, or after a while with none. */
  poll(report: TabReport, signal: AbortSignal): Promise<TabReply>
  problems(): readonly Text[]
  close(): Promise<void>
}

/** One or more notices, in words. */
export interface Message {
  /** This and the next three are those of the most urgent notice. */
  readonly event: NoticeEvent | 'test'
  readonly title: string
  readonly workspace: string
  readonly sessionId: string
  /** One line: the project, the title and the outcome, or how many notices follow. */
  readonly heading: string
  /** May be empty. */
  readonly detail: string
}

export interface ChannelStatus {
  readonly id: string
  /** The service and its host. The rest of an address is secret. */
  readonly name: Text
  /** How many notices it has not accepted yet. */
  readonly waiting: number
  /** Its settings are wrong, or its last message failed. */
  readonly failing: boolean
  readonly lastSentAt?: number
  readonly lastError?: Text
  readonly lastErrorAt?: number
  readonly retryAt?: number
}

export interface TestResult {
  /** Absent when the service accepted the message. */
  readonly error?: Text
  /** The HTTP status and the start of the body, without secrets. Absent when no answer came. */
  readonly answer?: string
}

/** What the plugin makes of a channel's settings, without sending. */
export interface ChannelCheck {
  readonly name: Text
  readonly mistake?: Text
}

export type ChannelView = Localized<ChannelStatus>
export type TestView = Localized<TestResult>
export type CheckView = Localized<ChannelCheck>

/** What a tab says of itself with each poll. */
export interface TabReport {
  readonly tab: string
  /** Since the person last used it. */
  readonly idleMs: number
  /** It may show a desktop notification. */
  readonly desktop: boolean
  /** The languages that it can speak now. */
  readonly speaks: readonly string[]
  /** The last order that reached it, and how that went. `ok` is absent if it ended in an error. */
  readonly done?: { readonly id: number; readonly ok?: boolean }
}

export type TabOrder =
  | { readonly type: 'show'; readonly sessionId: string }
  | { readonly type: 'desktop'; readonly message: Message }
  | { readonly type: 'speak'; readonly text: string }

export interface TabReply {
  readonly mode: Config['notifyInPage']
  readonly language: Language
  readonly order?: TabOrder & { readonly id: number }
}
