// Three's OBJLoader is not used: one loose edge turns a whole object into lines, concave faces are filled
// wrongly, and a bad number or index becomes NaN with no word of where.
import { numberIn } from "./model-text.ts";
import { type Corner, ObjPrimitive, type ObjVertices } from "./obj-primitive.ts";

export interface ObjObject {
  readonly name: string;
  /** By mode and material. */
  readonly primitives: Map<string, ObjPrimitive>;
}

/** A line that can't be read. */
export class ObjFault extends Error {
  constructor(
    readonly line: number,
    readonly isCutShort: boolean,
    cause: string,
  ) {
    super(cause);
  }
}

const LINES_PER_REPORT = 50_000;

class ObjParser {
  readonly objects = new Map<string, ObjObject>();
  readonly vertices: ObjVertices = { positions: [], colors: [], uvs: [], normals: [] };
  hasCurves = false;
  private name = "Mesh";
  private objectName: string | undefined;
  private material = "";
  private smoothing = 0;

  read(line: string): void {
    const [word = "", ...words] = line
      .replace(/(^|\s)#.*/, "")
      .trimEnd()
      .split(/\s+/);
    const keyword = word.toLowerCase();
    if (keyword === "v") this.readPosition(words);
    else if (keyword === "vt") this.vertices.uvs.push(...numbers([words[0], words[1] ?? "0"], 2));
    else if (keyword === "vn") this.vertices.normals.push(...directionIn(words));
    else if (keyword === "f") this.primitive("faces").addFace(this.corners(words, 3), this.smoothing);
    else if (keyword === "l") this.primitive("lines").addLine(this.corners(words, 2));
    else if (keyword === "p") this.primitive("points").addPoints(this.corners(words, 1));
    else if (keyword === "s") this.smoothing = words[0] === "on" ? 1 : Number(words[0]) || 0;
    else if (keyword === "usemtl") this.material = line.slice(word.length).trim().replace(/\s+/g, " ");
    else if (keyword === "o") this.name = this.objectName = words.join(" ") || "Mesh";
    // Where a file has objects, its groups are only selections within them.
    else if (keyword === "g") this.name = this.objectName ?? (words.join(" ") || "Mesh");
    else if (keyword === "curv" || keyword === "surf") this.hasCurves = true;
  }

  /** For a scan, which has vertices and nothing else. */
  addPointCloud(): void {
    const points = this.primitive("points");
    for (let position = 0; position < this.vertices.positions.length / 3; position++)
      points.addPoints([{ position, uv: -1, normal: -1 }]);
  }

  private readPosition(words: readonly string[]): void {
    const { positions, colors } = this.vertices;
    if (words.length >= 6) {
      while (colors.length < positions.length) colors.push(1);
      colors.push(...numbers(words.slice(3), 3));
    }
    positions.push(...numbers(words, 3));
  }

  private primitive(mode: ObjPrimitive["mode"]): ObjPrimitive {
    const object = this.objects.get(this.name) ?? { name: this.name, primitives: new Map() };
    this.objects.set(this.name, object);
    const key = `${mode} ${this.material}`;
    const primitive = object.primitives.get(key) ?? new ObjPrimitive(mode, this.material, this.vertices);
    object.primitives.set(key, primitive);
    return primitive;
  }

  private corners(words: readonly string[], fewest: number): Corner[] {
    if (words.length < fewest) throw new Error(`it needs at least ${fewest} corners`);
    const { positions, uvs, normals } = this.vertices;
    return words.map((word) => {
      const [position, uv, normal] = word.split("/");
      return {
        position: indexIn(position, positions.length / 3, "vertex"),
        // Some exporters number these although they wrote none.
        uv: uv && uvs.length > 0 ? indexIn(uv, uvs.length / 2, "texture coordinate") : -1,
        normal: normal && normals.length > 0 ? indexIn(normal, normals.length / 3, "normal") : -1,
      };
    });
  }
}

function numbers(words: readonly (string | undefined)[], count: number): number[] {
  const values = words.slice(0, count).map(numberIn);
  if (values.length < count || !values.every(Number.isFinite)) throw new Error(`it needs ${count} numbers`);
  return values;
}

/** Exporters write "nan" for the normal of a face with no area, which is mended later. */
function directionIn(words: readonly string[]): number[] {
  return words.some((word) => /nan|#ind/i.test(word)) ? [0, 0, 0] : numbers(words, 3);
}

/** Indices count from 1, or back from the latest if they are negative. */
function indexIn(word: string | undefined, count: number, what: string): number {
  const number = Number(word);
  const index = number < 0 ? count + number : number - 1;
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  throw new Error(`it names ${what} ${word}, and there are ${count}`);
}

/** Throws an ObjFault. */
export function parseObj(
  text: string,
  report: (progress: number) => void,
): { objects: ObjObject[]; hasCurves: boolean } {
  const parser = new ObjParser();
  const lines = text.split(/\r\n?|\n/);
  for (let index = 0; index < lines.length; index++) {
    if (index % LINES_PER_REPORT === 0) report(index / lines.length);
    let line = (lines[index] as string).trim();
    while (line.endsWith("\\") && /^(v[tn]?|[flp])\s/.test(line))
      line = `${line.slice(0, -1)} ${lines[++index] ?? ""}`.trim();
    try {
      parser.read(line);
    } catch (error) {
      const cause = `"${line.slice(0, 60)}" can't be read, as ${(error as Error).message}`;
      throw new ObjFault(index + 1, index >= lines.length - 1, cause);
    }
  }
  if (parser.objects.size === 0 && parser.vertices.positions.length > 0) parser.addPointCloud();
  return { objects: [...parser.objects.values()], hasCurves: parser.hasCurves };
}
