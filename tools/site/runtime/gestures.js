/**
 * Calls `act` at each press or tap. Only then do browsers let a page start sound or fill the screen.
 * @param {() => unknown} act
 */
export function onGesture(act) {
  for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
    addEventListener(type, act, { capture: true });
  }
}
