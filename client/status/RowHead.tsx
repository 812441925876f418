import type { ReactNode } from 'react'
import type { Path } from '../../src/config/edits.ts'
import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'

interface Props {
  name: string
  /** Where its settings are. */
  path: Path
  tag: ReactNode
  children?: ReactNode
}

/** The first line of a device's or server's row. Its buttons move below the name before they would squeeze it. */
export function RowHead({ name, path, tag, children }: Props) {
  const { t, openEditor } = usePage()
  return (
    <div className="xz-wrap">
      <h4 className="xz-heading">{name}</h4>
      {tag}
      <div className="xz-wrap xz-end">
        {children}
        <Button label={`${t('edit')} ${name}`} onClick={() => openEditor(path)}>
          {t('edit')}
        </Button>
      </div>
    </div>
  )
}
