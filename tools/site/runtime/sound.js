// A program's sound, from the user's first gesture on.

import { onGesture } from "./gestures.js";
import { Playback, SAMPLE_RATE } from "./playback.js";

const FALLBACK_BLOCK = 1024;

export class Sound {
  isMuted = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {((samples: Int16Array) => void) | undefined} */
  #queue;

  /**
   * @param {string | URL} worklet the address of `sound-worklet.js`
   * @param {(error: unknown) => void} onFailure
   */
  constructor(worklet, onFailure) {
    /** @type {Promise<void> | undefined} */
    let opening;
    onGesture(() => {
      opening ??= this.#open(worklet).catch(onFailure);
      // The system may suspend it too, as for a phone call.
      this.#context?.resume().catch(() => {});
    });
  }

  /** @param {Int16Array} samples */
  play(samples) {
    if (this.#context?.state === "running" && !this.isMuted) this.#queue?.(samples.slice());
  }

  /** @param {string | URL} worklet */
  async #open(worklet) {
    const context = (this.#context = new AudioContext({ sampleRate: SAMPLE_RATE }));
    // Only HTTPS and localhost have worklets, and a phone that tries a site at home has neither.
    if (context.audioWorklet) {
      await context.audioWorklet.addModule(worklet);
      const node = new AudioWorkletNode(context, "playback", { numberOfInputs: 0, outputChannelCount: [1] });
      node.connect(context.destination);
      this.#queue = (samples) => node.port.postMessage(samples, [samples.buffer]);
    } else {
      const playback = new Playback();
      const node = context.createScriptProcessor(FALLBACK_BLOCK, 0, 1);
      node.onaudioprocess = (event) => playback.fill(event.outputBuffer.getChannelData(0));
      node.connect(context.destination);
      this.#queue = (samples) => playback.queue(samples);
    }
  }
}
