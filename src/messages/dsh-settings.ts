import { type Text, text, verbatim } from '../core/text.ts'

/** The settings that any writer may change, as a person would call them: looks and language, and nothing that grants. */
export const HARMLESS_SETTINGS: ReadonlyMap<string, ReadonlyMap<string, Text>> = new Map([
  [
    'ui-theme',
    new Map([
      ['preference', text('网页的主题', "the page's theme")],
      ['fontSize', text('字号', 'the font size')],
      ['codeFontSize', text('代码字号', 'the font size of code')],
      ['terminalFontSize', text('终端字号', "the terminal's font size")],
    ]),
  ],
  ['locale', new Map([['preference', text('网页的语言', "the page's language")]])],
  ['ui-conversation', new Map([['busyEnter', text('忙碌时回车的作用', 'what Enter does while the agent is busy')]])],
])

const VALUES = new Map<unknown, Text>([
  ['dark', text('深色', 'dark')],
  ['light', text('浅色', 'light')],
  ['system', text('跟随系统', "the system's")],
  ['zh', text('中文', 'Chinese')],
  ['en', text('英文', 'English')],
  ['queue', text('排队', 'queueing')],
  ['steer', text('插话', 'steering')],
])

export function settingValue(value: unknown): Text {
  return VALUES.get(value) ?? verbatim(typeof value === 'string' ? value : JSON.stringify(value))
}

/** What a patch sets, as "the font size to 16". */
export function settingChanges(namespace: string, patch: Readonly<Record<string, unknown>>): Text {
  const changes = Object.entries(patch).map(([key, value]) => {
    const [name, to] = [HARMLESS_SETTINGS.get(namespace)?.get(key) ?? verbatim(key), settingValue(value)]
    return text(`${name.zh}改成${/^[ -~]/.test(to.zh) ? ' ' : ''}${to.zh}`, `${name.en} to ${to.en}`)
  })
  return text(changes.map(({ zh }) => zh).join('，'), changes.map(({ en }) => en).join(' and '))
}

export function confirmSettings(namespace: string, patch: Readonly<Record<string, unknown>>): Text {
  const { zh, en } = settingChanges(namespace, patch)
  return text(`确定要把 DSH 的${zh}吗？`, `In DSH, set ${en}?`)
}
