// What makes a figure an exercise: a goal to look at, and a judge.

import { make } from "./make.js";

/**
 * @param {import("./figure.js").Figure} figure
 * @param {import("./card.js").Card} card
 * @param {string} label
 * @param {string} solution
 */
export function makeExercise(figure, card, label, solution) {
  const verdict = make("p", { className: "verdict" });
  verdict.setAttribute("role", "status");
  const check = make("button", { className: "check" }, "Check");
  check.onclick = () => {
    figure.restart();
    const { error } = card.ask("judge", label, figure.editor.text, solution);
    verdict.textContent = error ? `Not yet. ${error[0]}` : "Solved. The card does just what it should.";
    verdict.classList.toggle("solved", !error);
  };
  const goal = make("button", {}, make("span", { className: "to-goal" }, "Show the goal"));
  goal.append(make("span", { className: "to-mine" }, "Show mine"));
  goal.onclick = () => figure.restart(figure.element.classList.contains("goal") ? undefined : solution);
  figure.editor.field.addEventListener("input", () => (verdict.textContent = ""));
  figure.buttons.prepend(check, goal);
  figure.buttons.after(verdict);
  figure.element.classList.add("exercise");
}
