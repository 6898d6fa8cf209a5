// The pages of `docs/book`, with their contents and their code ready for `book/main.js`.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { highlight } from "../book/highlight.js";
import { CHECKOUT } from "./folders.js";
import { plainPage } from "./games.js";
import { escaped, fill } from "./template.js";

export const BOOK = "docs/book/";
const FIRST = "README.md";
/** The start of a table's cell that is better not wrapped, such as "240 to 479". */
const SHORT_CELL = /<td>(?=[^<]{1,16}<\/td>)/g;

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

/** @param {string} source */
const read = (source) => readFileSync(path.join(CHECKOUT, source), "utf8");
/** @param {string} source */
const title = (source) => /^# (.*)/.exec(read(source))?.[1] ?? source;
/** @param {string} source */
const shortName = (source) => path.basename(source, ".md").replace(/^\d+-/, "");

/**
 * A player's page for each chapter's Rust program, with the name of its file.
 * @returns {[string, import("../player/page.js").Page][]}
 */
export function listingPages() {
  const chapters = bookPages().filter((source) => read(source).includes("```rust src/main.rs"));
  return chapters.map((source) => {
    const name = shortName(source);
    const page = name === "game" ? BOOK_PROGRAM.page : plainPage(BOOK_PROGRAM.page.name, title(source));
    return [`${name}.html`, { ...page, arguments: [name], hasFront: true }];
  });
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
  const links = bookPages().map((page) => {
    const current = page === source ? ' aria-current="page"' : "";
    return `<a href="${path.basename(page, ".md")}.html"${current}>${escaped(title(page))}</a>`;
  });
  const texts = { title: title(source), chapter: shortName(source) };
  const marked = content.replace(SHORT_CELL, '<td class="short">');
  return fill("book/page.html", texts, { content: marked, contents: links.join("\n") });
}
