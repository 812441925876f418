import {
  readConfigFile
} from "./chunk-ZUP64U6J.js";
import {
  planImport
} from "./chunk-VIQMRDV3.js";
import {
  withSettings
} from "./chunk-GFOT6GIV.js";
import {
  local,
  pick,
  print,
  printJson
} from "./chunk-CUPJBVW2.js";
import "./chunk-HGIURP3T.js";
import "./chunk-RF42SO2H.js";
import {
  settle
} from "./chunk-INF4H6BO.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/import.ts
var importFile = async ([path = ""], options) => {
  const file = await readConfigFile(path);
  return withSettings(options, async (settings) => {
    const { patch, added, skipped } = planImport(file, settings.current, settings.masked());
    const saved = added.length > 0 && !options["dry-run"];
    if (saved) await settings.save(patch, { revision: settings.revision });
    const exitCode = added.length === 0 && planImport(file, settle({}).config).added.length === 0 ? 1 : 0;
    if (options.json) {
      printJson({ saved, added: added.map(local), skipped: skipped.map(local) });
      return exitCode;
    }
    const verb = saved ? pick("已添加", "Added") : pick("将添加", "To add");
    for (const item of added) print(`${verb}  ${local(item)}`);
    for (const item of skipped) print(`${pick("已跳过", "Skipped")}  ${local(item)}`);
    print(
      saved ? pick(`已保存到 ${settings.file}。`, `Saved to ${settings.file}.`) : pick("没有改动。", "Nothing was changed.")
    );
    if (saved && patch.endpoints) {
      print(
        pick(
          "请停掉原来的桥接程序：一个接入点只能连一个。新设备也能给 DSH 下达任务，可以用 endpoint set 限制。",
          "Stop the old bridge: an access point takes only one. New devices can also give DSH tasks; endpoint set limits that."
        )
      );
    }
    return exitCode;
  });
};
export {
  importFile
};
