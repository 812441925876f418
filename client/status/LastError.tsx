import { span } from '../format.ts'
import { usePage } from '../page.ts'

interface Props {
  of: { lastError?: string; lastErrorAt?: number; retryAt?: number }
  /** It works again, so the error is only history. */
  recovered: boolean
}

export function LastError({ of: { lastError, lastErrorAt, retryAt }, recovered }: Props) {
  const { t } = usePage()
  if (!lastError) return null
  const now = Date.now()
  if (recovered) {
    return <p className="xz-hint">{t('lastError', { ago: span(now - (lastErrorAt ?? now), t), error: lastError })}</p>
  }
  // No live region: the countdown would be read out at every refresh.
  return (
    <p className="xz-notice" data-tone="bad">
      {lastError}{' '}
      {retryAt && (
        <span className="xz-hint xz-fixed">{t('retryIn', { time: span(Math.max(1000, retryAt - now), t) })}</span>
      )}
    </p>
  )
}
