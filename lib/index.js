import {
  findMissingLibrary
} from "./chunks/chunk-L264QPIA.js";
import "./chunks/chunk-6BIL7IQJ.js";
import "./chunks/chunk-WSFCRVEQ.js";

// src/index.ts
var name = "dsh-xiaozhi";
var inject = ["webServer"];
async function apply(ctx, row) {
  const undos = [];
  const report = (what) => (error) => console.error(`dsh-xiaozhi: could not ${what}:`, error);
  async function start() {
    const missing = findMissingLibrary();
    if (missing) undos.push((await import("./chunks/not-started-V4ASYM2P.js")).tellOfMissingLibrary(ctx, missing));
    else await (await import("./chunks/plugin-EAKY5BZI.js")).start(ctx, row, (undo) => undos.push(undo));
  }
  const started = start().catch(report("start"));
  ctx.effect(() => async () => {
    await started;
    for (const undo of undos.splice(0).reverse()) await Promise.resolve().then(undo).catch(report("stop cleanly"));
  });
  await started;
}
export {
  apply,
  inject,
  name
};
