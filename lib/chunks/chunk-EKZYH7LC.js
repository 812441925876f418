// src/core/http.ts
import { hash, timingSafeEqual } from "node:crypto";
import { isIPv4 } from "node:net";
import { finished } from "node:stream/promises";
function matchesSecret(given, secret) {
  if (!given || !secret) return false;
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
}
function isLoopback(hostname = "") {
  return ["localhost", "::1", "[::1]"].includes(hostname) || isIPv4(hostname) && hostname.startsWith("127.");
}
function bearerOf(authorization) {
  return authorization?.match(/^Bearer\s+(.+)$/i)?.[1];
}
function successBody(data) {
  return { ok: true, data, timestamp: Date.now() };
}
function failureBody({ message, code }) {
  return { ok: false, error: message, code, timestamp: Date.now() };
}
function lazyHandler(load) {
  let handler;
  return async (req, res) => {
    handler ??= load().catch((error) => {
      handler = void 0;
      throw error;
    });
    await (await handler)(req, res);
  };
}
function readBody(req, maxBytes) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const chunks = [];
  const announced = Number(req.headers["content-length"]);
  let size = announced > maxBytes ? announced : 0;
  if (size > maxBytes) resolve(void 0);
  req.on("data", (chunk) => {
    size += chunk.length;
    if (size <= maxBytes) return void chunks.push(chunk);
    chunks.length = 0;
    resolve(void 0);
  });
  finished(req).then(() => resolve(new TextDecoder().decode(Buffer.concat(chunks))), reject);
  return promise;
}

export {
  matchesSecret,
  isLoopback,
  bearerOf,
  successBody,
  failureBody,
  lazyHandler,
  readBody
};
