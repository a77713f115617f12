// Tracks name nodes and don't hold their ids, so that one clip serves every copy of a door and every model of a rig.
import type { Scene, SceneNode } from "../../scene/index.ts";

/** The second sibling of one name is "name#2". */
function stepTo(node: SceneNode): string {
  const place = (node.parent?.children ?? []).filter(({ label }) => label === node.label).indexOf(node);
  return place > 0 ? `${node.label}#${place + 1}` : node.label;
}

function childAt({ children }: SceneNode, step: string): SceneNode | undefined {
  const [, name, place] = /^(.*)#(\d+)$/s.exec(step) ?? [];
  return (
    children.find(({ label }) => label === step) ??
    children.filter(({ label }) => label === name)[Number(place) - 1]
  );
}

/** Undefined for a node that is not the root or below it. */
export function namesTo(root: SceneNode, node: SceneNode): string[] | undefined {
  const names: string[] = [];
  for (let above: SceneNode | undefined = node; above; above = above.parent) {
    if (above === root) return names.reverse();
    names.push(stepTo(above));
  }
  return undefined;
}

/** By names, or by the inner id of a node of the root's own model. */
export function nodeAt(
  scene: Scene,
  root: SceneNode,
  where: readonly string[] | string,
): SceneNode | undefined {
  if (typeof where === "string") return scene.node(`${root.id}/${where}`);
  return where.reduce<SceneNode | undefined>((node, step) => node && childAt(node, step), root);
}
