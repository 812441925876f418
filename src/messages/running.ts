import { text } from '../core/text.ts'

export const notAnnounced = (folder: string, cause: string) =>
  text(
    `dsh-xiaozhi 命令会找不到这个进程（${cause}）。请检查 ${folder} 是否可写。`,
    `The dsh-xiaozhi command will not find this process (${cause}). Check that ${folder} is writable.`,
  )
