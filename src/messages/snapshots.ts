import { type Text, text } from '../core/text.ts'

export const SNAPSHOT_LOG = {
  notTaken: (cause: Text) =>
    text(
      `没能保存快照，任务照常进行，但不能撤销。原因：${cause.zh}`,
      `A snapshot was not taken. The task goes on, but cannot be undone. Cause: ${cause.en}`,
    ),
  notPruned: (cause: Text) =>
    text(
      `没能整理快照库，它可能超出大小上限，一小时后再试。原因：${cause.zh}`,
      `The snapshots were not pruned and may outgrow their limit. The next try is in an hour. Cause: ${cause.en}`,
    ),
  notChecked: (cause: Text) =>
    text(
      `读不了快照库，上次中断的撤销或重做（如果有）不会自动做完。原因：${cause.zh}`,
      `The snapshots cannot be read, so an undo or redo that was cut off, if any, is not finished. Cause: ${cause.en}`,
    ),
  agentNotTold: (cause: Text) =>
    text(
      `文件已经改好，但没能告诉智能体。请在下一句话里提醒它。原因：${cause.zh}`,
      `The files are restored, but the agent was not told. Mention it in your next prompt. Cause: ${cause.en}`,
    ),
  finished: (folder: string) =>
    text(
      `${folder} 里上次中断的撤销或重做已经做完。`,
      `The undo or redo that was cut off in ${folder} is now finished.`,
    ),
  notFinished: (folder: string, cause: Text) =>
    text(
      `${folder} 里上次中断的撤销或重做只做了一半，两个版本都还在快照库里。请再说一次撤销或重做。原因：${cause.zh}`,
      `An undo or redo in ${folder} is half done. The store still has both versions. Ask for undo or redo again. Cause: ${cause.en}`,
    ),
}

const NOTED_FILES = 50

/** For the model, so in English alone. The paths are JSON, so that a file's name cannot pass for an instruction. */
export function noteToAgent(direction: 'undo' | 'redo', files: readonly { path: string; from?: string }[]): string {
  const paths = files.flatMap(({ from, path }) => (from ? [from, path] : [path]))
  const more = paths.length > NOTED_FILES ? ` and ${paths.length - NOTED_FILES} more` : ''
  const list = `${JSON.stringify(paths.slice(0, NOTED_FILES))}${more}`
  return direction === 'undo'
    ? `The user undid the file changes of an earlier task. These paths are as they were before it: ${list}. Read them again before you rely on them, and do not make the changes again unless asked.`
    : `The user brought back the file changes that they had undone. These paths are again as that task left them: ${list}. Read them again before you rely on them.`
}
