import { fixedConfig, settle } from '../../src/config/index.ts'

/**
 * A real settled config in memory. `set` replaces keys and tells the listeners. Numbers are clamped as in the
 * product, and a mistake throws, so that a test cannot run on a config other than the one that it wrote.
 */
export function liveConfig(raw = {}, env = {}) {
  const listeners = new Set()
  let keys = { apiKey: 'test-rest-secret', serverToken: 'test-mcp-secret' }
  let fixed
  const set = patch => {
    const next = fixedConfig({ ...keys, ...patch }, env)
    const [mistake] = settle({ file: { ...keys, ...patch } }).mistakes
    if (mistake) throw new Error(mistake.text.en)
    keys = { ...keys, ...patch }
    fixed = next
    for (const listener of listeners) listener()
  }
  set(raw)
  return {
    get current() {
      return fixed.current
    },
    onChange(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    redact: text => fixed.redact(text),
    redactContent: text => fixed.redactContent(text),
    safeEnd: text => fixed.safeEnd(text),
    set,
  }
}
