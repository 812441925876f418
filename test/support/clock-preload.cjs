// Runs inside DSH, for clock.js. The file's size is the milliseconds skipped, since a size is never read half written.
const { fstatSync, openSync } = require('node:fs')

const file = openSync(process.env.SKIPPED_TIME_FILE)
for (const clock of [Date, performance]) {
  const realNow = clock.now.bind(clock)
  clock.now = () => realNow() + fstatSync(file).size
}
