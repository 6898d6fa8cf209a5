// A figure's keys: buttons to hold, and the real ones while its screen has the focus.

import { make } from "./make.js";

/** @type {Record<string, [code: string, label: string]>} */
const KEYS = {
  left: ["ArrowLeft", "←"],
  up: ["ArrowUp", "↑"],
  down: ["ArrowDown", "↓"],
  right: ["ArrowRight", "→"],
  space: ["Space", "Space"],
};

/**
 * @param {string[]} names
 * @param {HTMLElement} screen
 * @param {(verb: "press" | "release", name: string) => void} send
 */
export function makeKeys(names, screen, send) {
  screen.tabIndex = 0;
  const buttons = names.map((name) => {
    const [code, label] = KEYS[name];
    const button = make("button", { className: "key" }, label);
    button.setAttribute("aria-label", name);
    /** @param {boolean} isDown */
    const hold = (isDown) => {
      if (button.classList.contains("held") !== isDown) send(isDown ? "press" : "release", name);
      button.classList.toggle("held", isDown);
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.code !== code) return;
      event.preventDefault();
      hold(event.type === "keydown");
    };
    screen.addEventListener("keydown", onKey);
    screen.addEventListener("keyup", onKey);
    screen.addEventListener("blur", () => hold(false));
    button.onpointerdown = () => hold(true);
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => hold(false);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  });
  return make("div", { className: "buttons" }, ...buttons);
}
