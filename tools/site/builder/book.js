// The pages of `docs/book`, with their contents and their code ready for `book/main.js`.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { highlight } from "../book/highlight.js";
import { CHECKOUT } from "./folders.js";
import { escaped, fill } from "./template.js";

export const BOOK = "docs/book/";
const FIRST = "README.md";

/**
 * The last chapter's game. The same file has the other listings, and works the figures.
 * @type {{folder: string, page: import("../player/page.js").Page}}
 */
export const BOOK_PROGRAM = {
  folder: "tools/book",
  page: {
    name: "starfall",
    title: "Starfall",
    hints: [
      ["←→", "run"],
      ["Enter", "again"],
      ["F12", "inspector"],
    ],
    touch: { labels: { A: "Again" }, keys: { Left: "ArrowLeft", Right: "ArrowRight", A: "Enter" } },
  },
};

/** Their paths in the checkout, in the order of reading. */
export function bookPages() {
  const names = readdirSync(path.join(CHECKOUT, BOOK)).filter((name) => name.endsWith(".md") && name !== FIRST);
  return [FIRST, ...names.sort()].map((name) => BOOK + name);
}

/** @param {import("marked").Tokens.Code} block */
export function renderCode({ text, lang = "" }) {
  const [language, file] = lang.split(" ");
  const caption = language === "rust" && file ? `<p class="file">${escaped(file)}</p>` : "";
  const code = `<pre tabindex="0"><code>${highlight(text, language)}</code></pre>`;
  return `<div class="code" data-label="${escaped(lang)}">${caption}${code}</div>\n`;
}

/**
 * @param {string} source
 * @param {string} content its HTML
 */
export function bookPage(source, content) {
  /** @param {string} page */
  const title = (page) => /^# (.*)/.exec(readFileSync(path.join(CHECKOUT, page), "utf8"))?.[1] ?? page;
  const links = bookPages().map((page) => {
    const current = page === source ? ' aria-current="page"' : "";
    return `<a href="${path.basename(page, ".md")}.html"${current}>${escaped(title(page))}</a>`;
  });
  const texts = { title: title(source), chapter: path.basename(source, ".md").replace(/^\d+-/, "") };
  return fill("book/page.html", texts, { content, contents: links.join("\n") });
}
