// What the page has to say. Names that come from files are only ever set as text.

import { make, part } from "./page.js";

const NOTICE_MS = 8000;

/**
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [text]
 * @property {string} [detail] a program's own words, or a command
 * @property {[string, () => unknown][]} [actions]
 */

/**
 * Covers the game, which pauses, until the user answers.
 * @param {Message} message
 */
export function ask({ title, text, detail, actions = [] }) {
  const dialog = /** @type {HTMLDialogElement} */ (part("message"));
  const answers = [...actions, /** @type {const} */ (["Close", () => {}])];
  const buttons = answers.map(([label, act]) => {
    const onclick = () => {
      dialog.close();
      act();
    };
    return make("button", { onclick }, label);
  });
  dialog.replaceChildren(
    make("h2", { id: "message-title" }, title),
    text ? make("p", {}, text) : "",
    detail ? make("pre", {}, detail) : "",
    make("div", { className: "answers" }, ...buttons),
  );
  // The key that ended a program may still be held.
  dialog.onkeydown = (event) => void (event.repeat && event.preventDefault());
  if (dialog.open) buttons[0]?.focus();
  else dialog.showModal();
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeEnd;

/**
 * Shows a line for a while, and lets the game go on.
 * @param {string} text
 */
export function notify(text) {
  const notice = part("notice");
  notice.textContent = text;
  clearTimeout(noticeEnd);
  noticeEnd = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
