import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const globals = require("globals");

export default [require("@eslint/js").configs.recommended, { languageOptions: { globals: { ...globals.browser, ...globals.node } } }];
