import type { InputHTMLAttributes, TextareaHTMLAttributes } from 'react'
import type { ControlProps } from './Field.tsx'

interface Controlled<T> extends ControlProps {
  value: T
  onChange(value: T): void
}

type TextProps<Native> = Controlled<string> & Omit<Native, keyof Controlled<string>> & { mono?: boolean }

function textProps({ mono, onChange, ...rest }: TextProps<unknown>) {
  return {
    className: mono ? 'xz-input xz-mono' : 'xz-input',
    autoComplete: 'off',
    // A spell checker may send what it reads, tokens included, to its maker.
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
    ...rest,
  }
}

export function TextInput(props: TextProps<InputHTMLAttributes<HTMLInputElement>>) {
  return <input {...textProps(props)} />
}

export function TextArea(props: TextProps<TextareaHTMLAttributes<HTMLTextAreaElement>>) {
  return <textarea {...textProps(props)} />
}

export function Switch({ value, onChange, ...control }: Controlled<boolean>) {
  return (
    <input
      type="checkbox"
      role="switch"
      className="xz-switch"
      checked={value}
      aria-checked={value}
      onChange={event => onChange(event.target.checked)}
      {...control}
    />
  )
}

export function Checkbox({ value, onChange, label }: Controlled<boolean> & { label: string }) {
  return (
    <label className="xz-row">
      <input type="checkbox" className="xz-check" checked={value} onChange={event => onChange(event.target.checked)} />
      {label}
    </label>
  )
}

export interface Option {
  value: string
  label: string
}

export function Checkboxes({
  options,
  value,
  onChange,
}: Controlled<readonly string[]> & { options: readonly Option[] }) {
  return (
    <div className="xz-choices">
      {options.map(option => (
        <Checkbox
          key={option.value}
          label={option.label}
          value={value.includes(option.value)}
          onChange={on => onChange(on ? [...value, option.value] : value.filter(other => other !== option.value))}
        />
      ))}
    </div>
  )
}

export function Select({ options, onChange, ...control }: Controlled<string> & { options: readonly Option[] }) {
  return (
    <select className="xz-input" onChange={event => onChange(event.target.value)} {...control}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  )
}
