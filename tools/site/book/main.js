// Brings a page of the book to life. Until this has run, and if it cannot, the page has still pictures.

import "./book.css";
import "./figure.css";

import { make } from "./make.js";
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

// A listing runs on a page of its own, where it has the keyboard and the inspector.
for (const { picture } of blocks.filter(({ label }) => label.startsWith("rust"))) {
  const href = `${GAME}${document.body.dataset.chapter}.html`;
  picture?.after(make("a", { className: "run", href, target: "_blank" }, "Run this program"));
}

async function start() {
  const card = await Card.of(await fetchProgram(`${GAME}starfall.wasm.zst`));
  for (const [index, { element, label, code, picture }] of blocks.entries()) {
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
