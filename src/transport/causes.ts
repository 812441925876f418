import { Failure, type FailureCode } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import { explain } from '../messages/failures/index.ts'
import { BROKER_SAYS_REPLACED } from '../messages/transport.ts'
import type { CauseCode } from './status.ts'
import { CLOSE } from './websocket/frames.ts'
import type { Ending } from './websocket/socket.ts'

/** Why a link is down, as the status shows it. */
export interface Cause {
  readonly code: CauseCode
  readonly text: Text
}

const CODES: Partial<Record<FailureCode, CauseCode>> = {
  dialAddress: 'address',
  dialRefused: 'refused',
  dialUnknownHost: 'dns',
  dialTls: 'tls',
  dialStatus: 'http',
  dialTimeout: 'timeout',
  dialHandshake: 'protocol',
  dialCertificate: 'certificate',
  dialProxyKind: 'proxy',
  dialProxy: 'proxy',
  linkDuplicate: 'duplicate',
  linkHeld: 'held',
  linkSilent: 'silent',
  linkLost: 'lost',
  linkBadFrame: 'protocol',
  linkReplaced: 'replaced',
  linkTokenRefused: 'token',
  linkClosed: 'closed',
}

export function toCause(error: unknown): Cause {
  return { code: (error instanceof Failure && CODES[(error as Failure).code]) || 'network', text: explain(error).text }
}

/** `scrub` takes secrets out of the reason, which the peer wrote. */
export function endingFailure({ by, code, reason }: Ending, scrub: (text: string) => string): Failure {
  if (by === 'silence') return new Failure('linkSilent')
  if (by === 'lost') return new Failure('linkLost')
  if (by === 'fault') return new Failure('linkBadFrame', { closeCode: code, reason })
  if (reason.includes(BROKER_SAYS_REPLACED)) return new Failure('linkReplaced')
  if (code === CLOSE.policy) return new Failure('linkTokenRefused')
  return new Failure('linkClosed', { detail: reason ? `${code} ${scrub(reason)}` : String(code) })
}
