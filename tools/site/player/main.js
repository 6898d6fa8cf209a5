// A page that plays one program.

import "./player.css";

import { Computer } from "../runtime/computer.js";
import { Fullscreen } from "../runtime/fullscreen.js";
import { describe } from "../runtime/imports.js";
import { InspectorPanel } from "../runtime/inspector.js";
import { readJoysticks } from "../runtime/joysticks.js";
import { Keyboard } from "../runtime/keyboard.js";
import { Mouse } from "../runtime/mouse.js";
import { fetchProgram } from "../runtime/program.js";
import { Sound } from "../runtime/sound.js";
import { Store } from "../runtime/store.js";
import { onDrop } from "./drop.js";
import { offerFiles } from "./file-menus.js";
import { showHints } from "./hints.js";
import { ask, notify } from "./messages.js";
import { part, readPage } from "./page.js";
import { Session } from "./session.js";
import { TouchControls } from "./touch.js";

const page = readPage();

async function main() {
  if (!globalThis.WebAssembly) throw new Error("This browser has no WebAssembly, or has it turned off.");
  const stage = part("stage");
  const computer = new Computer(stage);
  const fullscreen = new Fullscreen(document.documentElement, computer.events);
  const keyboard = new Keyboard(stage, computer.events, () => fullscreen.toggle());
  const mouse = new Mouse(stage, computer.events);
  const inspector = new InspectorPanel(part("inspector"), computer.events);
  const touch = new TouchControls(part("touch"), page.touch, keyboard);
  const worklet = new URL("sound-worklet.js", import.meta.url);
  const sound = new Sound(worklet, (error) => notify(`There is no sound: ${describe(error)}`));
  const store = new Store(({ message }) => notify(`Games cannot be saved: ${message}.`));

  computer.peripherals = {
    store,
    poll: () => readJoysticks(computer.events, touch.joystick()),
    play: (samples) => sound.play(samples),
    showInspector(picture) {
      inspector.show(picture);
      part("inspect").setAttribute("aria-pressed", String(Boolean(picture)));
    },
    setGrip: (grip) => mouse.setGrip(grip),
    setMonitor(isFullscreen, keepsF11) {
      fullscreen.follow(isFullscreen);
      keyboard.keepsF11 = keepsF11;
    },
  };
  showHints(part("hints"), page.hints);
  connectButtons(keyboard, fullscreen, sound);
  keepFocus(() => keyboard.field.focus());

  // The store reports its own failure, and the program runs without it.
  const loading = Promise.all([fetchProgram(`${page.name}.wasm.zst`), store.load().catch(() => {})]);
  const starting = loading.then(([module]) => {
    const session = new Session(computer, module, page);
    part("again").onclick = () => session.restart();
    part("saves").hidden = !WebAssembly.Module.imports(module).some(({ name }) => name === "write_file");
    if (!page.takesPrograms) session.start(undefined, () => location.search === "?inspector" && keyboard.tap("F12"));
    return offerFiles(page, session, store);
  });
  onDrop((found) => starting.then((take) => take(found)));
  await starting;
}

/**
 * @param {Keyboard} keyboard
 * @param {Fullscreen} fullscreen
 * @param {Sound} sound
 */
function connectButtons(keyboard, fullscreen, sound) {
  for (const button of document.querySelectorAll("[data-key]")) {
    button.addEventListener("click", () => keyboard.tap(button.getAttribute("data-key") ?? ""));
  }
  part("front").hidden = !page.hasFront;
  part("type").onclick = () => keyboard.field.toggleOnScreen();
  part("fullscreen").hidden = !document.fullscreenEnabled;
  part("fullscreen").onclick = () => fullscreen.toggle();
  part("mute").onclick = () => {
    sound.isMuted = !sound.isMuted;
    part("mute").setAttribute("aria-pressed", String(sound.isMuted));
  };
  // A phone's toolbar folds away.
  part("tools").onclick = () => part("toolbar").classList.remove("open");
  part("more").onclick = () => part("toolbar").classList.toggle("open");
}

/**
 * The program keeps the keyboard when the page is clicked, and gets it back after a message.
 * @param {() => void} focus
 */
function keepFocus(focus) {
  const message = part("message");
  /** @param {Event} event */
  const take = (event) => {
    if (event.composedPath().includes(message)) return;
    if (event.type === "mousedown") event.preventDefault();
    focus();
  };
  addEventListener("mousedown", take);
  addEventListener("pointerdown", take);
  message.addEventListener("close", focus);
  for (const type of ["focus", "keydown"]) {
    addEventListener(type, () => document.activeElement === document.body && focus());
  }
  focus();
}

main().catch((error) => {
  document.body.dataset.state = "failed";
  part("status").textContent = `${page.title} could not start.`;
  ask({
    title: `${page.title} could not start`,
    detail: describe(error),
    actions: [["Try again", () => location.reload()]],
  });
});
