import { type ReactNode, useId } from 'react'

interface Props {
  title: string
  hint?: string
  actions?: ReactNode
  children: ReactNode
}

/** A titled part of a tab. */
export function Block({ title, hint, actions, children }: Props) {
  const id = useId()
  return (
    <section className="xz-list" aria-labelledby={id}>
      <div className="xz-wrap">
        <div className="xz-grow xz-words">
          <h3 id={id} className="xz-heading">
            {title}
          </h3>
          {hint && <p className="xz-hint">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  )
}
