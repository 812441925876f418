import { text } from '../../core/text.ts'

export const summary = text('查看 DSH 和小智连接的状态', 'Status of DSH and of the Xiaozhi links')

export const fields = {
  mcp: text('连接的状态', 'The state of the links'),
  problems: text('DSH 现在的故障', 'What is wrong with DSH now'),
}
