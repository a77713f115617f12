import {
  isObject,
  type Json,
  jsonEqual,
  type NodeRecord,
  outerId,
  own,
  readValues,
  valueAt,
} from "../../document/index.ts";
import type { Amender, OriginFollower } from "../../editor/index.ts";
import { type SceneNode, tidy } from "../../scene/index.ts";
import { carryColors, haveSamePositions } from "./carry-colors.ts";
import { blockIfReady, PAINT_PATH, Paint, paintOf } from "./component.ts";
import { surfaceOf } from "./surface.ts";
import { allVertexBlocks, readColoredTriangles } from "./vertex-blocks.ts";
import { writePaint } from "./write-paint.ts";

/** What the record of a node, or of its instance, says of its components, apart from the paint. */
function otherComponents(record: NodeRecord, { id }: SceneNode): Json {
  const holder = id === record.id ? record : own(record.overrides, id.slice(record.id.length + 1));
  const components = valueAt(holder, ["components"]);
  return { ...(isObject(components) && components), [Paint.name]: null };
}

/**
 * Stores a node's vertex colours on its new triangles with each edit of it. They would show without this, but a
 * vertex that is moved in one step and cut in the next could not be traced back through both.
 */
export const vertexFollower: Amender = {
  id: "paint",
  amend({ tab: { scene }, nodes, edit }) {
    const painted = scene.withComponent(Paint.name);
    if (painted.size === 0) return;
    const changes = new Map(nodes.map((change) => [change.after?.id, change]));
    for (const node of [...painted]) {
      const { before, after } = changes.get(outerId(node.id)) ?? {};
      if (!before || !after || jsonEqual(otherComponents(before, node), otherComponents(after, node)))
        continue;
      const [{ vertices }, surface] = [paintOf(node), surfaceOf(node)];
      const stored = readColoredTriangles(vertices, (name) => blockIfReady(scene.assets, name));
      if (!stored || surface.count === 0 || haveSamePositions(stored.positions, surface.positions)) continue;
      const carried = { positions: surface.positions, colors: carryColors(stored, surface) };
      writePaint(edit, node, "vertices", allVertexBlocks(vertices, carried));
    }
  },
};

/** Dragging one face of a shape leaves the texture paint on the others where it is. */
export const textureFollower: OriginFollower = {
  component: Paint.name,
  edit: (stored, shift) => ({
    [`${PAINT_PATH}.shift`]: readValues(Paint, stored).shift.map((before, axis) =>
      tidy(before + shift.getComponent(axis)),
    ),
  }),
};
