import type { Vector3 } from "three";
import { type Fields, type JsonObject, readValues, type Schema, type ValuesOf } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import { type AssetReader, type SceneNode, worldAxes } from "../scene/index.ts";
import type { Stroke } from "./overlays.ts";
import type { ViewCamera } from "./view-camera.ts";

/** A node's place and facing in the world. Its scale is left out, as lights and cameras ignore it. */
export interface NodeFrame {
  readonly origin: Vector3;
  readonly right: Vector3;
  readonly up: Vector3;
  readonly forward: Vector3;
}

export function frameOf(node: SceneNode): NodeFrame {
  const [right, up, back] = worldAxes(node);
  return { origin: node.worldPosition(), right, up, forward: back.negate() };
}

export interface VisualiserContext extends NodeFrame {
  readonly camera: ViewCamera;
  readonly assets: AssetReader;
  line(points: readonly Vector3[], stroke: Stroke): void;
}

/** Draws what a component reaches or sees, for each selected node that has it. */
export interface Visualiser {
  readonly component: string;
  paint(stored: JsonObject, context: VisualiserContext): void;
}

export const visualisers = defineExtensionPoint<Visualiser>(
  "visualisers",
  (visualiser) => visualiser.component,
);

export function defineVisualiser<F extends Fields>(
  component: Schema<F>,
  paint: (values: ValuesOf<F>, context: VisualiserContext) => void,
): Visualiser {
  return {
    component: component.name,
    paint: (stored, context) => paint(readValues(component, stored), context),
  };
}
