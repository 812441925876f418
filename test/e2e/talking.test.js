// The rules of the dialogue, through a speaker's socket on one real DSH.
import { WITNESSED } from '../support/room.js'
import { onDsh } from '../support/world.js'
import { hearingCases } from './talking/hearing.cases.js'
import { listeningCases } from './talking/listening.cases.js'
import { stoppingCases } from './talking/stopping.cases.js'
import { targetCases } from './talking/targets.cases.js'
import { taskCases } from './talking/tasks.cases.js'

onDsh(
  'talking',
  { ...WITNESSED, settings: { ...WITNESSED.settings, listLimit: 3 } },
  world => {
    // Those that mostly wait come first, so that the others fill their time.
    for (const cases of [listeningCases, stoppingCases, hearingCases, taskCases, targetCases]) cases(world)
  },
  { concurrency: 6 },
)
