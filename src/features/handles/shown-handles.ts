import { componentTypes, own, readValues, type Schema } from "../../document/index.ts";
import {
  defineService,
  type Editor,
  fieldHandle,
  frameOf,
  type Handle,
  type HandleContext,
  handleProviders,
  OVERLAY_COLORS,
  type Point,
  pinnedGizmos,
  type ScreenPoint,
} from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";

export interface ShownHandle {
  /** Names this handle of this node from one frame to the next. */
  readonly key: string;
  readonly node: SceneNode;
  readonly handle: Handle;
  readonly color: string;
  readonly at: ScreenPoint;
  /** Set for a handle that a field's hint made and that nothing else draws the reach of. */
  readonly hint?: "radius" | "length" | undefined;
}

/** Of each component. Beyond this many, handles would only bury the view. */
const MOST_NODES = 200;
const GRAB_PIXELS = 8;

/** The selected nodes that may show handles, by component. It is worked out once for each change. */
const holders = defineService((editor) => {
  let known: Map<string, SceneNode[]> | undefined;
  const forget = (): void => {
    known = undefined;
  };
  editor.selectionChanged.subscribe(forget);
  editor.sceneChanged.subscribe(forget);
  return (): ReadonlyMap<string, readonly SceneNode[]> => {
    if (known) return known;
    known = new Map();
    const { selection, scene } = editor.tab;
    for (const node of selection.nodes) {
      for (const name in node.record.components) {
        const nodes = known.get(name) ?? [];
        known.set(name, nodes);
        if (nodes.length < MOST_NODES && !node.hidden && !scene.isLocked(node)) nodes.push(node);
      }
    }
    return known;
  };
});

/** The stock handles that number fields ask for. A length runs along −Z, or along +X in 2D. */
function hintedHandles(schema: Schema, context: HandleContext, is2d: boolean): Handle[] {
  const values = readValues(schema, own(context.node.record.components, schema.name));
  return Object.entries(schema.fields).flatMap(([name, spec]) => {
    const value = values[name];
    if (!spec.handle || typeof value !== "number") return [];
    const direction =
      spec.handle === "radius" ? context.camera.right.clone() : is2d ? context.right : context.forward;
    const position = context.origin.clone().addScaledVector(direction, value);
    return fieldHandle(schema, name, { value, position, direction, from: context.origin });
  });
}

/** Every handle that is in front of the camera, farthest first. */
export function shownHandles(editor: Editor): ShownHandle[] {
  const { registry, tab } = editor;
  const { camera, scene } = tab;
  const shown: ShownHandle[] = [];
  const show = (
    node: SceneNode,
    owner: string,
    color: string,
    make: (context: HandleContext) => readonly Handle[],
    hinted = false,
  ): void => {
    for (const handle of make({ ...frameOf(node), node, camera, assets: scene.assets, registry })) {
      const at = camera.toScreen(handle.position);
      const hint = hinted ? handle.spec.handle : undefined;
      if (at.inFront) shown.push({ key: `${node.id} ${owner} ${handle.id}`, node, handle, color, at, hint });
    }
  };
  for (const [name, nodes] of editor.mode.hidesNodeTools ? [] : editor.service(holders)()) {
    const schema = registry.find(componentTypes, name);
    const provider = registry.find(handleProviders, name);
    const color = OVERLAY_COLORS[schema?.tint ?? "accent"];
    for (const node of nodes) {
      if (provider)
        show(
          node,
          name,
          color,
          (context) =>
            registry.contain(provider, () =>
              provider.handles(own(node.record.components, name) ?? {}, context),
            ) ?? [],
        );
      else if (schema) show(node, name, color, (context) => hintedHandles(schema, context, scene.is2d), true);
    }
  }
  for (const pin of registry.all(pinnedGizmos)) {
    for (const node of pin.handles ? pin.nodes(tab) : []) {
      if (!node.hidden && !scene.isLocked(node))
        show(node, pin.id, OVERLAY_COLORS.accent, (context) => pin.handles?.(context) ?? []);
    }
  }
  return shown.sort((a, b) => b.at.depth - a.at.depth);
}

/** The nearest to the pointer, and of two in one spot, the one in front. */
export function handleAt(shown: readonly ShownHandle[], { x, y }: Point): ShownHandle | undefined {
  let nearest: ShownHandle | undefined;
  let least = GRAB_PIXELS;
  for (const candidate of shown) {
    const away = Math.max(Math.abs(candidate.at.x - x), Math.abs(candidate.at.y - y));
    if (away > least + 1e-6) continue;
    least = away;
    nearest = candidate;
  }
  return nearest;
}
