import { useState } from 'react'
import type { EntryView, Status } from '../../src/admin/types.ts'
import { nameOf } from '../format.ts'
import { useResource } from '../hooks.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { Checkbox, Select, TextInput } from '../ui/inputs.tsx'
import { Loading } from '../ui/Loading.tsx'
import { CallPlot } from './CallPlot.tsx'
import { LogRow } from './LogRow.tsx'

const REFRESH_MS = 5000
const LEVELS = ['info', 'warn', 'error'] as const
const CALLERS = ['console', 'accepted', 'rest', 'cli'] as const

export function LogsTab({ status }: { status: Status }) {
  const { t, api } = usePage()
  const [follow, setFollow] = useState(false)
  const [level, setLevel] = useState('')
  const [source, setSource] = useState('')
  const [search, setSearch] = useState('')
  const logs = useResource(api.logs, follow ? () => REFRESH_MS : undefined)
  if (!logs.data) return <Loading resource={logs} />

  const names = new Map([
    ...CALLERS.map(kind => [kind, t(`caller.${kind}`)] as const),
    ...status.devices.map(device => [device.id, nameOf(device)] as const),
  ])
  /** A call to a bridged tool has two: the caller and the server. */
  const sourcesOf = ({ device, server }: EntryView) =>
    [device && (names.get(device) ?? device), server].filter(name => !!name) as string[]
  /** All that a row shows, and the English words that the report uses for its level and outcome. */
  function wordsOf(entry: EntryView): string {
    const { text, tool, level, outcome } = entry
    return [text, tool, ...sourcesOf(entry), level, t(`level.${level}`), outcome, outcome && t(`outcome.${outcome}`)]
      .join(' ')
      .toLowerCase()
  }
  const { entries } = logs.data
  const wanted = search.trim().toLowerCase()
  const shown = entries.filter(
    entry =>
      (!level || entry.level === level) &&
      (!source || sourcesOf(entry).includes(source)) &&
      wordsOf(entry).includes(wanted),
  )
  const levels = [
    { value: '', label: t('logs.allLevels') },
    ...LEVELS.map(value => ({ value, label: t(`level.${value}`) })),
  ]
  const sources = [...new Set(['', source, ...entries.flatMap(sourcesOf)])].map(value => ({
    value,
    label: value || t('logs.allSources'),
  }))

  return (
    <div className="xz-stack">
      <div className="xz-wrap">
        <Checkbox label={t('logs.follow')} value={follow} onChange={setFollow} />
        <span className="xz-grow" />
        <Button onClick={logs.reload}>{t('refresh')}</Button>
        <CopyButton text={async () => (await api.report()).text}>{t('logs.report')}</CopyButton>
      </div>
      <CallPlot entries={shown} />
      <div className="xz-filters">
        <Select aria-label={t('logs.level')} options={levels} value={level} onChange={setLevel} />
        <Select aria-label={t('logs.source')} options={sources} value={source} onChange={setSource} />
        <TextInput aria-label={t('logs.search')} placeholder={t('logs.search')} value={search} onChange={setSearch} />
      </div>
      <ol className="xz-rows xz-log" aria-label={t('tab.logs')}>
        {shown.toReversed().map(entry => (
          <LogRow key={entry.seq} entry={entry} source={sourcesOf(entry)[0]} />
        ))}
        {shown.length === 0 && <li className="xz-empty">{t(entries.length ? 'logs.noMatch' : 'logs.empty')}</li>}
      </ol>
    </div>
  )
}
