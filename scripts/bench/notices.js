import { startStandIns } from '../../test/notify/stand-ins.js'
import { until } from '../../test/support/wait.js'
import { startWorld } from '../../test/support/world.js'
import { median } from './measure.js'

const TASKS = 10

/** From the model's last token to the notice's arrival at a webhook on loopback. */
export async function notices() {
  const services = await startStandIns()
  const world = await startWorld('current', {
    settings: { replyWithinMs: 1000, notify: [services.channel('webhook')] },
  })
  try {
    const { speaker } = await world.inSession('notices')
    const times = []
    for (let task = 0; task < TASKS; task++) {
      await speaker.say('dsh_say', { prompt: `[[hold task${task}]]` })
      await world.llm.held(`task${task}`)
      const endedAt = Date.now()
      world.llm.release(`task${task}`)
      times.push((await until(() => services.messages[task])).at - endedAt)
    }
    const slowest = Math.max(...times)
    return [{ tasks: TASKS, 'median, ms': median(times), 'slowest, ms': slowest, 'within 2 s': slowest < 2000 }]
  } finally {
    await world.stop()
    await services.close()
  }
}
