import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

interface Place {
  readonly file: string
  readonly line: number
}

export const bridge = {
  importNotJson5: failure('BAD_REQUEST', ({ file, line }: Place) =>
    text(
      `${file} 第 ${line} 行有误：不是有效的 JSON 或 JSON5。请检查引号、逗号和括号。`,
      `${file}, line ${line}: this is not valid JSON or JSON5. Check the quotes, commas and brackets.`,
    ),
  ),
  importLoneBackslash: failure('BAD_REQUEST', ({ file, line }: Place) =>
    text(
      `${file} 第 ${line} 行有误：反斜杠要写两个（\\\\）。`,
      `${file}, line ${line}: a backslash must be doubled (\\\\).`,
    ),
  ),
}
