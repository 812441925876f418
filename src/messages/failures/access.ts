import type { Access } from '../../core/gate.ts'
import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

/** Where the owner changes what a caller may do. */
export const SETUP_PAGE = text('DSH 的 设置 → 小智接入 → 接入配置', "DSH's Settings → Xiaozhi → Setup")
const { zh: pageZh, en: pageEn } = SETUP_PAGE

interface Missing {
  readonly needed: Access
  /** A device has a setting of its own. Other callers share `serverAccess`. */
  readonly isDevice: boolean
}

export function howToRaise({ needed, isDevice }: Missing) {
  const level = needed === 'approve' ? text('可批准（approve）', 'approve') : text('可写（write）', 'write')
  const setting = isDevice ? text('这台设备的权限', "this device's access") : text(' serverAccess ', 'serverAccess')
  return text(`请在 ${pageZh} 里把${setting.zh}改为${level.zh}。`, `In ${pageEn}, set ${setting.en} to ${level.en}.`)
}

export const access = {
  pluginOff: failure('FORBIDDEN', () =>
    text(
      `小智接入已停用，没有执行。可以在 ${pageZh} 里启用。`,
      `The plugin is off, so nothing was done. Turn it on in ${pageEn}.`,
    ),
  ),
  devicePaused: failure('FORBIDDEN', () =>
    text(
      `这台设备已暂停或移除，没有执行。可以在 ${pageZh} 里恢复。`,
      `This device is paused or removed, so nothing was done. Bring it back in ${pageEn}.`,
    ),
  ),
  groupOff: failure('FORBIDDEN', ({ group }: { group: string }) =>
    text(
      `${group} 这组功能已关闭，没有执行。可以在 ${pageZh} 里打开。`,
      `The ${group} group is off, so nothing was done. Turn it on in ${pageEn}.`,
    ),
  ),
  serverNotGranted: failure('FORBIDDEN', ({ server }: { server: string }) =>
    text(
      `这台设备不能使用 ${server} 的工具，没有执行。可以在 ${pageZh} 里调整。`,
      `This device may not use the tools of ${server}, so nothing was done. Change that in ${pageEn}.`,
    ),
  ),
  writesOff: failure('FORBIDDEN', () =>
    text(
      `写操作已关闭，没有执行。可以在 ${pageZh} 里打开 allowWriteTools。`,
      `Writes are off, so nothing was done. Turn on allowWriteTools in ${pageEn}.`,
    ),
  ),
  accessTooLow: failure('FORBIDDEN', (missing: Missing) => {
    const mend = howToRaise(missing)
    return text(`权限不够，没有执行。${mend.zh}`, `That needs more access, so nothing was done. ${mend.en}`)
  }),
  noSuchTool: failure('INTERNAL_ERROR', ({ name }: { name: string }) =>
    text(`没有名为 ${name} 的工具。`, `There is no tool called ${name}.`),
  ),
}
