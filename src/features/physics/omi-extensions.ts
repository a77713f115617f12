// The two extensions from which Godot makes its bodies and shapes.
import { Extension, type GLTF, type Mesh, type Node, type WriterContext } from "@gltf-transform/core";
import type { Vector3 } from "three";
import type { BakedShape } from "./dimension.ts";
import { conePoints, hullFaces } from "./gltf-solids.ts";

export interface OmiBody {
  readonly motion?: { readonly type: string; readonly mass?: number; readonly centerOfMass?: number[] };
  readonly collider?: { readonly shape: number };
  /** One shape, or the nodes of several. */
  readonly trigger?: { readonly shape: number } | { readonly nodes: readonly Node[] };
}

interface OmiShape {
  readonly type: string;
  readonly details: object | undefined;
  readonly mesh: Mesh | undefined;
}

/** Rounded, so that the error of a rotation does not give each node a shape of its own. */
function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

/** Of all the triangles, in threes. Godot has no cone, and takes a hull as a mesh. */
function cornersOf(shape: BakedShape): Vector3[] | undefined {
  if (shape.type === "mesh") return shape.triangles.map((index) => shape.points[index] as Vector3);
  const points =
    shape.type === "cone" ? conePoints(shape.radius, shape.height) : "points" in shape && shape.points;
  return points ? hullFaces(points).flatMap(({ a, b, c }) => [a, b, c]) : undefined;
}

/** A capsule's height is overall, as Godot reads it. */
function measuresOf(shape: BakedShape): object | undefined {
  if (shape.type === "box") return { size: shape.size.toArray().map(rounded) };
  if (shape.type === "sphere") return { radius: rounded(shape.radius) };
  if (shape.type !== "capsule" && shape.type !== "cylinder") return undefined;
  return { radius: rounded(shape.radius), height: rounded(shape.height) };
}

function keyOf(shape: BakedShape): string {
  return JSON.stringify(shape, (_key, value: unknown) =>
    typeof value === "number" ? rounded(value) : value,
  );
}

export class OmiPhysicsShape extends Extension {
  static override readonly EXTENSION_NAME = "OMI_physics_shape";
  override readonly extensionName = OmiPhysicsShape.EXTENSION_NAME;
  private readonly shapes: OmiShape[] = [];
  private readonly indices = new Map<string, number>();

  /** Gives its index. Equal shapes are stored once. */
  add(shape: BakedShape, name: string): number {
    const key = keyOf(shape);
    const index = this.indices.get(key) ?? this.shapes.push(this.describe(shape, name)) - 1;
    this.indices.set(key, index);
    return index;
  }

  read(): this {
    return this;
  }

  write({ jsonDoc: { json }, meshIndexMap }: WriterContext): this {
    const shapes = this.shapes.map(({ type, details, mesh }) => ({
      type,
      [type]: mesh ? { mesh: meshIndexMap.get(mesh) } : details,
    }));
    json.extensions = { ...json.extensions, [this.extensionName]: { shapes } };
    return this;
  }

  private describe(shape: BakedShape, name: string): OmiShape {
    const corners = cornersOf(shape);
    if (!corners) return { type: shape.type, details: measuresOf(shape), mesh: undefined };
    const { document } = this;
    const positions = document
      .createAccessor("", document.getRoot().listBuffers()[0])
      .setType("VEC3")
      .setArray(Float32Array.from(corners.flatMap((corner) => corner.toArray())));
    const mesh = document
      .createMesh(name)
      .addPrimitive(document.createPrimitive().setAttribute("POSITION", positions));
    return { type: shape.type === "mesh" ? "trimesh" : "convex", details: undefined, mesh };
  }
}

export class OmiPhysicsBody extends Extension {
  static override readonly EXTENSION_NAME = "OMI_physics_body";
  override readonly extensionName = OmiPhysicsBody.EXTENSION_NAME;
  readonly byNode = new Map<Node, OmiBody>();

  read(): this {
    return this;
  }

  write({ jsonDoc: { json }, nodeIndexMap }: WriterContext): this {
    for (const [node, body] of this.byNode) {
      const members = body.trigger && "nodes" in body.trigger ? body.trigger.nodes : undefined;
      const trigger = members ? { nodes: members.map((member) => nodeIndexMap.get(member)) } : body.trigger;
      const written = json.nodes?.[nodeIndexMap.get(node) as number] as GLTF.INode;
      written.extensions = { ...written.extensions, [this.extensionName]: { ...body, trigger } };
    }
    return this;
  }
}
