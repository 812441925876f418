import { type ReactNode, useId } from 'react'

/** What ties a control to its label, its help and its error. */
export interface ControlProps {
  id?: string
  'aria-label'?: string
  'aria-describedby'?: string
  'aria-invalid'?: boolean
}

interface Props {
  label: string
  help?: string
  error?: string
  /** Stands beside the label. */
  badge?: ReactNode
  /** Puts the control to the right of the words instead of between them. */
  inline?: boolean
  children(control: ControlProps): ReactNode
}

export function Field({ label, help, error, badge, inline, children }: Props) {
  const id = useId()
  const control = children({ id, 'aria-describedby': `${id}note`, 'aria-invalid': Boolean(error) })
  const words = (
    <div className="xz-tight xz-grow xz-words">
      <div className="xz-wrap xz-label">
        <label className="xz-strong" htmlFor={id}>
          {label}
        </label>
        {badge}
      </div>
      {inline || control}
      <p id={`${id}note`} className={error ? 'xz-error' : 'xz-hint'} aria-live="polite">
        {error || help}
      </p>
    </div>
  )
  return (
    <div className="xz-wrap xz-field">
      {words}
      {inline && <div className="xz-field-control">{control}</div>}
    </div>
  )
}

/** Several controls under one name. */
export function FieldGroup(props: Pick<Props, 'label' | 'help' | 'badge'> & { children: ReactNode }) {
  return (
    <fieldset className="xz-list" aria-label={props.label}>
      <div className="xz-tight">
        <div className="xz-wrap xz-label">
          <span className="xz-strong">{props.label}</span>
          {props.badge}
        </div>
        {props.help && <p className="xz-hint">{props.help}</p>}
      </div>
      {props.children}
    </fieldset>
  )
}
