import type { ReactNode } from 'react'
import type { Field as Metadata } from '../../src/config/index.ts'
import type { Language } from '../../src/core/text.ts'
import { isRecord } from '../../src/core/values.ts'
import type { Translate } from '../locales/zh.ts'
import { usePage } from '../page.ts'
import { type ControlProps, Field, FieldGroup } from '../ui/Field.tsx'
import { Checkboxes, Select, Switch, TextInput } from '../ui/inputs.tsx'
import { Lines } from './Lines.tsx'
import { Pairs } from './Pairs.tsx'
import { SecretInput } from './SecretInput.tsx'

interface Props {
  field: Metadata
  value: unknown
  onChange(value: unknown): void
  badge?: ReactNode
  /** Short controls stand to the right of their words. */
  inline?: boolean
}

/** The server would clamp a number that is out of range, which is no way to treat what someone just typed. */
export function rangeErrorOf({ type, minimum, maximum }: Metadata, value: unknown, t: Translate): string | undefined {
  if (minimum === undefined || maximum === undefined || value === undefined || value === null) return undefined
  const number = String(value).trim() ? Number(value) : Number.NaN
  if (number >= minimum && number <= maximum && (type === 'number' || Number.isInteger(number))) return undefined
  return t(type === 'integer' ? 'wholeRange' : 'range', { min: minimum, max: maximum })
}

/** Text on its way to a number, such as `1.`, stays text so that typing is not disturbed. */
function numberOf(text: string, field: Metadata): unknown {
  if (text === '' && field.default === undefined) return undefined
  return String(Number(text)) === text ? Number(text) : text
}

function optionsOf({ enum: values = [], labels }: Pick<Metadata, 'enum' | 'labels'>, language: Language) {
  return values.map(value => ({ value, label: labels?.[value]?.[language] ?? value }))
}

function Control({ field, value, onChange, control }: Props & { control: ControlProps }) {
  const { t, language } = usePage()
  const text = String(value ?? '')
  if (field.type === 'boolean') return <Switch {...control} value={value === true} onChange={onChange} />
  if (field.type === 'array')
    return (
      <Lines
        {...control}
        ordered={field.secret === 'args'}
        value={Array.isArray(value) ? value : []}
        onChange={onChange}
      />
    )
  if (field.enum) {
    const automatic = field.default === undefined ? [{ value: '', label: t('automatic') }] : []
    const options = [...automatic, ...optionsOf(field, language)]
    return <Select {...control} options={options} value={text} onChange={to => onChange(to || undefined)} />
  }
  if (field.type !== 'string') {
    return <TextInput {...control} inputMode="decimal" value={text} onChange={to => onChange(numberOf(to, field))} />
  }
  if (field.secret === 'value' || field.secret === 'pin') {
    return <SecretInput {...control} placeholder={t('unset')} value={text} onChange={onChange} />
  }
  const edit = (to: string) => onChange(to === '' && field.default === undefined ? undefined : to)
  return <TextInput {...control} readOnly={field.readOnly} value={text} onChange={edit} />
}

/** The editor for one field, chosen by its metadata. */
export function Setting(props: Props) {
  const { field, value, onChange, badge } = props
  const { t, language } = usePage()
  const words = { label: field.label[language], help: field.help[language], badge }
  if (field.items?.enum) {
    return (
      <FieldGroup {...words}>
        <Checkboxes
          options={optionsOf(field.items, language)}
          value={Array.isArray(value) ? value : []}
          onChange={onChange}
        />
      </FieldGroup>
    )
  }
  if (field.type !== 'object') {
    const wide = field.type === 'string' && !field.enum && field.secret !== 'pin'
    return (
      <Field {...words} inline={props.inline && !wide} error={rangeErrorOf(field, value, t)}>
        {control => <Control {...props} control={control} />}
      </Field>
    )
  }
  const record = isRecord(value) ? value : {}
  return (
    <FieldGroup {...words}>
      {field.properties ? (
        <div className="xz-columns">
          {Object.entries(field.properties).map(([key, shape]) => (
            <Setting
              key={key}
              field={{ ...shape, key, label: { zh: key, en: key }, help: { zh: '', en: '' }, readOnly: false }}
              value={record[key]}
              onChange={part => onChange({ ...record, [key]: part })}
            />
          ))}
        </div>
      ) : (
        <Pairs label={words.label} value={record} onChange={onChange} />
      )}
    </FieldGroup>
  )
}

/** Gives the editors for some properties of a device or a server. */
export function settingsOf<Entry extends object>(
  fields: readonly Metadata[],
  entry: Entry,
  onChange: (entry: Entry) => void,
) {
  const values = new Map(Object.entries(entry))
  return (...keys: string[]) =>
    keys
      .flatMap(key => fields.filter(field => field.key === key))
      .map(field => (
        <Setting
          key={field.key}
          field={field}
          value={values.get(field.key)}
          onChange={value => onChange({ ...entry, [field.key]: value })}
        />
      ))
}
