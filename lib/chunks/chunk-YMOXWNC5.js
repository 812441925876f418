// package.json
var package_default = { name: "dsh-xiaozhi", version: "1.0.0" };

// src/core/product.ts
var PRODUCT = { name: package_default.name, version: package_default.version };

export {
  PRODUCT
};
