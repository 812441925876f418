import type { ReactNode } from 'react'
import type { ToolView } from '../../src/admin/types.ts'
import { usePage } from '../page.ts'
import { Fold } from '../ui/Fold.tsx'
import { TrialForm } from './TrialForm.tsx'
import { WritesTag } from './WritesTag.tsx'

interface Props extends Pick<ToolView, 'name' | 'description' | 'writes'> {
  /** Absent for a tool that is not on offer, and so cannot be tried. */
  inputSchema?: object
  capabilities?: readonly string[]
  actions?: ReactNode
}

export function ToolRow({ name, description, writes, inputSchema, capabilities = [], actions }: Props) {
  const { t, memory } = usePage()
  const title = (
    <span className="xz-tight xz-grow">
      <span className="xz-wrap">
        <span className="xz-mono xz-strong">{name}</span>
        <WritesTag writes={writes} />
      </span>
      <span className="xz-hint xz-clip xz-preview">{description}</span>
    </span>
  )
  return (
    <li aria-label={name}>
      <Fold title={title} actions={actions} startOpen={memory.trials.get().has(name)}>
        {capabilities.length > 0 && <p className="xz-hint">{t('tools.covers', { ids: capabilities.join(', ') })}</p>}
        {inputSchema ? (
          <TrialForm name={name} schema={inputSchema} writes={writes !== 'none'} />
        ) : (
          <p className="xz-hint">{t('tools.notOffered')}</p>
        )}
      </Fold>
    </li>
  )
}
