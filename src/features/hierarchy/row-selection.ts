import type { Modifiers } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { Outline } from "./outline.ts";

/** From the anchor to `node`, which comes last and so becomes the active node. */
function rangeTo(outline: Outline, node: SceneNode): SceneNode[] {
  const { rows } = outline;
  const end = rows.indexOf(node) ?? 0;
  const start = rows.indexOf(outline.anchor) ?? end;
  const direction = Math.sign(end - start);
  return Array.from(
    { length: Math.abs(end - start) + 1 },
    (_, step) => rows.at(start + step * direction)?.node ?? node,
  );
}

/** What a click on a row does: Ctrl toggles it, Shift takes a range, and both add a range. */
export function chooseRow(outline: Outline, node: SceneNode, { shift, mod }: Omit<Modifiers, "alt">): void {
  const { selection } = outline.tab;
  if (shift) outline.select([...(mod ? selection.nodes : []), ...rangeTo(outline, node)]);
  else if (!mod) outline.select([node]);
  else if (selection.has(node)) outline.select(selection.nodes.filter((other) => other !== node));
  else outline.select([...selection.nodes, node]);
  if (!shift || outline.rows.indexOf(outline.anchor) === undefined) outline.anchor = node;
  outline.reveal(node);
}
