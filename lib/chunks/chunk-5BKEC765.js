// src/core/slices.ts
import { setImmediate } from "node:timers/promises";
var SLICE_MS = 4;
async function inSlices(items, visit) {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await setImmediate();
    deadline = performance.now() + SLICE_MS;
  }
}

export {
  inSlices
};
