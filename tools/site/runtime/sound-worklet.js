// The audio thread's side of `sound.js`.

import { Playback } from "./playback.js";

registerProcessor(
  "playback",
  class extends AudioWorkletProcessor {
    #playback = new Playback();

    constructor() {
      super();
      this.port.onmessage = (event) => this.#playback.queue(event.data);
    }

    /**
     * @param {Float32Array[][]} _inputs
     * @param {Float32Array[][]} outputs
     */
    process(_inputs, [[output]]) {
      this.#playback.fill(output);
      return true;
    }
  },
);
