import type { Matrix4 } from "three";
import { decodeText, readScene } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Project } from "../../project/index.ts";
import { ClaimedObjects, type SharedMaterials, World } from "../../render/index.ts";
import { decomposeNear, poseOf, type SceneNode } from "../../scene/index.ts";
import { type InputBatch, Simulation, type WorldEvent } from "../../simulation/index.ts";

/** One scene of a game. What steps and what is drawn are the same nodes, since they share a thread. */
export class RunningScene {
  readonly world: World;
  readonly claims: ClaimedObjects;

  private constructor(
    readonly path: string,
    readonly simulation: Simulation,
    materials: SharedMaterials,
  ) {
    this.world = new World(simulation.scene, materials);
    this.claims = new ClaimedObjects(simulation.scene, this.world);
  }

  /** Resolves when its models and textures have loaded. No script has run yet. */
  static async load(project: Project, path: string, materials: SharedMaterials): Promise<RunningScene> {
    const file = await project.files.read(path);
    if (!file) throw new UserError(`${path} is not in the game. List it under "scenes" in plinth.json.`);
    const { document } = readScene(project.registry, decodeText(file.bytes, path), path);
    const simulation = new Simulation(project, document, { kind: "play" });
    simulation.isMirrored = false;
    await project.work.settled();
    const scene = new RunningScene(path, simulation, materials);
    await project.work.settled();
    return scene;
  }

  /** Gives what the scripts asked of the page meanwhile. */
  advance(seconds: number, input: InputBatch | undefined): readonly WorldEvent[] {
    const { simulation } = this;
    this.claims.takeMoves((node, matrix) => this.moveTo(node, matrix));
    simulation.advance(seconds, input);
    const { events } = simulation.takeFrame();
    simulation.flush();
    return events;
  }

  dispose(): void {
    this.claims.dispose();
    this.world.stage.removeFromParent();
    this.world.dispose();
    this.simulation.dispose();
  }

  private moveTo(node: SceneNode, matrix: Matrix4): void {
    const local = (node.parent as SceneNode).worldMatrix().invert().multiply(matrix);
    const before = poseOf(node.record);
    const { pose } = decomposeNear(local, before);
    for (const key of ["position", "rotation", "scale"] as const) {
      // A parent that is scaled to nothing gives no pose, and an unchanged scale must not remake the colliders.
      const isNew = pose[key].some((value, axis) => Math.abs(value - (before[key][axis] as number)) > 1e-6);
      if (isNew && pose[key].every(Number.isFinite)) this.simulation.setPose(node, key, pose[key]);
    }
  }
}
