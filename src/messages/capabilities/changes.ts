import { type Text, text } from '../../core/text.ts'
import { fileCount, nameFiles } from '../file-names.ts'

export const summaries = {
  changes: text(
    '最近的任务改了哪些文件，在哪个分支，什么没提交',
    "The last task's changed files, the branch, and what is uncommitted",
  ),
  undo: text('撤销最近一个任务对文件的改动', "Take back the last task's changes to files"),
  redo: text('把撤销掉的改动找回来', 'Bring back the changes that were undone'),
}

export const fields = {
  path: text('相对于会话目录', "From the session's directory"),
  kind: text('DSH 的记录里没有', "Absent in DSH's own record"),
  from: text('改名前的路径', 'The path before a rename'),
  lines: text('行数；二进制或没数的文件没有', 'Lines; absent for a file that is binary or was not counted'),
  source: text(
    'dsh：DSH 自己的记录，不含子任务在两轮之间的改动',
    "dsh: DSH's own record, which misses what sub-agents wrote between turns",
  ),
  earlier: text(
    '最近的任务没改文件，这是更早一个任务的',
    'The latest task changed nothing, so these are an earlier one’s',
  ),
  shared: text('另一个会话同时也在这个目录里干活', 'Another session worked in the folder at the same time'),
  truncated: text('DSH 没有记全', 'DSH did not record them all'),
  noSnapshot: text('为什么没有快照', 'Why there are no snapshots'),
  branch: text('HEAD 游离时没有', 'Absent when HEAD is detached'),
  reversed: text('任务当初的改动', 'The changes as the task made them'),
  notKeptCount: text(
    'files 的最后几个不在快照里，撤销不会还原',
    'How many of the last files no snapshot holds, so that undo leaves them',
  ),
  notKept: text('任务动过、但快照里没有的文件', 'Files that the task touched and the snapshots do not hold'),
  repositories: text(
    '任务新建或删除了仓库的目录；.git 不会还原',
    'Folders whose .git the task made or removed, which stays so',
  ),
}

const NAMED = 5

interface Plan {
  readonly files: readonly { readonly path: string; readonly kind: string }[]
  readonly notKept: readonly string[]
  readonly repositories: readonly string[]
  readonly tasks: number
  readonly earlier?: 'laterUndone' | 'laterUnchanged'
}

const session = (title?: string) => (title ? text(`「${title}」`, `"${title}"`) : text('这个会话', 'this session'))

const namesIn = ({ files }: Plan) =>
  nameFiles(
    files.map(({ path }) => path),
    NAMED,
  )

function askToUndo({ zh, en }: Text, { tasks, earlier }: Plan): Text {
  const together = tasks > 1 && text(`同时进行的 ${tasks} 个任务`, `${tasks} tasks that ran together`)
  if (!earlier) {
    const what = together || text('最近的任务', 'last task')
    return text(`要撤销${zh}${what.zh}吗？`, `Undo the ${what.en} in ${en}?`)
  }
  const what = together || text('一个任务', 'a task')
  return earlier === 'laterUndone'
    ? text(
        `最近的改动已经撤销过了。还要撤销${zh}更早的${what.zh}吗？`,
        `The latest changes are undone already. Go further back, and undo ${what.en} before them in ${en}?`,
      )
    : text(
        `最近的任务没有能撤销的改动。要撤销${zh}更早的${what.zh}吗？`,
        `The latest task changed nothing that I can undo. Undo ${what.en} before it in ${en}?`,
      )
}

function deletesNew(count: number): Text {
  const { zh, en } = fileCount(count)
  return text(`任务新建的 ${zh}会删掉。`, `It deletes the ${en} that the task created.`)
}

function cannotRestore({ notKept }: Plan): Text {
  const { zh, en } = nameFiles(notKept)
  return text(
    `任务还动了 ${zh}，快照里没有，还原不了。`,
    `The task also touched ${en}, which no snapshot holds and I cannot restore.`,
  )
}

const REPOSITORIES_STAY = text(
  '任务新建或删除过 Git 仓库，仓库本身不会还原。',
  'The task made or removed a Git repository, and that stays as it is.',
)

function inTurn(...sentences: readonly (Text | false)[]): Text {
  const said = sentences.filter(sentence => sentence !== false)
  return text(said.map(({ zh }) => zh).join(''), said.map(({ en }) => en).join(' '))
}

export const confirmReversal = {
  undo(title: string | undefined, plan: Plan): Text {
    const names = namesIn(plan)
    const created = plan.files.filter(({ kind }) => kind === 'added').length
    return inTurn(
      askToUndo(session(title), plan),
      text(`会还原 ${names.zh}。`, `That reverts ${names.en}.`),
      created > 0 && deletesNew(created),
      text(
        '任务期间手动改的也会一起撤销，被忽略的文件不动。',
        'Edits made by hand during the task go too, and ignored files stay.',
      ),
      plan.notKept.length > 0 && cannotRestore(plan),
      plan.repositories.length > 0 && REPOSITORIES_STAY,
    )
  },
  redo(title: string | undefined, plan: Plan): Text {
    const [where, names] = [session(title), namesIn(plan)]
    return text(
      `要把${where.zh}撤销掉的改动找回来吗？会改动 ${names.zh}。`,
      `Bring back what was undone in ${where.en}? That changes ${names.en}.`,
    )
  },
}
