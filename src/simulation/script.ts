import {
  defineComponent as defineSchema,
  type Fields,
  type ResourceReference,
  type Schema,
  type SchemaOptions,
  type ValuesOf,
} from "../document/index.ts";
import type { Dispose } from "../plugin/index.ts";
import type { Ability } from "./abilities.ts";
import type { ActionEvent, GameInput } from "./game-input.ts";
import type { GameNode } from "./game-node.ts";
import type { Board, VectorLike } from "./script-abilities.ts";
import type { NewNode } from "./systems.ts";

export interface SpawnOptions {
  readonly position?: VectorLike;
  readonly rotation?: VectorLike;
  readonly parent?: GameNode;
}

export const EASINGS = {
  linear: (share: number): number => share,
  in: (share: number): number => share * share,
  out: (share: number): number => share * (2 - share),
  inOut: (share: number): number => share * share * (3 - 2 * share),
};

export interface TweenOptions {
  readonly seconds: number;
  /** "inOut" if left out. */
  readonly ease?: keyof typeof EASINGS;
  /** The script's own node if left out. */
  readonly node?: GameNode;
}

/** The running world, as one script has it. Its timers, tweens and listeners end with its node. */
export interface World {
  /** Seconds since the scene began. */
  readonly time: number;
  /** True in a script that is running while its scene is edited. */
  readonly isEditing: boolean;
  /** True in Play and in a game, and false in Simulate. */
  readonly isPlaying: boolean;
  readonly input: GameInput;
  /** By id, or else the first with this name. */
  find(idOrName: string): GameNode | undefined;
  inGroup(group: string): GameNode[];
  withComponent(component: string | Schema): GameNode[];
  /** Adds a prefab or a model by its path, or a node in the file's form. It resolves when that has loaded. */
  spawn(source: string | NewNode, options?: SpawnOptions): Promise<GameNode>;
  /** Plays a particle effect, by its path or a field's value, on a new node that is freed when the effect is over. */
  spawnEffect(effect: string | ResourceReference, options?: SpawnOptions): GameNode;
  /** What a plugin's system offers. It throws if none does. */
  use<T>(ability: Ability<T>): T;
  /** The game-wide values of a blackboard, by its path or a field's value. A file's last from scene to scene. */
  blackboard(source: string | ResourceReference | null): Board;
  /** The values of a data asset, by its path or a field's value, with defaults filled in. They can't be changed. */
  data<F extends Fields>(type: Schema<F>, source: string | ResourceReference | null): ValuesOf<F>;
  /** Each of these three gives a function that ends it. */
  after(seconds: number, callback: () => void): Dispose;
  every(seconds: number, callback: () => void): Dispose;
  on<T = unknown>(signal: string, listener: (value: T, sender: GameNode) => void): Dispose;
  emit(signal: string, value?: unknown): void;
  /** Eases a number or a vector, by a path such as "position.y". A later tween of the same value takes over. */
  tween(path: string, to: number | VectorLike, options: TweenOptions): Promise<void>;
  /** From 0 up to 1. Each run gives the same sequence. */
  random(): number;
  /** Ends this scene after the frame, and starts another. Only Play does. */
  changeScene(path: string): void;
}

/** A node with one of its scripts. */
export type Self<F extends Fields = Fields, S = unknown> = GameNode & {
  /** Setting one changes the running node. */
  readonly fields: { -readonly [K in keyof F]: ValuesOf<F>[K] };
  readonly state: S;
  readonly world: World;
};

export interface Callbacks<F extends Fields = Fields, S = unknown> {
  /** Makes what one node's script remembers between callbacks. It is never saved. */
  state?(): S;
  /** Also runs `ready`, `process` and `exit` while the scene is edited. What they change is shown and never saved. */
  readonly runInEditor?: boolean;
  ready?(self: Self<F, S>): unknown;
  /** Once a frame. */
  process?(self: Self<F, S>, seconds: number): unknown;
  /** Before each step of physics, sixty times a second. */
  physicsProcess?(self: Self<F, S>, seconds: number): unknown;
  input?(self: Self<F, S>, event: ActionEvent): unknown;
  collisionEnter?(self: Self<F, S>, other: GameNode): unknown;
  collisionExit?(self: Self<F, S>, other: GameNode): unknown;
  /** Both the trigger and what enters it get these. */
  triggerEnter?(self: Self<F, S>, other: GameNode): unknown;
  triggerExit?(self: Self<F, S>, other: GameNode): unknown;
  /** When its node is freed, the scene changes or the run stops. */
  exit?(self: Self<F, S>): unknown;
}

export type Script<F extends Fields = Fields, S = unknown> = Schema<F> & Callbacks<F, S>;

export const CALLBACK_NAMES = [
  "ready",
  "process",
  "physicsProcess",
  "input",
  "collisionEnter",
  "collisionExit",
  "triggerEnter",
  "triggerExit",
  "exit",
] as const;
export type CallbackName = (typeof CALLBACK_NAMES)[number];

/** Declares a component, with any callbacks for when its scene runs. */
export function defineComponent<F extends Fields = Record<never, never>, S = Record<string, unknown>>(
  options: Omit<SchemaOptions<F>, "fields"> & { readonly fields?: F } & Callbacks<NoInfer<F>, S>,
): Script<F, S> {
  return defineSchema({ ...options, fields: options.fields ?? ({} as F) });
}
