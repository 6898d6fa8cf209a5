// A gamepad on the glass. Fingers slide from one direction or button to the next, and a thumb
// between two buttons holds both.

import { notify } from "./messages.js";
import { make, part } from "./page.js";

/**
 * Its controls have a gamepad's names: A, B, X, Y, L, R, Select, Start, Up, Down, Left and Right.
 * @typedef {object} TouchLayout
 * @property {Record<string, string>} labels for the buttons that there are to be
 * @property {Record<string, string>} [keys] what each control presses, if it is not to be a joystick
 * @property {boolean} [isFourWay]
 * @property {string} [advice] for whoever taps the picture of a game that has no use for a mouse
 */

/** However brief a tap, a program that looks only every third frame sees it. */
const SHORTEST_PRESS_MS = 50;
/** Of the pad's radius. */
const DEAD_ZONE = 0.2;
/** How far from level a finger may be and mean only left or right. Running matters most. */
const LEVEL_DEGREES = 30;
const UPRIGHT_DEGREES = 22.5;
/** How far outside a round button a finger still holds it, in CSS pixels. */
const REACH = 12;
const ROUND = ["A", "B", "X", "Y"];

export class TouchControls {
  #layout;
  #keyboard;
  #pad;
  /** @type {Map<string, HTMLElement>} */
  #controls = new Map();
  /** @type {Map<number, {isOnPad: boolean, holds: string[]}>} */
  #fingers = new Map();
  /** @type {Map<string, number>} When each control that is down went down. */
  #down = new Map();

  /**
   * @param {HTMLElement} surface
   * @param {TouchLayout} layout
   * @param {import("../runtime/keyboard.js").Keyboard} keyboard
   */
  constructor(surface, layout, keyboard) {
    this.#layout = layout;
    this.#keyboard = keyboard;
    /** @type {(name: string, ...content: (Node | string)[]) => HTMLElement} */
    const control = (name, ...content) => {
      const element = make("div", { id: `touch-${name}`, className: ROUND.includes(name) ? "round" : "" }, ...content);
      this.#controls.set(name, element);
      return element;
    };
    this.#pad = make("div", { id: "pad" }, ...["Up", "Down", "Left", "Right"].map((name) => control(name)));
    // A game's own hints name a gamepad's buttons.
    const buttons = Object.entries(layout.labels).map(([name, label]) =>
      control(name, layout.keys ? "" : make("small", {}, name), make("span", {}, label)),
    );
    surface.append(this.#pad, ...buttons);

    const show = () => document.body.classList.add("touch");
    if (matchMedia("(pointer: coarse)").matches) show();
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && show());
    const { advice } = layout;
    if (advice) part("stage").addEventListener("pointerup", (event) => event.pointerType === "touch" && notify(advice));

    surface.addEventListener("pointerdown", (event) => {
      const isOnPad = event.composedPath().includes(this.#pad);
      this.#fingers.set(event.pointerId, { isOnPad, holds: [] });
      surface.setPointerCapture(event.pointerId);
      this.#move(event);
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      surface.addEventListener(type, (event) => {
        this.#fingers.delete(event.pointerId);
        this.#update();
      });
    }
    // Otherwise a long press selects or magnifies, and a quick second tap zooms.
    for (const type of ["touchstart", "contextmenu"]) {
      surface.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  /** The controls that are down, if they act as a joystick. */
  joystick() {
    const isInUse = !this.#layout.keys && document.body.classList.contains("touch");
    return isInUse ? new Set(this.#down.keys()) : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    finger.holds = finger.isOnPad ? this.#directionsAt(event) : this.#buttonsAt(event);
    this.#update();
  }

  /** @param {PointerEvent} event */
  #directionsAt(event) {
    const { x, y, radius } = offsetFrom(this.#pad, event);
    if (Math.hypot(x, y) < DEAD_ZONE * radius) return [];
    const degrees = (Math.atan2(Math.abs(y), Math.abs(x)) * 180) / Math.PI;
    const [level, upright] = this.#layout.isFourWay ? [45, 45] : [LEVEL_DEGREES, UPRIGHT_DEGREES];
    const sideways = degrees < 90 - upright ? [x < 0 ? "Left" : "Right"] : [];
    return degrees >= level ? [...sideways, y < 0 ? "Up" : "Down"] : sideways;
  }

  /** @param {PointerEvent} event */
  #buttonsAt(event) {
    return Object.keys(this.#layout.labels).filter((name) => {
      const element = /** @type {HTMLElement} */ (this.#controls.get(name));
      const { x, y, radius } = offsetFrom(element, event);
      if (ROUND.includes(name)) return Math.hypot(x, y) <= radius + REACH;
      return Math.abs(x) <= radius && Math.abs(y) <= element.offsetHeight / 2;
    });
  }

  #update() {
    const held = new Set([...this.#fingers.values()].flatMap((finger) => finger.holds));
    for (const [name, element] of this.#controls) {
      const since = this.#down.get(name);
      const key = this.#layout.keys?.[name];
      if (since === undefined && held.has(name)) {
        this.#down.set(name, performance.now());
        if (key) this.#keyboard.press(key);
      } else if (since !== undefined && !held.has(name)) {
        const remaining = since + SHORTEST_PRESS_MS - performance.now();
        if (remaining > 0) {
          setTimeout(() => this.#update(), remaining + 1);
        } else {
          this.#down.delete(name);
          if (key) this.#keyboard.release(key);
        }
      }
      element.classList.toggle("down", this.#down.has(name));
    }
  }
}

/**
 * From the middle of an element.
 * @param {HTMLElement} element
 * @param {PointerEvent} event
 */
function offsetFrom(element, { clientX, clientY }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2, radius: width / 2 };
}
