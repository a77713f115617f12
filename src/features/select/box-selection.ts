import { Box3 } from "three";
import {
  defineService,
  type Editor,
  type Modifiers,
  outlineOf,
  type Rectangle,
  visibleIcons,
} from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import {
  frustumEncloses,
  inTreeOrder,
  nodesNearFrustum,
  type SceneNode,
  touchesFrustum,
} from "../../scene/index.ts";

/** On, a box also takes the nodes that others hide. */
export const selectThrough = defineService((editor) => {
  const on = new Cell(false);
  on.subscribe(() => editor.commandStateChanged.emit());
  return on;
});

/** In 2D a box takes what it encloses. A plain group is left out, as its children are what was drawn around. */
function enclosedIn2d(editor: Editor, rectangle: Rectangle): SceneNode[] {
  const { scene, camera } = editor.tab;
  const frustum = camera.frustumOf(rectangle);
  const box = new Box3();
  return [...scene.nodes.values()].filter((node) => {
    if (node.hidden) return false;
    if (node.parts.length > 0) return frustumEncloses(frustum, node.worldBounds(box));
    const isGroup = node.children.length > 0 && Object.keys(node.record.components ?? {}).length === 0;
    return !isGroup && frustumEncloses(frustum, box.setFromPoints([...outlineOf(editor, node)]));
  });
}

function geometryIn(editor: Editor, rectangle: Rectangle): SceneNode[] | Promise<SceneNode[]> {
  const { scene, camera } = editor.tab;
  if (scene.is2d) return enclosedIn2d(editor, rectangle);
  const frustum = camera.frustumOf(rectangle);
  // What can't be chosen is left out of the id pass too, so the box reaches what is behind it.
  const candidates = nodesNearFrustum(scene, frustum).filter((node) => editor.picker.choosable(node));
  const { surface } = editor.viewport;
  if (surface && !editor.service(selectThrough).value) return surface.visibleWithin(rectangle, candidates);
  return candidates.filter((node) => touchesFrustum(node, frustum));
}

function iconsIn(editor: Editor, { min, max }: Rectangle): SceneNode[] {
  return visibleIcons(editor)
    .filter(({ at }) => at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y)
    .map(({ node }) => node);
}

function combine(
  selected: readonly SceneNode[],
  boxed: ReadonlySet<SceneNode>,
  { shift, mod }: Modifiers,
): SceneNode[] {
  if (!mod) return shift ? [...selected, ...boxed] : [...boxed];
  const before = new Set(selected);
  return [...selected.filter((node) => !boxed.has(node)), ...[...boxed].filter((node) => !before.has(node))];
}

/** Selects what a rectangle of the view takes: in place of the selection, added with Shift, or toggled with Ctrl. */
export function selectBox(editor: Editor, rectangle: Rectangle, modifiers: Modifiers): void {
  const { tab } = editor;
  const icons = tab.scene.is2d ? [] : iconsIn(editor, rectangle);
  const selectedAtRelease = tab.selection.nodes;
  const apply = (found: readonly SceneNode[]): void => {
    // The GPU answers a frame or two later. By then the person may have gone on, and that comes first.
    const replaces = !modifiers.shift && !modifiers.mod;
    if (editor.tab !== tab || tab.document.openTransaction) return;
    if (replaces && tab.selection.nodes !== selectedAtRelease) return;
    const alive = [...found, ...icons].filter((node) => tab.scene.node(node.id) === node);
    const boxed = new Set(alive.flatMap((node) => editor.picker.choosable(node) ?? []));
    tab.selection.set(inTreeOrder(combine(tab.selection.nodes, boxed, modifiers)));
  };
  const geometry = geometryIn(editor, rectangle);
  if (Array.isArray(geometry)) {
    apply(geometry);
    return;
  }
  const answer = editor.project.work.run("Selecting", async () => apply(await geometry));
  editor.holdCommandsUntil(answer.catch((error) => editor.log.failure(error)));
}
