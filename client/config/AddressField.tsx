import { useCallback } from 'react'
import type { Device } from '../../src/config/index.ts'
import { usePage } from '../page.ts'
import { Field } from '../ui/Field.tsx'
import { TextArea } from '../ui/inputs.tsx'
import { useCheck } from '../useCheck.ts'

interface Props {
  label: string
  value: string
  /** The masked address that is saved, which needs no check. */
  saved?: string
  /** The devices that it must not repeat. */
  others: readonly Device[]
  error?: string
  autoFocus?: boolean
  onChange(value: string): void
  onEnter?(): void
}

/** A text area, because a one-line input would swallow the line breaks of a pasted address. */
export function AddressField({ label, value, saved, others, error, autoFocus, onChange, onEnter }: Props) {
  const { t, api } = usePage()
  // An edit around the mask, such as a new path, is judged by the save, which knows the stored token.
  const masked = Boolean(saved) && (value === saved || value.includes('***'))
  const skip = masked || !value.trim()
  const rivals = others.map(({ id, name, url }) => ({ id, name, url }))
  const ask = useCallback(
    (input: { url: string; rivals: typeof rivals }) => api.checkAddress(input.url, input.rivals),
    [api],
  )
  const { last, fresh } = useCheck(skip ? undefined : { url: value, rivals }, ask)
  const check = fresh ? last?.result : undefined
  const help = check?.ok ? t('address.understood', { url: check.url }) : t(masked ? 'address.masked' : 'address.help')
  return (
    <Field label={label} help={help} error={check?.ok === false ? check.message : error}>
      {control => (
        <TextArea
          {...control}
          mono
          rows={2}
          autoFocus={autoFocus}
          placeholder="wss://api.xiaozhi.me/mcp/?token=…"
          value={value}
          onChange={onChange}
          onKeyDown={event => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
            event.preventDefault()
            onEnter?.()
          }}
        />
      )}
    </Field>
  )
}
