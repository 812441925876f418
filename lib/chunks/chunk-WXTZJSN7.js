// src/core/hono.ts
import { getRequestListener } from "@hono/node-server";
function handlerOf(app) {
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

export {
  handlerOf
};
