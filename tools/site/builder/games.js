// The site's games: where each is in the checkout, and what its page is to know of it.

const ARROWS = { Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight" };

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
        labels: { A: "Start, pause", Start: "Give up" },
        keys: { ...ARROWS, A: "Enter", Start: "Escape" },
        isFourWay: true,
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
      touch: { labels: { A: "Fire", Select: "Leave", Start: "Pause" } },
    },
  },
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
