/**
 * The one place that knows what a secret is. `find.ts` picks secrets out of config values, `mask.ts` hides them in a
 * form, and `redact.ts` takes the ones that were found out of any other text.
 */
export * from './find.ts'
export * from './mask.ts'
export * from './redact.ts'
export { isOpaque, isSecretName } from './shapes.ts'
export * from './url.ts'
