import type { ToolView } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Tag } from '../ui/Tag.tsx'

export function WritesTag({ writes }: Pick<ToolView, 'writes'>) {
  const { t } = usePage()
  return <Tag tone={writes === 'none' ? undefined : 'warn'}>{t(`writes.${writes}`)}</Tag>
}
