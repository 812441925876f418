import {
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/core/libraries.ts
import { readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname } from "node:path";
function isMissing(library) {
  try {
    import.meta.resolve(library);
    return false;
  } catch (error) {
    return systemCode(error) === "ERR_MODULE_NOT_FOUND";
  }
}
function findMissingLibrary() {
  const manifest = findPackageJSON(import.meta.url);
  const library = Object.keys(JSON.parse(readFileSync(manifest, "utf8")).dependencies).find(isMissing);
  return library === void 0 ? void 0 : { folder: dirname(manifest), library };
}

export {
  findMissingLibrary
};
