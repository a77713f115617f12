import { UserError } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";

const MOST_LINES = 300;
const MOST_CHILDREN = 50;

/** By id, with or without the "#" that `tree` prints, or by names from the top such as "Props/Crate". */
export function findNode(scene: Scene, target: string): SceneNode | undefined {
  const byId = scene.node(target.replace(/^#/, ""));
  if (byId) return byId;
  let found: readonly SceneNode[] = [scene.root];
  for (const name of target.split("/").filter((part) => part !== "")) {
    found = found.flatMap(({ children }) => children.filter((child) => child.label === name));
  }
  if (found.length <= 1) return found[0];
  const ids = found.slice(0, 5).map(({ id }) => `#${id}`);
  throw new UserError(
    `${found.length} nodes have the path "${target}". Give an id, such as ${ids.join(", ")}.`,
  );
}

function describe({ label, id, record }: SceneNode): string {
  const kinds = [
    ...(record.instance ? [record.instance.path ?? "instance"] : []),
    ...Object.keys(record.components ?? {}),
  ];
  return `${label}  #${id}${kinds.length > 0 ? `  (${kinds.join(", ")})` : ""}`;
}

/** It looks only at the nodes that it prints, so it is as quick on a huge scene as on a small one. */
export function treeText(top: SceneNode, title: string): string {
  const lines = [top.id === "" ? title : describe(top)];
  const list = ({ children }: SceneNode, indent: string): void => {
    for (const [index, child] of children.entries()) {
      if (index >= MOST_CHILDREN || lines.length >= MOST_LINES) {
        lines.push(`${indent}└─ … ${(children.length - index).toLocaleString("en")} more`);
        return;
      }
      const isLast = index === children.length - 1;
      lines.push(`${indent}${isLast ? "└─" : "├─"} ${describe(child)}`);
      list(child, indent + (isLast ? "   " : "│  "));
    }
  };
  list(top, "");
  return lines.join("\n");
}
