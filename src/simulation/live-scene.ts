import type { Document, Json, NodeRecord, Vec3 } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Project } from "../project/index.ts";
import { type Pose, poseOf, Scene, type SceneNode, withDescendants } from "../scene/index.ts";
import { FrameWriter, type Move } from "./frame-writer.ts";
import { applyChange, type LiveChange, withLivePose } from "./frames.ts";
import { changesToAdd, changesToSet } from "./live-edits.ts";
import type { LiveValues } from "./live-values.ts";
import type { NewNode } from "./systems.ts";

const NOWHERE: Vec3 = [0, 0, 0];

/**
 * The nodes of a running world, and the ways to change them. Each change goes both into its own scene and into the
 * next frame. `Simulation` adds the time, the systems and the scripts.
 */
export abstract class LiveScene {
  readonly scene: Scene;
  /** True while `scene.changed` tells only of poses that a system placed. */
  isPlacing = false;
  /** True while `scene.changed` tells only of poses, whoever changed them. */
  isMoving = false;
  /** False if its own scene is the one that is drawn, so that frames need not carry what animation has posed. */
  isMirrored = true;
  protected readonly writer = new FrameWriter();
  private readonly byName = new Map<string, SceneNode>();
  private readonly placed: Move[] = [];
  private spawned = 0;

  constructor(
    readonly project: Project,
    document: Document,
  ) {
    this.scene = new Scene(project.registry, document, project.templates, project.assets);
  }

  /** For systems. The scene takes the pose in only when it is next read, so an unwatched body costs little. */
  place(node: SceneNode, position: Vec3, rotation: Vec3): void {
    const move = this.writer.move(node, position, rotation);
    if (!move.isUnshown) this.placed.push(move);
    move.isUnshown = true;
  }

  /** Brings the scene's records and matrices up to date with what the systems have moved. */
  flush(): void {
    this.askSystemsToPlace();
    if (this.placed.length === 0) return;
    for (const move of this.placed) move.isUnshown = false;
    const alive = this.placed.splice(0).filter(({ node }) => node.parent);
    this.isPlacing = this.isMoving = true;
    this.scene.showLive(
      alive.map(({ node, pose: [x, y, z, ...rotation] }) => withLivePose(node.record, [x, y, z], rotation)),
    );
    this.isPlacing = this.isMoving = false;
  }

  /** For systems, after a `flush`. Physics follows, as it does a script's changes. */
  show({ records, changes, restyled }: LiveValues): void {
    const moved: NodeRecord[] = [];
    for (const [node, record] of records) {
      if (
        this.isMirrored &&
        (record.position !== node.record.position || record.rotation !== node.record.rotation)
      )
        this.writer.move(node, record.position ?? NOWHERE, record.rotation ?? NOWHERE);
      if (restyled.size === 0 || !restyled.has(node)) moved.push(record);
    }
    for (const change of changes) this.writer.changes.push(change);
    this.isMoving = true;
    this.scene.showLive(moved);
    this.isMoving = false;
    this.scene.showLive([...restyled].flatMap((node) => records.get(node) ?? []));
  }

  set(node: SceneNode, path: string | readonly string[], value: Json): void {
    this.flush();
    for (const change of changesToSet(this.scene, node, path, value)) {
      const [key] = "set" in change && change.set === node.id ? change.path : [];
      if (key === "position" || key === "rotation")
        this.setPose(
          node,
          key,
          (("value" in change ? change.value : undefined) as Vec3 | undefined) ?? NOWHERE,
        );
      else this.change(change);
    }
  }

  setPose(node: SceneNode, key: keyof Pose, value: Vec3): void {
    this.flush();
    const { position, rotation }: Pose = Object.assign(poseOf(node.record), { [key]: value });
    this.isMoving = true;
    if (key === "scale") this.change({ set: node.id, path: [key], value });
    else {
      this.writer.move(node, position, rotation);
      this.scene.showLive([withLivePose(node.record, position, rotation)]);
    }
    this.isMoving = false;
  }

  add(node: NewNode): SceneNode {
    this.flush();
    const id = node.id ?? `spawned-${++this.spawned}`;
    for (const change of changesToAdd(this.scene, node, id)) this.change(change);
    return this.scene.requireNode(id);
  }

  /** For systems: moves a node to the top level, with the pose that it is to have there. */
  detach(node: SceneNode, pose: Pose): void {
    for (const [key, value] of Object.entries({ parent: undefined, ...pose }))
      this.change({ set: node.id, path: [key], value });
  }

  async whenLoaded(node: SceneNode): Promise<void> {
    await this.project.work.settled();
    const state = this.scene.instanceState(node);
    if (state?.status === "failed") throw new UserError(state.message);
  }

  /** Scripts ask at each frame, so an answer is kept for as long as it holds. */
  named(name: string): SceneNode | undefined {
    const known = this.byName.get(name);
    if (known?.parent && known.label === name && this.scene.node(known.id) === known) return known;
    const found = withDescendants(this.scene.root.children).find((node) => node.label === name);
    if (found) this.byName.set(name, found);
    return found;
  }

  protected change(change: LiveChange): void {
    this.writer.changes.push(change);
    applyChange(this.scene, change);
  }

  /** Has `place` called for each pose that is due. */
  protected abstract askSystemsToPlace(): void;
}
