import { type Accessor, type Document, type Mesh, type Node, Primitive } from "@gltf-transform/core";

interface Colors {
  readonly values: Float32Array<ArrayBuffer>;
  readonly size: number;
}

interface Triangles {
  /** Of the vertices. */
  readonly count: number;
  readonly indices: ArrayLike<number> | undefined;
  readonly colors: { readonly values: Float32Array; readonly size: number } | undefined;
}

const { TRIANGLES } = Primitive.Mode;

function cornerCount({ count, indices }: Triangles): number {
  return Math.floor((indices?.length ?? count) / 3) * 3;
}

/** Each primitive's own colours times those of its corners. Undefined if there are more or fewer of those. */
export function tintedColors(primitives: readonly Triangles[], corners: Float32Array): Colors[] | undefined {
  if (primitives.reduce((sum, primitive) => sum + cornerCount(primitive), 0) * 3 !== corners.length)
    return undefined;
  let from = 0;
  return primitives.map((primitive) => {
    const { count, indices, colors } = primitive;
    const size = colors?.size ?? 3;
    const values = colors?.values.slice() ?? new Float32Array(count * size).fill(1);
    for (let corner = 0, end = cornerCount(primitive); corner < end; corner++) {
      const start = (indices?.[corner] ?? corner) * size;
      for (let at = start; at < start + 3; at++)
        values[at] = (colors?.values[at] ?? 1) * (corners[from++] as number);
    }
    return { values, size };
  });
}

function colorsOf(accessor: Accessor): Colors {
  const size = accessor.getElementSize();
  const values = new Float32Array(accessor.getCount() * size);
  for (let vertex = 0; vertex < accessor.getCount(); vertex++)
    values.set(accessor.getElement(vertex, []), vertex * size);
  return { values, size };
}

function trianglesOf(primitive: Primitive): Triangles {
  const colors = primitive.getAttribute("COLOR_0");
  return {
    count: primitive.getAttribute("POSITION")?.getCount() ?? 0,
    indices: primitive.getIndices()?.getArray() ?? undefined,
    colors: colors ? colorsOf(colors) : undefined,
  };
}

/** Gives the node a mesh of its own, which shares all but its colours with the model's. Skins and morphs stay. */
export function tintModelMesh(document: Document, target: Node, corners: Float32Array): boolean {
  const shared = target.getMesh() as Mesh;
  const surfaces = shared.listPrimitives().filter((primitive) => primitive.getMode() === TRIANGLES);
  const colors = tintedColors(surfaces.map(trianglesOf), corners);
  if (!colors) return false;
  const mesh = shared.clone();
  for (const primitive of shared.listPrimitives()) {
    const [own, tinted] = [primitive.clone(), colors[surfaces.indexOf(primitive)]];
    mesh.removePrimitive(primitive).addPrimitive(own);
    if (!tinted) continue;
    const accessor = document.createAccessor("", document.getRoot().listBuffers()[0]);
    own.setAttribute(
      "COLOR_0",
      accessor.setType(tinted.size === 4 ? "VEC4" : "VEC3").setArray(tinted.values),
    );
  }
  target.setMesh(mesh);
  return true;
}
