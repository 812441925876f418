import { useState } from 'react'
import { same } from '../../src/config/edits.ts'

/**
 * Keeps what was typed, blank lines and all, for as long as it still reads as `value`.
 * A value that changes from outside, by a reset or a save, replaces it.
 */
export function useTyped<Value, Typed>(
  value: Value,
  onChange: (value: Value) => void,
  show: (value: Value) => Typed,
  read: (typed: Typed) => Value,
  equal: (a: Value, b: Value) => boolean = same,
): [Typed, (typed: Typed) => void] {
  const [typed, setTyped] = useState(() => show(value))
  function type(next: Typed) {
    setTyped(next)
    onChange(read(next))
  }
  return [equal(read(typed), value) ? typed : show(value), type]
}
