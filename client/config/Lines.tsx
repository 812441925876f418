import { usePage } from '../page.ts'
import type { ControlProps } from '../ui/Field.tsx'
import { TextArea } from '../ui/inputs.tsx'
import { useTyped } from './useTyped.ts'

interface Props extends ControlProps {
  value: readonly string[]
  onChange(value: readonly string[]): void
}

export function Lines({ value, onChange, ...control }: Props) {
  const { t } = usePage()
  const [text, type] = useTyped(
    value,
    onChange,
    lines => lines.join('\n'),
    typed => typed.split('\n').flatMap(line => line.trim() || []),
  )
  const rows = Math.min(8, text.split('\n').length + 1)
  return (
    <TextArea {...control} mono wrap="off" rows={rows} placeholder={t('onePerLine')} value={text} onChange={type} />
  )
}
