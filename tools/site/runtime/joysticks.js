// The machine's two joysticks: gamepads, and the touch controls as part of the first.

import { Kind } from "./events.js";

/** In the order of the bits of `vga_modex::pc::JoystickButtons`. */
const BUTTONS = ["A", "B", "X", "Y", "L", "R", "Select", "Start"];
/** A standard gamepad's buttons, by number. */
const STANDARD = ["A", "B", "X", "Y", "L", "R", "L", "R", "Select", "Start", "", "", "Up", "Down", "Left", "Right"];
const FULL_TILT = 32767;
const UNPLUGGED = -1;

/**
 * @param {import("./events.js").Events} events
 * @param {Set<string> | undefined} touched the touch controls that are down, if they are in use
 */
export function readJoysticks(events, touched) {
  const pads = gamepads();
  events.set("joystick 1", Kind.firstJoystick, ...state(pads[0], touched));
  events.set("joystick 2", Kind.secondJoystick, ...state(pads[1], undefined));
}

function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Some browsers keep them from frames, and from pages that came without HTTPS.
    return [];
  }
}

/**
 * @param {Gamepad | undefined} pad
 * @param {Set<string> | undefined} touched
 */
function state(pad, touched) {
  if (!pad && !touched) return [0, 0, UNPLUGGED];
  const down = new Set([...(touched ?? []), ...STANDARD.filter((_, index) => pad?.buttons[index]?.pressed)]);
  /** @type {(axis: number, less: string, more: string) => number} */
  const tilt = (axis, less, more) => {
    const position = (pad?.axes[axis] ?? 0) + Number(down.has(more)) - Number(down.has(less));
    return Math.round(Math.max(-1, Math.min(position, 1)) * FULL_TILT);
  };
  const bits = BUTTONS.reduce((bits, name, bit) => bits | (Number(down.has(name)) << bit), 0);
  return [tilt(0, "Left", "Right"), tilt(1, "Up", "Down"), bits];
}
