import { type Field, type Json, jsonEqual, type Vec3 } from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { numbersOf, shownValue, sizeOf, valueFrom } from "./animatable.ts";
import { type Channel, holdsOnly, keyAt, sample } from "./channel.ts";
import { nodeAt } from "./node-paths.ts";
import type { PlayableClip } from "./playable-clips.ts";
import { anglesOf, dotOfTurns, turnOf } from "./turns.ts";

/** Gets each value that a pose changes. */
export type PoseWriter = (node: SceneNode, path: readonly string[], value: Json) => void;

const sampled = new Float64Array(4);

/** One value of one node, and what the clips of this frame have made of it so far. */
class Slot {
  readonly isRotation: boolean;
  /** As a turn, for a rotation. */
  readonly restNumbers: readonly number[];
  private readonly sum: Float64Array;
  private readonly shown: Float64Array;
  private weight = 0;
  private isDriven = false;
  /** What can't be blended goes to the heaviest clip. A rotation that one clip has to itself keeps its angles. */
  private whole: Json | undefined;
  private wholeWeight = 0;
  private shownWhole: Json | undefined;

  constructor(
    readonly node: SceneNode,
    readonly path: readonly string[],
    private readonly spec: Field,
    readonly rest: Json,
  ) {
    this.isRotation = path[0] === "rotation";
    const numbers = sizeOf(spec) > 0 ? numbersOf(spec, rest) : [];
    this.restNumbers = this.isRotation ? turnOf(numbers) : numbers;
    this.sum = new Float64Array(this.restNumbers.length);
    this.shown = new Float64Array(this.restNumbers.length).fill(Number.NaN);
  }

  add(channel: Channel, time: number, weight: number): void {
    if (channel.states) {
      this.offerWhole(channel.states[keyAt(channel, time)] as Json, weight);
      this.weight += weight;
      return;
    }
    sample(channel, time, sampled);
    if (this.isRotation && !channel.isTurn) {
      if (weight > 1 - 1e-9) this.offerWhole([sampled[0], sampled[1], sampled[2]] as Vec3, weight);
      sampled.set(turnOf(sampled));
    }
    this.addNumbers(sampled, weight);
  }

  /** What the clips leave of the whole weight goes to the rest value. It writes only a value that has changed. */
  finish(write: PoseWriter): void {
    const { weight, sum } = this;
    if (weight === 0 && !this.isDriven) return;
    this.isDriven = weight > 0;
    if (weight < 1 - 1e-9) {
      if (sum.length === 0 || weight === 0) this.offerWhole(this.rest, 1 - weight);
      this.addNumbers(this.restNumbers, 1 - weight);
    }
    if (this.hasChanged())
      write(this.node, this.path, this.whole === undefined ? this.blended() : this.whole);
    this.weight = this.wholeWeight = 0;
    this.whole = undefined;
    sum.fill(0);
  }

  private blended(): Json {
    const { sum } = this;
    if (this.isRotation) return anglesOf(sum);
    return this.path.length === 1
      ? [sum[0] as number, sum[1] as number, sum[2] as number]
      : valueFrom(this.spec, sum);
  }

  private hasChanged(): boolean {
    const { sum, shown, whole } = this;
    let changed = whole !== undefined && !jsonEqual(whole, this.shownWhole);
    for (let part = 0; part < sum.length; part++) changed ||= sum[part] !== shown[part];
    shown.set(sum);
    this.shownWhole = whole;
    return changed;
  }

  private offerWhole(value: Json, weight: number): void {
    if (weight <= this.wholeWeight) return;
    this.whole = value;
    this.wholeWeight = weight;
  }

  private addNumbers(numbers: ArrayLike<number>, weight: number): void {
    const { sum } = this;
    // A turn and its negative are the same turn, and would cancel.
    const signed = this.isRotation && dotOfTurns(sum, 0, numbers, 0) < 0 ? -weight : weight;
    for (let part = 0; part < sum.length; part++) (sum[part] as number) += (numbers[part] as number) * signed;
    this.weight += weight;
  }
}

/** Blends clips into values for the nodes below one root. What no clip drives any more goes back to how it was authored. */
export class Poser {
  private readonly slots: Slot[] = [];
  private readonly byNode = new Map<SceneNode, Map<string, Slot>>();
  private bindings = new WeakMap<PlayableClip, readonly { channel: Channel; slot: Slot }[]>();
  /** True if some track found no node, which may come later. */
  isLacking = false;

  constructor(
    private readonly scene: Scene,
    private readonly root: SceneNode,
  ) {}

  /** The weights of one pose add up to at most 1. */
  add(clip: PlayableClip, time: number, weight: number): void {
    if (weight <= 0) return;
    for (const { channel, slot } of this.bindings.get(clip) ?? this.bind(clip))
      slot.add(channel, time, weight);
  }

  finish(write: PoseWriter): void {
    for (const slot of this.slots) slot.finish(write);
  }

  /** Looks for the tracks' nodes again. */
  rebind(): void {
    this.bindings = new WeakMap();
    this.isLacking = false;
  }

  private bind(clip: PlayableClip): readonly { channel: Channel; slot: Slot }[] {
    const bound = new Map<Slot, Channel>();
    for (const channel of clip.channels) {
      const slot = this.slotFor(channel);
      this.isLacking ||= !slot;
      const rest = slot?.isRotation && !channel.isTurn ? (slot.rest as Vec3) : slot?.restNumbers;
      if (slot && rest && !holdsOnly(channel, rest)) bound.set(slot, channel);
    }
    for (const slot of bound.keys()) if (!this.slots.includes(slot)) this.slots.push(slot);
    const bindings = Array.from(bound, ([slot, channel]) => ({ slot, channel }));
    this.bindings.set(clip, bindings);
    return bindings;
  }

  private slotFor({ node: where, path, spec }: Channel): Slot | undefined {
    const { scene } = this;
    const node = nodeAt(scene, this.root, where);
    if (!node) return undefined;
    const slots = this.byNode.get(node) ?? new Map<string, Slot>();
    const known = slots.get(path.join("."));
    if (known) return known;
    const rest = shownValue(scene.registry, scene.authoredRecord(node.id) ?? node.record, path);
    if (rest === undefined) return undefined;
    const slot = new Slot(node, path, spec, rest);
    this.byNode.set(node, slots.set(path.join("."), slot));
    return slot;
  }
}
