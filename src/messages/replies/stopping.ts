import { text } from '../../core/text.ts'

export const stopping = {
  stopped: (name: string) => text(`已停止${name}。`, `Stopped ${name}.`),
  stoppedWith: (name: string, also: string) => text(`已停止${name}，包括${also}。`, `Stopped ${name}, with ${also}.`),
  subagents: (labels: string) => text(`子任务${labels}`, `the sub-agent ${labels}`),
  jobs: (labels: string) => text(`后台命令${labels}`, `the job ${labels}`),
  goalPaused: text('目标暂停了，说“继续”可以接着做。', 'Its goal is paused; say "continue" to take it up.'),
  unconfirmed: (name: string, labels: string) =>
    text(`已经让${name}停下，但${labels}还没有停。`, `${name} was told to stop, but ${labels} has not stopped yet.`),
  dropped: (prompts: string) => text(`撤下了${prompts}，不会执行。`, `Withdrew ${prompts}, which will not run.`),
  olderJobsLeft: (labels: string) =>
    text(
      `之前的后台命令${labels}还在跑，再说“停”就结束它。`,
      `The earlier job ${labels} still runs. Say "stop" again to end it.`,
    ),
  olderJobsStay: (labels: string) => text(`之前的后台命令${labels}还在跑。`, `The earlier job ${labels} still runs.`),
  notRunning: (name: string) => text(`${name}没有在做的任务。`, `${name} has no task running.`),
  nothingRunning: text('现在没有在运行的任务。', 'No task is running.'),
  nothingRunningThere: text('这个项目里没有在运行的任务。', 'No task is running in that project.'),
  which: text('没有停止任何事。要停哪一个？', 'Nothing was stopped. Which one?'),
  alreadyStarted: (name: string) =>
    text(
      `没有撤回：${name}没有你排队的话，说过的已经在做了。可以说“停”。`,
      `Nothing was withdrawn: ${name} has already taken up what you said. You can say "stop".`,
    ),
  nothingQueued: (name: string) =>
    text(`${name}没有你排队的话可以撤回。`, `${name} has nothing of yours queued to withdraw.`),
}
