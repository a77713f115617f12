import { seededRandom } from "../../../src/scene/index.ts";

/** Choices that one seed always makes alike. */
export class Dice {
  constructor(seed) {
    this.random = seededRandom(seed);
  }

  between(low, high) {
    return low + (high - low) * this.random();
  }

  whole(low, high) {
    return Math.floor(this.between(low, high + 1));
  }

  chance(share = 0.5) {
    return this.random() < share;
  }

  pick(list) {
    return list[this.whole(0, list.length - 1)];
  }

  shuffled(list) {
    const keyed = list.map((item) => [this.random(), item]);
    return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
  }
}

/** `PLINTH_SEED` is the first seed, and `PLINTH_RUNS` how many follow on from it. */
export function seedsFrom(usual) {
  const first = Number(process.env.PLINTH_SEED ?? usual);
  return Array.from({ length: Number(process.env.PLINTH_RUNS ?? 1) }, (_, index) => first + index);
}
