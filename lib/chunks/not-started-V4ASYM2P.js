import {
  openWeb
} from "./chunk-G5N2GOR2.js";
import {
  linkedWithoutLibraries
} from "./chunk-VP32QW3V.js";
import {
  failureBody
} from "./chunk-EKZYH7LC.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/not-started.ts
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
function tellOfMissingLibrary(ctx, missing) {
  const { baseUrl } = ctx;
  const message = linkedWithoutLibraries({ ...missing, profile: baseUrl ? basename(fileURLToPath(baseUrl)) : "web" });
  console.error(`dsh-xiaozhi: ${message.zh}
dsh-xiaozhi: ${message.en}`);
  return openWeb(ctx).ownerRoute("/dsh-xiaozhi/admin", (req, res) => {
    const language = req.headers["accept-language"]?.startsWith("en") ? "en" : "zh";
    res.writeHead(503, { "content-type": "application/json; charset=utf-8", "cache-control": "no-store" });
    res.end(JSON.stringify(failureBody({ code: "SERVICE_UNAVAILABLE", message: message[language] })));
  });
}
export {
  tellOfMissingLibrary
};
