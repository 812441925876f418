import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-XRFLCU4T.js";
import "./chunk-JVC6CPIK.js";
import "./chunk-OARLNOTB.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-UADQ4QGW.js";
import "./chunk-CUPJBVW2.js";
import "./chunk-N7OXJWAW.js";
import "./chunk-GHWOKARY.js";
import "./chunk-3SRBALHX.js";
import "./chunk-UXU4E3X3.js";
import "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";
export {
  readMessages,
  stdio,
  writeMessage
};
