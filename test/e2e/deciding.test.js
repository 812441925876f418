// Questions, plans, approvals and confirmations, through a speaker's socket on one real DSH that has a PIN.
import { WITNESSED } from '../support/room.js'
import { onDsh } from '../support/world.js'
import { approvalCases, PIN } from './deciding/approvals.cases.js'
import { englishCases } from './deciding/english.cases.js'
import { questionCases } from './deciding/questions.cases.js'
import { replyCases } from './deciding/replies.cases.js'

onDsh(
  'deciding',
  { settings: { ...WITNESSED.settings, approvalPin: PIN, serverAccess: 'approve' } },
  world => {
    for (const cases of [approvalCases, replyCases, englishCases, questionCases]) cases(world)
  },
  // Most of them spend their time in the pauses that a grant needs.
  { concurrency: 12 },
)
