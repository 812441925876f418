import type { XStatic } from 'typebox/schema'
import type { Redactor } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import type { Edit } from './edits.ts'
import type { KEYS, Key } from './keys.ts'
import type { CHANNEL, DEVICE, SERVER, Shape } from './schema.ts'

type Frozen<T> = { readonly [K in keyof T]: Frozen<T[K]> }
type Value<S> = S extends { properties: infer P }
  ? Filled<P>
  : S extends { additionalProperties: infer V }
    ? { readonly [name: string]: Value<V> }
    : S extends { items: infer I }
      ? readonly Value<I>[]
      : S extends { enum: readonly (infer E)[] }
        ? E
        : S extends object
          ? Frozen<XStatic<S>>
          : never
/** A property with a default is always there. */
type Filled<P> = { readonly [K in keyof P as P[K] extends { default: unknown } ? K : never]: Value<P[K]> } & {
  readonly [K in keyof P as P[K] extends { default: unknown } ? never : K]?: Value<P[K]>
}

/** `headers` are the device's own, without `endpointHeaders`. One with no usable address is settled as `disabled`. */
export type Device = Value<typeof DEVICE> & { readonly id: string }

/** `timeout` and `sse_read_timeout` are in seconds. A server with a mistake in it is settled as `disabled`. */
export type ServerConfig = Omit<Value<typeof SERVER>, 'type'> &
  ({ readonly type: 'stdio'; readonly command: string } | { readonly type: 'sse' | 'http'; readonly url: string })

/** Where notices go. One with a mistake in it, or with no address, is settled with an empty `on`. */
export type ChannelConfig = Value<typeof CHANNEL> & { readonly id: string }

/** Complete and frozen. A lone `endpointUrl` is folded into `endpoints`. */
export type Config = Omit<Filled<typeof KEYS>, 'endpoints' | 'mcpServers' | 'notify'> & {
  readonly notify: readonly ChannelConfig[]
  readonly endpoints: readonly Device[]
  readonly mcpServers: Readonly<Record<string, ServerConfig>>
}

export interface LiveConfig extends Redactor {
  readonly current: Config
  /** Fires after `current` has changed. Returns the undo. */
  onChange(listener: () => void): () => void
}

/** One key, or one property of a device or server, as plain JSON for the form. */
export type Field<Name extends string = string> = Shape & {
  readonly key: Name
  readonly label: Text
  readonly help: Text
  readonly readOnly: boolean
}

export type MaskedConfig = Config & {
  readonly _secrets: {
    readonly apiKeySet: boolean
    readonly serverTokenSet: boolean
    readonly endpointHeaderNames: readonly string[]
  }
}

/** Keys to replace, masks included. `null` resets a key to the layer below. */
export type Patch = Readonly<Record<string, unknown>>
export type GeneratedKey = 'apiKey' | 'serverToken'

export interface SaveOptions {
  /** The `revision` that the change was made from. A stale one is refused. */
  readonly revision?: string
}

/** The three layers, followed as the file changes. Every write rejects with a `Failure` and then changes nothing. */
export interface Settings extends LiveConfig {
  /** The path of settings.json. */
  readonly file: string
  /** Changes with the file's content. */
  readonly revision: string
  problems(): Text[]
  /** The keys that the file overrides, each with the masked value beneath it. */
  overrides(): Partial<Record<Key, unknown>>
  /** What the form edits and sends back. `apiKey` and `serverToken` are empty while the generated ones apply. */
  masked(): MaskedConfig
  /** Like `masked()`, but with a fingerprint for each secret, so that a change to one shows. Edits refer to it. */
  baseline(): Config
  /** Keeps whatever else was saved meanwhile. Rejects with `editsConflict` if that touches what they touch. */
  saveEdits(edits: readonly Edit[]): Promise<void>
  /** A channel from the form, saved or not, with its stored secrets filled in. Throws if a save would refuse it. */
  unmaskChannel(draft: unknown): ChannelConfig
  /** A function gets the latest masked config, while no one else can save. */
  save(patch: Patch | ((latest: MaskedConfig) => Patch), options?: SaveOptions): Promise<void>
  /** Empties the file, even an unreadable one. Gives the path of the backup, if there was a file. */
  reset(options?: SaveOptions): Promise<string | undefined>
  /** Redacts secrets that are kept elsewhere, such as DSH's credentials, from now on. */
  addSecrets(values: readonly string[]): void
  /** Gives the new secret. */
  regenerate(key: GeneratedKey): Promise<string>
  close(): Promise<void>
}
