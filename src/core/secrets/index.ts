/**
 * The one place that knows what a secret is. `find.ts` picks secrets out of config values by their names and shapes,
 * `mask.ts` hides them in a form, and `redact.ts` takes the ones that were found out of any other text.
 */
export * from './find.ts'
export * from './find-in-url.ts'
export * from './mask.ts'
export * from './redact.ts'
export { certain, type Secret } from './secret.ts'
export { isOpaque } from './shapes.ts'
export * from './url.ts'
