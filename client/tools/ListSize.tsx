import type { ToolList } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Notice } from '../ui/Notice.tsx'

/** Xiaozhi publishes no limit. Some of its consoles hang above this many tools, and its cloud caps the list's tokens. */
const ADVISED_TOOLS = 24
const ADVISED_BYTES = 12_000

function Gauge({ label, value, advised }: { label: string; value: number; advised: number }) {
  const { t } = usePage()
  return (
    <div className="xz-tight" data-tone={value > advised ? 'warn' : 'busy'}>
      <p className="xz-wrap">
        <span className="xz-strong">{label}</span>
        <span className="xz-hint xz-end">{t('tools.advised', { n: advised.toLocaleString() })}</span>
      </p>
      <div className="xz-gauge">
        <div style={{ width: `${Math.min(100, (value / advised) * 100)}%` }} />
      </div>
    </div>
  )
}

export function ListSize({ list }: { list: ToolList }) {
  const { t } = usePage()
  const { count, bytes } = list
  const excess =
    count > ADVISED_TOOLS ? t('tools.tooMany', { n: ADVISED_TOOLS }) : bytes > ADVISED_BYTES && t('tools.tooLarge')
  return (
    <div className="xz-list">
      <div className="xz-columns">
        <Gauge label={t('tools.count', { n: count })} value={count} advised={ADVISED_TOOLS} />
        <Gauge label={t('tools.bytes', { n: bytes.toLocaleString() })} value={bytes} advised={ADVISED_BYTES} />
      </div>
      <p className="xz-hint">{t('tools.coverage', { n: list.coveredCapabilities, total: list.totalCapabilities })}</p>
      <Notice tone="warn">
        {excess && `${excess} ${t(list.mode === 'flat' ? 'tools.useGrouped' : 'tools.trim')}`}
      </Notice>
    </div>
  )
}
