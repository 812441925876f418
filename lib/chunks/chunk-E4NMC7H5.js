// src/core/deadline.ts
var LATE = /* @__PURE__ */ Symbol("late");
function within(work, ms, signal) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const giveUp = () => resolve(LATE);
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : Math.max(0, ms));
  signal?.addEventListener("abort", giveUp);
  work.then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  });
}

export {
  LATE,
  within
};
