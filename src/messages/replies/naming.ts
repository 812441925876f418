import { type Text, text } from '../../core/text.ts'

export const nouns = {
  session: text('会话', 'session'),
  deletedSession: text('已删除的会话', 'deleted session'),
  workspace: text('工作区', 'workspace'),
  provider: text('提供方', 'provider'),
  model: text('模型', 'model'),
  skill: text('技能', 'skill'),
  file: text('文件', 'file'),
}

export const picking = {
  which: (total: number) =>
    total > 1
      ? text(`有 ${total} 个，是哪一个？`, `There are ${total}. Which one?`)
      : text('不太确定，是这个吗？', 'I am not sure. Is it this one?'),
  nearest: (noun: Text, said: string) =>
    text(
      `没有找到叫“${said}”的${noun.zh}，没有执行。相近的有：`,
      `No ${noun.en} is called "${said}", so nothing was done. The nearest:`,
    ),
  whichWorkspace: text('是哪个项目？', 'Which project?'),
  noSuchWorkspace: (said: string) =>
    text(`没有找到“${said}”，是哪个项目？`, `I found no "${said}". Which project is it?`),
  noSuchProject: (said: string, titles: string) =>
    text(
      `没有找到“${said}”，没有执行。项目有：${titles}。`,
      `I found no "${said}", so nothing was done. The projects are ${titles}.`,
    ),
  /** For sessions that differ in nothing else that can be heard. */
  opened(place: number, count: number) {
    if (place === 1) return text('先开的', 'opened first')
    return place === count ? text('后开的', 'opened last') : text(`第 ${place} 个开的`, `opened as number ${place}`)
  },
  aliasIsTitle: (name: string) =>
    text(`“${name}”已经是另一个项目的名字，没有改。`, `"${name}" is the title of another project, so nothing changed.`),
  aliasLearned: (name: string, title: string) =>
    text(`以后“${name}”就指「${title}」。`, `From now on "${name}" means "${title}".`),
  startWhere: text('还没有开始。在哪个项目里做？', 'Nothing has started yet. In which project?'),
  startWhereHint: text('问用户，再带 workspaceId 调用。', 'ask, then repeat with workspaceId.'),
  stillThatOne: (name: string) =>
    text(
      `还没有执行。半小时以前说的是${name}，还是它吗？`,
      `Nothing is done yet. Over half an hour ago it was ${name}. Still that one?`,
    ),
  stillThatOneHint: text('是就带 id=1 再调用。', 'if so, repeat with id=1.'),
}
