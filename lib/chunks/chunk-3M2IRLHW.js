// src/core/unquoted.ts
function unquoted(path) {
  return path.replace(/^\s*"([^"]+)"\s*$/, "$1");
}

export {
  unquoted
};
