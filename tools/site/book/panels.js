// What a figure shows of its card: the screen with the beam, memory, the palette and the planes.

import { make } from "./make.js";
import { paint } from "../runtime/screen.js";
import { numbers } from "./card.js";

/** @typedef {(verb: string, ...values: (string | number)[]) => import("./card.js").Reply} Ask */

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} shares of its parent, by the name of a property
 */
function place(element, shares) {
  for (const [name, share] of Object.entries(shares)) element.style.setProperty(name, `${100 * share}%`);
}

/**
 * @param {string} caption
 * @param {HTMLElement} content
 */
function panel(caption, content) {
  return make("div", { className: `panel ${content.className}-panel` }, content, make("small", {}, caption));
}

export class Panels {
  canvas = make("canvas", {});
  #beam = make("i", { className: "beam", hidden: true });
  screen = make("div", { className: "screen" }, this.canvas, this.#beam);
  #memory = make("canvas", {});
  #window = make("i", { className: "window" });
  #palette = make("canvas", { className: "palette" });
  #planes = make("table", { className: "planes" });
  /** The screen and what goes beside it, and what goes below. */
  top = make("div", { className: "top" }, this.screen);
  below = make("div", {});
  #card;
  #options;
  #address;
  #shownPlanes = "";

  /**
   * @param {import("./card.js").Card} card
   * @param {Record<string, string | undefined>} options
   */
  constructor(card, options) {
    this.#card = card;
    this.#options = options;
    this.#address = options.planes;
    this.canvas.setAttribute("role", "img");
    const memory = make("div", { className: "memory" }, this.#memory, this.#window);
    if (options.memory) this.top.append(panel("Video memory", memory));
    if (options.palette) this.below.append(panel("The palette, 32 entries to a row", this.#palette));
    if (options.planes) {
      this.below.append(
        panel("Click the screen to look elsewhere. A dot marks a plane in the map mask.", this.#planes),
      );
    }
  }

  /**
   * @param {Ask} ask
   * @param {MouseEvent} event
   */
  pointAt(ask, { offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.canvas;
    if (this.#address) this.#address = ask("address", offsetX / clientWidth, offsetY / clientHeight).address?.[0];
  }

  /**
   * @param {Ask} ask
   * @param {boolean} isSlow
   */
  draw(ask, isSlow) {
    const screen = this.#paint(this.canvas, ask("screen", isSlow ? "slow" : "fast"));
    const [left = 0, top = 0, width = 1, height = 1] = numbers(screen.beam);
    this.#beam.hidden = !screen.beam;
    place(this.#beam, { left, top });
    place(this.canvas, { width, height });

    if (this.#options.memory) {
      const [x, y, across, down] = numbers(this.#paint(this.#memory, ask("memory", this.#options.memory)).window);
      const { width, height } = this.#memory;
      place(this.#window, { left: x / width, top: y / height, width: across / width, height: down / height });
      this.top.classList.toggle("broad", width > height);
      this.top.style.setProperty("--memory", `${Math.max(0.4, Math.min(4, width / height))}`);
    }
    if (this.#options.palette) this.#paint(this.#palette, ask("palette"));
    if (this.#address) this.#drawPlanes(ask("planes", this.#address));
    return screen;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./card.js").Reply} reply
   */
  #paint(canvas, reply) {
    const picture = this.#card.picture(reply);
    if (picture) paint(canvas, picture);
    return reply;
  }

  /** @param {import("./card.js").Reply} reply */
  #drawPlanes(reply) {
    if (this.#shownPlanes === (this.#shownPlanes = JSON.stringify(reply))) return;
    /** @param {string} text a byte, perhaps with its colour */
    const cell = (text) => {
      const [byte, colour] = text.split("#");
      const element = make("td", {}, byte);
      if (!colour) return element;
      const [red, green] = [0, 2].map((at) => parseInt(colour.slice(at, at + 2), 16));
      Object.assign(element.style, { background: `#${colour}`, color: red + 2 * green > 380 ? "#000" : "#fff" });
      return element;
    };
    const rows = (reply.plane ?? []).map((line, plane) => {
      const name = `${(Number(reply.mask) >> plane) & 1 ? "● " : ""}${plane}`;
      return make("tr", {}, make("th", {}, name), ...line.split(" ").map(cell));
    });
    const headings = ["Plane", "Latch", ...(reply.address ?? [])].map((text) => make("th", {}, text));
    this.#planes.replaceChildren(make("tr", {}, ...headings), ...rows);
  }
}
