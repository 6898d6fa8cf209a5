// From the browser's names for places on the keyboard to the values of `vga_modex::pc::Key`.

/** @param {string} letters */
const keys = (letters) => [...letters].map((letter) => `Key${letter}`).join(" ");

/** Each run of names has consecutive values, from the one given. */
const RUNS = Object.entries({
  0x01: "Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace",
  0x0f: `Tab ${keys("QWERTYUIOP")} BracketLeft BracketRight Enter`,
  0x1d: `ControlLeft ${keys("ASDFGHJKL")} Semicolon Quote Backquote`,
  0x2a: `ShiftLeft Backslash ${keys("ZXCVBNM")} Comma Period Slash ShiftRight`,
  0x37: "NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock",
  0x47: "Home ArrowUp PageUp NumpadSubtract ArrowLeft Numpad5 ArrowRight NumpadAdd",
  0x4f: "End ArrowDown PageDown Insert Delete",
  0x56: "IntlBackslash F11 F12",
  0x9c: "NumpadEnter ControlRight",
  0xb5: "NumpadDivide",
  0xb7: "PrintScreen AltRight",
  0xc5: "Pause",
  0xc7: "Numpad7 Numpad8 Numpad9",
  0xcb: "Numpad4",
  0xcd: "Numpad6",
  0xcf: "Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal",
});

/** @type {Map<string, number>} */
export const KEY_VALUES = new Map(
  RUNS.flatMap(([first, names]) =>
    names.split(" ").map((name, index) => /** @type {const} */ ([name, Number(first) + index])),
  ),
);
