// Colours for code. The build uses it for listings, and the page for the scripts that readers edit.

import hljs from "highlight.js/lib/core";
import rust from "highlight.js/lib/languages/rust";

hljs.registerLanguage("rust", rust);
hljs.registerLanguage("text", () => ({ contains: [hljs.HASH_COMMENT_MODE] }));
hljs.registerLanguage("vga", () => ({
  keywords: "let mut if else for in while loop break fn on",
  contains: [
    hljs.HASH_COMMENT_MODE,
    { scope: "number", match: /\b\d\w*/ },
    { scope: "variable", match: /\b[A-Z][A-Z\d_]+\b/ },
    { scope: "title", match: /\b[a-z_]\w*(?=\()/ },
  ],
}));

/**
 * @param {string} code
 * @param {string} language
 * @returns {string} HTML
 */
export function highlight(code, language) {
  return hljs.highlight(code, { language: hljs.getLanguage(language) ? language : "text" }).value;
}
