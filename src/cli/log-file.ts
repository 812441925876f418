import { copyFileSync, statSync, truncateSync } from 'node:fs'
import { systemCode } from '../core/failure.ts'

/** Through this, `start -d` tells its child which file its output goes to. */
export const LOG_FILE_VARIABLE = 'DSH_XIAOZHI_LOG_FILE'
const MAX_BYTES = 5 * 2 ** 20

export const olderLog = (file: string) => `${file}.1`

/** The file is our own standard error and cannot be opened anew, so a full one is copied aside and emptied. */
export function trimLog(file: string): void {
  try {
    if (statSync(file).size < MAX_BYTES) return
    copyFileSync(file, olderLog(file))
    truncateSync(file)
  } catch (error) {
    // Someone deleted the log, or the disk is full. Neither is a reason to stop serving, and there is no log to tell.
    if (!/^E[A-Z]+$/.test(systemCode(error))) throw error
  }
}
