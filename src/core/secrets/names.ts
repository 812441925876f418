/** What the name of a variable, a flag, a header or a JSON key says about its value. Names are read as `snake_case`. */

/** These mean a credential wherever they stand, as in `DB_PASSWORD_PROD`. */
const CREDENTIAL =
  /(token|secret|password|passwd|passphrase|authorization|cookie|signature|(api|access|secret|private|app|auth|license|send)_?keys?|auth_code)(_|\d|$)/
/** These do only at the end of a name. */
const CREDENTIAL_AT_END = /((?<!by|com)pass|(^|_)(keys?|pwd?|pat|sig|jwt|sk|ak|bearer))(_?\d+)?$/
/** These have other uses too: `--sort-key name`, `--auth oauth`, `--credentials service-account.json`. */
const MAYBE_CREDENTIAL =
  /(^|_)((sort|cache|config|primary|partition|public|project)_keys?|o?auth|credentials?|sid)(_?\d+)?$/
/** A name that ends like this holds something about a credential, as `TOKEN_URL` does. */
const ABOUT_CREDENTIAL =
  /_(file|path|dir|url|uri|endpoint|host|name|type|kind|mode|method|header|prefix|env|var|ref|id|length|size|limit|count|budget|ttl|expiry|timeout|policy|store|scopes?)$/

function snakeCase(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
}

/** Whether whatever this name holds is a credential, even a plain word. */
export function isCredentialName(name: string): boolean {
  const snake = snakeCase(name)
  if (MAYBE_CREDENTIAL.test(snake)) return false
  return CREDENTIAL_AT_END.test(snake) || (CREDENTIAL.test(snake) && !ABOUT_CREDENTIAL.test(snake))
}

/** Whether what this name holds is to be masked, since it may be a credential. */
export function isSecretName(name: string): boolean {
  return isCredentialName(name) || MAYBE_CREDENTIAL.test(snakeCase(name))
}
