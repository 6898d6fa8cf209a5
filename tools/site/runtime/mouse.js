// The mouse, or a finger on the picture.

import { Kind } from "./events.js";

/** In the order of `Grip`, in `vga-modex/src/host/live/mouse.rs`. */
const GRIPS = ["free", "hidden", "wanted", "captured"];
/** Left, right and middle: the bits of `PointerEvent.buttons`, and the PC's numbers. */
const BUTTONS = [0, 1, 2];

export class Mouse {
  #stage;
  #grip = "free";

  /**
   * @param {HTMLElement} stage
   * @param {import("./events.js").Events} events
   */
  constructor(stage, events) {
    this.#stage = stage;
    /** @param {number} length */
    const pixels = (length) => Math.round(length * devicePixelRatio);
    /** @param {PointerEvent} event */
    const report = (event) => {
      if (!event.isPrimary) return;
      if (this.#isCaptured) {
        events.send(Kind.motion, event.movementX, event.movementY);
      } else if (event.type !== "pointercancel") {
        const { left, top } = stage.getBoundingClientRect();
        events.set("pointer", Kind.pointer, pixels(event.clientX - left), pixels(event.clientY - top));
      }
      for (const button of BUTTONS) {
        events.set(`button ${button}`, Kind.button, button, (event.buttons >> button) & 1);
      }
    };
    stage.addEventListener("pointerdown", (event) => {
      if (this.#grip === "wanted" && event.pointerType === "mouse") {
        // It is refused just after the user has freed the pointer, and the next click tries again.
        Promise.resolve(stage.requestPointerLock()).catch(() => events.send(Kind.pointerFreed));
      } else if (!this.#isCaptured) {
        stage.setPointerCapture(event.pointerId);
      }
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      stage.addEventListener(type, report);
    }
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("pointerlockchange", () => this.#isCaptured || events.send(Kind.pointerFreed));
  }

  get #isCaptured() {
    return document.pointerLockElement === this.#stage;
  }

  /** @param {number} grip */
  setGrip(grip) {
    if (GRIPS[grip] === this.#grip) return;
    this.#grip = GRIPS[grip];
    this.#stage.style.cursor = this.#grip === "hidden" ? "none" : "";
    if (this.#grip !== "captured" && this.#isCaptured) document.exitPointerLock();
  }
}
