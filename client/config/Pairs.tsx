import { usePage } from '../page.ts'
import { Button } from '../ui/Button.tsx'
import { TextInput } from '../ui/inputs.tsx'
import { SecretInput } from './SecretInput.tsx'
import { useTyped } from './useTyped.ts'

type Pair = readonly [name: string, value: string]

interface Props {
  label: string
  value: Record<string, unknown>
  onChange(value: Record<string, unknown>): void
}

/** Headers or environment variables. */
export function Pairs({ label, value, onChange }: Props) {
  const { t } = usePage()
  const [pairs, type] = useTyped<Props['value'], Pair[]>(
    value,
    onChange,
    record => Object.entries(record).map(([name, secret]) => [name, String(secret)]),
    rows => Object.fromEntries(rows.filter(row => row.some(Boolean)).map(([name, secret]) => [name.trim(), secret])),
  )
  const names = pairs.map(([name]) => name.trim())
  const repeated = names.find((name, index) => name && names.indexOf(name) < index)
  return (
    <>
      {pairs.map(([name, secret], index) => (
        <div key={index} className="xz-row xz-pair">
          <TextInput
            aria-label={t('pair.name', { n: index + 1 })}
            placeholder={t('name')}
            value={name}
            onChange={next => type(pairs.with(index, [next, secret]))}
          />
          <SecretInput
            aria-label={t('pair.value', { n: index + 1 })}
            placeholder={t('value')}
            value={secret}
            onChange={next => type(pairs.with(index, [name, next]))}
          />
          <Button kind="danger" label={`${t('delete')} ${name}`} onClick={() => type(pairs.toSpliced(index, 1))}>
            {t('delete')}
          </Button>
        </div>
      ))}
      {repeated && <p className="xz-error">{t('pair.repeated', { name: repeated })}</p>}
      <div>
        <Button label={`${t('pair.add')} ${label}`} onClick={() => type([...pairs, ['', '']])}>
          {t('pair.add')}
        </Button>
      </div>
    </>
  )
}
