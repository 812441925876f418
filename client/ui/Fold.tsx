import { type ReactNode, useState } from 'react'

interface Props {
  title: ReactNode
  /** Controls that stay in reach while it is closed. */
  actions?: ReactNode
  startOpen?: boolean
  children: ReactNode
}

export function Fold({ title, actions, startOpen = false, children }: Props) {
  const [open, setOpen] = useState(startOpen)
  return (
    <div className="xz-stack">
      <div className="xz-wrap xz-fold-head">
        <button type="button" className="xz-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {title}
        </button>
        {actions && <div className="xz-wrap xz-end">{actions}</div>}
      </div>
      {open && children}
    </div>
  )
}
