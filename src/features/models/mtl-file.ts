import type { Bytes } from "./decode-context.ts";
import { modelText, numberIn } from "./model-text.ts";
import type { Surface, SurfaceMap } from "./surface.ts";

/** The MTL files that an OBJ file names. One line may name several, and a name may hold spaces. */
export function materialLibrariesOf(obj: Bytes): string[] {
  const lines = modelText(obj).matchAll(/^[ \t]*mtllib[ \t]+(.*)/gim);
  const names = [...lines].flatMap(([, line = ""]) => line.split(/(?<=\.mtl"?)\s+/i));
  return [...new Set(names.map(unquoted))].filter((name) => name !== "" && !name.startsWith("#"));
}

function unquoted(text: string): string {
  return text.trim().replace(/^"(.*)"$/, "$1");
}

const MAP_OPTION =
  /^-(?:(o|s|t|mm)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s)){1,3})|(bm|boost|texres|blendu|blendv|cc|clamp|imfchan|type)\s+(\S+))\s+/i;

/** Options come first, and all that follows them is the file's name. */
function parseMap(text: string): SurfaceMap {
  const options = new Map<string, string>();
  let rest = text;
  for (let option = MAP_OPTION.exec(rest); option; option = MAP_OPTION.exec(rest)) {
    options.set(`${option[1] ?? option[3]}`.toLowerCase(), `${option[2] ?? option[4]}`.trim());
    rest = rest.slice(option[0].length);
  }
  const numbers = (name: string): number[] | undefined =>
    options.get(name)?.split(/\s+/).map(numberIn).filter(Number.isFinite);
  return {
    file: unquoted(rest.replace(/\s+#\s.*/, "")),
    scale: numbers("s"),
    offset: numbers("o"),
    clamped: options.get("clamp") === "on",
  };
}

const COLORS = new Map<string, "color" | "emissive">([
  ["kd", "color"],
  ["ke", "emissive"],
]);
const NUMBERS = new Map<string, "opacity" | "shininess" | "roughness" | "metallic">([
  ["d", "opacity"],
  ["ns", "shininess"],
  ["pr", "roughness"],
  ["pm", "metallic"],
]);
const MAPS = new Map<string, keyof Surface["maps"]>([
  ["map_kd", "color"],
  ["map_ke", "emissive"],
  ["norm", "normal"],
]);

/** False if its values can't be read. */
function applyStatement(surface: Surface, keyword: string, rest: string): boolean {
  const [color, number, map] = [COLORS.get(keyword), NUMBERS.get(keyword), MAPS.get(keyword)];
  const values = rest
    .replace(/\s*#.*|^-halo\s+/g, "")
    .split(/\s+/)
    .map(numberIn);
  const [first = 0, second = first, third = first] = values;
  if ((color || number || keyword === "tr") && !values.every(Number.isFinite)) return false;
  if (color) surface[color] = [first, second, third];
  else if (number) surface[number] = first;
  // Some exporters write the opacity here, so "Tr 1" is not taken to mean invisible.
  else if (keyword === "tr" && first < 1) surface.opacity ??= 1 - first;
  else if (map) surface.maps[map] = parseMap(rest);
  else if (keyword === "map_d") surface.alphaFile = parseMap(rest).file;
  // Blender writes its normal maps as bump maps, and only the name tells them from height maps.
  else if (/^(map_)?bump$/.test(keyword) && /norm|nrm|[_-]n(or)?[_.-]/i.test(rest))
    surface.maps.normal ??= parseMap(rest);
  else if (/^(map_(?!ka$)|bump$|disp$|refl$)/.test(keyword)) surface.otherMaps.push(keyword);
  return true;
}

/** `onFault` hears of each line whose values can't be read. */
export function parseMtl(bytes: Bytes, onFault?: (fault: string) => void): Surface[] {
  const surfaces: Surface[] = [];
  for (const [index, line] of modelText(bytes)
    .split(/\r\n?|\n/)
    .entries()) {
    const [, word = "", rest = ""] = /^(\S+)\s*(.*)$/.exec(line.trim()) ?? [];
    const [keyword, surface] = [word.toLowerCase(), surfaces.at(-1)];
    if (keyword === "newmtl") surfaces.push({ name: rest.replace(/\s+/g, " "), maps: {}, otherMaps: [] });
    else if (word === "<<<<<<<") onFault?.(`line ${index + 1}, which has git conflict markers`);
    else if (line.startsWith("version https://git-lfs"))
      onFault?.('line 1, as it is a Git LFS pointer (run "git lfs pull")');
    else if (surface && !applyStatement(surface, keyword, rest))
      onFault?.(`line ${index + 1}, "${line.trim().slice(0, 60)}"`);
  }
  return surfaces;
}
