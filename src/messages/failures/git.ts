import { text } from '../../core/text.ts'
import { nameFiles } from '../file-names.ts'
import { SETUP_PAGE } from './access.ts'
import { failure } from './kinds.ts'

/** Why a task has no snapshots, as the refusal to undo it. */
const NO_SNAPSHOT = {
  off: text(
    `快照已关闭，不能撤销或重做。可以在 ${SETUP_PAGE.zh} 里打开 snapshots。`,
    `Snapshots are off, so there is no undo or redo. Turn on snapshots in ${SETUP_PAGE.en}.`,
  ),
  notSpoken: text(
    '撤销不了：最近有任务不是从音箱发起的，没有快照。可以让它自己改回去。',
    'I cannot undo that: a recent task was not started from a speaker, so it has no snapshot. You can ask the agent to change it back.',
  ),
  noGit: text(
    '撤销不了：这台电脑上没有找到 Git，所以没有快照。装好 Git 以后的任务才能撤销。',
    'I cannot undo that: Git was not found on this computer, so there is no snapshot. Install Git to undo later tasks.',
  ),
  tooLarge: text(
    '撤销不了：这个项目太大，没有保存快照。可以让它自己改回去。',
    'I cannot undo that: the project is too large for a snapshot. You can ask the agent to change it back.',
  ),
  homeFolder: text(
    '撤销不了：这个会话的目录包含整个用户主目录，不保存快照。在项目目录里开的会话才能撤销。',
    "I cannot undo that: this session's folder takes in your whole home folder, which gets no snapshots. Use a session in a project's folder.",
  ),
  dshFolder: text(
    '撤销不了：这个会话的目录是 DSH 或插件自己存数据的地方，不保存快照。可以让它自己改回去。',
    "I cannot undo that: this session's folder is where DSH or the plugin keeps its own data, which gets no snapshots. You can ask the agent to change it back.",
  ),
  slow: text(
    '撤销不了：快照没来得及存完，它就动手了。可以让它自己改回去。',
    'I cannot undo that: the work began before the snapshot was finished. You can ask the agent to change it back.',
  ),
  failed: text(
    '撤销不了：快照没有保存成功，原因在设置页的日志里。可以让它自己改回去。',
    "I cannot undo that: the snapshot failed, and the settings page's log says why. You can ask the agent to change it back.",
  ),
  interrupted: text(
    '撤销不了：任务结束前 DSH 或插件退出过，快照不完整。可以让它自己改回去。',
    'I cannot undo that: DSH or the plugin stopped before the task ended, so its snapshot is incomplete. You can ask the agent to change it back.',
  ),
  notKept: text(
    '撤销不了：没有这个会话最近任务的快照。只有从音箱发起的任务才有快照，最多保留七天。',
    'I cannot undo that: there is no snapshot of a recent task in this session. Only tasks from a speaker have one, for up to seven days.',
  ),
}

export type NoSnapshot = keyof typeof NO_SNAPSHOT
export const NO_SNAPSHOT_REASONS = Object.keys(NO_SNAPSHOT) as NoSnapshot[]

export const git = {
  gitMissing: failure('CONFLICT', () => text('这台电脑上没有找到 Git。', 'Git was not found on this computer.')),
  gitFailed: failure('CONFLICT', ({ detail }: { detail: string }) =>
    text(`Git 出错了：${detail}。`, `Git failed: ${detail}.`),
  ),
  projectTooLarge: failure('CONFLICT', () => text('这个项目太大了。', 'This project is too large.')),
  undoNoSnapshot: failure('CONFLICT', ({ reason }: { reason: NoSnapshot }) => NO_SNAPSHOT[reason]),
  nothingToUndo: failure('CONFLICT', () =>
    text(
      '没有可以撤销的：最近从音箱发起的任务没有改动会话目录里的文件，被忽略的和特别大的文件不算。',
      "There is nothing to undo: the recent tasks from a speaker changed no file in the session's folder, ignored and very large files aside.",
    ),
  ),
  undoneAlready: failure('CONFLICT', () =>
    text(
      '已经撤销过了，更早的改动撤销不了，所以没有再动文件。想把改动找回来，请说“重做”。',
      'That is undone already, and nothing earlier can be, so no file was touched. To bring the changes back, say "redo".',
    ),
  ),
  nothingToRedo: failure('CONFLICT', () =>
    text('这个会话没有撤销过的改动，不用重做。', 'This session has no undone changes to redo.'),
  ),
  undoStillRunning: failure('CONFLICT', () =>
    text(
      '任务还在进行，没有动文件。请等它结束，或者先让它停下。',
      'The task is still running, so no file was touched. Wait for it to end, or stop it first.',
    ),
  ),
  undoRivalRunning: failure('CONFLICT', () =>
    text(
      '另一个会话正在这个目录里干活，没有动文件。请等它结束，或者先让它停下。',
      'Another session is working in this folder, so no file was touched. Wait for it to end, or stop it first.',
    ),
  ),
  undoRivalWorked: failure('CONFLICT', () =>
    text(
      '撤销不了：任务期间另一个会话也在这个目录里干活，分不清改动是谁的。可以让它自己改回去。',
      'I cannot undo that: another session worked in this folder during the task, and their changes cannot be told apart. You can ask the agent to change it back.',
    ),
  ),
  undoHeadMoved: failure('CONFLICT', () =>
    text(
      '任务开始以后有过提交或切换过分支，HEAD 已经变了，所以没有动文件。可以让它用 Git 回退。',
      'HEAD has moved since the task began, by a commit or a change of branch, so no file was touched. You can ask the agent to revert with Git.',
    ),
  ),
  undoFilesChanged: failure('CONFLICT', ({ paths }: { paths: readonly string[] }) => {
    const names = nameFiles(paths)
    return text(
      `${names.zh} 后来又被改过。为了不丢掉这些修改，一个文件都没有动。`,
      `${names.en} changed afterwards. To keep that work, no file was touched.`,
    )
  }),
  undoOnlyCopy: failure('CONFLICT', ({ paths }: { paths: readonly string[] }) => {
    const names = nameFiles(paths)
    return text(
      `任务把别处的文件挪成了 ${names.zh}，撤销会盖掉唯一的一份，所以一个文件都没有动。可以让它自己改回去。`,
      `The task moved a file from elsewhere onto ${names.en}. An undo would overwrite the only copy, so no file was touched. Ask the agent to revert it.`,
    )
  }),
  undoHalfway: failure('INTERNAL_ERROR', ({ code }: { code: string }) =>
    text(
      `改到一半出错了（${code}），有的文件改了，有的还没有。两个版本都还留着，请再说一次撤销或重做。`,
      `It failed halfway (${code}), so only some files are restored. Both versions are kept. Ask for undo or redo again.`,
    ),
  ),
}
