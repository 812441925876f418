import { type Text, text } from '../core/text.ts'

export const secondDsh = text(
  '另一个 DSH 正在用同一个数据目录，设备由它连接，这里不连接设备，也不保存对话和任务记录。它退出后这里会自动接手。',
  'Another DSH is using the same data folder and has the devices. This one dials none and saves no dialogues or tasks, and takes over when the other stops.',
)

export const logs = {
  homeUnlocked: (cause: string) =>
    text(
      `没能锁住数据目录（${cause}），同时开两个 DSH 会互相抢设备。`,
      `The data folder could not be locked (${cause}), so two DSHs at once would fight over the devices.`,
    ),
  dialoguesUnreadable: (cause: string, aside: string) =>
    text(
      `读不了对话记录（${cause}），当前会话从头记起，听过的回答可能再提一次。回答都还在 DSH 里。原文件在 ${aside}。`,
      `The dialogue state is unreadable (${cause}), so current sessions start afresh and answers may be announced again. They are all still in DSH. The file is now ${aside}.`,
    ),
  dialoguesUnsaved: (cause: string, file: string) =>
    text(
      `没能保存对话记录（${cause}），重启后会忘记当前会话和听过什么。请检查磁盘空间和 ${file} 的权限。`,
      `Could not save the dialogue state (${cause}), so a restart forgets the current session and what was heard. Check the disk space and the rights on ${file}.`,
    ),
  earlierPromptUnread: (cause: Text) =>
    text(
      `更新前有一个回答还没听，现在读不了它的记录：${cause.zh}`,
      `An answer was unheard before the update, and its log cannot be read now: ${cause.en}`,
    ),
}
