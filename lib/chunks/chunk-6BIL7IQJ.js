// src/core/failure.ts
var Failure = class extends Error {
  code;
  values;
  constructor(code, ...[values]) {
    super(code);
    this.code = code;
    this.values = values;
  }
};
function isFailure(error, ...codes) {
  return error instanceof Failure && codes.includes(error.code);
}
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function systemCode(error) {
  return error?.code ?? String(error);
}

export {
  Failure,
  isFailure,
  messageOf,
  systemCode
};
