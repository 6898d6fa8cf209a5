// The README and the pages of `docs`, as pages of the site.

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { BOOK, bookPage, bookPages, renderCode } from "./book.js";
import { CHECKOUT } from "./folders.js";
import { fill } from "./template.js";

/** @param {string} folder */
export function writeManual(folder) {
  cpSync(path.join(CHECKOUT, "docs/images"), path.join(folder, "docs/images"), { recursive: true });
  const chapters = readdirSync(path.join(CHECKOUT, "docs")).filter((name) => name.endsWith(".md"));
  const sources = ["README.md", ...chapters.map((name) => `docs/${name}`), ...bookPages()];
  mkdirSync(path.join(folder, BOOK));
  for (const source of sources) {
    const text = readFileSync(path.join(CHECKOUT, source), "utf8");
    const texts = { title: /^# (.*)/.exec(text)?.[1] ?? source, root: source.includes("/") ? ".." : "." };
    const content = render(text, source, sources);
    const page = source.startsWith(BOOK) ? bookPage(source, content) : fill("front/manual.html", texts, { content });
    writeFileSync(path.join(folder, pageOf(source)), page);
  }
}

/** @param {string} address of a Markdown file, perhaps with a fragment */
function pageOf(address) {
  return address.replace(/\.md(?=#|$)/, ".html");
}

/**
 * The site holds no source code, so a link to that becomes its words, with its path as a tooltip.
 * @param {string} text
 * @param {string} source its path in the checkout
 * @param {string[]} sources all that become pages
 */
function render(text, source, sources) {
  /** @type {import("marked").RendererObject} */
  const renderer = {
    code: (block) => source.startsWith(BOOK) && renderCode(block),
    link({ href, tokens }) {
      if (/^(#|https?:)/.test(href)) return false;
      const target = encodeURI(path.posix.join(path.posix.dirname(source), href.split("#")[0]));
      const words = this.parser.parseInline(tokens);
      if (!sources.includes(target)) return `<span title="${target}, in the source code">${words}</span>`;
      return `<a href="${encodeURI(pageOf(href))}">${words}</a>`;
    },
  };
  return new Marked(gfmHeadingId(), { renderer }).parse(text, { async: false });
}
