import { hash } from 'node:crypto'
import { createRequire } from 'node:module'

const MAX_NAME = 64
const MAX_PREFIX = 24

/** A name as devices get it, and as release 1.0.0 gave it, with its Chinese. Stored lists may hold either. */
export interface Spellings {
  readonly ascii: string
  readonly former: string
}

type Spell = (name: string) => string

const withChinese: Spell = name => name.replace(/[^\w\u4e00-\u9fff-]/gu, '_')

function toPinyin(chinese: string): string {
  // The dictionary is large, so it loads with the first Chinese name.
  const { pinyin }: typeof import('pinyin-pro') = createRequire(import.meta.url)('pinyin-pro')
  return pinyin(chinese, { toneType: 'none', separator: '', v: true })
}

/** Some model services refuse a whole request for one tool name that is not ASCII. */
const inAscii: Spell = name => name.replace(/[\u4e00-\u9fff]+/g, toPinyin).replace(/[^\w-]/gu, '_')

/** Models mix up case, `-` and `_`, and the toolbox forgives that, so names must differ by more. */
const loose = (name: string) => name.toLowerCase().replaceAll('-', '_')

/** The first to want a name gets it. A later one, or one that is too long, is marked with a hash of its own name. */
function assign(names: readonly string[], limit: number, spell: Spell): Map<string, string> {
  const taken = new Set<string>()
  const given = new Map<string, string>()
  for (const name of names) {
    const wanted = spell(name)
    let choice = wanted
    for (let salt = 0; !choice || choice.length > limit || taken.has(loose(choice)); salt++) {
      const stem = wanted.slice(0, limit - 7).replace(/[-_]+$/, '')
      choice = `${stem || 'mcp'}_${hash('sha256', `${salt}:${name}`).slice(0, 6)}`
    }
    taken.add(loose(choice))
    given.set(name, choice)
  }
  return given
}

function bothSpellings(give: (spell: Spell, which: keyof Spellings) => Map<string, string>): Map<string, Spellings> {
  const former = give(withChinese, 'former')
  return new Map(
    [...give(inAscii, 'ascii')].map(([name, ascii]) => [name, { ascii, former: former.get(name) ?? ascii }]),
  )
}

/**
 * Each server's prefix, from the config's names alone, so it does not depend on what is up. No prefix holds `__` or ends
 * in `_`, and no tool of DSH holds `__`: that is why names cannot collide across servers or with DSH's.
 */
export function prefixesOf(servers: readonly string[]): Map<string, Spellings> {
  const tidy = (name: string) => name.replace(/[-_]{2,}/g, '_').replace(/^[-_]|[-_]$/g, '')
  return bothSpellings(spell => assign(servers, MAX_PREFIX, name => tidy(spell(name))))
}

/** `prefix__tool` for each tool, whatever order the server lists them in. A name that needs no change comes first. */
export function exposedNames(prefixes: Spellings, tools: readonly string[]): Map<string, Spellings> {
  return bothSpellings((spell, which) => {
    const prefix = prefixes[which]
    const altered = new Set(tools.filter(name => spell(name) !== name))
    const ordered = tools.toSorted().sort((a, b) => Number(altered.has(a)) - Number(altered.has(b)))
    const names = assign(ordered, MAX_NAME - prefix.length - 2, spell)
    return new Map([...names].map(([tool, name]) => [tool, `${prefix}__${name}`]))
  })
}
