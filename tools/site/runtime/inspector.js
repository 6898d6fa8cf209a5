// The inspector's picture, which the program lays out to fit, and the mouse or a finger on it.

import { Kind } from "./events.js";
import { paint } from "./screen.js";

/** The inspector has no larger type, and a denser picture would only be slower. */
const GREATEST_DENSITY = 2;
/** The height of a line of its text, in CSS pixels. */
const LINE = 16;

export class InspectorPanel {
  #panel;
  #canvas = document.createElement("canvas");

  /**
   * @param {HTMLElement} panel which must be positioned, and have a size of its own
   * @param {import("./events.js").Events} events
   */
  constructor(panel, events) {
    this.#panel = panel;
    const canvas = this.#canvas;
    Object.assign(canvas.style, { position: "absolute", width: "100%", height: "100%", touchAction: "none" });
    panel.append(canvas);

    const measure = () => {
      const density = Math.min(devicePixelRatio, GREATEST_DENSITY);
      const size = [panel.clientWidth, panel.clientHeight].map((length) => Math.round(length * density));
      if (!panel.hidden) events.set("inspector", Kind.inspectorResized, ...size, Math.round(100 * density));
    };
    new ResizeObserver(measure).observe(panel);
    addEventListener("resize", measure);

    /** @param {PointerEvent} event */
    const report = (event) => {
      if (!event.isPrimary) return;
      const scale = canvas.width / canvas.clientWidth;
      events.send(Kind.inspectorPointer, Math.floor(event.offsetX * scale), Math.floor(event.offsetY * scale));
      if (event.type === "pointermove" || event.button > 0) return;
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      events.send(Kind.inspectorButton, Number(event.type === "pointerdown"));
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, report);
    }

    let lines = 0;
    canvas.addEventListener("wheel", (event) => {
      // With Ctrl it zooms the page.
      if (event.ctrlKey) return;
      event.preventDefault();
      lines = (lines % 1) + event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? LINE : 1);
      events.send(Kind.inspectorWheel, Math.trunc(lines));
    });
  }

  /** @param {ImageData} [picture] or nothing, to hide it */
  show(picture) {
    if (picture) paint(this.#canvas, picture);
    if (this.#panel.hidden === Boolean(picture)) this.#panel.hidden = !picture;
  }
}
