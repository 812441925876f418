import { useId } from 'react'
import type { Status } from '../../src/admin/types.ts'
import type { Group } from '../../src/core/gate.ts'
import { usePage } from '../page.ts'
import { Switch } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'

interface Props {
  groups: Status['groups']
  disabled: readonly Group[]
  onChange(disabled: readonly Group[]): void
}

/** Talking needs sessions, though its tools stay listed while that group is off. */
export function SessionsWarning({ disabled }: Pick<Props, 'disabled'>) {
  const { t } = usePage()
  const breaksTalking = disabled.includes('sessions') && !disabled.includes('conversation')
  return <Notice tone="warn">{breaksTalking && t('groups.sessionsOff')}</Notice>
}

export function GroupSwitches({ groups, disabled, onChange }: Props) {
  const id = useId()
  return (
    <div className="xz-card xz-groups">
      {groups.map(({ group, label }) => (
        <div key={group} className="xz-row">
          <label className="xz-grow" htmlFor={id + group}>
            {label}
          </label>
          <Switch
            id={id + group}
            value={!disabled.includes(group)}
            onChange={on => onChange(on ? disabled.filter(other => other !== group) : [...disabled, group])}
          />
        </div>
      ))}
    </div>
  )
}
