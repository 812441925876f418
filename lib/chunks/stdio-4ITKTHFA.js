import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-WWRKKD6A.js";
import "./chunk-FNEMIE4Y.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import "./chunk-YK3YYBKF.js";
import "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";
export {
  readMessages,
  stdio,
  writeMessage
};
