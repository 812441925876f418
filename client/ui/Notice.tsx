import type { ReactNode } from 'react'
import type { Tone } from './Tag.tsx'

/** Renders nothing without a message. */
export function Notice({ tone, actions, children }: { tone: Tone; actions?: ReactNode; children: ReactNode }) {
  if (!children) return null
  return (
    <div className="xz-notice xz-wrap" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <div className="xz-grow xz-words">{children}</div>
      {actions}
    </div>
  )
}
