import {
  defineComponent,
  field,
  isList,
  type Json,
  type JsonObject,
  jsonEqual,
  NODE_TYPE,
  readValues,
  stableText,
  type Vec3,
} from "../../document/index.ts";
import { PLAIN_SURFACE, SOLID_FIELDS, type Solid, SURFACE_FIELDS, type Surface } from "./solid.ts";

const FARTHEST = 1e7;

export const EditableMesh = defineComponent({
  name: "EditableMesh",
  icon: "mesh",
  tint: "clay",
  space: "3d",
  exclusive: NODE_TYPE,
  unlisted: true,
  omitDefaults: true,
  fields: {
    ...SOLID_FIELDS,
    uvBox: field.vec3({ min: 0, max: FARTHEST, hidden: true, travels: false }),
    surfaces: field.list({ of: field.struct({ fields: SURFACE_FIELDS }), hidden: true, travels: false }),
    faceSurfaces: field.data(),
    faces: field.data(),
    vertices: field.data(),
  },
});

const isIndex = (value: Json | undefined, count: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < count;

const isPoint = (value: Json): boolean =>
  isList(value) &&
  value.length === 3 &&
  value.every((part) => typeof part === "number" && Math.abs(part) <= FARTHEST);

function faceProblem(face: Json, vertexCount: number): string | undefined {
  if (!isList(face) || face.length < 3) return "must list at least three vertices";
  const stray = face.find((corner) => !isIndex(corner, vertexCount));
  if (stray !== undefined)
    return `names the vertex ${stableText(stray)}, and there are ${vertexCount}, counted from 0`;
  return new Set(face).size < face.length ? "names a vertex twice" : undefined;
}

/** Says why stored values make no mesh, as after an edit by hand or a bad merge. */
export function meshProblem(stored: JsonObject): string | undefined {
  const { vertices = [], faces = [], faceSurfaces = [], surfaces } = stored;
  if (!isList(vertices) || !isList(faces) || !isList(faceSurfaces))
    return "vertices, faces and faceSurfaces must be lists";
  const badVertex = vertices.findIndex((vertex) => !isPoint(vertex));
  if (badVertex >= 0) return `vertex ${badVertex} must be three numbers within ${FARTHEST} m`;
  for (const [index, face] of faces.entries()) {
    const problem = faceProblem(face, vertices.length);
    if (problem) return `face ${index} ${problem}`;
  }
  const badSurface = faceSurfaces.findIndex(
    (surface) => !isIndex(surface, Math.max(isList(surfaces) ? surfaces.length : 0, 1)),
  );
  return badSurface < 0 ? undefined : `face ${badSurface} names a surface that is not listed`;
}

/** Undefined if `meshProblem` finds one. */
export function readSolid(stored: JsonObject): Solid | undefined {
  if (meshProblem(stored) !== undefined) return undefined;
  const { vertices, faces, faceSurfaces, surfaces, material, uvBox } = readValues(EditableMesh, stored);
  const mesh = {
    vertices: vertices as readonly Vec3[],
    faces: faces.map((corners, index) => ({
      corners: corners as readonly number[],
      surface: (faceSurfaces[index] as number | undefined) ?? 0,
    })),
  };
  return { mesh, surfaces: surfaces.length > 0 ? surfaces : [PLAIN_SURFACE], material, uvBox };
}

function withoutDefaults(surface: Surface): JsonObject {
  const plain: JsonObject = PLAIN_SURFACE;
  return Object.fromEntries(
    Object.entries(surface).filter(([name, value]) => !jsonEqual(value, plain[name])),
  );
}

/** The fields that hold a solid's geometry. Surfaces that are alike become one, and unused ones go. */
export function storeSolid({ mesh, surfaces, uvBox }: Solid): JsonObject {
  const texts = surfaces.map((surface) => stableText(withoutDefaults(surface)));
  const used = new Map<string, number>();
  const faceSurfaces = mesh.faces.map(({ surface }) => {
    const text = texts[surface] ?? "{}";
    if (!used.has(text)) used.set(text, used.size);
    return used.get(text) as number;
  });
  return {
    uvBox,
    surfaces:
      used.size === 1 && used.has("{}") ? [] : Array.from(used.keys(), (text) => JSON.parse(text) as Json),
    faceSurfaces: used.size > 1 ? faceSurfaces : [],
    faces: mesh.faces.map(({ corners }) => corners),
    vertices: mesh.vertices,
  };
}
