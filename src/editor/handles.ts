import type { Vector3 } from "three";
import {
  type Field,
  type Fields,
  type Json,
  type JsonObject,
  readValues,
  type Schema,
  titleCase,
  type ValuesOf,
} from "../document/index.ts";
import { defineExtensionPoint, type Registry } from "../plugin/index.ts";
import type { AssetReader, SceneNode } from "../scene/index.ts";
import type { SceneTab } from "./scene-tab.ts";
import type { Quantity } from "./snapping.ts";
import type { ViewCamera } from "./view-camera.ts";
import type { NodeFrame, VisualiserContext } from "./visualisers.ts";

/**
 * A point that is dragged along a line to set one number. It only says where it is and what the number
 * means: the editor does the snapping, clamping, typing, labelling, cancelling and undo.
 */
export interface Handle {
  /** What `view.handles()` calls it. */
  readonly id: string;
  readonly title: string;
  /** Gives the number's range and unit. */
  readonly spec: Field;
  readonly value: number;
  readonly position: Vector3;
  /** Of unit length. It is fixed when the drag begins. */
  readonly direction: Vector3;
  /** The values to set, by paths as `node.set` takes them. */
  edit(value: number): Readonly<Record<string, Json>>;
  /** The number once the handle has been moved this far. If left out, the distance is added to `value`. */
  valueAfter?(distance: number): number;
  /** Which step it snaps to. A length if left out. */
  readonly quantity?: Quantity;
  /** A dashed line leads from here to the handle. */
  readonly from?: Vector3;
  /** Drawn small, as a handle on the far side of its node is. */
  readonly faint?: boolean;
  /** For a field that is switched off: the handle is hollow, and this is shown in place of the number. */
  readonly unset?: string;
}

export interface HandleContext extends NodeFrame {
  readonly node: SceneNode;
  readonly camera: ViewCamera;
  readonly assets: AssetReader;
  readonly registry: Registry;
}

/** Keeps a component's contents where they are in the world when a handle moves its node's origin to resize it. */
export interface OriginFollower {
  readonly component: string;
  /** `shift` is in the node's own space. It gives values by path, as a handle's `edit` does. */
  edit(stored: JsonObject, shift: Vector3): Record<string, Json>;
}

export const originFollowers = defineExtensionPoint<OriginFollower>(
  "origin followers",
  (follower) => follower.component,
);

/** Gives the handles of one component. With a provider, the `handle` hints of its fields are ignored. */
export interface HandleProvider {
  readonly component: string;
  handles(stored: JsonObject, context: HandleContext): readonly Handle[];
}

export const handleProviders = defineExtensionPoint<HandleProvider>(
  "handle providers",
  (provider) => provider.component,
);

export function defineHandleProvider<F extends Fields>(
  component: Schema<F>,
  handles: (values: ValuesOf<F>, context: HandleContext) => readonly Handle[],
): HandleProvider {
  return {
    component: component.name,
    handles: (stored, context) => handles(readValues(component, stored), context),
  };
}

/** A handle that sets one number field of a component. Anything in `placement` replaces what is made from the field. */
export function fieldHandle<F extends Fields>(
  component: Schema<F>,
  name: keyof F & string,
  placement: Pick<Handle, "value" | "position" | "direction"> & Partial<Handle>,
): Handle {
  const spec = component.fields[name] as Field;
  return {
    id: name,
    title: spec.label ?? titleCase(name),
    spec,
    edit: (value) => ({ [`components.${component.name}.${name}`]: value }),
    ...placement,
  };
}

/** A plugin's own gizmo, which shows on its nodes whether or not they are selected. It has any of three parts. */
export interface PinnedGizmo {
  readonly id: string;
  /** Asked at each frame. Call `editor.viewport.requestFrame()` when the answer changes. */
  nodes(tab: SceneTab): Iterable<SceneNode>;
  /** The standard gizmo of that tool, acting on the one node. */
  readonly tool?: "move" | "rotate" | "scale";
  handles?(context: HandleContext): readonly Handle[];
  paint?(context: VisualiserContext): void;
}

export const pinnedGizmos = defineExtensionPoint<PinnedGizmo>("pinned gizmos", (gizmo) => gizmo.id);
