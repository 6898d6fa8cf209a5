// The canvas that shows a program's picture, wherever in its stage the program places it.

import { Kind } from "./events.js";

export class Screen {
  #canvas = document.createElement("canvas");

  /**
   * @param {HTMLElement} stage which must be positioned
   * @param {import("./events.js").Events} events
   */
  constructor(stage, events) {
    this.#canvas.hidden = true;
    Object.assign(this.#canvas.style, { position: "absolute", imageRendering: "pixelated" });
    stage.prepend(this.#canvas);

    const measure = () => {
      const { width, height } = stage.getBoundingClientRect();
      const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
      events.set("size", Kind.resized, ...size);
    };
    measure();
    new ResizeObserver(measure).observe(stage);
    // Zooming, or moving to another screen, may change only the size of a pixel.
    addEventListener("resize", measure);
  }

  /**
   * @param {ImageData} picture
   * @param {Uint32Array} place left, top, width and height, then the stage's width and height
   */
  show(picture, [left, top, width, height, across, down]) {
    /** @type {(part: number, whole: number) => string} */
    const share = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(this.#canvas.style, {
      left: share(left, across),
      top: share(top, down),
      width: share(width, across),
      height: share(height, down),
    });
    paint(this.#canvas, picture);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} picture
 */
export function paint(canvas, picture) {
  if (canvas.width !== picture.width) canvas.width = picture.width;
  if (canvas.height !== picture.height) canvas.height = picture.height;
  canvas.getContext("2d", { alpha: false })?.putImageData(picture, 0, 0);
  canvas.hidden = false;
}
