import { type Text, text, verbatim } from '../../core/text.ts'

export const summary = {
  get: text('查看 DSH 的设置，不含密钥', "Read DSH's settings, without secrets"),
  patch: text('修改 DSH 的一组设置', "Change one namespace of DSH's settings"),
}

export const field = {
  namespace: text('设置的分组', 'The group of settings'),
  patch: text('要改的键和值', 'The keys to change, with their values'),
}

export const changeSettings = text('改 DSH 的设置', "change DSH's settings")

export const guardedSetting = (namespace: string, key: string) =>
  text(`${namespace} 的 ${key} 不在允许修改的名单里。`, `${key} of ${namespace} is not among the harmless settings.`)

const NAMES = new Map([
  ['ui-theme.preference', text('网页的主题', "the page's theme")],
  ['ui-theme.fontSize', text('字号', 'the font size')],
  ['ui-theme.codeFontSize', text('代码字号', 'the font size of code')],
  ['ui-theme.terminalFontSize', text('终端字号', "the terminal's font size")],
  ['locale.preference', text('网页的语言', "the page's language")],
  ['ui-conversation.busyEnter', text('忙碌时回车的作用', 'what Enter does during a task')],
])

const VALUES = new Map<unknown, Text>([
  ['dark', text('深色', 'dark')],
  ['light', text('浅色', 'light')],
  ['system', text('跟随系统', 'automatic')],
  ['zh', text('中文', 'Chinese')],
  ['en', text('英文', 'English')],
  ['queue', text('排队', 'queue')],
  ['steer', text('插话', 'steer')],
])

export const settingName = (namespace: string, key: string) => NAMES.get(`${namespace}.${key}`) ?? verbatim(key)

export const settingValue = (value: unknown) =>
  VALUES.get(value) ?? verbatim(typeof value === 'string' ? value : JSON.stringify(value))

/** What a patch sets, as in "the font size to 16". */
export function settingChanges(namespace: string, patch: Readonly<Record<string, unknown>>): Text {
  const changes = Object.entries(patch).map(([key, value]) => {
    const [name, to] = [settingName(namespace, key), settingValue(value)]
    return text(`${name.zh}改成${/^\w/.test(to.zh) ? ' ' : ''}${to.zh}`, `${name.en} to ${to.en}`)
  })
  return text(changes.map(({ zh }) => zh).join('，'), changes.map(({ en }) => en).join(' and '))
}

/** Whoever asks a speaker for another language most likely means the speaker's own. Empty for other settings. */
export const onlyThePage = (namespace: string) =>
  namespace === 'locale'
    ? text(
        '这只改 DSH 的网页，音箱说什么语言要在 设置 → 小智接入 里改。',
        "That changes only DSH's page. The speaker's language is set in Settings → Xiaozhi.",
      )
    : verbatim('')

export function confirmSettings(namespace: string, patch: Readonly<Record<string, unknown>>): Text {
  const [changes, note] = [settingChanges(namespace, patch), onlyThePage(namespace)]
  return text(`${note.zh}确定要把${changes.zh}吗？`, `${note.en} Set ${changes.en}?`.trim())
}
