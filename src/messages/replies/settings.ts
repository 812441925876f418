import { type Text, text } from '../../core/text.ts'
import { onlyThePage, settingChanges } from '../capabilities/settings.ts'

export const tool = {
  description: text(
    'DSH 网页的主题、字号和语言，不是音箱的。用户说“换成深色主题”时用 patch。',
    'The theme, font size and language of DSH\'s page, not of the speaker. Use patch when the user says "switch to the dark theme".',
  ),
  phrases: {
    get: text('DSH 有哪些设置', "what are DSH's settings?"),
    patch: text('换成深色主题', 'switch to the dark theme'),
  },
  namespace: text('主题是 ui-theme，语言是 locale', 'ui-theme or locale'),
  patch: text('JSON，如 {"preference":"dark"}', 'JSON, such as {"preference":"dark"}'),
}

export const settings = {
  current: (name: Text, value: Text) =>
    text(`${name.zh}（现在是${/^\w/.test(value.zh) ? ' ' : ''}${value.zh}）`, `${name.en} (now ${value.en})`),
  changeable: (all: readonly Text[]) =>
    text(
      `语音能改的有：${all.map(({ zh }) => zh).join('、')}。其他的请在网页上改。`,
      `By voice you can change ${all.map(({ en }) => en).join(', ')}. The rest is changed in the browser.`,
    ),
  noneChangeable: text('没有语音能改的设置，请在网页上改。', 'No setting can be changed by voice. Use the browser.'),
  keys: (keys: readonly string[]) =>
    text(`namespace 和 patch 的键是 ${keys.join('、')}。`, `Namespaces and keys for patch: ${keys.join(', ')}.`),
  namespaces: (names: readonly string[]) =>
    text(
      `DSH 一共有 ${names.length} 组设置：${names.join('、')}。`,
      `DSH has ${names.length} namespaces: ${names.join(', ')}.`,
    ),
  changed(namespace: string, patch: Readonly<Record<string, unknown>>): Text {
    const [changes, note] = [settingChanges(namespace, patch), onlyThePage(namespace)]
    return text(`已把${changes.zh}。${note.zh}`, `Set ${changes.en}. ${note.en}`.trim())
  },
}
