import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-ICZW24DB.js";
import "./chunk-FNEMIE4Y.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-HVI23I2F.js";
import "./chunk-VDI5JIX3.js";
import "./chunk-YK3YYBKF.js";
import "./chunk-AQCMQPTC.js";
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
