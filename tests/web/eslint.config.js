import eslint from "@eslint/js";
import globals from "globals";

export default [
    eslint.configs.recommended,
    { files: ["src/**"], languageOptions: { globals: globals.browser } },
    { files: ["bench/**", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
