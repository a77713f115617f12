import {
  defineComponent,
  field,
  type NodeRecord,
  own,
  readValues,
  type ValuesOf,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type AssetReader, type Block, readBlock } from "../../scene/index.ts";

const FAR = 1e7;

export const Paint = defineComponent({
  name: "Paint",
  // It has no icon, which would stand for its node in the Hierarchy.
  space: "3d",
  unlisted: true,
  omitDefaults: true,
  fields: {
    /** Texels for each of the node's own units, along its axes. The first texture paint fixes it. */
    density: field.vec3({ default: [64, 64, 64], min: 1e-9, max: FAR, hidden: true, travels: false }),
    /** How far the node's origin has been moved under its texture paint. */
    shift: field.vec3({ min: -FAR, max: FAR, hidden: true, travels: false }),
    texels: field.blocks({ stride: 8 }),
    vertices: field.blocks({ stride: 12 }),
  },
});

export type PaintValues = ValuesOf<typeof Paint.fields>;

export const PAINT_PATH = `components.${Paint.name}`;

export function paintOf({ record }: { readonly record: NodeRecord }): PaintValues {
  return readValues(Paint, own(record.components, Paint.name) ?? {});
}

export function isEmptyGrid(grid: object): boolean {
  return Object.keys(grid).length === 0;
}

/** Undefined while it loads, and if it can't be read. */
export function blockIfReady(assets: AssetReader, name: string | undefined): Block | undefined {
  const state = name === undefined ? undefined : readBlock(assets, name);
  return state?.status === "ready" ? state.content : undefined;
}

/** For a block that can be read but has the wrong length, as after a scene was edited by hand. */
export function misfitError(label: string): UserError {
  return new UserError(
    `The paint of "${label}" names a side file that holds no paint. Restore the scene's file, or clear the paint.`,
  );
}
