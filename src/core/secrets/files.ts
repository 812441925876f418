const SECRET_FOLDER = /^\.(ssh|gnupg|aws|azure|kube|docker|dsh|password-store|git)$|^(gcloud|keychains)$/i
const SECRET_FILE = new RegExp(
  [
    /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars/,
    /^id_(rsa|dsa|ecdsa|ed25519)|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
    /^[._](netrc|npmrc|yarnrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|\w*history)($|\.)/,
    /^\.?(credentials?|secrets?)(\.(json|ya?ml|toml|ini|txt))?$/,
    /^(xiaozhi\.config|mcp_config|\.?mcp|\.mcp_server_settings|claude_desktop_config)\.json$|^\.config\.yaml$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
const TEMPLATE = /\.(example|sample|template|pub)$/i

/** Whether a file or folder is of a kind that holds credentials, going by its path alone. */
export function isSecretPath(path: string): boolean {
  // Windows opens `.env.`, `.env ` and `.env::$DATA` as `.env`.
  const parts = path.split(/[\\/]/).map(part => part.replace(/(?<=.)(:.+|[. ]+)$/, ''))
  const name = parts.at(-1) ?? ''
  return parts.some(part => SECRET_FOLDER.test(part)) || (SECRET_FILE.test(name) && !TEMPLATE.test(name))
}

export function holdsPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/.test(text)
}
