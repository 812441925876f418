import { text } from '../core/text.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'

const info = action({
  capabilities: ['docs.info', 'docs.openapi'],
  args: {},
  async run(talk) {
    const { totalCapabilities, docsUrl } = await talk.invoke('docs.info', {})
    return {
      text: `可以说“开个新任务”“有什么进展”“它怎么说”“继续念”“选第二个”“停”。一共有 ${totalCapabilities} 项能力。接口文档在 ${docsUrl}`,
    }
  },
})

const openApi = action({
  capabilities: ['docs.openapi'],
  args: {},
  async run(talk) {
    const document = await talk.invoke('docs.openapi', {})
    const { openApiUrl } = await talk.invoke('docs.info', {})
    return { text: `OpenAPI ${document.openapi} 文档有 ${Object.keys(document.paths).length} 条路径，在 ${openApiUrl}` }
  },
})

export const grouped = {
  dsh_docs: { description: text('用法说明。用户说“你能让 DSH 做什么”时用。', 'What to say.'), does: info },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'docs.info': { phrase: text('你能让 DSH 做什么', 'what can you make DSH do?'), does: info },
  'docs.openapi': { phrase: text('接口文档在哪', 'where are the API docs?'), does: openApi },
} satisfies Record<string, FlatEntry>
