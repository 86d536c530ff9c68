// The package in Node.

import "./node-platform.js"; // first, since the default solver counts the cores

export * from "./index.js";
