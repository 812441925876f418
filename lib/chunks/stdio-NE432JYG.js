import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-BOIPYV45.js";
import "./chunk-O72WWCRX.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-IBYHHLVB.js";
import "./chunk-YMFLOPI5.js";
import "./chunk-YK3YYBKF.js";
import "./chunk-EMUSI53Q.js";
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
