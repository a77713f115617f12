import { Accessor, type GLTF } from "@gltf-transform/core";
import { type GlbFile, paddedLength } from "./glb-file.ts";

type Values = Float32Array | Uint16Array | Uint32Array;

const { FLOAT, UNSIGNED_SHORT, UNSIGNED_INT } = Accessor.ComponentType;
const TYPES = ["SCALAR", "VEC2", "VEC3", "VEC4"] as const;
const ARRAY_BUFFER = 34962;
const ELEMENT_ARRAY_BUFFER = 34963;

interface View {
  readonly index: number;
  readonly arrays: Values[];
  byteLength: number;
}

/** Adds arrays to a file as accessors, each array once. Those of one element size share a buffer view. */
export class AccessorTable {
  private readonly accessors: GLTF.IAccessor[];
  private readonly firstView: number;
  private readonly known = new Map<Values, number>();
  private readonly views = new Map<number, View>();

  constructor(private readonly file: GlbFile) {
    this.accessors = file.json.accessors ?? [];
    this.firstView = file.json.bufferViews?.length ?? 0;
  }

  /** A size of one is for indices. Gives the accessor's index. */
  add(values: Values, size: number): number {
    const known = this.known.get(values);
    if (known !== undefined) return known;
    const view = this.views.get(size) ?? {
      index: this.firstView + this.views.size,
      arrays: [],
      byteLength: 0,
    };
    this.views.set(size, view);
    this.known.set(values, this.accessors.length);
    this.accessors.push({
      bufferView: view.index,
      byteOffset: view.byteLength,
      componentType: componentTypeOf(values),
      count: values.length / size,
      type: TYPES[size - 1] ?? "SCALAR",
      // Positions must have these, and other triples may.
      ...(size === 3 && boundsOf(values)),
    });
    view.arrays.push(values);
    view.byteLength += paddedLength(values.byteLength);
    return this.accessors.length - 1;
  }

  finish(): void {
    const { file } = this;
    if (this.views.size === 0) return;
    const added = Array.from(this.views, ([size, { arrays, byteLength }]): GLTF.IBufferView => {
      const place = { buffer: 0, byteOffset: file.bufferLength, byteLength };
      for (const values of arrays) file.append(values);
      return size === 1
        ? { ...place, target: ELEMENT_ARRAY_BUFFER }
        : { ...place, target: ARRAY_BUFFER, byteStride: size * 4 };
    });
    file.json.accessors = this.accessors;
    file.json.bufferViews = [...(file.json.bufferViews ?? []), ...added];
  }
}

function componentTypeOf(values: Values): GLTF.AccessorComponentType {
  const integer = values instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT;
  return (values instanceof Float32Array ? FLOAT : integer) as GLTF.AccessorComponentType;
}

function boundsOf(values: Values): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    const axis = index % 3;
    min[axis] = Math.min(min[axis] as number, values[index] as number);
    max[axis] = Math.max(max[axis] as number, values[index] as number);
  }
  return { min, max };
}
