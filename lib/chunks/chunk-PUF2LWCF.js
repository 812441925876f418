// src/core/mcp.ts
var STATELESS_VERSION = "2026-07-28";
var HANDSHAKE_VERSIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
var LARGE_LIST_BYTES = 64 * 1024;
var META = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  client: "io.modelcontextprotocol/clientInfo",
  server: "io.modelcontextprotocol/serverInfo",
  subscription: "io.modelcontextprotocol/subscriptionId"
};
var RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
  server: -32e3,
  headers: -32020,
  version: -32022
};
var WRAPPED = /^=\?base64\?(.*)\?=$/;
function encodeHeader(value) {
  const plain = /^[!-~]([\t -~]*[!-~])?$/.test(value) && !WRAPPED.test(value);
  return plain ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
function decodeHeader(value) {
  const base64 = WRAPPED.exec(value)?.[1];
  return base64 === void 0 ? value : Buffer.from(base64, "base64").toString();
}

export {
  STATELESS_VERSION,
  HANDSHAKE_VERSIONS,
  LARGE_LIST_BYTES,
  META,
  RPC_ERROR,
  encodeHeader,
  decodeHeader
};
