import { isRecord } from '../core/values.ts'
import { HARMLESS } from '../dshapi/capabilities/settings.ts'
import { record, string } from '../dshapi/schema.ts'
import { settingName, settingValue } from '../messages/capabilities/settings.ts'
import { tool, settings as words } from '../messages/replies/settings.ts'
import { CONFIRM } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'

const get = action({
  capabilities: ['settings.get'],
  args: {},
  async run(talk) {
    const { namespaces } = await talk.invoke('settings.get', {})
    const open = namespaces.flatMap(({ ns, value }) =>
      (HARMLESS.get(ns) ?? []).flatMap((key, at) => {
        const now = isRecord(value) ? value[key] : undefined
        // Each namespace's first key is in every DSH, even while it is unset. The others may not exist.
        return now === undefined && at > 0 ? [] : { ns, key, now }
      }),
    )
    const named = open.map(({ ns, key, now }) =>
      now === undefined ? settingName(ns, key) : words.current(settingName(ns, key), settingValue(now)),
    )
    const text = talk.say(open[0] ? words.changeable(named) : words.noneChangeable)
    const keys = talk.say(open[0] && words.keys(open.map(({ ns, key }) => `${ns} ${key}`)))
    if (talk.terse) return { text, hint: keys }
    return { text: talk.say(text, keys, words.namespaces(namespaces.map(({ ns }) => ns))) }
  },
})

const patch = action({
  capabilities: ['settings.patch'],
  args: {
    namespace: string(tool.namespace),
    patch: record(tool.patch),
    confirm: CONFIRM,
  },
  required: ['namespace', 'patch'],
  async run(talk, args) {
    const { ns } = await talk.invoke(
      'settings.patch',
      { namespace: args.namespace, patch: args.patch },
      { agreed: args },
    )
    return { text: talk.say(words.changed(ns, args.patch)) }
  },
})

export const grouped = {
  dsh_settings: {
    description: tool.description,
    by: 'action',
    actions: { get, patch },
    listedAs: { patch: string(tool.patch) },
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'settings.get': { phrase: tool.phrases.get, does: get },
  'settings.patch': { phrase: tool.phrases.patch, does: patch },
} satisfies Record<string, FlatEntry>
