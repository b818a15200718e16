import { createRequire } from "node:module";

// The page's tools, so that linting needs nothing installed here.
const require = createRequire(new URL("../../../web/", import.meta.url));
const globals = require("globals");

export default [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
];
