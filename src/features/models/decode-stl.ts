import { Document } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry } from "three";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { UserError } from "../../plugin/index.ts";
import { kindOfContent, refuseWrongFile, truncated } from "../../project/index.ts";
import type { Bytes, DecodeContext } from "./decode-context.ts";
import { modelText, numberIn } from "./model-text.ts";
import { SurfaceMaterials } from "./surface-materials.ts";

const HEADER = 84;
const FACET = 50;
/** Text read as a count gives more than this, and no real file has as many. */
const MOST_FACETS = 100_000_000;

function facetCount(bytes: Bytes): number {
  return bytes.length < HEADER ? Infinity : new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true);
}

/** Binary files often start with "solid" too, so it goes by whether the count of facets makes sense. */
function readGeometry(path: string, bytes: Bytes): BufferGeometry {
  const length = HEADER + facetCount(bytes) * FACET;
  const opening = modelText(bytes.subarray(0, 2048));
  const isText = length !== bytes.length && !opening.includes("\0");
  if (isText && /^\s*solid/im.test(opening)) return readText(path, bytes);
  if (length !== bytes.length && (isText || kindOfContent(bytes) || facetCount(bytes) > MOST_FACETS))
    refuseWrongFile(path, bytes, "an STL model");
  if (length > bytes.length) throw truncated(path, bytes);
  return new STLLoader().parse(bytes.slice(0, length).buffer);
}

/** Three's reader skips a vertex that it can't read, which scrambles every facet after it. */
function readText(path: string, bytes: Bytes): BufferGeometry {
  const text = modelText(bytes);
  const lastFacet =
    text
      .slice(-2048)
      .split(/endfacet/i)
      .at(-1) ?? "";
  if (!/end\s?solid/i.test(lastFacet)) throw truncated(path, bytes);
  const positions: number[] = [];
  for (const facet of text.matchAll(/\bouter\s+loop\b(.*?)\bendloop\b/gis)) {
    const values = (facet[1] ?? "")
      .replace(/vertex/gi, " ")
      .trim()
      .split(/\s+/)
      .map(numberIn);
    if (values.length !== 9 || !values.every(Number.isFinite)) {
      const line = text.slice(0, facet.index).split(/\r\n?|\n/).length;
      throw new UserError(
        `${path} is damaged: the facet in line ${line} does not have three vertices of three numbers.`,
      );
    }
    positions.push(...values);
  }
  return new BufferGeometry().setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
}

export async function decodeStl(context: DecodeContext): Promise<Document> {
  const geometry = readGeometry(context.path, context.bytes);
  if (geometry.getAttribute("position").count === 0) throw new UserError(`${context.path} has no triangles.`);
  context.report(0.5);
  // The normals that files give are often zero or stale, and the order of the corners says the same.
  geometry.computeVertexNormals();
  const document = new Document();
  const color = geometry.hasAttribute("color") ? [1, 1, 1] : undefined;
  const material = await new SurfaceMaterials(document, context).create({
    name: "",
    color,
    maps: {},
    otherMaps: [],
  });
  const primitive = document.createPrimitive().setMaterial(material);
  for (const [semantic, name] of Object.entries({
    POSITION: "position",
    NORMAL: "normal",
    COLOR_0: "color",
  })) {
    const values = geometry.getAttribute(name)?.array as Float32Array<ArrayBuffer> | undefined;
    if (values) primitive.setAttribute(semantic, document.createAccessor().setType("VEC3").setArray(values));
  }
  const mesh = document.createMesh("Mesh").addPrimitive(primitive);
  document.createScene().addChild(document.createNode("Mesh").setMesh(mesh));
  return document;
}
