import { text } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import { HARMLESS } from '../dshapi/capabilities/settings.ts'
import { record, string } from '../dshapi/schema.ts'
import { CONFIRM } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'

const PATCH = text('JSON，如 {"preference":"dark"}', 'JSON, such as {"preference":"dark"}')

const get = action({
  capabilities: ['settings.get'],
  args: {},
  async run(talk) {
    const { namespaces } = await talk.invoke('settings.get', {})
    const open = namespaces.flatMap(({ ns, value }) =>
      (HARMLESS.get(ns) ?? []).flatMap((key, at) => {
        const now = isRecord(value) ? value[key] : undefined
        return now === undefined && at ? [] : `${ns} 的 ${key}${now === undefined ? '' : `（现在是 ${now}）`}`
      }),
    )
    const names = namespaces.map(({ ns }) => ns).join('、')
    return { text: `语音能改的有：${open.join('、') || '没有'}。\nDSH 一共有 ${namespaces.length} 组设置：${names}。` }
  },
})

const patch = action({
  capabilities: ['settings.patch'],
  args: {
    namespace: string(text('主题是 ui-theme，语言是 locale', 'ui-theme or locale')),
    patch: record(PATCH),
    confirm: CONFIRM,
  },
  required: ['namespace', 'patch'],
  async run(talk, args) {
    const { ns } = await talk.invoke(
      'settings.patch',
      { namespace: args.namespace, patch: args.patch },
      { agreed: args },
    )
    const changes = Object.entries(args.patch).map(([key, value]) => `${key} 改成 ${JSON.stringify(value)}`)
    return { text: `已把设置 ${ns} 的 ${changes.join('，')}。` }
  },
})

export const grouped = {
  dsh_settings: {
    description: text('DSH 的设置，只能改主题、语言这类。用户说“换成深色主题”时用 patch。', "DSH's settings."),
    by: 'action',
    actions: { get, patch },
    listedAs: { patch: string(PATCH) },
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'settings.get': { phrase: text('DSH 有哪些设置', "what are DSH's settings?"), does: get },
  'settings.patch': { phrase: text('换成深色主题', 'switch to the dark theme'), does: patch },
} satisfies Record<string, FlatEntry>
