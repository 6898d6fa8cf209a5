// Keys by their place, text by the layout, and whether the program has the focus.

import { Kind } from "./events.js";
import { KEY_VALUES } from "./key-codes.js";
import { TextField } from "./text-field.js";

export class Keyboard {
  /** Whether F11 is the program's key, and not the one for fullscreen. */
  keepsF11 = false;
  #events;
  #toggleFullscreen;
  /** @type {Set<string>} */
  #held = new Set();

  /**
   * @param {HTMLElement} stage
   * @param {import("./events.js").Events} events
   * @param {() => void} toggleFullscreen
   */
  constructor(stage, events, toggleFullscreen) {
    this.#events = events;
    this.#toggleFullscreen = toggleFullscreen;
    this.field = new TextField(stage, {
      type: (character) => events.send(Kind.character, codePoint(character)),
      erase: () => this.tap("Backspace"),
    });
    const { element } = this.field;
    element.addEventListener("keydown", (event) => this.#onKeyDown(event));
    element.addEventListener("keyup", (event) => {
      // macOS reports no releases while Command is down.
      if (event.key === "Meta") this.#releaseAll();
      this.release(placeOf(event));
      if (event.key === "Alt") event.preventDefault();
    });
    element.addEventListener("blur", () => this.#setFocus(false));
    element.addEventListener("focus", () => this.#setFocus(true));
    document.addEventListener("visibilitychange", () =>
      this.#setFocus(!document.hidden && document.activeElement === element),
    );
    this.#readLayout();
  }

  /**
   * @param {string} code a place, such as `KeyZ`
   * @param {string} [text] what it types, unless that is the BIOS's to say
   */
  press(code, text) {
    const key = KEY_VALUES.get(code);
    if (key === undefined) {
      if (text) this.#events.send(Kind.character, codePoint(text));
    } else if (!this.#held.has(code)) {
      this.#held.add(code);
      if (text === undefined) this.#events.send(Kind.keyDown, key);
      else this.#events.send(Kind.keyDownTyping, key, codePoint(text));
    }
  }

  /** @param {string} code */
  release(code) {
    if (this.#held.delete(code)) this.#events.send(Kind.keyUp, KEY_VALUES.get(code) ?? 0);
  }

  /** @param {string} code */
  tap(code) {
    this.press(code);
    this.release(code);
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (isForBrowser(event)) return;
    const code = placeOf(event);
    const text = textOf(event);
    // What types nothing yet goes on to the text field, which composes it.
    if (text !== "") event.preventDefault();
    // The machine repeats keys by itself.
    if (event.repeat) return;
    if (code === "F11" && !this.keepsF11) return this.#toggleFullscreen();
    if (/^Numpad(\d|Decimal)/.test(code) && !event.shiftKey) {
      this.#events.send(Kind.numLock, Number(Boolean(text)));
    }
    if (text && !event.shiftKey && !event.getModifierState("AltGraph")) this.#label(code, text);
    this.press(code, text);
  }

  /** @param {boolean} isFocused */
  #setFocus(isFocused) {
    this.#events.set("focus", Kind.focused, Number(isFocused));
    if (isFocused) this.#readLayout();
    else this.#releaseAll();
  }

  #releaseAll() {
    for (const code of this.#held) this.release(code);
  }

  /** Where the browser keeps the layout to itself, each key's label is learnt when it is pressed. */
  #readLayout() {
    navigator.keyboard?.getLayoutMap().then(
      (layout) => layout.forEach((label, code) => this.#label(code, label)),
      () => {},
    );
  }

  /**
   * A key is known by its digit even where that needs Shift, as in France.
   * @param {string} code
   * @param {string} label
   */
  #label(code, label) {
    const key = KEY_VALUES.get(code);
    if (key === undefined || /^(Digit|Numpad|Space)/.test(code)) return;
    this.#events.set(`label ${code}`, Kind.keyLabel, key, codePoint(label.toLowerCase()));
  }
}

/** @param {string} text */
function codePoint(text) {
  return text.codePointAt(0) ?? 0;
}

/**
 * On-screen keyboards have no places, but name Enter and Backspace.
 * @param {KeyboardEvent} event
 */
function placeOf(event) {
  return event.code || event.key;
}

/**
 * Empty for a dead key or an input method, and undefined for a command such as Enter or Ctrl+C.
 * @param {KeyboardEvent} event
 */
function textOf(event) {
  if (event.isComposing || ["Dead", "Process", "Unidentified"].includes(event.key)) return "";
  const isCommand = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  return !isCommand && [...event.key].length === 1 ? event.key : undefined;
}

/**
 * The shortcuts that a user needs to get away: the system's, reload, the address bar, zoom, the
 * developer's tools and Shift+Tab.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, metaKey, ctrlKey, altKey, shiftKey }) {
  const isShortcut = ctrlKey && !altKey && /^[rlRLIJ0=+-]$/.test(key);
  return metaKey || isShortcut || (shiftKey && key === "Tab") || (altKey && key === "F4");
}
