import type { EntryView } from '../../src/admin/types.ts'
import { duration } from '../format.ts'
import { usePage } from '../page.ts'
import { LEVEL_TONES } from './LogRow.tsx'

const MAX_BARS = 60

export function CallPlot({ entries }: { entries: readonly EntryView[] }) {
  const { t } = usePage()
  const calls = entries
    .flatMap(({ durationMs, ...entry }) => (durationMs === undefined ? [] : [{ ...entry, durationMs }]))
    .slice(-MAX_BARS)
  if (calls.length === 0) return null
  const times = calls.map(call => call.durationMs).sort((a, b) => a - b)
  const slowest = times.at(-1) ?? 0
  const summary = t('logs.plot', {
    n: calls.length,
    median: duration(times[times.length >> 1] ?? 0),
    slowest: duration(slowest),
  })
  // A status read takes a millisecond and a prompt twenty seconds; only a log scale shows both.
  const heightOf = (ms: number) => `${(Math.log1p(ms) / Math.log1p(Math.max(slowest, 1))) * 100}%`
  return (
    <figure className="xz-card xz-list">
      <figcaption className="xz-hint">{summary}</figcaption>
      <div className="xz-plot" role="img" aria-label={summary}>
        {calls.map(({ seq, level, tool, durationMs }) => (
          <span
            key={seq}
            data-tone={LEVEL_TONES[level]}
            title={`${tool} ${duration(durationMs)}`}
            style={{ height: heightOf(durationMs) }}
          />
        ))}
      </div>
    </figure>
  )
}
