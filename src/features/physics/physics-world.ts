import type Rapier from "@dimforge/rapier3d-compat";
import type { Vector3 } from "three";
import { componentTypes } from "../../document/index.ts";
import { type Dispose, UserError } from "../../plugin/index.ts";
import {
  inTreeOrder,
  isWithin,
  NearestAbove,
  type SceneChange,
  type SceneNode,
  topmost,
  withDescendants,
} from "../../scene/index.ts";
import {
  type Body,
  type DebugLines,
  type Impact,
  PHYSICS,
  type Physics,
  type PhysicsHit,
  type RayOptions,
  type Script,
  type Simulation,
  type System,
} from "../../simulation/index.ts";
import { Bodies } from "./bodies.ts";
import type { SimulatedBody } from "./body.ts";
import { colliderHolders } from "./collider-plan.ts";
import { Colliders } from "./colliders.ts";
import { Contacts } from "./contacts.ts";
import { type Dimension, vectorFrom } from "./dimension.ts";
import { Joints } from "./joints.ts";
import { type BodyHost, ScriptBody } from "./script-body.ts";
import { Solver } from "./solver.ts";

const LONGEST_RAY = 1e9;

function hearsContacts(script: Script): boolean {
  return Boolean(script.collisionEnter ?? script.collisionExit ?? script.triggerEnter ?? script.triggerExit);
}

/** The physics of one running scene. Changes to the scene are noted as they come, and taken in when next needed. */
export class PhysicsWorld implements System, Physics {
  private readonly host: BodyHost;
  private readonly contacts: Contacts;
  private readonly joints: Joints;
  private readonly scriptBodies = new WeakMap<SimulatedBody, ScriptBody>();
  private readonly changed = new Set<SceneNode>();
  private readonly removed = new Set<SceneNode>();
  private readonly unsubscribe: Dispose;
  private jointsMayDiffer = true;

  constructor(simulation: Simulation, dimension: Dimension) {
    const { scene } = simulation;
    const solver = new Solver(dimension, (first, second, started) =>
      this.contacts.hear(first, second, started),
    );
    const bodies = new Bodies(simulation, solver);
    const colliders = new Colliders(scene, solver, scene.registry.all(componentTypes).some(hearsContacts));
    this.host = { simulation, solver, bodies, colliders, catchUp: () => this.catchUp() };
    this.contacts = new Contacts((handle) => colliders.byHandle.get(handle));
    this.joints = new Joints(scene, solver, bodies);
    this.unsubscribe = scene.changed.subscribe((change) => this.note(change));
    this.update(withDescendants(scene.root.children));
  }

  get bodies(): SceneNode[] {
    this.catchUp();
    return [...this.host.bodies.byNode.values()]
      .filter(({ type }) => type !== "static")
      .map(({ node }) => node);
  }

  get isAtRest(): boolean {
    this.catchUp();
    for (const { type, rigid } of this.host.bodies.byNode.values())
      if (type === "dynamic" && !rigid.isSleeping()) return false;
    return true;
  }

  get impacts(): Impact[] {
    const { solver, colliders } = this.host;
    return solver.hits.flatMap(({ handles, impulse }) => {
      const [first, second] = handles.map((handle) => colliders.byHandle.get(handle));
      if (!first || !second) return [];
      const sides = [[first, second, -1] as const, [second, first, 1] as const];
      return sides.flatMap(([hit, { owner }, sign]) => {
        const node = colliders.watcherOf(hit.node);
        if (!node || impulse.length() < (colliders.watched.get(node) as number)) return [];
        return { node, other: owner, impulse: impulse.clone().multiplyScalar(sign) };
      });
    });
  }

  watchImpacts(node: SceneNode, least: number): void {
    this.host.colliders.watch(node, least);
  }

  step(seconds: number): void {
    const { simulation, solver, bodies } = this.host;
    this.catchUp();
    bodies.beforeStep(seconds);
    solver.step(seconds);
    bodies.afterStep();
    this.contacts.report(simulation);
  }

  place(share: number): void {
    this.catchUp();
    this.host.bodies.place(share);
  }

  bodyOf(node: SceneNode): Body | undefined {
    this.catchUp();
    const { byNode } = this.host.bodies;
    const holder =
      byNode.has(node) || !node.record.instance
        ? node
        : withDescendants([node]).find((inner) => byNode.has(inner));
    const body = holder && byNode.get(holder);
    if (body && !this.scriptBodies.has(body)) this.scriptBodies.set(body, new ScriptBody(body, this.host));
    return body && this.scriptBodies.get(body);
  }

  raycast(
    origin: Vector3,
    direction: Vector3,
    options: RayOptions,
    ignored: SceneNode | undefined,
  ): PhysicsHit | undefined {
    const { solver, colliders } = this.host;
    const { maxDistance = LONGEST_RAY, layers, triggers = false } = options;
    if (!(maxDistance >= 0))
      throw new UserError(`maxDistance must be a number from 0 up, not ${maxDistance}.`);
    this.catchUp();
    solver.prepareQueries();
    const isMet = ({ handle }: Rapier.Collider): boolean => {
      const piece = colliders.byHandle.get(handle);
      if (!piece || (piece.settings.trigger && !triggers) || layers?.includes(piece.settings.layer) === false)
        return false;
      return !ignored || !isWithin(piece.node, ignored);
    };
    const ray = new solver.dimension.rapier.Ray(origin, direction);
    const reach = Math.min(maxDistance, LONGEST_RAY);
    const hit = solver.world.castRayAndGetNormal(
      ray,
      reach,
      true,
      undefined,
      undefined,
      undefined,
      undefined,
      isMet,
    );
    const node = hit && colliders.byHandle.get(hit.collider.handle)?.owner;
    if (!hit || !node) return undefined;
    const distance = hit.timeOfImpact;
    return {
      node,
      distance,
      point: origin.clone().addScaledVector(direction, distance),
      normal: vectorFrom(hit.normal),
    };
  }

  debugLines(): DebugLines {
    this.catchUp();
    return this.host.solver.debugLines();
  }

  dispose(): void {
    this.unsubscribe();
    this.changed.clear();
    this.removed.clear();
    for (const body of this.host.bodies.byNode.values()) body.isAlive = false;
    this.host.simulation.abilities.offer(PHYSICS, undefined);
    this.host.solver.dispose();
  }

  private note({ placed, edited, removed, resources }: SceneChange): void {
    const { simulation, bodies, colliders } = this.host;
    if (simulation.isPlacing) {
      for (const node of placed) if (!this.changed.has(node)) bodies.byNode.get(node)?.see();
      return;
    }
    for (const node of placed) this.changed.add(node);
    if (simulation.isMoving) return;
    this.jointsMayDiffer = true;
    for (const node of removed) this.removed.add(node);
    // A body or a collider also speaks for what is below it.
    for (const node of withDescendants(topmost(edited))) this.changed.add(node);
    if (resources.length > 0) for (const node of colliders.withMaterial) this.changed.add(node);
  }

  private catchUp(): void {
    if (this.changed.size + this.removed.size === 0) return;
    const { simulation, bodies, colliders } = this.host;
    for (const node of this.removed) colliders.remove(node);
    for (const node of this.removed) bodies.remove(node);
    const nodes = [...this.changed].filter((node) => simulation.scene.node(node.id) === node);
    this.removed.clear();
    this.changed.clear();
    this.update(inTreeOrder(nodes));
  }

  /** In tree order, which does not depend on which file loaded first. */
  private update(nodes: readonly SceneNode[]): void {
    const { bodies, colliders } = this.host;
    // Parents come first, so what is found above a node holds for the rest of the pass.
    const [withBody, holders] = [new NearestAbove((node) => bodies.byNode.has(node)), colliderHolders()];
    for (const node of nodes) {
      const changed = bodies.update(node);
      if (changed) colliders.unweighed.add(changed);
      const bodyNode = withBody.from(node);
      const body = bodyNode && bodies.byNode.get(bodyNode);
      colliders.update(node, body, body !== undefined && bodies.loose?.has(body.node) === true, holders);
    }
    colliders.weighBodies();
    // With nothing to land on, it would fall for ever.
    for (const node of bodies.loose ?? []) {
      const body = bodies.byNode.get(node);
      if (body && colliders.solidsOf(body).length === 0) body.rigid.setGravityScale(0, false);
    }
    if (this.jointsMayDiffer) this.joints.update();
    this.jointsMayDiffer = false;
  }
}
