const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i
const VENDOR_KEY =
  /^((sk|pk|rk|gh[opsu]|github_pat|glpat|xox[a-z]|hf|tvly|gsk|xai|pplx)[-_].{10}|(AKIA|ASIA|AKID|LTAI|AIza|eyJ)[\w-]{12})/
/** What password rules ask for: both cases, a digit and a symbol. */
const STRONG_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!#$%&*?@^])[\w!#$%&*?@^+~.-]{8,64}$/
const WORDS_OR_NUMBER = /^([\p{L}\s_.:/'-]{0,15}|[\d.]{0,11})$/u
const FILE_NAME = /^[\w./\\-]+\.(json|ya?ml|toml|txt|md|pem|key|[jt]sx?|py)$/
const IP_ADDRESS_OR_DATE = /^(\d{1,3}(\.\d{1,3}){3}|\d{4}-\d\d-\d\d)$/

export function isVendorKey(value: string): boolean {
  return VENDOR_KEY.test(value)
}

/** Whether it reads as the name of something: `my-project-2`, `node:22-alpine`, `ModelContextProtocol`. */
export function isPlainName(value: string): boolean {
  const parts = value.split(/[-_.,:/=]/)
  const plain = parts.length > 1 ? /^[a-z]*\d{0,2}$/i : /^[a-z]+$/i
  return parts.every(part => plain.test(part)) && !isRandom(value)
}

/** Whether a machine made it: too long for a word, or changing between digits and cases too often for one. */
export function isRandom(value: string): boolean {
  if (UUID.test(value) || VENDOR_KEY.test(value)) return true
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
  if (value.length < 8) return true
  return [WORDS_OR_NUMBER, FILE_NAME, IP_ADDRESS_OR_DATE].some(shape => shape.test(value)) && !isRandom(value)
}

const LETTER_OR_DIGIT = /[a-z\d]/i

/** Whether a secret that is found at this place of a text is meant. A short one must not be part of a longer word. */
export function standsAt(text: string, at: number, secret: string): boolean {
  if (secret.length >= 8) return true
  // MySQL's `-p` takes its password with no space.
  const startsWord = !LETTER_OR_DIGIT.test(text.charAt(at - 1)) || text.endsWith('-p', at)
  return startsWord && !LETTER_OR_DIGIT.test(text.charAt(at + secret.length))
}
