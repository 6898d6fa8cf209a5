// The front page's picture is the game itself, playing a recording.

import "./front.css";

import { Computer } from "../runtime/computer.js";
import { fetchProgram } from "../runtime/program.js";

/** @param {HTMLElement} stage */
async function playDemo(stage) {
  const [module, response] = await Promise.all([fetchProgram("tommy/tommy.wasm"), fetch("tommy/attract.demo")]);
  const files = new Map([["attract.demo", new Uint8Array(await response.arrayBuffer())]]);
  const computer = new Computer(stage);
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

const stage = document.getElementById("demo");
if (stage && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
  // The still picture will do.
  playDemo(stage).catch(() => stage.classList.remove("live"));
}
