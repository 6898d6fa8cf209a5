import assert from "node:assert/strict";
import test from "node:test";

import { Playback, SAMPLE_RATE } from "../runtime/playback.js";

const FRAME = 685;
/** The steepest step of the test tone, with room for a fade on top. */
const SMOOTH = 0.012;

/** Feeds a tone in whole frames at the display's ticks, as much as `produced` says by each time. */
function listen({ seconds, hertz = 60, block = 128, produced }) {
  const playback = new Playback();
  const output = new Float32Array(block);
  const heard = { gaps: 0, steepest: 0, longestDelay: 0, isPlaying: false };
  let [fed, last] = [0, 0];
  for (let played = 0; played < seconds * SAMPLE_RATE; played += block) {
    const tick = Math.floor((played / SAMPLE_RATE) * hertz) / hertz;
    for (; fed + FRAME <= produced(tick) * SAMPLE_RATE; fed += FRAME) {
      playback.queue(
        new Int16Array(FRAME).map((_, at) => 16384 * Math.sin((2 * Math.PI * 100 * (fed + at)) / SAMPLE_RATE)),
      );
    }
    playback.fill(output);
    for (const value of output) [heard.steepest, last] = [Math.max(heard.steepest, Math.abs(value - last)), value];
    const isPlaying = output.some((value) => value !== 0);
    heard.gaps += Number(heard.isPlaying && !isPlaying);
    heard.isPlaying = isPlaying;
    heard.longestDelay = Math.max(heard.longestDelay, playback.queued / SAMPLE_RATE);
  }
  assert(heard.isPlaying && heard.steepest < SMOOTH, JSON.stringify(heard));
  return { ...heard, finalDelay: playback.queued / SAMPLE_RATE };
}

test("clocks that drift cause neither gaps nor a growing delay", () => {
  for (const [speed, hertz, block] of [
    [0.999, 60, 128],
    [1.001, 144, 128],
    [1, 30, 128],
    [1.001, 60, 1024],
  ]) {
    const { gaps, longestDelay } = listen({ seconds: 90, hertz, block, produced: (time) => time * speed });
    assert(gaps === 0 && longestDelay < 0.085, `${gaps} gaps and ${longestDelay} s at ${speed} on ${hertz} Hz`);
  }
});

test("a pause fades out and in", () => {
  assert.equal(listen({ seconds: 3, produced: (time) => Math.min(time, 1.003) + Math.max(time - 2, 0) }).gaps, 1);
});

test("a backlog is skipped without a click", () => {
  const playback = listen({ seconds: 4, produced: (time) => (time < 1 ? time : time + 0.503) });
  assert(playback.finalDelay < 0.085);
});
