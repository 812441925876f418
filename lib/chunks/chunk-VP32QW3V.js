import {
  PRODUCT,
  text
} from "./chunk-D2JJKB4D.js";

// src/messages/install.ts
var mendLink = (profile, folder) => `dsh plugin --profile ${profile} add "file:${folder}"`;
function linkedWithoutLibraries({ folder, profile, library }) {
  const mend = mendLink(profile, folder);
  return text(
    `小智接入没有启动：DSH 只链接了这个文件夹，没有安装它依赖的库（缺少 ${library}）。请在 DSH 的插件页卸载它，填 file:${folder} 重新安装，再重启 DSH；或者退出 DSH，运行：${mend}`,
    `The Xiaozhi plugin did not start: DSH only linked its folder, without its libraries (${library} is missing). Uninstall it on DSH's plugin page, install file:${folder} there and restart DSH. Or quit DSH and run: ${mend}`
  );
}
function commandWithoutLibraries(folder, library) {
  const mend = `npm install -g --install-links "${folder}"`;
  const mendPlugin = mendLink("web", folder);
  return text(
    `${PRODUCT.name} 依赖的库没有安装（缺少 ${library}）。
要安装这个命令：${mend}
要安装 DSH 插件：${mendPlugin}`,
    `The libraries of ${PRODUCT.name} are not installed (${library} is missing).
To install the command: ${mend}
To install the DSH plugin: ${mendPlugin}`
  );
}

export {
  linkedWithoutLibraries,
  commandWithoutLibraries
};
