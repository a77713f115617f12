import { resourceTable } from "../../document/index.ts";
import { type CheckContext, checks } from "../../editor/index.ts";
import type { Scene } from "../../scene/index.ts";

/** What the checks that affect exports find in a scene. Missing files are the exporter's own to report. */
export function exportFindings(scene: Scene): string[] {
  const messages = new Set<string>();
  const context: CheckContext = {
    scene,
    assets: scene.assets,
    report: ({ message }) => void messages.add(message),
    node: (id) => scene.node(id),
    nodesWith: (component) => scene.withComponent(component),
    watchScene: () => undefined,
    checkAgain: () => undefined,
    resource: (reference) => scene.resources.get(reference),
    resourceType: (id) => scene.document.get(resourceTable, id)?.type,
    fileProblem: () => undefined,
  };
  for (const check of scene.registry.all(checks))
    if (check.affectsExports) for (const node of scene.nodes.values()) check.node?.(node, context);
  return [...messages];
}
