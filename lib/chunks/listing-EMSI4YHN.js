import {
  listProject,
  projectFiles
} from "./chunk-KTFM3YJF.js";
import "./chunk-XFUHQHHS.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-5BKEC765.js";
import "./chunk-WSFCRVEQ.js";
export {
  listProject,
  projectFiles
};
