// Brings a page of the book to life. Until this has run, and if it cannot, the page has still pictures.

import "./book.css";
import "./figure.css";

import { make } from "./make.js";
import { Computer } from "../runtime/computer.js";
import { fetchProgram } from "../runtime/program.js";
import { Card } from "./card.js";
import { makeExercise } from "./exercise.js";
import { Figure } from "./figure.js";

const GAME = "../../starfall/";

const blocks = [...document.querySelectorAll(".code")].map((element) => ({
  element,
  label: element.getAttribute("data-label") ?? "",
  code: element.querySelector("code")?.textContent ?? "",
  picture: element.nextElementSibling?.querySelector("img[src$='.png']"),
}));

/**
 * Lets the reader run a Rust listing in place of its picture.
 * @param {Element} picture
 * @param {WebAssembly.Module} module
 */
function offerListing(picture, module) {
  const chapter = document.body.dataset.chapter ?? "";
  const stage = make("span", { className: "stage" });
  picture.replaceWith(stage);
  stage.append(picture);
  if (chapter === "game") return stage.after(make("a", { className: "run", href: `${GAME}index.html` }, "Play it"));
  const computer = new Computer(stage);
  const button = make("button", { className: "run" }, "Run this program");
  button.onclick = () => {
    const isRunning = stage.classList.toggle("running");
    button.textContent = isRunning ? "Stop" : "Run this program";
    if (isRunning) computer.run(module, { commandLine: ["starfall", chapter] });
    else computer.stop();
  };
  stage.after(button);
}

async function start() {
  const module = await fetchProgram(`${GAME}starfall.wasm.zst`);
  const card = await Card.of(module);
  for (const [index, { element, label, code, picture }] of blocks.entries()) {
    if (label.startsWith("rust") && picture) offerListing(picture, module);
    if (!/^vga (figure|exercise)/.test(label)) continue;
    const figure = new Figure(card, label, code, picture?.getAttribute("alt") ?? "The screen");
    if (label.startsWith("vga exercise")) makeExercise(figure, card, label, blocks[index + 1].code);
    picture?.parentElement?.remove();
    element.replaceWith(figure.element);
  }
  document.body.dataset.state = "running";
}

if (blocks.some(({ label }) => label.startsWith("vga"))) {
  start().catch((error) => {
    const notice = make("p", { className: "slip" }, `The figures here cannot run: ${error.message}`);
    document.querySelector("h1")?.after(notice);
  });
}
