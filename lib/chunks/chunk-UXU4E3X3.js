// src/core/failure.ts
var STATUS = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NO_PENDING_QUESTION: 409,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  INTERNAL_ERROR: 500,
  TURN_FAILED: 502,
  SERVICE_UNAVAILABLE: 503
};
var Failure = class extends Error {
  code;
  status;
  constructor(code, message) {
    super(message);
    this.code = code;
    this.status = STATUS[code];
  }
};
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function asFailure(error) {
  if (error instanceof Failure) return error;
  const full = error instanceof Error && "code" in error && ["ENOSPC", "EDQUOT", "EFBIG"].includes(String(error.code));
  return new Failure(
    "INTERNAL_ERROR",
    full ? `磁盘空间不足（${error.code}），没有保存。` : `操作失败：${messageOf(error)}`
  );
}

export {
  Failure,
  messageOf,
  asFailure
};
