import type { Context } from '@deepseek-ai/cordis'
import { findMissingLibrary } from './core/libraries.ts'

export const name = 'dsh-xiaozhi'
export const inject = ['webServer']

// There is no `Config` export: DSH refuses to boot on a row that fails one, and a bad row belongs on the status page.

export async function apply(ctx: Context, row: unknown): Promise<void> {
  const undos: (() => unknown)[] = []
  const report = (what: string) => (error: unknown) => console.error(`dsh-xiaozhi: could not ${what}:`, error)

  async function start(): Promise<void> {
    // Libraries load on first use, so without this check a missing one would fail in the middle of someone's request.
    const missing = findMissingLibrary()
    if (missing) undos.push((await import('./not-started.ts')).tellOfMissingLibrary(ctx, missing))
    // Imported here, so that even a broken install costs only this plugin and not DSH.
    else await (await import('./plugin.ts')).start(ctx, row, undo => undos.push(undo))
  }

  const started = start().catch(report('start'))
  ctx.effect(() => async () => {
    await started
    for (const undo of undos.splice(0).reverse()) await Promise.resolve().then(undo).catch(report('stop cleanly'))
  })
  await started
}
