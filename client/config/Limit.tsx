import { usePage } from '../page.ts'
import { Field } from '../ui/Field.tsx'
import { Checkboxes, type Option, Select } from '../ui/inputs.tsx'

interface Props {
  label: string
  /** What it means to name none. */
  unlimited: string
  options: readonly Option[]
  value: readonly string[] | undefined
  onChange(value: readonly string[] | undefined): void
}

/** The workspaces or servers that a device is limited to. */
export function Limit({ label, unlimited, options, value, onChange }: Props) {
  const { t } = usePage()
  const gone = (value ?? [])
    .filter(id => !options.some(option => option.value === id))
    .map(id => ({ value: id, label: t('limit.gone', { id }) }))
  const modes = [
    { value: '', label: unlimited },
    { value: 'some', label: t('limit.some') },
  ]
  return (
    <div className="xz-list">
      <Field inline label={label} help={value?.length === 0 ? t('limit.none') : undefined}>
        {control => (
          <Select
            {...control}
            options={modes}
            value={value ? 'some' : ''}
            onChange={to => onChange(to ? [] : undefined)}
          />
        )}
      </Field>
      {value && <Checkboxes options={[...options, ...gone]} value={value} onChange={onChange} />}
    </div>
  )
}
