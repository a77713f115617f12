import type { ComponentType } from "react";
import type { JsonObject } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { FieldWriter } from "./field-editors.ts";

export interface InspectorPartProps {
  /** The selected nodes. The last is the one that `values` come from. */
  readonly ids: readonly string[];
  /** The component's values with their defaults. Empty for a header that names no component. */
  readonly values: JsonObject;
  /** A writer for one of the component's fields on what is selected now, by a path such as "stats.health". */
  pin(path: string): FieldWriter;
}

/** A row of a plugin's own in a component's section. */
export interface InspectorRow {
  readonly id: string;
  readonly component: string;
  /** With one, the row is laid out like a field's. Without, it has the whole width. */
  readonly label?: string;
  /** The field that it follows. Without one, it comes last. */
  readonly after?: string;
  readonly Body: ComponentType<InspectorPartProps>;
}

/** Stands in the title bar of a component's section or, if it names no component, under the node's name. */
export interface InspectorHeader {
  readonly id: string;
  readonly component?: string;
  readonly Body: ComponentType<InspectorPartProps>;
}

/** Stands in the margin of each row of the Inspector, and with no `field` in each section's title bar. */
export interface InspectorMark {
  readonly id: string;
  /** `component` is undefined for the transform. */
  readonly Body: ComponentType<{
    readonly component: string | undefined;
    readonly field?: string | undefined;
  }>;
}

export const inspectorMarks = defineExtensionPoint<InspectorMark>("inspector marks", (mark) => mark.id);
export const inspectorRows = defineExtensionPoint<InspectorRow>("inspector rows", (row) => row.id);
export const inspectorHeaders = defineExtensionPoint<InspectorHeader>(
  "inspector headers",
  (header) => header.id,
);
