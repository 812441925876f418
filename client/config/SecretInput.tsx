import type { ComponentProps } from 'react'
import { TextInput } from '../ui/inputs.tsx'

/** Any edit replaces the mask whole, so that half a mask is never saved as the secret. */
export function SecretInput({ onChange, ...props }: ComponentProps<typeof TextInput>) {
  return <TextInput {...props} onChange={text => onChange(text.replaceAll('•', ''))} />
}
