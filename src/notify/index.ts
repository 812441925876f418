import type { LiveConfig } from '../config/index.ts'
import type { Log } from '../core/log.ts'
import type { Host } from '../host/types.ts'
import type { Notices } from './types.ts'

export interface NoticeOptions {
  readonly config: LiveConfig
  readonly host: Host
  readonly log: Log
  /** True in a second DSH on the same home, which must send nothing and write nothing. Asked before each act. */
  readonly standby?: () => boolean
}

/** Has no channel and no tab yet, so it delivers nothing and says so. */
export function openNotices(_options: NoticeOptions): Notices {
  return {
    canDeliver: () => false,
    follow() {},
    hold: () => () => {},
    told() {},
    speakerCalled() {},
    show: async () => false,
    problems: () => [],
    close: async () => {},
  }
}
