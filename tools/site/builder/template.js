import { readFileSync } from "node:fs";
import path from "node:path";

import { SITE } from "./folders.js";

/** @param {string} text */
export function escaped(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Fills in a page's `{{name}}`s.
 * @param {string} template its path in the site's sources
 * @param {Record<string, string>} texts
 * @param {Record<string, string>} [markup] values that are HTML already
 */
export function fill(template, texts, markup = {}) {
  const page = readFileSync(path.join(SITE, template), "utf8");
  return page.replace(/\{\{(\w+)\}\}/g, (_, name) => markup[name] ?? escaped(texts[name]));
}
