import { type Text, text } from '../../core/text.ts'
import { counted } from '../replies/common.ts'
import { failure } from './kinds.ts'

interface Said {
  readonly said: string
}

const naming = {
  nameUnknown: failure('NOT_FOUND', ({ noun, said }: Said & { noun: Text }) =>
    text(`没有找到叫“${said}”的${noun.zh}，没有执行。`, `No ${noun.en} is called "${said}", so nothing was done.`),
  ),
  listedOneGone: failure('NOT_FOUND', ({ noun }: { noun: Text }) =>
    text(
      `刚才念的那个${noun.zh}已经不在了，没有执行。`,
      `That ${noun.en} has gone since it was read out, so nothing was done.`,
    ),
  ),
  ordinalUnknown: failure('NOT_FOUND', ({ noun, said, listed }: Said & { noun: Text; listed: number }) =>
    listed
      ? text(
          `刚才只念了 ${listed} 个${noun.zh}，不知道“${said}”是哪个，没有执行。`,
          `Only ${counted(listed, noun.en)} had been read out, so "${said}" is none of them. Nothing was done.`,
        )
      : text(
          `还没有念过${noun.zh}列表，不知道“${said}”是哪个，没有执行。请说名字。`,
          `No ${noun.en} list has been read out, so nothing was done. Say the name in place of "${said}".`,
        ),
  ),
  pointerUnmatched: failure('NOT_FOUND', ({ said }: Said) =>
    text(`没有“${said}”这样的会话，没有执行。`, `No session fits "${said}", so nothing was done.`),
  ),
  noCurrentSession: failure('NOT_FOUND', () =>
    text(
      '还没有当前会话，没有执行。请说是哪个会话。',
      'There is no current session, so nothing was done. Say which one.',
    ),
  ),
  titlesPending: failure('NOT_FOUND', () =>
    text(
      'DSH 还在读较早会话的名字，暂时没有找到它，没有执行。请稍后再试。',
      'DSH is still reading the names of older sessions and has not found it, so nothing was done. Try again shortly.',
    ),
  ),
  sessionElsewhere: failure('NOT_FOUND', ({ name, actual, asked }: Record<'name' | 'actual' | 'asked', string>) =>
    text(
      `${name}在${actual}，不在${asked}，没有执行。`,
      `${name} is in ${actual} and not in ${asked}, so nothing was done.`,
    ),
  ),
  workspaceEmpty: failure('NOT_FOUND', ({ title }: { title: string }) =>
    text(`「${title}」里还没有会话。`, `"${title}" has no sessions yet.`),
  ),
  noWorkspaces: failure('NOT_FOUND', () =>
    text('还没有工作区，可以在 DSH 的网页上添加。', "There are no workspaces yet. Add one in DSH's page."),
  ),
  nothingDeleted: failure('NOT_FOUND', () =>
    text('没有删除过的会话可以恢复。', 'There is no deleted session to restore.'),
  ),
}

export const talking = {
  ...naming,
  argumentUnknown: failure('BAD_REQUEST', ({ field, known }: { field: string; known: readonly string[] }) =>
    text(
      `没有执行：这个操作没有参数 ${field}。能用的是 ${known.join('、')}。`,
      `Nothing was done: this action has no argument ${field}. It takes ${known.join(', ')}.`,
    ),
  ),
  argumentsDisagree: failure('BAD_REQUEST', ({ first, second, field }: Record<'first' | 'second' | 'field', string>) =>
    text(
      `没有执行：${first} 和 ${second} 不一致。请只填 ${field}。`,
      `Nothing was done: ${first} and ${second} disagree. Give only ${field}.`,
    ),
  ),
  titleWithoutNew: failure('BAD_REQUEST', () =>
    text(
      '没有执行：已有的会话填 id；要用 title 开新任务，再加 new。',
      'Nothing was done: name an existing session in id, or add new to start a task with that title.',
    ),
  ),
  newWithId: failure('BAD_REQUEST', () =>
    text(
      '没有执行：new 和 id 不能一起用。新任务的名字填 title，项目填 workspaceId。',
      "Nothing was done: new does not go with id. A new task's name goes in title, and its project in workspaceId.",
    ),
  ),
  slashCommand: failure('BAD_REQUEST', ({ name }: { name: string }) =>
    text(
      `没有发送：/${name} 是 DSH 网页里的命令，这样说不会执行。请用平常的话说要做什么，或者到网页上用。`,
      `Nothing was sent: /${name} is a command of DSH's page and does not run this way. Say what you want in plain words, or use the browser.`,
    ),
  ),
  workspaceNeedsFolder: failure('BAD_REQUEST', () =>
    text(
      '没有添加：工作区要是已有的目录，得说出完整路径。新目录请先建好，或者在 DSH 的网页上添加。',
      "Nothing was added: a workspace needs the full path of an existing folder. Make the folder first, or add it in DSH's page.",
    ),
  ),
  earlierCallFailed: failure('CONFLICT', () =>
    text(
      '前一步没有定下是哪个会话，所以这一步没有执行。',
      'The step before did not settle which session is meant, so this one was not done.',
    ),
  ),
  earlierChangeFailed: failure('CONFLICT', () =>
    text(
      '前一步的设置没有改成，所以这句话没有发送。',
      'The change before it was not made, so this prompt was not sent.',
    ),
  ),
  promptHoldsPin: failure('BAD_REQUEST', () =>
    text(
      '这句话带着口令，没有发送。要批准，只说“批准”和口令。',
      'That holds a PIN, so it was not sent. To grant, say only "approve" and the PIN.',
    ),
  ),
  promptSoundsLikePin: failure('BAD_REQUEST', () =>
    text(
      '这听起来像口令，没有发送。不是口令的话，再说一遍。',
      'That sounds like the PIN, so it was not sent. If it is not, say it again.',
    ),
  ),
  outOfTime: failure('CONFLICT', () =>
    text(
      'DSH 正忙，没来得及，没有执行。请再说一遍。',
      'DSH was too busy to get to that, so nothing was done. Please say it again.',
    ),
  ),
  toolsStarting: failure('CONFLICT', () =>
    text(
      'DSH 还在启动，没有执行。请稍后再说一遍。',
      'DSH is still starting, so nothing was done. Say it again shortly.',
    ),
  ),
}
