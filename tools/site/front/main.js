// The front page's picture is the game itself, playing a recording.

import "./front.css";

import { onDrop } from "../player/drop.js";
import { Computer } from "../runtime/computer.js";
import { fetchProgram } from "../runtime/program.js";

const stage = /** @type {HTMLElement} */ (document.getElementById("demo"));
const computer = new Computer(stage);

async function playDemo() {
  const [module, response] = await Promise.all([fetchProgram("tommy/tommy.wasm.zst"), fetch("tommy/attract.demo")]);
  const files = new Map([["attract.demo", new Uint8Array(await response.arrayBuffer())]]);
  const onStart = () => stage.classList.add("live");
  for (;;) {
    const { hadStarted, failure } = await computer.run(module, {
      commandLine: ["tommy", "--replay=attract.demo"],
      files,
      onStart,
    });
    if (failure || !hadStarted) throw new Error(failure);
  }
}

if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
  // The still picture will do.
  playDemo().catch(() => stage.classList.remove("live"));
}

// Files cannot be carried to another page, so Tommy's opens over this one.
onDrop((dropped) => {
  computer.stop();
  const frame = Object.assign(document.createElement("iframe"), {
    src: "tommy/index.html",
    title: "Tommy’s Adventures",
    dropped,
  });
  document.body.replaceChildren(frame);
});
