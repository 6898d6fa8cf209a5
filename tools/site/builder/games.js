// The site's games: where each is in the checkout, and what its page is to know of it.

const ARROWS = { Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight" };
const ADVICE = "In a menu, move with the round pad and choose with A, the button in gold.";

/** @type {{folder: string, page: import("../player/page.js").Page}[]} */
export const GAMES = [
  {
    folder: "game",
    page: {
      name: "tommy",
      title: "Tommy’s Adventures",
      hints: [
        ["←→", "run"],
        ["KeyZ", "jump"],
        ["KeyX", "shoot"],
        ["KeyC", "kick"],
        ["Esc", "menu"],
        ["F5", "save"],
        ["F9", "load"],
        ["H", "help"],
      ],
      touch: {
        labels: {
          A: "Jump",
          B: "Kick",
          X: "Shoot",
          Y: "Special",
          Select: "Next special",
          R: "Use item",
          L: "Next item",
          Start: "Menu",
        },
        advice: ADVICE,
      },
      takesDataSets: true,
    },
  },
  {
    folder: "game/ports/nibbles",
    page: {
      name: "nibbles",
      title: "Nibbles",
      hints: [
        ["←↑↓→", "steer"],
        ["Enter", "start, pause"],
        ["Esc", "give up"],
      ],
      touch: {
        labels: { A: "Enter", Start: "Esc" },
        keys: { ...ARROWS, A: "Enter", Start: "Escape" },
        isFourWay: true,
        advice: "Steer with the round pad. Enter starts and pauses.",
      },
    },
  },
  {
    folder: "game/ports/tanks",
    page: {
      name: "tanks",
      title: "Tanks",
      hints: [
        ["KeyW KeyA KeyS KeyD", "blue drives"],
        ["Space", "fires"],
        ["←↑↓→", "red drives"],
        ["Enter", "fires"],
        ["Esc", "leave"],
      ],
      touch: { labels: { A: "Fire, Enter", Select: "Esc", Start: "Pause" }, advice: ADVICE },
    },
  },
  { folder: "tools/site/dos", page: { ...plainPage("dos", "Your DOS program"), takesPrograms: true } },
];

/**
 * A page for a program of which nothing is known. Its touch controls are the keys of most DOS games.
 * @param {string} name
 * @param {string} title
 * @returns {import("../player/page.js").Page}
 */
export function plainPage(name, title) {
  return {
    name,
    title,
    hints: [
      ["F11", "fullscreen"],
      ["F12", "inspector"],
    ],
    touch: {
      labels: { A: "Enter", B: "Space", X: "Ctrl", Y: "Alt", Start: "Esc" },
      keys: { ...ARROWS, A: "Enter", B: "Space", X: "ControlLeft", Y: "AltLeft", Start: "Escape" },
    },
  };
}
