import { useEffect, useState } from 'react'

const TYPING_PAUSE_MS = 300

/**
 * Has the plugin check what is being typed, at each pause. `last` stays while the next check is under way, and `fresh`
 * says whether it is of the input as it is now. `check` must keep its identity between renders.
 */
export function useCheck<Input, Result>(input: Input | undefined, check: (input: Input) => Promise<Result>) {
  const [checked, setChecked] = useState<{ of: string; result?: Result; error?: Error }>()
  const json: string | undefined = JSON.stringify(input)
  useEffect(() => {
    if (!json) return
    let wanted = true
    const timer = setTimeout(() => {
      check(JSON.parse(json)).then(
        result => wanted && setChecked({ of: json, result }),
        error => wanted && setChecked({ of: json, error }),
      )
    }, TYPING_PAUSE_MS)
    return () => {
      wanted = false
      clearTimeout(timer)
    }
  }, [json, check])
  return { last: json ? checked : undefined, fresh: checked?.of === json }
}
