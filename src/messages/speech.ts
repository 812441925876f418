import { text } from '../core/text.ts'

const lines = (count: number) => (count === 1 ? '1 line' : `${count} lines`)

/** The words that stand for what a listener cannot see in an answer. */
export const SPEECH = {
  stop: text('。', '.'),
  comma: text('，', ', '),
  listNumber: (number: number) => text(`${number}、`, `${number}: `),
  done: text('已完成：', 'Done: '),
  notDone: text('未完成：', 'Not done: '),
  cell: (column: string, value: string) => text(`${column}：${value}`, `${column}: ${value}`),
  alert: text('注意：', 'Note:'),
  struckStart: text('（已划掉：', '(crossed out: '),
  struckEnd: text('）', ')'),
  image: text('（图片）', '(an image)'),
  describedImage: (description: string) => text(`（图片：${description}）`, `(image: ${description})`),
  link: (host: string) => text(`${host} 的链接`, `a link to ${host}`),
  fileLine: (file: string, line: string) => text(`${file} 第 ${line} 行`, `${file} line ${line}`),
  longString: text('（一长串字符）', '(a long string)'),
  skippedOutput: (count: number) =>
    text(`（略过 ${count} 行代码或输出）`, `(${lines(count)} of code or output skipped)`),
  skippedCode: (count: number, language: string) =>
    text(`（略过 ${count} 行 ${language} 代码）`, `(${lines(count)} of ${language} code skipped)`),
}

/** Emoji that carry a meaning. */
export const MARKS = {
  yes: text('是', 'yes'),
  no: text('否', 'no'),
  warning: text('注意', 'warning'),
  inProgress: text('进行中', 'in progress'),
  unsure: text('不确定', 'unsure'),
  red: text('红', 'red'),
  yellow: text('黄', 'yellow'),
  green: text('绿', 'green'),
  stars: (count: number) => text(`${count} 星`, count === 1 ? '1 star' : `${count} stars`),
  crossInSentence: text('（打叉）', '(cross mark)'),
  checkInSentence: text('（打勾）', '(check mark)'),
  warningInSentence: text('（注意）', '(warning)'),
  inProgressInSentence: text('（进行中）', '(in progress)'),
}
