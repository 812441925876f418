import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-BHFBW2S6.js";
import "./chunk-O72WWCRX.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-3AQ6BSN2.js";
import "./chunk-UXKYAXCD.js";
import "./chunk-YK3YYBKF.js";
import "./chunk-SBT26VCD.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-O4QT3K37.js";
import "./chunk-PKH4KKZB.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";
export {
  readMessages,
  stdio,
  writeMessage
};
