const ENTRY =
  /^[ \t]*(?:export[ \t]+)?([^\s=#]+)[ \t]*=(?:[ \t]*"((?:\\[\s\S]|[^"\\])*)"|[ \t]*'((?:\\[\s\S]|[^'\\])*)'|(.*))/gm
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' }

/**
 * A `.env` as the Python bridges read it. Node's `parseEnv` would silently cut a password at its first `#` or `\"`.
 */
export function parseDotenv(text: string): Record<string, string> {
  const entries = [...text.replace(/\r\n?/g, '\n').matchAll(ENTRY)]
  return Object.fromEntries(
    entries.map(([, name, double, single, bare = '']) => [
      name,
      double?.replace(/\\([\\'"nrt])/g, (_, char: string) => ESCAPED[char] ?? char) ??
        single?.replace(/\\([\\'])/g, '$1') ??
        bare.replace(/\s#.*/, '').trim(),
    ]),
  )
}
