import { Failure, systemCode } from '../core/failure.ts'

/** Why a config file could not be read or written, from the system's error. */
export function fileFailure(error: unknown, file: string, action: 'read' | 'write'): Failure {
  if (error instanceof Failure) return error
  const code = systemCode(error)
  // Windows gives EPERM for a rename onto a file that another program has open.
  const isRename = (error as NodeJS.ErrnoException).syscall === 'rename'
  if (code === 'EBUSY' || (code === 'EPERM' && isRename)) return new Failure('configFileLocked', { file, code })
  return new Failure(action === 'read' ? 'configFileUnreadable' : 'configFileUnwritable', { file, code })
}
