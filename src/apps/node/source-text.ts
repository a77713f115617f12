import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Loader, Message, Plugin } from "esbuild";
import { decodeText, encodingOf, findConflictMarker } from "../../document/index.ts";

const LOADERS = {
  ts: "ts",
  mts: "ts",
  tsx: "tsx",
  js: "js",
  mjs: "js",
  jsx: "jsx",
  json: "json",
  css: "css",
} as const;

function loaderOf(path: string): Loader {
  return LOADERS[extname(path).slice(1).toLowerCase() as keyof typeof LOADERS];
}

/** esbuild itself reads only UTF-8, and knows only lower-case extensions. */
export const sourceAsSaved: Plugin = {
  name: "source as saved",
  setup: (build) =>
    build.onLoad(
      { filter: new RegExp(`\\.(${Object.keys(LOADERS).join("|")})$`, "i"), namespace: "file" },
      async ({ path }) => {
        if (/[\\/]node_modules[\\/]/.test(path)) return undefined;
        const bytes = await readFile(path);
        if (encodingOf(bytes) === "utf-8" && extname(path) === extname(path).toLowerCase()) return undefined;
        return { contents: decodeText(bytes, path), loader: loaderOf(path) };
      },
    ),
};

/** What esbuild says of a fault, unless it is only a sign of another. */
export function causeOf(message: Message | undefined): string | undefined {
  const isConflict = findConflictMarker(message?.location?.lineText ?? "") !== undefined;
  return isConflict ? "git conflict markers. Resolve the conflict." : message?.text;
}
