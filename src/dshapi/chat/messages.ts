import { Failure } from '../../core/failure.ts'
import type { Language } from '../../core/text.ts'
import { field, preface } from '../../messages/capabilities/chat.ts'
import { array, object, type Schema, type Static, string } from '../schema.ts'

const image: Schema<string | { readonly url: string }> = { anyOf: [string(), object({ url: string() })] }
const part = object({ type: string() }, { text: string(), image_url: image })
const content: Schema<string | readonly Static<typeof part>[]> = { anyOf: [string(), array(part)] }
export const chatMessages = array(object({ role: string() }, { content }), field.messages)

type Messages = Static<typeof chatMessages>
type Content = Messages[number]['content']

export interface Line {
  readonly role: string
  readonly text: string
}

/** What a chat client sent, taken apart. */
export interface Chat {
  /** Its system messages. */
  readonly instructions: string
  readonly earlier: readonly Line[]
  /** The last user message. */
  readonly text: string
  readonly images: readonly { readonly mimeType: string; readonly data: string }[]
}

function textOf(content: Content = ''): string {
  return typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n')
}

function imagesOf(content: Content): Chat['images'] {
  const parts = typeof content === 'object' ? content.filter(({ type }) => type !== 'text') : []
  return parts.map(({ image_url }) => {
    const url = typeof image_url === 'string' ? image_url : image_url?.url
    const [, mimeType, data] = url?.match(/^data:([^;,]+);base64,(.+)$/s) ?? []
    if (!mimeType || !data) throw new Failure('chatPartUnsupported')
    return { mimeType, data }
  })
}

export function readChat(messages: Messages): Chat {
  const at = messages.findLastIndex(({ role }) => role === 'user')
  const text = textOf(messages[at]?.content)
  const images = imagesOf(messages[at]?.content)
  if (!text.trim() && !images[0]) throw new Failure('chatNoPrompt')
  const lines = messages.map(({ role, content }) => ({ role, text: textOf(content).trim() }))
  const isInstruction = ({ role }: Line) => role === 'system' || role === 'developer'
  const instructions = lines.flatMap(line => (isInstruction(line) ? line.text : [])).join('\n\n')
  return { instructions, earlier: lines.slice(0, at).filter(line => !isInstruction(line)), text, images }
}

export function instructionBlock(instructions: string): string {
  return `<instructions>\n${instructions}\n</instructions>`
}

/**
 * One prompt with all that a session has not been told. The person's words come first, because DSH names a session
 * after the start of its first prompt and looks there for a skill's name.
 */
export function promptFor({ text, instructions, earlier }: Omit<Chat, 'images'>, language: Language): string {
  const transcript = earlier.map(line => `<message role=${JSON.stringify(line.role)}>\n${line.text}\n</message>`)
  return [
    text.trim() ? text : preface.pictureAlone[language],
    instructions && `${preface.instructions[language]}\n${instructionBlock(instructions)}`,
    earlier[0] && [preface.history[language], ...transcript, preface.afterHistory[language]].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
