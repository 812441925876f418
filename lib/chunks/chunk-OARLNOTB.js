// src/bridge/lines.ts
var EDGE_CHARS = 200;
function readLines(stream, { maxChars, onLine, onOverflow }) {
  let held = "";
  let head;
  const hold = (piece) => {
    held += piece;
    if (head === void 0 && held.length > maxChars) head = held.slice(0, EDGE_CHARS);
    if (head !== void 0) held = held.slice(-EDGE_CHARS);
  };
  const finish = () => {
    if (head !== void 0) onOverflow(head, held);
    else if (held.trim()) onLine(held);
    held = "";
    head = void 0;
  };
  stream.setEncoding("utf8").on("end", finish);
  stream.on("data", (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      hold(chunk.slice(start, end));
      finish();
      start = end + 1;
    }
    hold(chunk.slice(start));
  });
}

// src/core/tool.ts
var MAX_FRAME_BYTES = 8192;
var MAX_RESULT_BYTES = MAX_FRAME_BYTES - 256;
function textResult(text) {
  return { content: [{ type: "text", text }], isError: false };
}
function errorResult(text) {
  return { content: [{ type: "text", text }], isError: true, error: text };
}

export {
  MAX_RESULT_BYTES,
  textResult,
  errorResult,
  readLines
};
