import {
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/cli/log-file.ts
import { copyFileSync, statSync, truncateSync } from "node:fs";
var LOG_FILE_VARIABLE = "DSH_XIAOZHI_LOG_FILE";
var MAX_BYTES = 5 * 2 ** 20;
var olderLog = (file) => `${file}.1`;
function trimLog(file) {
  try {
    if (statSync(file).size < MAX_BYTES) return;
    copyFileSync(file, olderLog(file));
    truncateSync(file);
  } catch (error) {
    if (!/^E[A-Z]+$/.test(systemCode(error))) throw error;
  }
}

export {
  LOG_FILE_VARIABLE,
  olderLog,
  trimLog
};
