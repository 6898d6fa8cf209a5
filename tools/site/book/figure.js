// A live figure: a script, the card that it runs on, and the controls of both.

import { make } from "./make.js";
import { Editor } from "./editor.js";
import { makeKeys } from "./keys.js";
import { makeKnobs } from "./knobs.js";
import { Panels } from "./panels.js";

const SLOWNESSES = [1, 10, 50, 100, 200, 1000, 50000];
/** Time for a script to set up and for the beam to draw that, so that a change shows no blank. */
const SETTLING_MS = 50;
const LONGEST_TURN_MS = 50;
/** A script that is still setting up after so many turns is shown as it is. */
const MAX_UNSEEN_TURNS = 12;
const TYPING_MS = 400;

let figures = 0;

export class Figure {
  editor;
  buttons = make("div", { className: "buttons" });
  element = make("figure", { className: "live" });
  /** @type {((script: string) => void) | undefined} Hears of each new script. */
  onLoad;
  #id = (figures += 1);
  #card;
  #options;
  #panels;
  #knobs = make("div", { className: "knobs" });
  #status = make("p", { className: "status" });
  #slip = make("p", { className: "slip", hidden: true });
  #printed = make("pre", { className: "printed", hidden: true });
  #pause = make("button", { onclick: () => this.#setPaused(!this.#isPaused) });
  #speed = make("select", { onchange: () => this.#draw() });
  #isPaused = false;
  #isInSight = false;
  #isRunning = false;
  #unseenTurns = 0;
  #elapsedMs = 0;
  #lastTurn = 0;
  #request = 0;
  /** @type {string | undefined} A script that runs in place of the editor's. */
  #standIn;

  /** @type {import("./panels.js").Ask} */
  #ask = (verb, ...values) => this.#card.ask(verb, this.#id, ...values);

  /**
   * @param {import("./card.js").Card} card
   * @param {string} label of the block, with its options
   * @param {string} script
   * @param {string} description
   */
  constructor(card, label, script, description) {
    this.#card = card;
    const options = (this.#options = Object.fromEntries(label.split(" ").map((word) => word.split("="))));
    const panels = (this.#panels = new Panels(card, options));
    panels.canvas.setAttribute("aria-label", description);
    panels.canvas.onclick = (event) => {
      panels.pointAt(this.#ask, event);
      this.#draw();
    };
    this.editor = new Editor(script);
    let typing = 0;
    this.editor.field.addEventListener("input", () => {
      clearTimeout(typing);
      typing = window.setTimeout(() => this.load(this.editor.text), TYPING_MS);
    });

    const named = SLOWNESSES.map((it) => make("option", { value: `${it}` }, it > 1 ? `${it}× slower` : "Real time"));
    this.#speed.append(...named);
    this.#speed.value = options.slow ?? "1";
    this.#speed.setAttribute("aria-label", "Speed");
    this.#slip.setAttribute("role", "alert");
    const step = make("button", { title: "Run one line of the script", onclick: () => this.#step() }, "Step");
    const restart = make("button", { onclick: () => this.restart(this.#standIn) }, "Restart");
    const controls = make("div", { className: "buttons" }, this.#pause, step, restart, this.#speed);
    const keys = options.keys ? [makeKeys(options.keys.split(","), panels.screen, this.#ask)] : [];
    this.buttons.append(make("button", { className: "quiet", onclick: () => this.load(script) }, "Undo my changes"));

    const views = [panels.top, this.#status, ...keys, controls, this.#printed, panels.below];
    const code = [this.#knobs, this.editor.element, this.#slip, this.buttons];
    this.element.append(make("div", { className: "card" }, ...views), make("div", { className: "script" }, ...code));
    this.#setPaused(false);
    this.#makeKnobs();

    // A figure costs nothing until it is seen, and nothing while it is out of sight.
    let hasStarted = false;
    new IntersectionObserver((entries) => {
      this.#isInSight = entries[entries.length - 1].isIntersecting;
      if (this.#isInSight && !hasStarted) this.restart();
      hasStarted ||= this.#isInSight;
      this.#schedule();
    }).observe(this.element);
  }

  /** @param {string} script */
  load(script) {
    if (script !== this.editor.text) this.editor.text = script;
    this.onLoad?.(script);
    this.#makeKnobs();
    this.#setPaused(false);
    this.restart();
  }

  /** @param {string} [standIn] */
  restart(standIn) {
    this.#standIn = standIn;
    this.#elapsedMs = 0;
    this.element.classList.toggle("goal", standIn !== undefined);
    this.#isRunning = this.#succeeds(this.#ask("start", standIn ?? this.editor.text));
    if (!this.#isRunning) return;
    // A paused figure waits at its first line, to be stepped through.
    if (this.#isPaused) return this.#draw();
    this.#unseenTurns = MAX_UNSEEN_TURNS;
    this.#advance(Number(this.#options.skip ?? SETTLING_MS));
  }

  #makeKnobs() {
    const knobs = makeKnobs(this.#card, this.editor.text, (index, line) => {
      const lines = this.editor.text.split("\n");
      lines[index] = line;
      this.editor.text = lines.join("\n");
      this.#setPaused(false);
      this.restart();
    });
    this.#knobs.replaceChildren(...knobs);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Run" : "Pause";
    this.#schedule();
    if (isPaused) this.#draw();
  }

  #step() {
    if (this.#isRunning) this.#isRunning = this.#succeeds(this.#ask("step"));
    this.#setPaused(true);
  }

  #schedule() {
    cancelAnimationFrame(this.#request);
    if (!this.#isRunning || this.#isPaused || !this.#isInSight) return;
    this.#request = requestAnimationFrame((now) => {
      const passed = Math.min(now - this.#lastTurn, LONGEST_TURN_MS);
      this.#lastTurn = now;
      if (this.#elapsedMs > Number(this.#options.again ?? Infinity)) return this.restart(this.#standIn);
      this.#advance(this.#unseenTurns > 0 ? 0 : passed / Number(this.#speed.value));
    });
  }

  /** @param {number} ms */
  #advance(ms) {
    const reply = this.#ask("advance", ms);
    this.#elapsedMs += ms;
    this.#isRunning = this.#succeeds(reply);
    this.#unseenTurns = reply.behind ? Math.max(0, this.#unseenTurns - 1) : 0;
    if (this.#unseenTurns === 0) this.#draw();
    this.#schedule();
  }

  /** @param {import("./card.js").Reply} reply */
  #succeeds({ error }) {
    this.#slip.hidden = !error;
    this.#slip.textContent = error?.[0] ?? "";
    this.editor.mark(Number(/^line (\d+)/.exec(error?.[0] ?? "")?.[1]), true);
    return !error;
  }

  #draw() {
    const isSlow = this.#speed.value !== "1";
    const { status = [], printed, line } = this.#panels.draw(this.#ask, isSlow);
    this.#status.textContent = [...(this.#standIn ? ["The goal"] : []), ...status].join(" · ");
    const text = printed?.slice(-6).join("\n") ?? "";
    this.#printed.hidden = !text;
    if (this.#printed.textContent !== text) this.#printed.textContent = text;
    if (this.#isRunning && !this.#standIn && (isSlow || this.#isPaused)) this.editor.mark(Number(line));
  }
}
