import type { ReactNode } from 'react'

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'off'

export function Tag({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="xz-tag" data-tone={tone}>
      {children}
    </span>
  )
}
