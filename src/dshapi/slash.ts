const SLASH_COMMAND = /^\s*[/／]([a-z][\w-]*)(?:\s+(.*)|(\p{sc=Han}.*))?$/isu

/** The command that a prompt looks like. A path such as `/etc/hosts` is none. */
export function slashCommandIn(prompt: string): { name: string; rest: string } | undefined {
  const [, name, afterSpace, joined] = SLASH_COMMAND.exec(prompt) ?? []
  return name ? { name: name.toLowerCase(), rest: (afterSpace ?? joined ?? '').trim() } : undefined
}
