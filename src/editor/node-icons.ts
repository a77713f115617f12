import { Vector3 } from "three";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import { isOverlayShown } from "./overlay-filters.ts";
import type { Glyph } from "./overlays.ts";
import type { ScreenPoint } from "./view-camera.ts";

/** Stands for a component that has no geometry, so that its node can be seen and clicked. */
export interface NodeIcon {
  readonly component: string;
  readonly glyph: Glyph;
  /** If left out, each node with the component has the icon. */
  shownFor?(node: SceneNode): boolean;
  /** The corners of what it stands for. A box in 2D must enclose them, and framing shows them. */
  outline?(node: SceneNode): readonly Vector3[];
}

export const nodeIcons = defineExtensionPoint<NodeIcon>("node icons", (icon) => icon.component);

/** The side of an icon's square, in CSS pixels. */
export const ICON_PIXELS = 26;

export interface PlacedIcon {
  readonly node: SceneNode;
  readonly glyph: Glyph;
  readonly at: ScreenPoint;
}

/** The icons in view, farthest first. Painting and picking share this, so they can't disagree. */
export function visibleIcons(editor: Editor): PlacedIcon[] {
  if (!isOverlayShown(editor, "icons")) return [];
  const { registry, tab, viewport } = editor;
  const icons: PlacedIcon[] = [];
  const position = new Vector3();
  const within = (value: number, size: number): boolean => value > -ICON_PIXELS && value < size + ICON_PIXELS;
  for (const { component, glyph, shownFor } of registry.all(nodeIcons)) {
    for (const node of tab.scene.withComponent(component)) {
      if (node.hidden || shownFor?.(node) === false) continue;
      const at = tab.camera.toScreen(node.worldPosition(position));
      const inView = at.inFront && within(at.x, viewport.size.width) && within(at.y, viewport.size.height);
      if (inView) icons.push({ node, glyph, at });
    }
  }
  return icons.sort((a, b) => b.at.depth - a.at.depth);
}

/** The world points that stand for a node with no geometry: its icon's outline, or else its origin. */
export function outlineOf({ registry }: Editor, node: SceneNode): readonly Vector3[] {
  const names = Object.keys(node.record.components ?? {});
  const points = names.flatMap((name) => registry.find(nodeIcons, name)?.outline?.(node) ?? []);
  return points.length > 0 ? points : [node.worldPosition()];
}
