import { Quaternion } from "three";
import { Placement } from "./placement.ts";

const NUMBERS = 7;
const later = new Placement();
const earlierTurn = new Quaternion();

/**
 * A body's placement after the last step and the one before. Each awake body's is written and read at every step,
 * and a single array costs a fraction of the trips to memory that vectors and quaternions do.
 */
export class Track {
  private readonly numbers = new Array<number>(NUMBERS * 2).fill(0);

  latest(target = new Placement()): Placement {
    target.position.fromArray(this.numbers);
    target.turn.fromArray(this.numbers, 3);
    return target;
  }

  /** Gives false if it is where it was. */
  advance({ position, turn }: Placement): boolean {
    const { numbers } = this;
    for (let index = 0; index < NUMBERS; index++) numbers[NUMBERS + index] = numbers[index] as number;
    position.toArray(numbers);
    turn.toArray(numbers, 3);
    for (let index = 0; index < NUMBERS; index++)
      if (numbers[NUMBERS + index] !== numbers[index]) return true;
    return false;
  }

  /** Sets a part of both placements, so that no way to it is shown. */
  jump(part: "position" | "turn", to: Placement): void {
    for (const start of [0, NUMBERS]) to[part].toArray(this.numbers, start + (part === "turn" ? 3 : 0));
  }

  between(share: number, target: Placement): Placement {
    this.latest(later);
    target.position.fromArray(this.numbers, NUMBERS).lerp(later.position, share);
    target.turn.slerpQuaternions(earlierTurn.fromArray(this.numbers, NUMBERS + 3), later.turn, share);
    return target;
  }
}
