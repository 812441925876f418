import { createHmac, hash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { withLock, writeWhole } from '../core/disk.ts'
import { Failure, isFailure } from '../core/failure.ts'
import { Listeners } from '../core/listeners.ts'
import { certain, type Env, secretsInEnv, secretsInUrl } from '../core/secrets/index.ts'
import { Serial } from '../core/serial.ts'
import type { Text } from '../core/text.ts'
import { type Fields, freeze, mapValues } from '../core/values.ts'
import { mistakes, problems } from '../messages/config.ts'
import { causeOf } from '../messages/failures/index.ts'
import { patchFor } from './apply-edits.ts'
import { type Edit, removedEntries, valueAt } from './edits.ts'
import { fileFailure } from './file-faults.ts'
import { type Generated, newSecret, readGenerated, writeGenerated } from './generated.ts'
import { readJsonc } from './jsonc.ts'
import { KEYS, type Key } from './keys.ts'
import { KnownSecrets } from './known-secrets.ts'
import { CONFIG, findSecrets, mask, replaceSecrets } from './mask.ts'
import { applyPatch } from './patch.ts'
import { patchList } from './patch-entries.ts'
import { invalidAt, keyPlace } from './place.ts'
import { rewrite } from './rewrite.ts'
import { type Settled, settle } from './settle.ts'
import type { ChannelConfig, Config, GeneratedKey, MaskedConfig, Patch, SaveOptions, Settings } from './types.ts'
import { stampOf, watch } from './watch.ts'

const MAX_REMOVED = 200

async function checkDefaultFolder(folder: string): Promise<void> {
  // Whatever keeps `stat` from the folder would keep a session from it too.
  const found = await stat(folder).catch(() => undefined)
  if (isAbsolute(folder) && found?.isDirectory()) return
  throw invalidAt(keyPlace('defaultCwd'), isAbsolute(folder) ? mistakes.noSuchFolder(folder) : mistakes.relativeFolder)
}

class SettingsFile extends KnownSecrets implements Settings {
  readonly file: string
  current: Config
  revision = ''

  readonly #layers: { row: unknown; env: Env }
  readonly #below: Settled
  readonly #secretsFile: string
  readonly #listeners = new Listeners()
  readonly #queue = new Serial()
  /** Entries that were removed, by their path, for a person who had one open and chooses to keep it. */
  readonly #removed = new Map<string, Fields>()
  #settled: Settled
  /** The last content that could be read. */
  #content: { source: string; value: Fields } | undefined
  #unreadable: Failure | undefined
  #generated: Generated = { apiKey: newSecret(), serverToken: newSecret() }
  #unstored: Failure | undefined
  #fingerprintKey = ''
  #stamp = ''
  #closed = false
  #unwatch = () => {}

  constructor(row: unknown, env: Env) {
    super()
    this.#layers = { row, env }
    this.#settled = this.#below = settle(this.#layers)
    this.current = this.#below.config
    this.file = join(this.current.homeDir, 'settings.json')
    this.#secretsFile = join(this.current.homeDir, 'secrets.json')
  }

  async open(): Promise<void> {
    const files = [this.file, this.#secretsFile]
    await this.#storeSecrets().catch(error => {
      this.#unstored = fileFailure(error, this.#secretsFile, 'write')
    })
    // It outlasts a restart, so that an open page sees no conflict where nothing changed.
    this.#fingerprintKey = this.#generated.serverToken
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
      stamp => this.#queue.run(() => follow(stamp)),
    )
  }

  onChange(listener: () => void): () => void {
    return this.#listeners.add(() => {
      try {
        listener()
      } catch (error) {
        // The others must still learn of the change, and a throw from here would end DSH.
        console.error(`dsh-xiaozhi: ${this.redact(error instanceof Error ? String(error.stack) : String(error))}`)
      }
    })
  }

  problems(): Text[] {
    const { apiKey, serverToken } = this.#settled.written
    const whileUnreadable = this.#content ? problems.lastGoodKept : problems.staysOff
    return [
      ...(this.#unreadable ? [whileUnreadable(causeOf(this.#unreadable))] : []),
      ...(this.#unstored && !(apiKey && serverToken) ? [problems.secretsNotStored(causeOf(this.#unstored))] : []),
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

  baseline(): Config {
    // Keyed, because a plain hash of a PIN is undone by trying them all.
    const fingerprint = (value: unknown) =>
      `#${createHmac('sha256', this.#fingerprintKey).update(JSON.stringify(value)).digest('base64url').slice(0, 12)}`
    return replaceSecrets(CONFIG, this.#settled.written, value => value && fingerprint(value)) as Config
  }

  unmaskChannel(draft: unknown): ChannelConfig {
    const { config, mistakes } = settle({ file: { notify: patchList('notify', [draft], this.#settled) } })
    if (mistakes[0]) throw new Failure('settingInvalid', mistakes[0])
    return config.notify[0] as ChannelConfig
  }

  save(patch: Patch | ((latest: MaskedConfig) => Patch), options?: SaveOptions): Promise<void> {
    return this.#change(options, async () => {
      const { source, value } = this.#editable()
      const next = applyPatch(typeof patch === 'function' ? patch(this.masked()) : patch, value, this.#layers)
      if (isDeepStrictEqual(next, value)) return
      const { defaultCwd } = settle({ file: { defaultCwd: next.defaultCwd } }).config
      if (defaultCwd && defaultCwd !== this.current.defaultCwd) await checkDefaultFolder(defaultCwd)
      // With 200 devices, the two steps together would hold up DSH for too long.
      await setImmediate()
      await this.#write(this.file, rewrite(source, next))
    })
  }

  saveEdits(edits: readonly Edit[]): Promise<void> {
    return this.save(masked =>
      patchFor(edits, { masked, baseline: this.baseline(), removed: path => this.#removed.get(path.join('/')) }),
    )
  }

  reset(options?: SaveOptions): Promise<string | undefined> {
    return this.#change(options, async () => {
      if (!this.#unreadable && /^\s*(\{\s*\}\s*)?$/.test(this.#editable().source)) return undefined
      const backup = `${this.file}.${new Date().toISOString().replace(/[:.]/g, '-')}.bak`
      const content = await readFile(this.file).catch(error => {
        throw fileFailure(error, this.file, 'read')
      })
      await this.#write(backup, content)
      await this.#write(this.file, '{}\n')
      return backup
    })
  }

  regenerate(key: GeneratedKey): Promise<string> {
    return this.#change(undefined, async () => {
      const { source, value } = this.#editable()
      const generated = { ...this.#generated, [key]: newSecret() }
      await writeGenerated(this.#secretsFile, generated).catch(error => {
        throw fileFailure(error, this.#secretsFile, 'write')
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
    this.#closed = true
    await this.#queue.idle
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

  /** Runs `work` on the file as it is now, while nothing else can change it, and applies what it wrote. */
  #change<T>(options: SaveOptions | undefined, work: () => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      let locked = false
      try {
        return await withLock(this.current.homeDir, async () => {
          locked = true
          // The next poll must read the file even if a hand edit puts back just what it last saw.
          this.#stamp = ''
          await this.#load()
          if (options?.revision !== undefined && options.revision !== this.revision) throw new Failure('settingsStale')
          const result = await work()
          await this.#load()
          return result
        })
      } catch (error) {
        // What a caller's own function throws is the caller's.
        throw locked ? error : fileFailure(error, this.file, 'write')
      }
    })
  }

  #editable(): { source: string; value: Fields } {
    if (isFailure(this.#unreadable, 'configFileLocked')) throw this.#unreadable
    if (this.#unreadable) throw new Failure('settingsUnreadable', { cause: causeOf(this.#unreadable) })
    return this.#content ?? { source: '', value: {} }
  }

  async #write(file: string, content: string | Uint8Array): Promise<void> {
    await writeWhole(file, content).catch(error => {
      throw fileFailure(error, file, 'write')
    })
  }

  async #load(): Promise<void> {
    // A damaged secrets file leaves the secrets in use as they are. The next start reports it.
    const stored = await readGenerated(this.#secretsFile).catch(() => ({}))
    const content = await readJsonc(this.file).catch((error: Failure) => error)
    const before = [this.revision, this.#unreadable?.values, this.#generated]
    this.#generated = { ...this.#generated, ...stored }
    this.#unreadable = content instanceof Failure ? content : undefined
    // A lock ends with no change to the file, so the polls must go on trying.
    if (isFailure(this.#unreadable, 'configFileLocked')) this.#stamp = ''
    if (!(content instanceof Failure)) this.#content = content ?? { source: '', value: {} }
    this.revision = hash('sha256', this.#content?.source ?? '\0').slice(0, 16)
    if (!isDeepStrictEqual(before, [this.revision, this.#unreadable?.values, this.#generated])) this.#apply()
  }

  #rememberRemoved(before: Config, after: Config): void {
    for (const path of removedEntries(before, after)) this.#removed.set(path.join('/'), valueAt(before, path) as Fields)
    for (const oldest of [...this.#removed.keys()].slice(0, -MAX_REMOVED)) this.#removed.delete(oldest)
  }

  #apply(): void {
    const before = this.#settled.written
    this.#settled = settle({ ...this.#layers, file: this.#content?.value, generated: this.#generated })
    this.#rememberRemoved(before, this.#settled.written)
    const config = this.#content ? this.#settled.config : freeze({ ...this.#settled.config, enabled: false })
    this.setConfigSecrets([
      ...[config, this.#below.config].flatMap(layer => findSecrets(CONFIG, layer)),
      // Beside a list of devices it is not used, and so is in no settled config.
      ...secretsInUrl(String(this.#content?.value.endpointUrl ?? '')),
      ...secretsInEnv(this.#layers.env),
      ...Object.values(this.#generated).map(certain),
    ])
    if (isDeepStrictEqual(config, this.current)) return
    this.current = config
    if (!this.#closed) this.#listeners.emit()
  }
}

/** Never rejects: whatever is wrong with DSH's entry for the plugin, the file or the folder is in `problems()`. */
export async function openSettings({ row, env = process.env }: { row?: unknown; env?: Env } = {}): Promise<Settings> {
  const settings = new SettingsFile(row, env)
  await settings.open()
  return settings
}
