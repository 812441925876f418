import { type Text, text } from '../../core/text.ts'
import { failure } from './kinds.ts'

/** `path` is for programs, such as `endpoints[2].url`, and `name` for people. */
interface Place {
  readonly path: string
  readonly name: Text
}

interface FileFault {
  readonly file: string
  /** The system's name for the error, such as `EACCES`. */
  readonly code: string
}

export const config = {
  settingInvalid: failure('BAD_REQUEST', (mistake: { path: string; text: Text }) => mistake.text),
  maskWithoutSecret: failure('BAD_REQUEST', ({ name }: Place) =>
    text(
      `${name.zh}：这里还是掩码，但没有与它对应的已存密钥。请重新填写完整的值。`,
      `${name.en} still holds a mask, but no stored secret belongs to it. Enter the whole value again.`,
    ),
  ),
  maskForNewHost: failure('BAD_REQUEST', ({ name }: Place) =>
    text(
      `${name.zh}：这里还是掩码，但主机或命令变了，已存的密钥不会交给新的一方。请重新填写完整的值。`,
      `${name.en} still holds a mask, but the host or the command has changed, and a stored secret is not handed to a new one. Enter the whole value again.`,
    ),
  ),
  globalHeaderForNewHost: failure('BAD_REQUEST', ({ header, origin }: { header: string; origin: string }) =>
    text(
      `全局请求头 ${header} 已存的值会发给新的主机 ${origin}，所以没有保存。请在设置页添加这台设备，并在同一次保存里重新填写或删除这个请求头。`,
      `The stored value of the global header ${header} would go to the new host ${origin}, so nothing was saved. Add the device on the settings page, and in the same save enter the header again or delete it.`,
    ),
  ),
  settingsStale: failure('CONFLICT', () =>
    text(
      '设置在别处改过了，这次没有保存。请刷新后再改。',
      'The settings were changed elsewhere, so nothing was saved. Refresh, then make the change again.',
    ),
  ),
  editsConflict: failure('CONFLICT', ({ places }: { places: readonly Place[] }) =>
    text(
      `没有保存，因为这些设置也在别处改过：${places.map(({ name }) => name.zh).join('；')}。`,
      `Nothing was saved, because these were also changed elsewhere: ${places.map(({ name }) => name.en).join('; ')}.`,
    ),
  ),
  jsonInvalid: failure('BAD_REQUEST', ({ file, line, cause }: { file: string; line: number; cause: Text }) =>
    text(`${file} 第 ${line} 行有误：${cause.zh}。`, `${file}, line ${line}: ${cause.en}.`),
  ),
  settingsUnreadable: failure('CONFLICT', ({ cause }: { cause: Text }) =>
    text(
      `${cause.zh}没有保存。请先改正这个文件，或者恢复默认。`,
      `${cause.en} Nothing was saved. Fix the file first, or reset it.`,
    ),
  ),
  configFileUnreadable: failure('CONFLICT', ({ file, code }: FileFault) =>
    text(`无法读取 ${file}（${code}）。`, `${file} cannot be read (${code}).`),
  ),
  configFileLocked: failure('CONFLICT', ({ file, code }: FileFault) =>
    text(
      `${file} 被别的程序锁定了（${code}），内容没有改动。请关闭正在使用它的编辑器、同步或杀毒软件，并确认它不是只读文件。`,
      `${file} is locked by another program (${code}) and is unchanged. Close the editor, sync client or virus scanner that has it open, and check that it is not read-only.`,
    ),
  ),
  configFileUnwritable: failure('INTERNAL_ERROR', ({ file, code }: FileFault) =>
    text(
      `无法写入 ${file}（${code}），原来的内容没有改动。请检查磁盘空间和权限。`,
      `${file} cannot be written (${code}) and is unchanged. Check the disk space and the permissions.`,
    ),
  ),
}
