// What the build tells a player's page, and the parts of that page.

/**
 * @typedef {object} Page
 * @property {string} name the program's, which is also its folder among the stored files
 * @property {string} title
 * @property {[string, string][]} hints keys, and what they do. `KeyZ` is the key at that place
 * @property {import("./touch.js").TouchLayout} touch
 * @property {string[]} [arguments] for the program
 * @property {boolean} [hasFront] whether it is one of a site's pages
 * @property {boolean} [takesDataSets] whether it has Tommy's `--data`
 * @property {boolean} [takesPrograms] whether it only runs the DOS programs that it is given
 */

/** @returns {Page} */
export function readPage() {
  return JSON.parse(document.body.dataset.page ?? "");
}

/** @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
