import {
  parseAddress
} from "./chunk-F42VHOIU.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/cli/address.ts
function demandAddress(pasted, others = []) {
  const address = parseAddress(pasted, others);
  if (!address.ok) throw new Failure("endpointAddressRefused", { reason: address.text });
  return address.url;
}

export {
  demandAddress
};
