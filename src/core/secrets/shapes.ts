const SECRET_NAME =
  /(token|secret|password|passwd|passphrase|credentials?|authorization|cookie|signature|(api|access|secret|private|app|auth|license|send)key|(^|[^a-z])(key|pass|pwd|o?auth|pat|sig|jwt|sk|ak|bearer))(_?\d+)?$/
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i
const KNOWN_PREFIX = /^(sk|pk|rk|ghp|gho|ghs|github_pat|glpat|xox[a-z]|hf|tvly)[-_].{10}/
/** What password rules ask for: both cases, a digit and a symbol. */
const STRONG_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#$%&*?@^])[\w!#$%&*?@^+~-]{8,64}$/
const WORDS_OR_NUMBER = /^([\p{L}\s_.:/'-]{0,15}|[\d.]{0,11})$/u

/** Whether a variable, a flag, a header or a JSON key of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase())
}

/** Whether a machine made it: too long for a word, or changing between digits and cases too often for one. */
export function isRandom(value: string): boolean {
  if (UUID.test(value) || KNOWN_PREFIX.test(value)) return true
  return value.split(/[^a-z\d]+/i).some(piece => {
    const runs = piece.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []
    if (
      runs.some(run => run.length >= 28 || (run.length >= 16 && /\d|[^aeiouy]{6}/i.test(run))) ||
      (/^[\da-f]{12,}$/i.test(piece) && runs.length > 1)
    )
      return true
    return piece.length >= 10 && runs.length >= 4 && piece.length / runs.length < 3.5
  })
}

/** Whether a word is a secret by its looks alone, wherever it stands. */
export function looksSecret(word: string): boolean {
  return STRONG_PASSWORD.test(word) || isRandom(word)
}

/** A looser test, for a part of a URL or a header, where a long value is seldom anything but a key. */
export function isOpaque(value: string): boolean {
  if (!/^[\w.~+/=:%-]{8,}$/.test(value)) return false
  if (isRandom(value) || /^([\da-f]+|\d+)$/i.test(value)) return true
  return value.length >= 24 || (value.length >= 12 && /[\dA-Z]/.test(value) && /[a-z]/i.test(value))
}

/** Whether a text could hold this value by chance, as it could the passwords `test`, `postgres` and `123456`. */
export function couldBeOrdinary(value: string): boolean {
  return value.length < 8 || (WORDS_OR_NUMBER.test(value) && !isRandom(value))
}
