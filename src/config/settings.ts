import { hash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { withLock, writeWhole } from '../core/disk.ts'
import { systemCode } from '../core/failure.ts'
import { certain, createRedactor, type Secret, secretsInEnv } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { text } from '../core/text.ts'
import { type Fields, freeze, mapValues } from '../core/values.ts'
import { ConfigError } from './error.ts'
import { type Generated, newSecret, readGenerated, writeGenerated } from './generated.ts'
import { readJsonc } from './jsonc.ts'
import { KEYS, type Key } from './keys.ts'
import { CONFIG, findSecrets, mask } from './mask.ts'
import { applyPatch } from './patch.ts'
import { rewrite } from './rewrite.ts'
import { type Env, type Settled, settle } from './settle.ts'
import type { Config, GeneratedKey, MaskedConfig, Patch, SaveOptions, Settings } from './types.ts'
import { stampOf, watch } from './watch.ts'

/** Replaced secrets stay redacted, because the links that used them are still closing. */
const MAX_SECRETS = 4000

const STALE = text(
  '设置在别处改过了，这次没有保存。请刷新后再改。',
  'The settings were changed elsewhere, so nothing was saved. Refresh, then make the change again.',
)
const KEPT = text(
  '仍在使用上一次正确的配置。改正后会自动生效。',
  'The last good config still applies. A fix takes effect by itself.',
)
const CLOSED = text(
  '改正之前小智接入保持停用。改正后会自动生效。',
  'The plugin stays disabled. A fix takes effect by itself.',
)
const NOT_SAVED = text(
  '没有保存。请先改正这个文件，或者恢复默认。',
  'Nothing was saved. Fix the file first, or reset it.',
)
const PASSING = text(
  '自动生成的 apiKey 和 serverToken 没能保存，重启后会变。',
  'The generated apiKey and serverToken are not stored and will change at the next start.',
)

const joined = (first: Text, second: Text) => text(first.zh + second.zh, `${first.en} ${second.en}`)

function asConfigError(error: unknown, path: string): ConfigError {
  if (error instanceof ConfigError) return error
  const message = text(
    `无法写入 ${path}（${systemCode(error)}），原来的内容没有改动。请检查磁盘空间和权限。`,
    `${path} cannot be written (${systemCode(error)}) and is unchanged. Check the disk space and the permissions.`,
  )
  return new ConfigError('UNWRITABLE', path, message)
}

class SettingsFile implements Settings {
  readonly file: string
  current: Config
  revision = ''

  readonly #layers: { row: unknown; env: Env }
  readonly #below: Settled
  readonly #secretsFile: string
  readonly #listeners = new Set<() => void>()
  #settled: Settled
  /** The last content that could be read. */
  #content: { source: string; value: Fields } | undefined
  #unreadable: ConfigError | undefined
  #generated: Generated = { apiKey: newSecret(), serverToken: newSecret() }
  #unstored: ConfigError | undefined
  #secrets: Secret[] = []
  readonly #added = new Set<string>()
  #redactor = createRedactor([])
  #stamp = ''
  #queue: Promise<unknown> = Promise.resolve()
  #unwatch = () => {}

  constructor(row: unknown, env: Env) {
    this.#layers = { row, env }
    this.#settled = this.#below = settle(this.#layers)
    this.current = this.#below.config
    this.file = join(this.current.homeDir, 'settings.json')
    this.#secretsFile = join(this.current.homeDir, 'secrets.json')
  }

  async open(): Promise<void> {
    const files = [this.file, this.#secretsFile]
    await this.#storeSecrets().catch(error => {
      this.#unstored = asConfigError(error, this.#secretsFile)
    })
    this.#stamp = await stampOf(files)
    await this.#load()
    const follow = async (stamp: string) => {
      // The file may have moved on while this waited behind a save.
      if ((await stampOf(files)) !== stamp) return
      this.#stamp = stamp
      await this.#load()
    }
    this.#unwatch = watch(
      files,
      () => this.#stamp,
      stamp => this.#inTurn(() => follow(stamp)),
    )
  }

  readonly redact = (message: string): string => this.#redactor.redact(message)
  readonly redactContent = (content: string): string => this.#redactor.redactContent(content)
  readonly safeEnd = (text: string): number => this.#redactor.safeEnd(text)

  readonly addSecrets = (values: readonly string[]): void => {
    if (values.every(value => this.#added.has(value))) return
    for (const value of values) this.#added.add(value)
    this.#learnSecrets(this.current)
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  problems(): Text[] {
    const { apiKey, serverToken } = this.#settled.written
    return [
      ...(this.#unreadable ? [joined(this.#unreadable.text, this.#content ? KEPT : CLOSED)] : []),
      ...(this.#unstored && !(apiKey && serverToken) ? [joined(this.#unstored.text, PASSING)] : []),
      ...this.#settled.problems,
    ]
  }

  overrides(): Partial<Record<Key, unknown>> {
    const { written, mistakes } = this.#settled
    return mapValues(KEYS, (shape, name) => {
      const key = name as Key
      const beneath = this.#below.written[key]
      const mistaken = this.#content?.value[key] !== undefined && mistakes.some(({ path }) => path === key)
      return mistaken || !isDeepStrictEqual(written[key], beneath) ? mask(shape, beneath) : undefined
    })
  }

  masked(): MaskedConfig {
    const { written } = this.#settled
    const _secrets = {
      apiKeySet: written.apiKey !== '',
      serverTokenSet: written.serverToken !== '',
      endpointHeaderNames: Object.keys(written.endpointHeaders),
    }
    return { ...(mask(CONFIG, written) as Config), _secrets }
  }

  save(patch: Patch | ((latest: MaskedConfig) => Patch), options?: SaveOptions): Promise<void> {
    return this.#change(options, async () => {
      const { source, value } = this.#editable()
      const next = applyPatch(typeof patch === 'function' ? patch(this.masked()) : patch, value, this.#layers)
      if (isDeepStrictEqual(next, value)) return
      // With 200 devices, the two steps together would hold up DSH for too long.
      await setImmediate()
      await this.#write(this.file, rewrite(source, next))
    })
  }

  reset(options?: SaveOptions): Promise<string | undefined> {
    return this.#change(options, async () => {
      if (!this.#unreadable && /^\s*(\{\s*\}\s*)?$/.test(this.#editable().source)) return undefined
      const backup = `${this.file}.${new Date().toISOString().replace(/[:.]/g, '-')}.bak`
      await this.#write(backup, await readFile(this.file).catch(() => this.#editable().source))
      await this.#write(this.file, '{}\n')
      return backup
    })
  }

  regenerate(key: GeneratedKey): Promise<string> {
    return this.#change(undefined, async () => {
      const { source, value } = this.#editable()
      const generated = { ...this.#generated, [key]: newSecret() }
      await writeGenerated(this.#secretsFile, generated).catch(error => {
        throw asConfigError(error, this.#secretsFile)
      })
      this.#unstored = undefined
      // A secret that was set by hand would go on winning.
      if (this.#settled.written[key]) {
        await this.#write(this.file, rewrite(source, applyPatch({ [key]: '' }, value, this.#layers)))
      }
      return generated[key]
    })
  }

  async close(): Promise<void> {
    this.#unwatch()
    this.#listeners.clear()
    await this.#queue
  }

  async #storeSecrets(): Promise<void> {
    const isComplete = async () => {
      const stored = await readGenerated(this.#secretsFile)
      this.#generated = { ...this.#generated, ...stored }
      return stored.apiKey && stored.serverToken
    }
    if (await isComplete()) return
    await withLock(this.current.homeDir, async () => {
      if (!(await isComplete())) await writeGenerated(this.#secretsFile, this.#generated)
    })
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work)
    this.#queue = result.catch(() => {})
    return result
  }

  /** Runs `work` on the file as it is now, while nothing else can change it, and applies what it wrote. */
  #change<T>(options: SaveOptions | undefined, work: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      let locked = false
      try {
        return await withLock(this.current.homeDir, async () => {
          locked = true
          // The next poll must read the file even if a hand edit puts back just what it last saw.
          this.#stamp = ''
          await this.#load()
          if (options?.revision !== undefined && options.revision !== this.revision) {
            throw new ConfigError('STALE', this.file, STALE)
          }
          const result = await work()
          await this.#load()
          return result
        })
      } catch (error) {
        // What a caller's own function throws is the caller's.
        throw locked ? error : asConfigError(error, this.file)
      }
    })
  }

  #editable(): { source: string; value: Fields } {
    if (this.#unreadable) throw new ConfigError('UNREADABLE', this.file, joined(this.#unreadable.text, NOT_SAVED))
    return this.#content ?? { source: '', value: {} }
  }

  async #write(file: string, content: string | Uint8Array): Promise<void> {
    await writeWhole(file, content).catch(error => {
      throw asConfigError(error, file)
    })
  }

  async #load(): Promise<void> {
    // A damaged secrets file leaves the secrets in use as they are.
    const stored = await readGenerated(this.#secretsFile).catch(() => ({}))
    const content = await readJsonc(this.file).catch((error: ConfigError) => error)
    const before = [this.revision, this.#unreadable?.text, this.#generated]
    this.#generated = { ...this.#generated, ...stored }
    this.#unreadable = content instanceof ConfigError ? content : undefined
    if (!(content instanceof ConfigError)) this.#content = content ?? { source: '', value: {} }
    this.revision = hash('sha256', this.#content?.source ?? '\0').slice(0, 16)
    if (!isDeepStrictEqual(before, [this.revision, this.#unreadable?.text, this.#generated])) this.#apply()
  }

  #learnSecrets(config: Config): void {
    const secrets = [
      ...[config, this.#below.config].flatMap(layer => findSecrets(CONFIG, layer)),
      ...secretsInEnv(this.#layers.env),
      ...[...Object.values(this.#generated), ...this.#added].map(certain),
      ...this.#secrets.slice(0, MAX_SECRETS),
    ]
    this.#secrets = [...new Map(secrets.map(secret => [`${secret.certain} ${secret.value}`, secret])).values()]
    this.#redactor = createRedactor(this.#secrets)
  }

  #apply(): void {
    this.#settled = settle({ ...this.#layers, file: this.#content?.value, generated: this.#generated })
    const config = this.#content ? this.#settled.config : freeze({ ...this.#settled.config, enabled: false })
    this.#learnSecrets(config)
    if (isDeepStrictEqual(config, this.current)) return
    this.current = config
    for (const listener of [...this.#listeners]) {
      try {
        listener()
      } catch (error) {
        // The others must still learn of the change, and a throw from here would end DSH.
        console.error(`dsh-xiaozhi: ${this.redact(error instanceof Error ? String(error.stack) : String(error))}`)
      }
    }
  }
}

/** Never rejects: whatever is wrong with the row, the file or the folder is in `problems()`. */
export async function openSettings({ row, env = process.env }: { row?: unknown; env?: Env } = {}): Promise<Settings> {
  const settings = new SettingsFile(row, env)
  await settings.open()
  return settings
}
