// Fullscreen, as the user and the program ask for it.

import { Kind } from "./events.js";
import { onGesture } from "./gestures.js";

export class Fullscreen {
  #element;
  /** What the program last asked for. */
  #wish = false;
  #isOwed = false;

  /**
   * @param {HTMLElement} element
   * @param {import("./events.js").Events} events
   */
  constructor(element, events) {
    this.#element = element;
    document.addEventListener("fullscreenchange", () => {
      this.#isOwed = false;
      events.set("fullscreen", Kind.fullscreen, Number(this.isOn));
    });
    onGesture(() => this.#isOwed && this.#set(true));
  }

  get isOn() {
    return document.fullscreenElement === this.#element;
  }

  toggle() {
    this.#set(!this.isOn);
  }

  /**
   * A wish that comes too long after a gesture, such as a remembered option, waits for the next.
   * @param {boolean} wish
   */
  follow(wish) {
    if (wish === this.#wish) return;
    this.#wish = wish;
    this.#isOwed = wish && !this.isOn;
    if (wish !== this.isOn) this.#set(wish);
  }

  /** @param {boolean} isOn */
  #set(isOn) {
    if (!document.fullscreenEnabled) return;
    const change = isOn ? this.#element.requestFullscreen() : document.exitFullscreen();
    // With the lock, a tap of Esc reaches the program and only a long press leaves.
    change.then(() => (isOn ? navigator.keyboard?.lock(["Escape"]) : undefined)).catch(() => {});
  }
}
