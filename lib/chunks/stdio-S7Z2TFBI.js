import {
  readMessages,
  stdio,
  writeMessage
} from "./chunk-ZO4HY6P2.js";
import "./chunk-TW3JQLQZ.js";
import "./chunk-OARLNOTB.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-GFOT6GIV.js";
import "./chunk-CUPJBVW2.js";
import "./chunk-HGIURP3T.js";
import "./chunk-RF42SO2H.js";
import "./chunk-INF4H6BO.js";
import "./chunk-UXU4E3X3.js";
import "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";
export {
  readMessages,
  stdio,
  writeMessage
};
