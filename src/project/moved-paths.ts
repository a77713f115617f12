import { applyEdits, type Edit, type Node, parseTree } from "jsonc-parser";
import {
  type AssetReference,
  hasReference,
  isInlineReference,
  type Json,
  type JsonObject,
  mapReferences,
  splitResourceId,
} from "../document/index.ts";

/** Files that have moved: each new path by the old one. */
export type Moves = ReadonlyMap<string, string>;

function movedPath(path: string | undefined, moves: Moves): string | undefined {
  if (path === undefined) return undefined;
  const written = path.replaceAll("\\", "/").replace(/^\.\//, "");
  return moves.get(written) ?? moves.get(written.normalize("NFD")) ?? moves.get(written.normalize("NFC"));
}

/** The reference itself, unless it names a file that has moved. */
export function followReference<T extends JsonObject | AssetReference>(reference: T, moves: Moves): T {
  if (isInlineReference(reference)) {
    const { path, id } = splitResourceId(reference.res);
    const to = movedPath(path, moves);
    return to === undefined ? reference : { ...reference, res: `${to}#${id}` };
  }
  const to = movedPath(typeof reference.path === "string" ? reference.path : undefined, moves);
  return to === undefined ? reference : { ...reference, path: to };
}

/** The value itself, unless a reference in it names a file that has moved. */
export function followMoves<T extends Json>(value: T, moves: Moves): T {
  if (!hasReference(value, (reference) => followReference(reference, moves) !== reference)) return value;
  return mapReferences(value, (reference) => followReference(reference, moves));
}

function editsOf(node: Node, moves: Moves): Edit[] {
  const pairs = node.type === "object" ? (node.children ?? []).map(({ children = [] }) => children) : [];
  const keys = pairs.map(([key]) => key?.value as string);
  if (
    keys.length === 0 ||
    !(keys.every((key) => key === "asset" || key === "path") || keys.join() === "res")
  ) {
    return (node.children ?? []).flatMap((child) => editsOf(child, moves));
  }
  return pairs.flatMap(([key, value]) => {
    const name = key?.value as "path" | "res";
    if (value?.type !== "string") return [];
    const moved = followReference({ [name]: value.value as string }, moves)[name];
    return moved === value.value
      ? []
      : { offset: value.offset, length: value.length, content: JSON.stringify(moved) };
  });
}

/** A JSON text with the paths in its references brought up to date, and not another character changed. */
export function followMovesInText(text: string, moves: Moves): string {
  const names = [...moves.keys()].map((path) => path.slice(path.lastIndexOf("/") + 1));
  // A name may be written with escapes.
  if (
    !text.includes("\\u") &&
    !names.some((name) =>
      [name, name.normalize("NFC"), name.normalize("NFD")].some((one) => text.includes(one)),
    )
  )
    return text;
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree ? applyEdits(text, editsOf(tree, moves)) : text;
}
