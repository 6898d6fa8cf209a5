// Carries samples from the display's clock to the sound card's.
//
// The two never quite agree, so now and then a block is played one sample long or short. When the
// queue runs dry or far over all the same, the sound fades out and in again.

export const SAMPLE_RATE = 48000;

// Lengths are in samples.
const MS = SAMPLE_RATE / 1000;
const CAPACITY = 1000 * MS;
const FADE = 4 * MS;
/** The queue's length to aim for. It grows each time that it is too little, and slowly shrinks. */
const MARGIN = { least: 45 * MS, growth: 20 * MS, greatest: 140 * MS, shrinkage: 0.001 };
/** With this much too much in the queue, skipping is better than lagging. */
const GREATEST_EXCESS = 120 * MS;
/** The queue fills in bursts, so its length is averaged over this long. */
const AVERAGING = 1000 * MS;
/** An excess is worked off over about this long. */
const CORRECTION = 8000 * MS;

export class Playback {
  #ring = new Float32Array(CAPACITY);
  #written = 0;
  #read = 0;
  /** @type {"waiting" | "playing" | "fading"} */
  #state = "waiting";
  #gain = 0;
  #margin = MARGIN.least;
  #averageExcess = 0;
  /** The samples that should have been dropped by now, or if negative added. */
  #slip = 0;

  get queued() {
    return this.#written - this.#read;
  }

  /** @param {Int16Array} samples */
  queue(samples) {
    for (const sample of samples) this.#ring[this.#written++ % CAPACITY] = sample / 32768;
  }

  /** @param {Float32Array} block */
  fill(block) {
    const count = block.length + this.#regulate(block.length);
    block.fill(0);
    if (this.#state === "waiting") return;
    for (let index = 0; index < block.length; index += 1) {
      const position = (index * count) / block.length;
      const whole = Math.floor(position);
      // The fade starts while there are still samples to fade.
      if (this.#state === "playing" && this.queued - whole <= FADE + 2) {
        this.#state = "fading";
        this.#margin = Math.min(this.#margin + MARGIN.growth, MARGIN.greatest);
      }
      this.#gain = Math.min(this.#gain + (this.#state === "playing" ? 1 : -1) / FADE, 1);
      if (this.#gain <= 0) {
        [this.#state, this.#gain] = ["waiting", 0];
        break;
      }
      const [left, right] = [this.#sample(whole), this.#sample(whole + 1)];
      block[index] = (left + (right - left) * (position - whole)) * this.#gain;
    }
    this.#read = Math.min(this.#read + count, this.#written);
  }

  /** @param {number} ahead */
  #sample(ahead) {
    return this.#ring[Math.min(this.#read + ahead, this.#written - 1) % CAPACITY];
  }

  /**
   * Decides how to play the next block.
   * @param {number} length
   * @returns {number} how many samples more than that to take
   */
  #regulate(length) {
    const excess = this.queued - length - this.#margin;
    if (this.#state === "waiting" && excess >= 0) {
      this.#read += Math.floor(excess);
      [this.#state, this.#averageExcess] = ["playing", 0];
    } else if (this.#state === "playing" && excess > GREATEST_EXCESS) {
      this.#state = "fading";
    } else if (this.#state === "playing") {
      this.#margin = Math.max(this.#margin - MARGIN.shrinkage * length, MARGIN.least);
      this.#averageExcess += ((excess - this.#averageExcess) * length) / AVERAGING;
      this.#slip += (this.#averageExcess * length) / CORRECTION;
    }
    const slip = Math.trunc(this.#slip);
    this.#slip -= slip;
    return slip;
  }
}
