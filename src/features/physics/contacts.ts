import type { SceneNode } from "../../scene/index.ts";
import type { Simulation } from "../../simulation/index.ts";
import type { Piece } from "./colliders.ts";

interface Pair {
  readonly key: string;
  readonly kind: "collision" | "trigger";
  readonly first: SceneNode;
  readonly second: SceneNode;
  /** How many of their colliders touch. */
  touches: number;
  isReported: boolean;
}

/** Turns the touches of colliders into those of nodes. A collider that is remade in place makes no news. */
export class Contacts {
  private readonly pairs = new Map<string, Pair>();
  /** By the two handles, as a collider may be gone by the time that its touch is said to end. */
  private readonly touching = new Map<string, Pair>();
  private readonly changed = new Set<Pair>();

  constructor(private readonly pieceOf: (handle: number) => Piece | undefined) {}

  hear(first: number, second: number, started: boolean): void {
    const key = `${Math.min(first, second)} ${Math.max(first, second)}`;
    if (started === this.touching.has(key)) return;
    const pair = started ? this.pairOf(this.pieceOf(first), this.pieceOf(second)) : this.touching.get(key);
    if (!pair) return;
    if (started) this.touching.set(key, pair);
    else this.touching.delete(key);
    pair.touches += started ? 1 : -1;
    this.changed.add(pair);
  }

  report(simulation: Simulation): void {
    for (const pair of this.changed) {
      const isTouching = pair.touches > 0;
      if (isTouching !== pair.isReported)
        simulation.reportContact(`${pair.kind}${isTouching ? "Enter" : "Exit"}`, pair.first, pair.second);
      pair.isReported = isTouching;
      if (!isTouching) this.pairs.delete(pair.key);
    }
    this.changed.clear();
  }

  private pairOf(one: Piece | undefined, other: Piece | undefined): Pair | undefined {
    if (!one || !other || one.owner === other.owner) return undefined;
    const kind = one.settings.trigger || other.settings.trigger ? "trigger" : "collision";
    const key = `${kind} ${[one.owner.id, other.owner.id].sort().join(" ")}`;
    const pair = this.pairs.get(key) ?? {
      key,
      kind,
      first: one.owner,
      second: other.owner,
      touches: 0,
      isReported: false,
    };
    this.pairs.set(key, pair);
    return pair;
  }
}
