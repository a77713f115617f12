import { seededRandom } from "../../src/scene/random.ts";

/** Choices that follow from one seed. */
export class Chance {
  constructor(seed) {
    this.unit = seededRandom(seed);
  }

  below(count) {
    return Math.floor(this.unit() * count);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Calls one of the functions. */
  either(...choices) {
    return this.pick(choices)();
  }

  several(most, make) {
    return Array.from({ length: this.below(most + 1) }, (_, index) => make(index));
  }
}
