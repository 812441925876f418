// src/config/error.ts
var ConfigError = class extends Error {
  code;
  /** The key, such as `endpoints[2].url`, or the file. */
  path;
  text;
  constructor(code, path, text) {
    super(text.en);
    this.code = code;
    this.path = path;
    this.text = text;
  }
};
function codeOf(error) {
  return error.code ?? String(error);
}

export {
  ConfigError,
  codeOf
};
