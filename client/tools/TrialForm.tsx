import type { ToolTrial } from '../../src/admin/types.ts'
import { duration } from '../format.ts'
import { usePage } from '../page.ts'
import { useStore } from '../store.ts'
import { Button } from '../ui/Button.tsx'
import { Field } from '../ui/Field.tsx'
import { Select, TextInput } from '../ui/inputs.tsx'
import { Notice } from '../ui/Notice.tsx'

/** What was typed for a tool and what came of it. The last result stays while the next call runs. */
export interface Trial {
  readonly values: ReadonlyMap<string, string>
  readonly busy?: boolean
  readonly result?: ToolTrial
  readonly error?: Error
}

interface Schema {
  type?: unknown
  enum?: unknown[]
  description?: unknown
  properties?: Record<string, Schema | null>
  required?: unknown
}

/** A bridged server's schema is whatever it sent, so nothing in it is trusted to have its proper type. */
function argumentsOf({ properties, required }: Schema) {
  return Object.entries(properties ?? {}).map(([key, field]) => ({
    key,
    needed: Array.isArray(required) && required.includes(key),
    help: String(field?.description ?? ''),
    choices: Array.isArray(field?.enum) ? field.enum.map(String) : field?.type === 'boolean' ? ['true', 'false'] : [],
    placeholder: field?.type === 'object' || field?.type === 'array' ? 'JSON' : '',
  }))
}

/** Arguments are sent as typed; the admin API reads them by the tool's schema. */
export function TrialForm({ name, schema, writes }: { name: string; schema: Schema; writes: boolean }) {
  const { t, api, memory } = usePage()
  const fields = argumentsOf(schema)
  const blank: Trial = {
    values: new Map(fields.map(({ key, needed, choices }) => [key, (needed && choices[0]) || ''])),
  }
  const trial = useStore(memory.trials).get(name) ?? blank
  const { values, result } = trial
  const update = (change: Partial<Trial>) =>
    memory.trials.update(trials => new Map(trials).set(name, { ...blank, ...trials.get(name), ...change }))
  function run() {
    update({ busy: true, error: undefined })
    api.tryTool(name, Object.fromEntries([...values].filter(([, value]) => value))).then(
      result => update({ busy: false, result }),
      error => update({ busy: false, error }),
    )
  }
  return (
    <>
      {fields.length > 0 && (
        <div className="xz-columns">
          {fields.map(({ key, needed, help, choices, placeholder }) => {
            const value = values.get(key) ?? ''
            const onChange = (next: string) => update({ values: new Map(values).set(key, next) })
            const options = (needed ? choices : ['', ...choices]).map(label => ({ value: label, label }))
            return (
              <Field key={key} label={key} help={help} badge={needed && <span className="xz-hint">{t('needed')}</span>}>
                {control =>
                  choices.length > 0 ? (
                    <Select {...control} options={options} value={value} onChange={onChange} />
                  ) : (
                    <TextInput {...control} placeholder={placeholder} value={value} onChange={onChange} />
                  )
                }
              </Field>
            )
          })}
        </div>
      )}
      <div className="xz-wrap">
        <Button kind="primary" busy={trial.busy} onClick={run}>
          {t(trial.busy ? 'tools.running' : 'tools.run')}
        </Button>
        {writes && <p className="xz-hint">{t('tools.realWrites')}</p>}
      </div>
      <Notice tone="bad">{trial.error?.message}</Notice>
      {result && (
        <div className="xz-tight" role="status" aria-busy={trial.busy}>
          <p className={result.isError ? 'xz-error' : 'xz-hint'}>
            {t(result.isError ? 'tools.failed' : 'tools.told', {
              n: result.text.length,
              time: duration(result.durationMs),
            })}
          </p>
          <p className="xz-quote">{result.text}</p>
        </div>
      )}
    </>
  )
}
