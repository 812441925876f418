import { text } from '../core/text.ts'

export const notAnnounced = (path: string, cause: string) =>
  text(
    `dsh-xiaozhi 命令会找不到这个进程（${cause}）。请检查 ${path} 是否可写。`,
    `The dsh-xiaozhi command will not find this process (${cause}). Check that ${path} is writable.`,
  )
