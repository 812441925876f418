// src/core/serial.ts
var Serial = class {
  #tail = Promise.resolve();
  /** Resolves when the tasks given so far have ended. Never rejects. */
  get idle() {
    return this.#tail;
  }
  run(task) {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {
    });
    return result;
  }
};

export {
  Serial
};
