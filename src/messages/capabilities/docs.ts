import { text } from '../../core/text.ts'

export const summary = {
  info: text('查看全部能力的说明', 'Describe all capabilities'),
  openapi: text('获取 OpenAPI 文档', 'The OpenAPI document'),
}
