import type { Node } from "@gltf-transform/core";
import { type GltfOutput, type Trs, trsOf } from "../../project/index.ts";
import type { PlacedShape, ShapeGroup } from "./gltf-bodies.ts";
import { BodyNodes, setTrs } from "./gltf-body-nodes.ts";
import { weigh } from "./gltf-solids.ts";
import { type OmiBody, OmiPhysicsBody, OmiPhysicsShape } from "./omi-extensions.ts";

const SUFFIXES = { body: "Body", trigger: "Trigger", scenery: "Collider" } as const;

/** Godot takes the centre of mass as given, and would put it at the base of a shape if it were left out. */
function motionOf({ values, shapes }: ShapeGroup): OmiBody["motion"] {
  if (values?.type === "dynamic") return { type: "dynamic", ...weigh(shapes, values.mass) };
  return { type: values?.type ?? "static" };
}

/** Writes each group as one node, with its shapes as children, since Godot looks no deeper for them. */
export class PhysicsWriter {
  private readonly bodyNodes: BodyNodes;
  private readonly bodiesById = new Map<string | undefined, Node>();

  constructor(
    private readonly nodes: ReadonlyMap<string | undefined, Node>,
    private readonly output: GltfOutput,
  ) {
    this.bodyNodes = new BodyNodes(output);
  }

  write(groups: readonly ShapeGroup[]): void {
    for (const group of groups) {
      const node = this.nodeFor(group);
      if (group.kind === "body") this.bodiesById.set(group.id, node);
      const isTrigger = group.kind === "trigger";
      const members = group.shapes.map((shape) => this.addShape(node, shape, isTrigger));
      this.describe(node, isTrigger ? { trigger: { nodes: members } } : { motion: motionOf(group) });
    }
    this.bodyNodes.finish();
  }

  private nodeFor(group: ShapeGroup): Node {
    const { kind, id, name, placement } = group;
    const target = this.nodes.get(id);
    if (target && kind === "body") return this.bodyNodes.bodyFor(target, placement, group.isDrawn);
    if (group.shownId !== id)
      this.output.warn(
        "Hidden nodes collide, so their colliders are kept. Their meshes and components are left out.",
      );
    // Right below a body there is no scale, so nothing is ever parted from the body that carries it.
    const parent = this.bodiesById.get(group.carrierId) ?? this.nodes.get(group.shownId);
    return this.bodyNodes.add(`${name} ${SUFFIXES[kind]}`, parent, placement).setExtras({ colliderOf: id });
  }

  private addShape(parent: Node, { shape, matrix }: PlacedShape, isTrigger: boolean): Node {
    const node = setTrs(this.output.addHolder(parent, "Shape"), trsOf(matrix) as Trs);
    const used = { shape: this.output.document.createExtension(OmiPhysicsShape).add(shape, node.getName()) };
    this.describe(node, isTrigger ? { trigger: used } : { collider: used });
    return node;
  }

  private describe(node: Node, body: OmiBody): void {
    this.output.document.createExtension(OmiPhysicsBody).byNode.set(node, body);
  }
}
