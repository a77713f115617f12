import type Rapier from "@dimforge/rapier3d-compat";
import { Matrix4, type Vector3 } from "three";
import { type ResourceRecord, readValues, type ValuesOf } from "../../document/index.ts";
import { type NearestAbove, type Scene, type SceneNode, withDescendants } from "../../scene/index.ts";
import { STEP } from "../../simulation/index.ts";
import { type BakedPart, bake, bakeHeights, thicknessOf } from "./bake.ts";
import type { SimulatedBody } from "./body.ts";
import { type ColliderPlan, colliderComponents, nearest, partsOf, planFor } from "./collider-plan.ts";
import { type ColliderSettings, followsGeometry } from "./collider-settings.ts";
import { type BakedHeights, heightsShape } from "./dimension.ts";
import { nearlyEqual, type Placement, splitMatrix } from "./placement.ts";
import { PhysicsMaterial } from "./schema.ts";
import type { Solver } from "./solver.ts";
import { inTiles } from "./tiles.ts";

type SolverPart = BakedPart | { readonly shape: BakedHeights; readonly centre: Vector3 };

/** The colliders of one node. */
export interface Piece {
  readonly node: SceneNode;
  readonly body: SimulatedBody | undefined;
  /** The node that contacts and rays name. */
  readonly owner: SceneNode;
  readonly settings: ColliderSettings;
  /** For a cubic unit of the scene or, in 2D, a square one. */
  readonly density: number;
  readonly parts: {
    readonly collider: Rapier.Collider;
    readonly centre: Vector3;
    readonly isThin: boolean;
  }[];
  /** All that its shapes were made from. */
  readonly inputs: readonly unknown[];
  readonly stretch: Matrix4;
  /** Within its body, or else in the world. */
  placement: Placement;
}

/** In kilograms, for a body that has nothing solid to weigh. */
const EMPTY_MASS = 1;
/** In metres. A thin body can cross a floor in one step. A sliver can sink through one, unless a skin holds it off. */
const THIN = 0.3;
const SLIVER = 0.03;
const SKIN = 0.005;
const UNSTRETCHED = new Matrix4();

export function groupsOf({ layer, collidesWith }: ColliderSettings): number {
  return collidesWith.reduce((bits, name) => bits | (1 << (Number(name) - 1)), 1 << (layer + 15));
}

export function sameItems(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((item, index) => item === second[index]);
}

/** Keeps Rapier's colliders as the scene's nodes ask for them. */
export class Colliders {
  readonly byHandle = new Map<number, Piece>();
  readonly withMaterial = new Set<SceneNode>();
  /** The bodies whose mass must be worked out again. */
  readonly unweighed = new Set<SimulatedBody>();
  /** The least impulse that is reported, for a node and all below it. */
  readonly watched = new WeakMap<SceneNode, number>();
  private readonly byNode = new Map<SceneNode, Piece>();
  private readonly byBody = new WeakMap<SimulatedBody, Set<Piece>>();
  private isWatching = false;

  constructor(
    private readonly scene: Scene,
    private readonly solver: Solver,
    private readonly reportsContacts: boolean,
  ) {}

  solidsOf(body: SimulatedBody): Piece[] {
    return [...(this.byBody.get(body) ?? [])].filter(({ settings }) => !settings.trigger);
  }

  update(node: SceneNode, body: SimulatedBody | undefined, isLoose: boolean, holders: NearestAbove): void {
    const plan = planFor(node, body?.node, isLoose, holders);
    const matrix = node.worldMatrix();
    if (body) matrix.premultiply(body.inScene().matrix().invert());
    const { placement, stretch } = splitMatrix(matrix, this.solver.dimension.is2d);
    const material = plan.settings.material ? this.scene.resources.get(plan.settings.material) : undefined;
    const inputs = [body, body?.type, plan.governor, plan.settings, material, ...this.geometryInputs(plan)];
    const known = this.byNode.get(node);
    if (known && sameItems(known.inputs, inputs) && nearlyEqual(known.stretch, stretch)) {
      this.move(known, placement);
      return;
    }
    this.remove(node);
    // A large level is mostly unscaled, and a matrix each would be much of its memory.
    const kept = nearlyEqual(stretch, UNSTRETCHED) ? UNSTRETCHED : stretch;
    this.add(plan, material, { body, inputs, placement, stretch: kept });
  }

  remove(node: SceneNode): void {
    const piece = this.byNode.get(node);
    if (!piece) return;
    const { body } = piece;
    for (const { collider } of piece.parts) {
      this.byHandle.delete(collider.handle);
      if (body?.isAlive !== false) this.solver.world.removeCollider(collider, true);
    }
    this.byNode.delete(node);
    this.withMaterial.delete(node);
    if (body && this.byBody.get(body)?.delete(piece)) this.unweighed.add(body);
  }

  watch(root: SceneNode, least: number): void {
    this.watched.set(root, least);
    this.isWatching = true;
    for (const node of withDescendants([root])) this.askForHits(node);
  }

  watcherOf(node: SceneNode): SceneNode | undefined {
    return this.isWatching ? nearest(node, (above) => this.watched.has(above)) : undefined;
  }

  /** A body's own mass is spread over its colliders, so that it still balances where they do. */
  weighBodies(): void {
    for (const body of this.unweighed) {
      if (!body.isAlive) continue;
      const parts = this.solidsOf(body).flatMap(({ parts, density }) =>
        parts.map((part) => ({ ...part, density })),
      );
      const natural = parts.reduce((sum, { collider, density }) => sum + collider.volume() * density, 0);
      const { mass } = body.values;
      for (const { collider, density } of parts)
        collider.setDensity(mass > 0 && natural > 0 ? (density * mass) / natural : density);
      body.isThin = parts.every((part) => part.isThin);
      body.rigid.setAdditionalMass(natural > 0 ? 0 : mass || EMPTY_MASS, true);
      body.rigid.recomputeMassPropertiesFromColliders();
    }
    this.unweighed.clear();
  }

  /** A node gets new parts whenever any of its components changes, so they are compared by what they hold. */
  private geometryInputs({ node, settings }: ColliderPlan): unknown[] {
    if (!followsGeometry(settings)) return [];
    const drawn = node.parts.flatMap((part) => [
      part.bulk ?? part.geometry,
      ...(part.size ?? part.matrix?.elements ?? []),
    ]);
    return [...colliderComponents(this.scene, node), ...drawn];
  }

  private add(
    plan: ColliderPlan,
    material: ResourceRecord | undefined,
    made: Pick<Piece, "body" | "inputs" | "placement" | "stretch">,
  ): void {
    const { dimension } = this.solver;
    const { node, settings, governor } = plan;
    const { body, stretch } = made;
    const needsInside = body?.type === "dynamic" || settings.trigger;
    const whole = partsOf(this.scene, plan).flatMap<SolverPart>((part) => {
      const heights = needsInside || dimension.is2d ? undefined : bakeHeights(part, stretch);
      const baked = heights ? undefined : bake(part, stretch, dimension, needsInside);
      return heights ?? (baked && !needsInside ? inTiles(baked, dimension) : (baked ?? []));
    });
    if (whole.length === 0) return;
    const surface = readValues(PhysicsMaterial, material);
    const owner = body?.node ?? governor ?? node;
    const piece: Piece = {
      node,
      owner,
      settings,
      density: surface.density / dimension.unit ** 2,
      parts: [],
      ...made,
    };
    for (const part of whole) this.addPart(piece, part, surface);
    this.solver.isStale = true;
    this.byNode.set(node, piece);
    this.askForHits(node);
    if (settings.material) this.withMaterial.add(node);
    if (!body) return;
    this.byBody.set(body, (this.byBody.get(body) ?? new Set<Piece>()).add(piece));
    this.unweighed.add(body);
  }

  private askForHits(node: SceneNode): void {
    const watcher = this.watcherOf(node);
    if (!watcher) return;
    const { CONTACT_FORCE_EVENTS } = this.solver.dimension.rapier.ActiveEvents;
    for (const { collider } of this.byNode.get(node)?.parts ?? []) {
      collider.setActiveEvents(collider.activeEvents() | CONTACT_FORCE_EVENTS);
      collider.setContactForceEventThreshold((this.watched.get(watcher) as number) / STEP);
    }
  }

  private addPart(
    piece: Piece,
    { shape, centre }: SolverPart,
    { friction, bounce }: ValuesOf<typeof PhysicsMaterial.fields>,
  ): void {
    const { dimension, world } = this.solver;
    const { body, placement } = piece;
    const description = this.describe(
      shape.type === "heights" ? heightsShape(dimension, shape) : dimension.shape(shape),
      piece,
    )
      .setFriction(friction)
      .setRestitution(bounce);
    description.translation = placement.toWorld(centre);
    description.rotation = dimension.rotation(placement.turn);
    const thickness =
      body?.type === "dynamic" && shape.type !== "heights" ? thicknessOf(shape, dimension) : Infinity;
    if (thickness < SLIVER) description.setContactSkin(SKIN * dimension.unit);
    const collider = world.createCollider(description, body?.rigid);
    piece.parts.push({ collider, centre, isThin: thickness < THIN });
    this.byHandle.set(collider.handle, piece);
  }

  private describe(shape: Rapier.Shape, { body, settings }: Piece): Rapier.ColliderDesc {
    const { ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderDesc } =
      this.solver.dimension.rapier;
    const description = new ColliderDesc(shape)
      .setSensor(settings.trigger)
      .setDensity(0)
      .setCollisionGroups(groupsOf(settings))
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitutionCombineRule(CoefficientCombineRule.Max);
    if (this.reportsContacts) description.setActiveEvents(ActiveEvents.COLLISION_EVENTS);
    if (this.reportsContacts && body?.type === "kinematic")
      description.setActiveCollisionTypes(ActiveCollisionTypes.ALL);
    return description;
  }

  private move(piece: Piece, placement: Placement): void {
    if (nearlyEqual(piece.placement.matrix(), placement.matrix())) return;
    const rotation = this.solver.dimension.rotation(placement.turn);
    piece.placement = placement;
    for (const { collider, centre } of piece.parts) {
      if (piece.body) {
        collider.setTranslationWrtParent(placement.toWorld(centre));
        collider.setRotationWrtParent(rotation);
      } else {
        collider.setTranslation(placement.toWorld(centre));
        collider.setRotation(rotation);
      }
    }
    if (piece.body) this.unweighed.add(piece.body);
    this.solver.isStale = true;
  }
}
