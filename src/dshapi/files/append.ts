import { constants } from 'node:fs'
import { Serial } from '../../core/serial.ts'
import { openResolved, readBytes } from './read.ts'

const TAIL_BYTES = 4096
// Each addition looks at how the file ends, and a failed one cuts it back, so two must never overlap.
const additions = new Serial()

/** Adds lines to the end of a text file, with the file's own kind of line break. Resolves to its new size. */
export function appendLines(real: string, content: string): Promise<number> {
  return additions.run(async () => {
    const file = await openResolved(real, constants.O_WRONLY | constants.O_APPEND)
    try {
      const { size } = await file.stat()
      const tail = (await readBytes(real, Math.max(0, size - TAIL_BYTES), TAIL_BYTES)).toString()
      const lines = `${tail && !tail.endsWith('\n') ? '\n' : ''}${content}${content.endsWith('\n') ? '' : '\n'}`
      const bytes = Buffer.from(tail.includes('\r\n') ? lines.replace(/\r?\n/g, '\r\n') : lines)
      await file.appendFile(bytes).catch(async error => {
        await file.truncate(size)
        throw error
      })
      return size + bytes.length
    } finally {
      await file.close()
    }
  })
}
