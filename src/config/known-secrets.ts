import { certain, createRedactor, type Redactor, type Secret } from '../core/secrets/index.ts'

const MAX_REPLACED = 4000

/** The secrets to redact. Replaced ones stay, because the links that used them are still closing. */
export class KnownSecrets implements Redactor {
  #inConfig: readonly Secret[] = []
  readonly #elsewhere = new Set<string>()
  #redactor = createRedactor([])

  readonly redact = (text: string): string => this.#redactor.redact(text)
  readonly redactContent = (text: string): string => this.#redactor.redactContent(text)
  readonly redactPiece = (text: string): string => this.#redactor.redactPiece(text)
  readonly safeEnd = (text: string): number => this.#redactor.safeEnd(text)

  readonly addSecrets = (values: readonly string[]): void => {
    for (const value of values) this.#elsewhere.add(value)
    this.#rebuild()
  }

  protected setConfigSecrets(secrets: readonly Secret[]): void {
    const all = [...secrets, ...this.#inConfig.slice(0, MAX_REPLACED)]
    this.#inConfig = [...new Map(all.map(secret => [`${secret.certain} ${secret.value}`, secret])).values()]
    this.#rebuild()
  }

  #rebuild(): void {
    this.#redactor = createRedactor([...this.#inConfig, ...[...this.#elsewhere].map(certain)])
  }
}
