// The line of keys under the picture.

import { make } from "./page.js";

/**
 * @param {HTMLElement} line
 * @param {import("./page.js").Page["hints"]} hints
 */
export async function showHints(line, hints) {
  /** @param {Map<string, string>} [layout] */
  const show = (layout) => {
    /** @param {string} key */
    const cap = (key) => make("kbd", {}, layout?.get(key)?.toUpperCase() ?? key.replace(/^Key/, ""));
    line.replaceChildren(...hints.map(([keys, action]) => make("span", {}, ...keys.split(" ").map(cap), action)));
  };
  show();
  show(await navigator.keyboard?.getLayoutMap().catch(() => undefined));
}
