import { own } from "../../document/index.ts";
import {
  frameOf,
  type Overlay,
  paintWorldLine,
  pinnedGizmos,
  type VisualiserContext,
  visibleIcons,
  visualisers,
} from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";

export const iconOverlay: Overlay = {
  id: "icons",
  layer: 20,
  paint(editor, painter) {
    const { selection, scopes } = editor.tab;
    for (const { node, glyph, at } of visibleIcons(editor)) {
      painter.glyph(at, glyph, selection.has(node) ? "selected" : scopes.allows(node) ? "plain" : "dimmed");
    }
  },
};

/** Beyond this many, their lines are a tangle that tells nobody anything. */
const MOST_VISUALISED = 200;

export const visualiserOverlay: Overlay = {
  id: "visualisers",
  layer: 10,
  filter: "reach",
  paint({ registry, tab }, painter) {
    const { scene, selection, camera } = tab;
    const contextOf = (node: SceneNode): VisualiserContext => ({
      ...frameOf(node),
      camera,
      assets: scene.assets,
      line: (points, stroke) => paintWorldLine(painter, camera, points, stroke),
    });
    for (const visualiser of registry.all(visualisers)) {
      for (const node of selection.among(scene.withComponent(visualiser.component), MOST_VISUALISED)) {
        const stored = own(node.record.components, visualiser.component) ?? {};
        if (!node.hidden) registry.contain(visualiser, () => visualiser.paint(stored, contextOf(node)));
      }
    }
    for (const pin of registry.all(pinnedGizmos)) {
      for (const node of pin.paint ? pin.nodes(tab) : []) if (!node.hidden) pin.paint?.(contextOf(node));
    }
  },
};
