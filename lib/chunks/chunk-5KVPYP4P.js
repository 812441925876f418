import {
  isRecord
} from "./chunk-INF4H6BO.js";

// src/core/localize.ts
function localize(value, language) {
  const pick = (_key, part) => isRecord(part) && "zh" in part && "en" in part ? part[language] : part;
  return JSON.parse(JSON.stringify(value, pick));
}

export {
  localize
};
