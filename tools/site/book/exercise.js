// What makes a figure an exercise: a goal to look at, and a judge.

import { make } from "./make.js";

/**
 * An answer is kept while the reader looks something up, unless the browser forbids that.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {import("./figure.js").Figure} figure
 * @param {import("./card.js").Card} card
 * @param {string} label
 * @param {string} solution
 */
export function makeExercise(figure, card, label, solution) {
  const verdict = make("p", { className: "verdict" });
  verdict.setAttribute("role", "status");
  let judged = "";
  const check = make("button", { className: "check" }, "Check");
  check.onclick = () => {
    figure.load((judged = figure.editor.text));
    const { error } = card.ask("judge", label, judged, solution);
    verdict.textContent = error ? `Not yet. ${error[0]}` : "Solved. The card does just what it should.";
    verdict.classList.toggle("solved", !error);
  };
  const goal = make("button", {}, make("span", { className: "to-goal" }, "Show the goal"));
  goal.append(make("span", { className: "to-mine" }, "Show mine"));
  goal.onclick = () => figure.restart(figure.element.classList.contains("goal") ? undefined : solution);
  const key = `vga-book ${figure.editor.text}`;
  figure.editor.text = withStorage((it) => it.getItem(key)) ?? figure.editor.text;
  figure.onLoad = (script) => {
    if (script !== judged) verdict.textContent = "";
    withStorage((it) => it.setItem(key, script));
  };
  figure.buttons.prepend(check, goal);
  figure.buttons.after(verdict);
  figure.element.classList.add("exercise");
}
