import { isDeepStrictEqual } from 'node:util'
import type { ChannelConfig, LiveConfig } from '../config/index.ts'
import { within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { HomeClaim } from '../core/home-lock.ts'
import type { Log } from '../core/log.ts'
import type { Host } from '../host/types.ts'
import { causeOf } from '../messages/failures/index.ts'
import { failures, problems, TEST_MESSAGE } from '../messages/notify.ts'
import { ChannelClient } from './channels.ts'
import { channelProblems, findMistake, nameOf } from './check.ts'
import { destinationId, listDestinations } from './destinations.ts'
import { Dispatcher, KEEP_MS } from './dispatcher.ts'
import { Outbox } from './outbox.ts'
import { Rules } from './rules.ts'
import { Tabs } from './tabs.ts'
import type { ChannelStatus, Notices, TestResult } from './types.ts'
import { describe, findSubject } from './wording.ts'

/** A speaker keeps listening for about this long after it has spoken. */
const SILENCE_MS = 30_000
/** How much longer than its call a hold may last, should it never be released. */
const HOLD_MARGIN_MS = 5000
/** At shutdown, a message under way gets this long to be accepted, so that it is not sent again. */
const CLOSE_MS = 2000

export interface NoticeOptions {
  readonly config: LiveConfig
  readonly host: Host
  readonly log: Log
  /** While another DSH holds the home folder, nothing is sent or written. */
  readonly home?: Pick<HomeClaim, 'held' | 'acquired'>
}

export function openNotices({
  config,
  host,
  log,
  home = { held: true, acquired: Promise.resolve() },
}: NoticeOptions): Notices {
  const outbox = new Outbox(config.current.homeDir, log)
  const client = new ChannelClient()
  const tabs = new Tabs(config, () => dispatcher.run())
  const holds = new Set<{ sessionId: string; timer: NodeJS.Timeout }>()
  let lastCallAt = 0
  let closed = false

  const destinations = () =>
    listDestinations({
      config,
      client,
      tabs,
      silentUntil: () => (holds.size > 0 ? Infinity : lastCallAt + SILENCE_MS),
      describe: notices => describe({ config, host, log }, notices),
    })
  const rules = new Rules(outbox, destinations)
  const dispatcher = new Dispatcher({
    outbox,
    log,
    destinations,
    isHeld: notice => [...holds].some(({ sessionId }) => sessionId === notice.sessionId),
    isStale: notice => !findSubject(host, notice),
  })

  const loaded = Promise.all([home.acquired, host.ready]).then(() => (closed ? undefined : outbox.load()))

  /** Changes keep their order, and wait for the outbox to be loaded. */
  function update(change: () => void): void {
    if (!home.held) return
    loaded
      .then(() => {
        if (closed) return
        change()
        dispatcher.run()
      })
      .catch(error => log.add('error', problems.unexpected(causeOf(error))))
  }

  /** Results are read from the host's record, so that those from while the plugin was stopping are not missed. */
  function readResults(): void {
    // At the first start, or with its file lost, the outbox knows no last result.
    const since = outbox.lastResult === 0 ? Date.now() - KEEP_MS : 0
    for (const result of host.tasks.resultsAfter(outbox.lastResult)) {
      const task = host.tasks.get(result.taskId)
      outbox.lastResult = result.number
      if (task && result.at > since) rules.onResult(task, result)
    }
  }

  void home.acquired.then(() => update(readResults))
  const stopListening = host.tasks.onEvent(event => {
    if (event.type === 'needs-person') {
      const open = host.tasks.open().filter(({ sessionId }) => sessionId === event.task.sessionId)
      update(() => rules.onRequest(event.task, event.request, open))
    } else if ('result' in event) update(readResults)
  })

  let channelsBefore = config.current.notify
  const stopFollowingConfig = config.onChange(() => {
    const { notify } = config.current
    const changed = notify.filter(channel => !channelsBefore.some(before => isDeepStrictEqual(before, channel)))
    channelsBefore = notify
    for (const channel of changed) dispatcher.forget(destinationId(channel))
    tabs.answerAll()
    dispatcher.run()
  })

  function statusOf(channel: ChannelConfig): ChannelStatus {
    const mistake = findMistake(channel)
    const status = { id: channel.id, name: nameOf(channel), ...dispatcher.status(destinationId(channel)) }
    return mistake ? { ...status, failing: true, lastError: mistake, retryAt: undefined } : status
  }

  async function test(channel: ChannelConfig): Promise<TestResult> {
    const mistake = findMistake(channel)
    if (mistake) return { error: mistake }
    const waitMs = client.readyAt(channel) - Date.now()
    if (waitMs > 1000) return { error: failures.tooFast(Math.ceil(waitMs / 1000)) }
    const { language, notify } = config.current
    const { heading, detail } = TEST_MESSAGE
    const about = { event: 'test', title: heading[language], workspace: '', sessionId: '' } as const
    const attempt = await client.send(channel, { ...about, heading: heading[language], detail: detail[language] })
    if (notify.some(saved => isDeepStrictEqual(saved, channel))) {
      dispatcher.record(destinationId(channel), attempt)
      dispatcher.run()
    }
    return { error: attempt.error, answer: attempt.answer }
  }

  return {
    canDeliver: () =>
      home.held &&
      destinations().some(
        ({ id, on, isThere }) => on.includes('finished') && isThere() && !dispatcher.status(id).failing,
      ),
    follow: taskId => update(() => outbox.setFollowed(taskId, true)),
    hold(sessionId) {
      const release = () => {
        clearTimeout(hold.timer)
        // Through `update`, so that a `told` from just before has taken effect.
        if (holds.has(hold)) update(() => holds.delete(hold))
      }
      const hold = { sessionId, timer: setTimeout(release, config.current.replyWithinMs + HOLD_MARGIN_MS).unref() }
      if (home.held) holds.add(hold)
      return release
    },
    told({ results = [], requests = [] }) {
      const subjects = [...results, ...requests]
      update(() => outbox.remove(outbox.notices.filter(({ subject }) => subjects.includes(subject))))
    },
    speakerCalled() {
      lastCallAt = Date.now()
    },
    async show(sessionId) {
      const outcome = await tabs.order({ type: 'show', sessionId })
      if (outcome === 'unable') throw new Failure('needsNewerDsh')
      return outcome === 'done'
    },
    channels: () => config.current.notify.map(statusOf),
    test,
    poll: (report, signal) => tabs.poll(report, signal),
    problems() {
      const undelivered = config.current.notify.flatMap(channel => {
        const { failing, waiting, lastError } = dispatcher.status(destinationId(channel))
        return failing && waiting > 0 && lastError ? [problems.failing(nameOf(channel), lastError)] : []
      })
      return [...channelProblems(config.current), ...undelivered, ...(outbox.problem ? [outbox.problem] : [])]
    },
    async close() {
      closed = true
      stopListening()
      stopFollowingConfig()
      for (const { timer } of holds) clearTimeout(timer)
      tabs.close()
      const recorded = dispatcher.close()
      await within(recorded, CLOSE_MS)
      client.close()
      await outbox.flush()
    },
  }
}
