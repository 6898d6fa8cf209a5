// Switches and sliders for the lines that end in `# try`. They rewrite their line, so the script is always the truth.

import { make } from "./make.js";
import { numbers } from "./card.js";

const REGISTER = /^(\s*set\(([\w:]+),\s*)([\w:| ]+)(\)\s*# try it\s*)$/;
const NUMBER = /^(\s*let (\w+) = )(\d+)(\s*# try (\d+)\.\.=(\d+)\s*)$/;

/**
 * @param {import("./card.js").Card} card
 * @param {string} script
 * @param {(index: number, line: string) => void} rewrite
 */
export function makeKnobs(card, script, rewrite) {
  return script.split("\n").flatMap((line, index) => {
    const match = REGISTER.exec(line) ?? NUMBER.exec(line);
    if (!match) return [];
    const [, before, name, value, after, min, max] = match;
    /** @param {string} text */
    const write = (text) => rewrite(index, before + text + after);
    return max ? slider(name, value, min, max, write) : switches(card, name, value, write);
  });
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} min
 * @param {string} max
 * @param {(text: string) => void} write
 * @returns {HTMLElement[]}
 */
function slider(name, value, min, max, write) {
  const [input, shown] = [make("input", { type: "range", min, max, value }), make("output", {}, value)];
  input.oninput = () => write((shown.value = input.value));
  return [make("label", { className: "slider" }, make("code", {}, name), input, shown)];
}

/**
 * @param {import("./card.js").Card} card
 * @param {string} name
 * @param {string} written
 * @param {(text: string) => void} write
 * @returns {HTMLElement[]}
 */
function switches(card, name, written, write) {
  const about = card.ask("register", name);
  /** @param {string} term */
  const worth = (term) => (/^\d/.test(term) ? Number(term) : numbers(card.ask("constant", term).value)[0]);
  let value = written.split("|").reduce((sum, term) => sum | worth(term.trim()), 0);
  if (about.error || value > 0xff) return [];

  const fields = (about.field ?? []).map((line) => line.split(" "));
  const shown = make("output", {});
  const row = make("div", { className: "bits" });
  const show = () => {
    shown.value = `${value.toString(16).toUpperCase().padStart(2, "0")}h`;
    for (const button of row.querySelectorAll("button")) {
      const bit = (value >> Number(button.value)) & 1;
      button.textContent = `${bit}`;
      button.setAttribute("aria-pressed", `${bit === 1}`);
    }
  };
  let lastField;
  let group = row;
  for (let bit = 7; bit >= 0; bit -= 1) {
    const field = fields.find(([mask]) => (Number(mask) >> bit) & 1);
    const [, fieldName = "", ...meaning] = field ?? [];
    if (!field || field !== lastField) {
      group = make("div", { title: meaning.join(" ") });
      const caption = field ? make("small", {}, fieldName.replaceAll("_", " ").toLowerCase()) : "";
      row.append(make("div", { className: "field" }, group, caption));
    }
    lastField = field;
    const button = make("button", { value: `${bit}` });
    button.setAttribute("aria-label", `${name} bit ${bit} ${fieldName}`.trim());
    button.onclick = () => {
      value ^= 1 << bit;
      show();
      write(`0b${value.toString(2).padStart(8, "0")}`);
    };
    group.append(button);
    group.parentElement?.style.setProperty("flex-grow", `${group.children.length}`);
  }
  show();
  const heading = make("p", { title: about.meaning?.[0] }, make("code", {}, name), shown);
  return [make("div", { className: "register" }, heading, row)];
}
