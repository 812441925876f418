import { isPlainName, looksSecret } from './shapes.ts'

export interface Secret {
  readonly value: string
  /** Whether its name, place or looks say that it is a credential. If not, it is hidden only as a precaution. */
  readonly certain: boolean
}

const SWITCH = /^(true|false|none|null|yes|no|on|off)$/i
const VARIABLE = /^(\$[A-Z_][A-Z_\d]*|\$\{\w+\}|\{\{?\s*\w+\s*\}\}?)$/
export const PATH = /^(~|\.{1,2}|[a-z]:)?[/\\][^+=]*$/i

export const certain = (value: string): Secret => ({ value, certain: true })
export const doubtful = (value: string): Secret => ({ value, certain: false })
/** For a place that holds names as often as credentials, such as after `-p`. There, its looks decide. */
export const unlessPlainName = (value: string): Secret => ({ value, certain: !isPlainName(value) })

/** False for what is plainly something else: a switch, the name of a variable, or a path. */
export function couldBeSecret(value: string): boolean {
  if (value === '' || SWITCH.test(value) || VARIABLE.test(value)) return false
  return !PATH.test(value) || value.split(/[/\\]/).some(looksSecret)
}

/** With the user's name before it, even a password that is too short to search for is found. */
export function secretsInLogin(user: string, password: string): Secret[] {
  return password ? [certain(password), doubtful(`${user}:${password}`)] : []
}
