// A script that can be edited: a transparent text area over its coloured copy.

import { make } from "./make.js";
import { highlight } from "./highlight.js";

/** Longer scripts are slow to colour on every key. */
const MAX_CHARACTERS = 50000;
const INDENT = 4;

export class Editor {
  field = make("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off", maxLength: MAX_CHARACTERS });
  #colours = make("code", {});
  #numbers = make("div", { className: "numbers" });
  #mark = make("div", { className: "mark", hidden: true });
  element = make("div", { className: "editor" }, this.#numbers);

  /** @param {string} text */
  constructor(text) {
    const copy = make("pre", {}, this.#colours);
    [copy, this.#numbers].forEach((it) => it.setAttribute("aria-hidden", "true"));
    this.field.setAttribute("aria-label", "The script");
    this.element.append(make("div", { className: "sheet" }, this.#mark, copy, this.field));
    this.field.addEventListener("input", () => this.#colour());
    this.field.addEventListener("keydown", (event) => this.#keepIndent(event));
    this.text = text;
  }

  get text() {
    return this.field.value;
  }

  set text(text) {
    this.field.value = text;
    this.#colour();
  }

  /**
   * @param {number} line counted from 1, or NaN for none
   * @param {boolean} [isWrong]
   */
  mark(line, isWrong = false) {
    this.#mark.hidden = !line;
    this.#mark.classList.toggle("wrong", isWrong);
    this.#mark.style.setProperty("--line", `${line - 1}`);
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const line = this.text.slice(0, this.field.selectionStart).split("\n").pop() ?? "";
    const indent = " ".repeat(line.search(/[^ ]|$/) + (line.endsWith("{") ? INDENT : 0));
    // No other way of inserting text can be undone with Ctrl+Z.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }

  #colour() {
    this.#colours.innerHTML = `${highlight(this.text, "vga")}\n`;
    this.#numbers.textContent = Array.from(this.text.split("\n"), (_, index) => index + 1).join("\n");
  }
}
