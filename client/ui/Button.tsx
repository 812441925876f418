import type { ReactNode } from 'react'

interface Props {
  kind?: 'primary' | 'quiet' | 'danger' | 'add'
  /** The accessible name, where the same words stand on several buttons. */
  label?: string
  disabled?: boolean
  busy?: boolean
  autoFocus?: boolean
  onClick(): void
  children: ReactNode
}

/** It is disabled through ARIA, because a natively disabled button drops the keyboard's focus. */
export function Button({ kind, label, disabled, busy, onClick, ...rest }: Props) {
  const inert = disabled || busy
  return (
    <button
      type="button"
      className="xz-button"
      data-kind={kind}
      aria-label={label}
      aria-disabled={inert}
      aria-busy={busy}
      onClick={() => inert || onClick()}
      {...rest}
    />
  )
}
