// What the page tells a program. `vga-modex/src/host/web/event.rs` has the same numbers.

export const Kind = Object.freeze({
  keyDown: 0,
  keyDownTyping: 1,
  keyUp: 2,
  character: 3,
  numLock: 4,
  keyLabel: 5,
  focused: 6,
  resized: 7,
  fullscreen: 8,
  pointer: 9,
  motion: 10,
  button: 11,
  pointerFreed: 12,
  firstJoystick: 13,
  secondJoystick: 14,
  inspectorResized: 15,
  inspectorPointer: 16,
  inspectorButton: 17,
  inspectorWheel: 18,
});

/** Events wait here until the program's next retrace. */
export class Events {
  /** @type {number[][]} */
  #waiting = [];
  /** @type {Map<string, number[]>} */
  #states = new Map();

  /**
   * @param {number} kind
   * @param {...number} values up to three
   */
  send(kind, ...values) {
    this.#waiting.push([kind, ...values]);
  }

  /**
   * Sends an event that describes a state, if that has changed. Later programs are told of it too.
   * @param {string} name
   * @param {number} kind
   * @param {...number} values
   */
  set(name, kind, ...values) {
    if (String(this.#states.get(name)) === String([kind, ...values])) return;
    this.#states.set(name, [kind, ...values]);
    this.send(kind, ...values);
  }

  /** Leaves just the present states, for a program that is starting. */
  restart() {
    this.#waiting = [...this.#states.values()];
  }

  take() {
    return this.#waiting.shift();
  }
}
