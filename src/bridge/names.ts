import { hash } from 'node:crypto'

const MAX_NAME = 64
const MAX_PREFIX = 24

/** Xiaozhi turns any other character into `_`. */
const clean = (name: string) => name.replace(/[^\w\u4e00-\u9fff-]/gu, '_')
/** Models mix up case, `-` and `_`, and the toolbox forgives that, so names must differ by more. */
const loose = (name: string) => name.toLowerCase().replaceAll('-', '_')

/** The first to want a name gets it. A later one, or one that is too long, is marked with a hash of its own name. */
function assign(names: readonly string[], limit: number, wanted: (name: string) => string): Map<string, string> {
  const taken = new Set<string>()
  const given = new Map<string, string>()
  for (const name of names) {
    let choice = wanted(name)
    for (let salt = 0; !choice || choice.length > limit || taken.has(loose(choice)); salt++) {
      const stem = wanted(name)
        .slice(0, limit - 7)
        .replace(/[-_]+$/, '')
      choice = `${stem || 'mcp'}_${hash('sha256', `${salt}:${name}`).slice(0, 6)}`
    }
    taken.add(loose(choice))
    given.set(name, choice)
  }
  return given
}

/**
 * Each server's prefix, from the config's names alone, so it does not depend on what is up. No prefix holds `__` or ends
 * in `_`, and no tool of DSH holds `__`: that is why names cannot collide across servers or with DSH's.
 */
export function prefixesOf(servers: readonly string[]): Map<string, string> {
  return assign(servers, MAX_PREFIX, name =>
    clean(name)
      .replace(/[-_]{2,}/g, '_')
      .replace(/^[-_]|[-_]$/g, ''),
  )
}

/** `prefix__tool` for each tool, whatever order the server lists them in. */
export function exposedNames(prefix: string, tools: readonly string[]): Map<string, string> {
  const altered = (name: string) => Number(clean(name) !== name)
  const ordered = tools.toSorted().sort((a, b) => altered(a) - altered(b))
  const names = assign(ordered, MAX_NAME - prefix.length - 2, clean)
  return new Map([...names].map(([tool, name]) => [tool, `${prefix}__${name}`]))
}
