import { useId } from 'react'
import type { Status } from '../../src/admin/types.ts'
import type { Group } from '../../src/core/gate.ts'
import { Switch } from '../ui/inputs.tsx'

interface Props {
  groups: Status['groups']
  disabled: readonly Group[]
  onChange(disabled: readonly Group[]): void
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
