import { same } from '../../src/config/edits.ts'
import { usePage } from '../page.ts'
import type { ControlProps } from '../ui/Field.tsx'
import { TextArea } from '../ui/inputs.tsx'
import { fromLines, toLines } from './line-format.ts'
import { useTyped } from './useTyped.ts'

interface Props extends ControlProps {
  /** False for a set, which the draft may hand back in another order. */
  ordered: boolean
  value: readonly string[]
  onChange(value: readonly string[]): void
}

const sameItems = (a: readonly string[], b: readonly string[]) => same([...new Set(a)].sort(), [...new Set(b)].sort())

export function Lines({ ordered, value, onChange, ...control }: Props) {
  const { t } = usePage()
  const [text, type] = useTyped(value, onChange, toLines, fromLines, ordered ? same : sameItems)
  const rows = Math.min(8, text.split('\n').length + 1)
  return (
    <>
      <TextArea {...control} mono wrap="off" rows={rows} placeholder={t('onePerLine')} value={text} onChange={type} />
      {ordered && <p className="xz-hint">{t('quotedLines')}</p>}
    </>
  )
}
