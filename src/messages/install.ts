import { PRODUCT } from '../core/product.ts'
import { type Text, text } from '../core/text.ts'

interface Linked {
  /** The folder that DSH links to. */
  readonly folder: string
  readonly profile: string
  readonly library: string
}

const mendLink = (profile: string, folder: string) => `dsh plugin --profile ${profile} add "file:${folder}"`

export function linkedWithoutLibraries({ folder, profile, library }: Linked): Text {
  const mend = mendLink(profile, folder)
  return text(
    `小智接入没有启动：DSH 只链接了这个文件夹，没有安装它依赖的库（缺少 ${library}）。请在 DSH 的插件页卸载它，填 file:${folder} 重新安装，再重启 DSH；或者退出 DSH，运行：${mend}`,
    `The Xiaozhi plugin did not start: DSH only linked its folder, without its libraries (${library} is missing). Uninstall it on DSH's plugin page, install file:${folder} there and restart DSH. Or quit DSH and run: ${mend}`,
  )
}

export function commandWithoutLibraries(folder: string, library: string): Text {
  const mend = `npm install -g --install-links "${folder}"`
  const mendPlugin = mendLink('web', folder)
  return text(
    `${PRODUCT.name} 依赖的库没有安装（缺少 ${library}）。\n要安装这个命令：${mend}\n要安装 DSH 插件：${mendPlugin}`,
    `The libraries of ${PRODUCT.name} are not installed (${library} is missing).\nTo install the command: ${mend}\nTo install the DSH plugin: ${mendPlugin}`,
  )
}
