import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { LESSONS, tool, docs as words } from '../messages/replies/docs.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { size } from './talking/describing.ts'
import { onLines } from './talking/lists.ts'
import type { Speech, Talk } from './talking/talk.ts'

const MAX_PATHS = 100

function restAddresses(talk: Talk, { docsUrl, openApiUrl }: OutputOf<'docs.info'>): string {
  return talk.say(talk.scope.config.exposeDshApi ? words.restAt(docsUrl, openApiUrl) : words.restOff)
}

function oneByOne([text = '', ...later]: readonly string[]): Speech {
  return { text, next: later[0] ? async () => oneByOne(later) : undefined }
}

const info = action({
  capabilities: ['docs.info', 'docs.openapi'],
  args: {},
  async run(talk) {
    const about = await talk.invoke('docs.info', {})
    const pages = LESSONS.map(page => talk.say(...page.map(({ need, words }) => talk.scope.may(need) && words))).filter(
      Boolean,
    )
    if (talk.terse) return oneByOne(pages[0] ? pages : [talk.say(words.nothingAllowed)])
    const groups = about.groups.map(({ label, capabilities }) => ({ label, count: capabilities.length }))
    const counts = talk.say(words.capabilities(about.totalCapabilities, groups))
    return { text: onLines(talk, [...pages, counts, restAddresses(talk, about)]) }
  },
})

const openApi = action({
  capabilities: ['docs.openapi'],
  args: {},
  async run(talk) {
    const document = await talk.invoke('docs.openapi', {})
    const paths = Object.keys(document.paths)
    const bytes = Buffer.byteLength(JSON.stringify(document))
    const facts = { ...document.info, openapi: document.openapi, pathCount: paths.length, size: size(talk, bytes) }
    const lines = [
      talk.say(words.openApi(facts)),
      restAddresses(talk, await talk.invoke('docs.info', {})),
      paths.length > MAX_PATHS && talk.say(words.firstPaths(MAX_PATHS)),
      paths.slice(0, MAX_PATHS).join(', '),
    ]
    return { text: onLines(talk, lines) }
  },
})

export const grouped = {
  dsh_docs: { description: tool.description, does: info },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'docs.info': { phrase: tool.phrases.info, does: info },
  'docs.openapi': { phrase: tool.phrases.openApi, does: openApi },
} satisfies Record<string, FlatEntry>
