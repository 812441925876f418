import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-GSPJJ4ZD.js";
import "./chunk-DF2WC5YS.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-22DYNYCI.js";
import "./chunk-2UKI6L3G.js";
import "./chunk-YK3YYBKF.js";
import "./chunk-MBVWORJY.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-Q6RMQ65H.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";
export {
  readMessages,
  stdio,
  writeMessage
};
