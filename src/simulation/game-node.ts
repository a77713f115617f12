import { Matrix4, Vector3 } from "three";
import {
  componentTypes,
  copyAsJson,
  type Fields,
  isList,
  type Json,
  nodeWithDefaults,
  own,
  readValues,
  type Schema,
  type ValuesOf,
  valueAt,
} from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { anglesNear, type Pose, poseOf, type SceneNode, withDescendants, worldAxes } from "../scene/index.ts";
import { liveVector, toVector } from "./live-vector.ts";
import {
  type Agent,
  ANIMATORS,
  type AnimatorControls,
  type Board,
  type Body,
  EFFECTS,
  type Effects,
  NAVIGATION,
  type Navigation,
  type NavPath,
  PHYSICS,
  type RayOptions,
  type VectorLike,
} from "./script-abilities.ts";
import type { Simulation } from "./simulation.ts";

export interface RayHit {
  readonly node: GameNode;
  readonly point: Vector3;
  readonly normal: Vector3;
  readonly distance: number;
}

const UP = new Vector3(0, 1, 0);
const AXIS_NAMES = ["x", "y", "z"];

function partOf(value: Json | undefined, key: string): Json | undefined {
  return isList(value) && AXIS_NAMES.includes(key) ? value[AXIS_NAMES.indexOf(key)] : valueAt(value, [key]);
}

/** A node of the running world, as scripts have it. */
export class GameNode {
  /** @internal */
  constructor(
    /** @internal */
    readonly simulation: Simulation,
    /** @internal */
    readonly sceneNode: SceneNode,
  ) {}

  get id(): string {
    return this.sceneNode.id;
  }

  get name(): string {
    return this.sceneNode.label;
  }

  /** False once it has been freed. Changing it then does nothing. */
  get alive(): boolean {
    return this.simulation.scene.node(this.id) === this.sceneNode;
  }

  get parent(): GameNode | undefined {
    const { parent } = this.sceneNode;
    return parent?.parent && this.simulation.gameNode(parent);
  }

  get children(): GameNode[] {
    return this.sceneNode.children.map((child) => this.simulation.gameNode(child));
  }

  get groups(): readonly string[] {
    return this.sceneNode.record.groups ?? [];
  }

  get hidden(): boolean {
    return this.sceneNode.record.hidden === true;
  }

  set hidden(value: boolean) {
    this.set("hidden", value);
  }

  /** From its parent. Changing a part of it, as in `position.y += 1`, moves the node. */
  get position(): Vector3 {
    return this.localVector("position");
  }

  set position(value: VectorLike) {
    this.setLocal("position", value);
  }

  /** In degrees, as in the Inspector. */
  get rotation(): Vector3 {
    return this.localVector("rotation");
  }

  set rotation(value: VectorLike) {
    this.setLocal("rotation", value);
  }

  get scale(): Vector3 {
    return this.localVector("scale");
  }

  set scale(value: VectorLike) {
    this.setLocal("scale", value);
  }

  get worldPosition(): Vector3 {
    return liveVector(this.fresh.worldPosition().toArray(), (value) => {
      this.worldPosition = value;
    });
  }

  set worldPosition(value: VectorLike) {
    this.position = toVector(value, "worldPosition").applyMatrix4(this.parentMatrix().invert());
  }

  /** Its own -Z, in the world. */
  get forward(): Vector3 {
    return worldAxes(this.fresh)[2].negate();
  }

  get right(): Vector3 {
    return worldAxes(this.fresh)[0];
  }

  get up(): Vector3 {
    return worldAxes(this.fresh)[1];
  }

  /** Undefined unless it has a rigid body or, for an instance, holds one. */
  get body(): Body | undefined {
    return this.simulation.abilities.find(PHYSICS)?.bodyOf(this.sceneNode);
  }

  /** Undefined unless it has a NavAgent. */
  get agent(): Agent | undefined {
    return this.simulation.abilities.find(NAVIGATION)?.agentOf(this.sceneNode);
  }

  /** Its own Animator, or else the first below it. */
  get animator(): AnimatorControls | undefined {
    return this.simulation.abilities.find(ANIMATORS)?.animatorOf(this.sceneNode);
  }

  /** The values that drive that Animator's graph. */
  get blackboard(): Board | undefined {
    return this.animator?.blackboard;
  }

  /** Turns its forward towards a point of the world. */
  lookAt(point: VectorLike): void {
    const turn = new Matrix4().lookAt(this.fresh.worldPosition(), toVector(point, "The point"), UP);
    const local = turn.premultiply(new Matrix4().extractRotation(this.parentMatrix()).transpose());
    this.rotation = anglesNear(local, poseOf(this.sceneNode.record).rotation);
  }

  has(component: string | Schema): boolean {
    return (
      own(this.sceneNode.record.components, typeof component === "string" ? component : component.name) !==
      undefined
    );
  }

  /** A component's values. Setting one changes the running node. */
  fieldsOf<F extends Fields>(component: Schema<F>): { -readonly [K in keyof F]: ValuesOf<F>[K] } | undefined {
    if (!this.has(component)) return undefined;
    const { name } = component;
    const read = (): ValuesOf<F> =>
      readValues(
        (this.simulation.scene.registry.find(componentTypes, name) ?? component) as Schema<F>,
        own(this.sceneNode.record.components, name),
      );
    return new Proxy(read(), {
      get: (_, key) => Reflect.get(read(), key),
      set: (_, key, value) => {
        this.set(`components.${name}.${String(key)}`, value);
        return true;
      },
    });
  }

  /** A copy of any value, by a path such as "components.PointLight.range". */
  get(path: string): Json | undefined {
    const found = path
      .split(".")
      .reduce(partOf, nodeWithDefaults(this.simulation.scene.registry, this.fresh.record));
    // Records and defaults are shared, with other nodes and in Node with the editor.
    return typeof found === "object" ? structuredClone(found) : found;
  }

  set(path: string, value: unknown): void {
    const plain = value instanceof Vector3 ? value.toArray() : value;
    if (this.alive) this.simulation.set(this.sceneNode, path, copyAsJson(plain, path));
  }

  /** The first node below it with this name. */
  child(name: string): GameNode | undefined {
    const found = withDescendants(this.sceneNode.children).find((node) => node.label === name);
    return found && this.simulation.gameNode(found);
  }

  /** The first collider along a ray. It passes through this node and all below it. */
  raycast(origin: VectorLike, direction: VectorLike, options: RayOptions = {}): RayHit | undefined {
    const { simulation } = this;
    const way = toVector(direction, "The direction");
    if (way.lengthSq() === 0) throw new UserError("A ray needs a direction.");
    const hit = simulation.abilities
      .find(PHYSICS)
      ?.raycast(toVector(origin, "The origin"), way.normalize(), options, this.sceneNode);
    return hit && { ...hit, node: simulation.gameNode(hit.node) };
  }

  /** A way over the navmesh, from where it is unless `from` is given. Undefined if either end is far from the mesh. */
  findPath(to: VectorLike, from: VectorLike = this.worldPosition): NavPath | undefined {
    return this.navigation.findPath(toVector(from, "The start"), toVector(to, "The goal"));
  }

  /** The nearest point of the navmesh. Undefined if that is far off. */
  nearestWalkable(point: VectorLike = this.worldPosition): Vector3 | undefined {
    return this.navigation.nearestWalkable(toVector(point, "The point"));
  }

  /** Plays its AudioSource, or else this sound file or effect from where the node is. Only Play has sound. */
  playSound(
    file?: string | { readonly path?: string; readonly asset?: string; readonly res?: string } | null,
    { volume = 1 } = {},
  ): void {
    const reference = typeof file === "string" ? { path: file } : file;
    this.simulation.send({
      type: "sound",
      action: "play",
      node: this.id,
      volume,
      ...(reference && { file: { ...reference } }),
    });
  }

  stopSound(): void {
    this.simulation.send({ type: "sound", action: "stop", node: this.id });
  }

  /** Starts its particle effects, and those below it. One that loops and is playing goes on as it is. */
  playEffect(): void {
    if (this.alive) this.effects.play(this.sceneNode);
  }

  /** Drops the particles that are alive, and plays from the start. */
  restartEffect(): void {
    if (this.alive) this.effects.restart(this.sceneNode);
  }

  /** No more are born. Those that are alive live out their time, unless `clear` is set. */
  stopEffect({ clear = false } = {}): void {
    if (this.alive) this.effects.stop(this.sceneNode, clear);
  }

  /** True until the last particle is gone. */
  get isEffectPlaying(): boolean {
    return this.alive && this.effects.isPlaying(this.sceneNode);
  }

  /** Takes it out of the world, with all below it, when the callbacks that are running have ended. */
  free(): void {
    this.simulation.free(this.sceneNode);
  }

  private get navigation(): Navigation {
    return this.simulation.abilities.require(NAVIGATION, "There is no navmesh here to search.");
  }

  private get effects(): Effects {
    return this.simulation.abilities.require(EFFECTS);
  }

  private get fresh(): SceneNode {
    this.simulation.flush();
    return this.sceneNode;
  }

  private parentMatrix(): Matrix4 {
    return this.fresh.parent?.worldMatrix() ?? new Matrix4();
  }

  private localVector(key: keyof Pose): Vector3 {
    return liveVector(poseOf(this.fresh.record)[key], (value) => this.setLocal(key, value));
  }

  private setLocal(key: keyof Pose, value: VectorLike): void {
    if (this.alive) this.simulation.setPose(this.sceneNode, key, toVector(value, key).toArray());
  }
}
