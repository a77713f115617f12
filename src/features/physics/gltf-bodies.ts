// A scene's bodies and colliders as plain data, made by the steps that a running world takes.
import { Matrix4 } from "three";
import { own, readValues, type ValuesOf } from "../../document/index.ts";
import { NearestAbove, type Scene, type SceneNode, withDescendants } from "../../scene/index.ts";
import { bake } from "./bake.ts";
import { colliderHolders, hasRigidBody, partsOf, planFor } from "./collider-plan.ts";
import type { BakedShape } from "./dimension.ts";
import { placementOf, splitMatrix } from "./placement.ts";
import { PhysicsMaterial, RigidBody, UNITS_PER_METRE } from "./schema.ts";

export interface PlacedShape {
  readonly shape: BakedShape;
  /** Within its group. It has no scale. */
  readonly matrix: Matrix4;
  readonly density: number;
}

/** The shapes that act as one: a body's, a trigger's, or those of a piece of scenery. */
export interface ShapeGroup {
  readonly kind: "body" | "trigger" | "scenery";
  /** Of the node that it belongs to. */
  readonly id: string;
  readonly name: string;
  /** Set for a body. */
  readonly values: ValuesOf<typeof RigidBody.fields> | undefined;
  readonly isDrawn: boolean;
  /** The id of its node or, if that is hidden, of the nearest above it that is not. */
  readonly shownId: string | undefined;
  /** The id of the body that it moves with. */
  readonly carrierId: string | undefined;
  /** In the world. It has no scale. */
  readonly placement: Matrix4;
  readonly shapes: PlacedShape[];
}

const SOLID = { is2d: false, unit: UNITS_PER_METRE["3d"] };

class ShapeGroups {
  readonly groups = new Map<string, ShapeGroup>();
  /** The body that each node has or is a part of. */
  private readonly bodies = new Map<SceneNode | undefined, SceneNode | undefined>();
  private readonly holders = colliderHolders();
  private readonly shown = new NearestAbove((node) => !node.hidden);

  constructor(private readonly scene: Scene) {}

  /** Parents must come first. */
  add(node: SceneNode): void {
    const body = hasRigidBody(node) ? node : this.bodies.get(node.parent);
    this.bodies.set(node, body);
    const bodyGroup = body && this.groupOf("body", body);
    const plan = planFor(node, body, false, this.holders);
    const parts = partsOf(this.scene, plan);
    if (parts.length === 0) return;
    const { trigger, material } = plan.settings;
    const owner = plan.governor ?? node;
    const group = trigger ? this.groupOf("trigger", owner) : (bodyGroup ?? this.groupOf("scenery", owner));
    const within = group.placement.clone().invert().multiply(node.worldMatrix());
    const { placement, stretch } = splitMatrix(within, false);
    const { density } = readValues(
      PhysicsMaterial,
      material ? this.scene.resources.get(material) : undefined,
    );
    for (const part of parts) {
      const baked = bake(part, stretch, SOLID, trigger || bodyGroup?.values?.type === "dynamic");
      if (!baked) continue;
      const matrix = placement.matrix().multiply(new Matrix4().makeTranslation(baked.centre));
      group.shapes.push({ shape: baked.shape, matrix, density });
    }
  }

  private groupOf(kind: ShapeGroup["kind"], node: SceneNode): ShapeGroup {
    const key = `${kind} ${node.id}`;
    const group = this.groups.get(key) ?? {
      kind,
      id: node.id,
      name: node.label,
      values:
        kind === "body" ? readValues(RigidBody, own(node.record.components, RigidBody.name)) : undefined,
      isDrawn: node.parts.length > 0,
      shownId: this.shown.from(node)?.id,
      carrierId: this.bodies.get(kind === "body" ? node.parent : node)?.id,
      placement: placementOf(node, false).matrix(),
      shapes: [],
    };
    this.groups.set(key, group);
    return group;
  }
}

/** Of a 3D scene, hidden nodes too. A body comes before all that it carries. */
export function shapeGroupsOf(scene: Scene): ShapeGroup[] {
  const found = new ShapeGroups(scene);
  for (const node of withDescendants(scene.root.children)) found.add(node);
  return [...found.groups.values()].filter(({ kind, shapes }) => kind === "body" || shapes.length > 0);
}
