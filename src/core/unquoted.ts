/** A path without the quotes that Windows' "Copy as path" puts around it. */
export function unquoted(path: string): string {
  return path.replace(/^\s*"([^"]+)"\s*$/, '$1')
}
