import { type Device, parseAddress } from '../config/index.ts'
import { Failure } from '../core/failure.ts'

/** An access point's address as it was pasted, cleaned. `others` are the devices that it must not repeat. */
export function demandAddress(pasted: string, others: readonly Device[] = []): string {
  const address = parseAddress(pasted, others)
  if (!address.ok) throw new Failure('endpointAddressRefused', { reason: address.text })
  return address.url
}
