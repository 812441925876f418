/** `<at>` and `<@id>`, `@all`, the bracket before a link's address, bold, and code. */
const MARKUP = /[<@`]|\](?=\()|\*{2,}/g
const TO_FULL_WIDTH = 0xfee0

/** Chat services have no way to escape a mention, so the signs that start one become their full-width lookalikes. */
export function escapeChat(text: string): string {
  return text.replace(MARKUP, signs => String.fromCharCode(signs.charCodeAt(0) + TO_FULL_WIDTH).repeat(signs.length))
}

/** Text that Markdown shows as it is, with each line a paragraph. */
export function escapeMarkdown(text: string): string {
  return escapeChat(text)
    .replace(/[\\*_[\]~|&>#$]|^[-+=]|(?<=^\d+)[.)]/gm, '\\$&')
    .replaceAll('\n', '\n\n')
}
