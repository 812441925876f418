import type { EntryView } from '../../src/admin/types.ts'
import { duration } from '../format.ts'
import { usePage } from '../page.ts'
import { Tag } from '../ui/Tag.tsx'

export const LEVEL_TONES = { info: 'busy', warn: 'warn', error: 'bad' } as const

export function LogRow({ entry, source }: { entry: EntryView; source?: string }) {
  const { t, language } = usePage()
  const { level, tool, text, durationMs, outcome } = entry
  const time = new Date(entry.time)
  const today = time.toDateString() === new Date().toDateString()
  return (
    <li className="xz-tight">
      <div className="xz-wrap">
        <time className="xz-hint xz-fixed" dateTime={time.toISOString()}>
          {today || `${time.toLocaleDateString(language, { month: 'numeric', day: 'numeric' })} `}
          {time.toLocaleTimeString(language, { hourCycle: 'h23' })}
        </time>
        <Tag tone={LEVEL_TONES[level]}>{t(`level.${level}`)}</Tag>
        {source && <span className="xz-strong">{source}</span>}
        {tool && <span className="xz-mono">{tool}</span>}
        {!tool && <span>{text}</span>}
        {outcome && (
          <span className="xz-hint xz-fixed xz-end">
            {t(`outcome.${outcome}`)} · {duration(durationMs ?? 0)}
          </span>
        )}
      </div>
      {tool && text !== tool && <p>{text}</p>}
    </li>
  )
}
