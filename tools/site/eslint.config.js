import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  // Tests also hold code that runs in the page.
  { files: ["{book,front,player,runtime,tests}/**"], languageOptions: { globals: globals.browser } },
  { files: ["{builder,tests}/**"], languageOptions: { globals: globals.node } },
  { files: ["runtime/sound-worklet.js"], languageOptions: { globals: globals.audioWorklet } },
];
