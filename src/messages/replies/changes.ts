import { type Text, text } from '../../core/text.ts'
import { fileCount } from '../file-names.ts'

interface Lines {
  readonly added?: number
  readonly removed?: number
}

const lineCount = (count: number) => (count === 1 ? '1 line' : `${count} lines`)

/** Empty when no line is known to have changed, and else with the comma that leads to it. */
function lines({ added = 0, removed = 0 }: Lines): Text {
  if (added && removed)
    return text(`，加 ${added} 行，删 ${removed} 行`, `, ${lineCount(added)} added and ${removed} removed`)
  if (added) return text(`，加 ${added} 行`, `, ${lineCount(added)} added`)
  return removed ? text(`，删 ${removed} 行`, `, ${lineCount(removed)} removed`) : text('', '')
}

const ENGLISH_SUBJECT = { running: 'So far it has', done: 'The last task', earlier: 'An earlier task' }
const CHINESE_SUBJECT = { running: '到现在', done: '最近的任务', earlier: '更早的一个任务' }

export const changes = {
  changed(when: keyof typeof ENGLISH_SUBJECT, count: number, total: Lines): Text {
    const [files, { zh, en }] = [fileCount(count), lines(total)]
    return text(`${CHINESE_SUBJECT[when]}改了 ${files.zh}${zh}。`, `${ENGLISH_SUBJECT[when]} changed ${files.en}${en}.`)
  },
  file(name: string, change: Lines & { readonly kind?: string }, oldName?: string): Text {
    const { zh, en } = lines(change)
    if (change.kind === 'added') return text(`新建 ${name}${zh}。`, `New file ${name}${en}.`)
    if (change.kind === 'deleted') return text(`删除 ${name}${zh}。`, `Deleted ${name}${en}.`)
    if (oldName === name) return text(`${name} 换了目录${zh}。`, `Moved ${name} to another folder${en}.`)
    if (oldName) return text(`${oldName} 改名为 ${name}${zh}。`, `Renamed ${oldName} to ${name}${en}.`)
    return text(`修改 ${name}${zh}。`, `Edited ${name}${en}.`)
  },
  nothing: text(
    '最近的任务没有改动会话目录里的文件，被忽略的不算。',
    "The last task changed no file in the session's folder, ignored files aside.",
  ),
  noneRecorded: text(
    '说不准：这个任务没有快照，DSH 的记录里没有改动，但可能不全。',
    "I cannot be sure: this task has no snapshot, and DSH's own record shows no change but may be incomplete.",
  ),
  nothingYet: text('到现在还没有改动文件，被忽略的不算。', 'It has changed no file so far, ignored files aside.'),
  undone: text('这些改动已经撤销了。', 'Those changes have been undone.'),
  undoneExcept(count: number): Text {
    const { zh, en } = fileCount(count)
    return text(
      `除了快照里没有的 ${zh}，这些改动已经撤销了。`,
      `Those changes have been undone, but for ${en} that no snapshot holds.`,
    )
  },
  shared: text(
    '另一个会话同时也在这个目录里干活，有的可能是它改的。',
    'Another session worked in this folder at the same time, so some changes may be its.',
  ),
  fromDsh: text(
    '这个任务没有快照，以上是 DSH 的记录，可能不全。',
    "This task has no snapshot. That is DSH's own record, which may be incomplete.",
  ),
  unknown: text(
    '最近的任务没有快照，也没有改动记录，只能看 Git。',
    'There is no snapshot or record of what the last task changed, so I can only go by Git.',
  ),
  branch: (name: string) => text(`在 ${name} 分支。`, `The branch is ${name}.`),
  detached: text('现在不在任何分支上。', 'It is on no branch.'),
  noRepository: text('这个目录不是 Git 仓库。', 'This folder is not a Git repository.'),
  clean: text('没有未提交的改动。', 'Nothing is uncommitted.'),
  onlyThese: text('未提交的就是这些。', 'Those are all that is uncommitted.'),
  uncommitted(count: number, total: Lines): Text {
    const [files, { zh, en }] = [fileCount(count), lines(total)]
    return text(`有 ${files.zh}未提交${zh}。`, `${files.en} ${count === 1 ? 'is' : 'are'} uncommitted${en}.`)
  },
  moreOfTask: text('任务还改了这些：', 'The task also changed these:'),
  uncommittedList: text('未提交的文件：', 'The uncommitted files:'),
}

export const reversed = {
  undo(count: number): Text {
    const { zh, en } = fileCount(count)
    return text(
      `撤销了，还原了 ${zh}。想找回来就说“重做”。`,
      `Undone: ${en} reverted. To get the changes back, say "redo".`,
    )
  },
  redo(count: number): Text {
    const { zh, en } = fileCount(count)
    return text(`重做了，${zh}的改动回来了。`, `Redone: the changes to ${en} are back.`)
  },
  agentNotTold: text(
    '不过没能告诉它，下次请提一句。',
    'I could not tell the agent, so mention it in your next prompt.',
  ),
}
