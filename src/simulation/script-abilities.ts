// The abilities behind members of a script's node and world. Any plugin's system may offer them.
import type { Vector3 } from "three";
import type { ResourceReference } from "../document/index.ts";
import type { SceneNode } from "../scene/index.ts";
import { defineAbility } from "./abilities.ts";
import type { NewNode } from "./systems.ts";

/** Three numbers, in either form. In a 2D scene, Z is left out or ignored. */
export type VectorLike = { readonly x: number; readonly y: number; readonly z?: number } | readonly number[];

export interface SlideResult {
  /** How far it really went. */
  readonly moved: Vector3;
  readonly onFloor: boolean;
  readonly onCeiling: boolean;
}

/** A node's body, in world space. Lengths are metres, or pixels in 2D, where turning is about Z. */
export interface Body {
  /** Setting it, or a part of it, takes effect at once. */
  velocity: Vector3;
  /** In degrees a second. */
  angularVelocity: Vector3;
  readonly mass: number;
  readonly sleeping: boolean;
  /** Acts for the next step only. */
  applyForce(force: VectorLike, at?: VectorLike): void;
  applyTorque(torque: VectorLike): void;
  applyImpulse(impulse: VectorLike, at?: VectorLike): void;
  /** For a kinematic body: moves it as far as it can, along walls and up steps and slopes. */
  moveAndSlide(
    motion: VectorLike,
    options?: { readonly stepHeight?: number; readonly maxSlope?: number },
  ): SlideResult;
}

export interface RayOptions {
  readonly maxDistance?: number;
  /** Only colliders on one of these layers are met. */
  readonly layers?: readonly number[];
  readonly triggers?: boolean;
}

export interface PhysicsHit {
  readonly node: SceneNode;
  readonly point: Vector3;
  readonly normal: Vector3;
  readonly distance: number;
}

/** A hit on a node that is watched. */
export interface Impact {
  readonly node: SceneNode;
  readonly other: SceneNode;
  /** What the node took in one step. */
  readonly impulse: Vector3;
}

/** What a physics system offers to scripts. */
export interface Physics {
  /** The node's own body or, for an instance that has none, the first one inside it. */
  bodyOf(node: SceneNode): Body | undefined;
  /** It passes through `ignored` and all below it. */
  raycast(
    origin: Vector3,
    direction: Vector3,
    options: RayOptions,
    ignored: SceneNode | undefined,
  ): PhysicsHit | undefined;
  /** The nodes that have a dynamic or a kinematic body. */
  readonly bodies: Iterable<SceneNode>;
  /** From now on, `impacts` lists hits of at least this impulse on the node and all below it. */
  watchImpacts(node: SceneNode, least: number): void;
  /** Those of the last step. */
  readonly impacts: readonly Impact[];
  /** True if no dynamic body is awake. */
  readonly isAtRest: boolean;
}

/** A way over the navmesh, in the world. */
export interface NavPath {
  /** From the walkable point nearest to the start. Straight lines between them follow the ground. */
  readonly points: Vector3[];
  /** The indices of the points at which a link begins. It ends at the next point. */
  readonly links: number[];
  readonly length: number;
  /** False if the goal can't be reached, and the path ends as near to it as it gets. */
  readonly complete: boolean;
}

/** Steers a node that has a NavAgent. */
export interface Agent {
  /** "blocked" is as near as it gets to a goal that it can't reach. */
  readonly state: "idle" | "walking" | "crossing" | "arrived" | "blocked";
  /** The length of the path that is left. */
  readonly remaining: number;
  readonly velocity: Vector3;
  /** Walks to a point of the world, or follows a node. */
  goTo(goal: VectorLike | { readonly id: string }): void;
  /** On a link, it first gets to the other end. */
  stop(): void;
}

/** What a navigation system offers to scripts. */
export interface Navigation {
  findPath(from: Vector3, to: Vector3): NavPath | undefined;
  nearestWalkable(point: Vector3): Vector3 | undefined;
  agentOf(node: SceneNode): Agent | undefined;
}

/** What a particle system offers to scripts. Each call is about the effects of a node and of all below it. */
export interface Effects {
  play(node: SceneNode): void;
  restart(node: SceneNode): void;
  stop(node: SceneNode, clear: boolean): void;
  isPlaying(node: SceneNode): boolean;
  /** Adds a node that plays an effect, and frees it when that is over. */
  spawn(effect: string | ResourceReference, where: NewNode): SceneNode;
}

/** The values of a blackboard. A key that it does not have, or a value of another type, is an error. */
export interface Board {
  has(key: string): boolean;
  get<T = number>(key: string): T;
  set(key: string, value: number | boolean | string | VectorLike): void;
  /** Adds to a number: 1, if left out. */
  add(key: string, amount?: number): void;
}

export interface Blackboards {
  open(source: string | ResourceReference | null): Board;
}

export interface PlayOptions {
  /** False if left out: it then holds its last pose, or gives way to the graph. */
  readonly loop?: boolean;
  /** Below zero, it plays backwards. */
  readonly speed?: number;
  /** The seconds over which it takes over from what played before. */
  readonly fade?: number;
}

/** Plays the clips of a node that has an Animator. */
export interface AnimatorControls {
  readonly clipNames: readonly string[];
  /** The name of the clip, or of the graph's state. */
  readonly playing: string | undefined;
  /** Seconds into it. */
  readonly time: number;
  readonly hasEnded: boolean;
  /** Its own values of its graph's blackboard. */
  readonly blackboard: Board | undefined;
  play(clip: string, options?: PlayOptions): void;
  /** Goes back to the graph, or else to the pose that was authored. */
  stop(options?: Pick<PlayOptions, "fade">): void;
}

export interface Animators {
  /** The node's own, or else the first below it. */
  animatorOf(node: SceneNode): AnimatorControls | undefined;
}

export const PHYSICS = defineAbility<Physics>("plinth/physics");
export const NAVIGATION = defineAbility<Navigation>("plinth/navigation");
export const EFFECTS = defineAbility<Effects>("plinth/effects");
export const BLACKBOARDS = defineAbility<Blackboards>("plinth/blackboards");
export const ANIMATORS = defineAbility<Animators>("plinth/animators");
