import { Document, type Material } from "@gltf-transform/core";
import { refuseGitLeftovers } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { kindOfContent, refuseWrongFile } from "../../project/index.ts";
import type { DecodeContext } from "./decode-context.ts";
import { modelText } from "./model-text.ts";
import { materialLibrariesOf, parseMtl } from "./mtl-file.ts";
import { ObjFault, type ObjObject, parseObj } from "./obj-file.ts";
import type { Surface } from "./surface.ts";
import { coverMissingCoordinates, SurfaceMaterials } from "./surface-materials.ts";

function readObjects({ path, bytes, report, lose }: DecodeContext): ObjObject[] {
  if (bytes.length === 0 || kindOfContent(bytes)) refuseWrongFile(path, bytes, "an OBJ model");
  const text = modelText(bytes);
  refuseGitLeftovers(text, path);
  try {
    const { objects, hasCurves } = parseObj(text, (progress) => report(0.05 + progress * 0.6));
    if (objects.length === 0) throw new UserError(`${path} is not an OBJ model: it has no vertices.`);
    if (hasCurves) lose("its curves and curved surfaces are left out");
    if (!/^[ \t]*[flp][ \t]/im.test(text)) {
      // A scan is only vertices, but it would not name materials or have texture coordinates.
      if (/^[ \t]*(vt|mtllib|usemtl)[ \t]/im.test(text))
        throw new UserError(
          `${path} is truncated: it ends before its first face. Export or download it again.`,
        );
      lose("it has no faces, so it is shown as points. If it should have some, it is truncated");
    } else if (!/[\r\n]\s*$/.test(text.slice(-80)) && endsInPartOfFace(text)) {
      throw new UserError(
        `${path} is truncated: it ends in the middle of a face. Export or download it again.`,
      );
    }
    return objects;
  } catch (error) {
    if (!(error instanceof ObjFault)) throw error;
    const state = error.isCutShort ? "truncated" : "damaged";
    throw new UserError(`${path} is ${state}: in line ${error.line}, ${error.message}.`);
  }
}

/** Whether the last line is a face whose last corner has fewer parts than its first. */
function endsInPartOfFace(text: string): boolean {
  const corners = /[\r\n]f[ \t]+([^\r\n#]*)$/.exec(text.slice(-2000))?.[1]?.trim().split(/\s+/) ?? [];
  const partsOf = (corner = ""): number => corner.split("/").filter((part) => part !== "").length;
  return partsOf(corners.at(-1)) < partsOf(corners[0]);
}

async function readMaterials(
  document: Document,
  context: DecodeContext,
  names: ReadonlySet<string>,
): Promise<Map<string, Material>> {
  const surfaces = new Map<string, [Surface, string]>();
  let hasAllLibraries = true;
  for (const written of materialLibrariesOf(context.bytes)) {
    const library = await context.ask({ written, optional: true });
    hasAllLibraries &&= library !== undefined;
    if (!library) context.lose(`its materials, ${written}, were not found. Put that file beside the model`);
    const onFault = (fault: string): void => context.lose(`in ${written}, ${fault} can't be read`);
    for (const surface of library ? parseMtl(library.bytes, onFault) : [])
      surfaces.set(surface.name, [surface, library?.relative ?? ""]);
  }
  const maker = new SurfaceMaterials(document, context);
  const materials = new Map<string, Material>();
  for (const name of names) {
    const [surface, from] = surfaces.get(name) ?? [];
    if (!surface && hasAllLibraries && !/^(|None|\(null\))$/.test(name))
      context.lose(`no MTL file has its material "${name}"`);
    materials.set(name, await maker.create(surface ?? { name, maps: {}, otherMaps: [] }, from));
  }
  return materials;
}

export async function decodeObj(context: DecodeContext): Promise<Document> {
  const objects = readObjects(context);
  const document = new Document();
  const names = objects.flatMap(({ primitives }) =>
    Array.from(primitives.values(), ({ material }) => material),
  );
  const materials = await readMaterials(document, context, new Set(names));
  const scene = document.createScene();
  for (const { name, primitives } of objects) {
    const mesh = document.createMesh(name);
    for (const primitive of primitives.values())
      mesh.addPrimitive(primitive.write(document).setMaterial(materials.get(primitive.material) ?? null));
    scene.addChild(document.createNode(name).setMesh(mesh));
  }
  coverMissingCoordinates(document);
  return document;
}
