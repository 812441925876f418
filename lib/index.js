import "./chunks/chunk-WSFCRVEQ.js";

// src/index.ts
var name = "dsh-xiaozhi";
var inject = ["webServer"];
async function apply(ctx, row) {
  const undos = [];
  const report = (what) => (error) => console.error(`dsh-xiaozhi: could not ${what}:`, error);
  const started = import("./chunks/plugin-FMGYRPGU.js").then(({ start }) => start(ctx, row, (undo) => undos.push(undo))).catch(report("start"));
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
