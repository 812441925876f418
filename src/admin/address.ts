import { parseAddress } from '../config/index.ts'
import { Failure } from '../core/failure.ts'
import { maskUrl } from '../core/secrets/index.ts'
import type { Language } from '../core/text.ts'
import { type Body, optional, required } from './body.ts'
import type { Parts } from './parts.ts'
import type { AddressCheck } from './types.ts'

/** `others` are the form's other rows, saved or not; without them the saved devices count. */
export function checkAddress({ settings }: Parts, body: Body, language: Language): AddressCheck {
  const saved = settings.current.endpoints
  const others = optional(body, 'others', 'objects')?.map(row => {
    const id = required(row, 'id', 'string')
    const url = required(row, 'url', 'string')
    const stored = saved.find(device => device.id === id && maskUrl(device.url) === url)
    const parsed = parseAddress(stored?.url ?? url)
    return { id, name: optional(row, 'name', 'string'), url: parsed.ok ? parsed.url : url }
  })
  const parsed = parseAddress(required(body, 'url', 'string'), others ?? saved)
  return parsed.ok
    ? { ok: true, url: maskUrl(parsed.url) }
    : { ok: false, code: parsed.reason, message: parsed.text[language] }
}

/** What a test dials for an address as it was pasted. The mask of a saved device's address means that device. */
export function targetOf({ settings }: Parts, pasted: string): { id: string } | { url: string } {
  const [device, twin] = settings.current.endpoints.filter(({ url }) => maskUrl(url) === pasted)
  if (device && !twin) return { id: device.id }
  const parsed = parseAddress(pasted)
  if (parsed.ok) return { url: parsed.url }
  throw new Failure('adminAddressInvalid', parsed)
}
