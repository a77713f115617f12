import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import * as core from "../document/limits.ts";
import { LONGEST_SIDE as LONGEST_PNG_SIDE } from "../features/images/read-png.ts";
import { LONGEST as LONGEST_ENTRY } from "../features/inspector/arithmetic.ts";
import { MOST_UNPACKED_BYTES } from "../features/models/unpacked-size.ts";
import { MOST_PARTICLES } from "../features/particles/effect.ts";
import { LONGEST_TEXT } from "../features/shaders/text-tokens.ts";
import { Shape } from "../features/shapes/schema.ts";
import { Terrain } from "../features/terrain/component.ts";
import { LARGEST_BLOCK } from "../project/block-file.ts";

it("states in the manual the limits that the source has", () => {
  const manual = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const table = /^## Limits$(.+?)^## /ms.exec(manual)[1];
  const rows = Array.from(table.matchAll(/^\| (.+?) \| ([\d,]+) \|/gm), ([, what, limit]) => [
    what,
    Number(limit.replaceAll(",", "")),
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    "Text file, in MB": core.MOST_TEXT_BYTES / 1e6,
    "Any other file, in MB": core.MOST_FILE_BYTES / 1e6,
    "Side file, unpacked, in MiB": LARGEST_BLOCK / 2 ** 20,
    "A glTF or FBX model's compressed or implied data, unpacked, in MB": MOST_UNPACKED_BYTES / 1e6,
    "Lists and objects inside each other": core.DEEPEST_VALUE,
    "Nodes in a scene's file": core.MOST_SCENE_NODES,
    "Levels of nodes in a scene's file": core.DEEPEST_NODE,
    "Nodes that a scene's instances place": core.MOST_PLACED_NODES,
    "Instances inside each other": core.DEEPEST_INSTANCE,
    "Pixels along an image's side": core.LONGEST_IMAGE_SIDE,
    "The same, for a PNG imported by itself, a sprite or a heightmap": LONGEST_PNG_SIDE,
    "Cells along a terrain's side": Terrain.fields.cells.max,
    "Metres along a terrain's side": Terrain.fields.size.max,
    "A shape's `sides`": Shape.fields.sides.max,
    "A shape's `steps`": Shape.fields.steps.max,
    "Particles of an effect, alive or born in one loop": MOST_PARTICLES,
    "Characters of a shader's text": LONGEST_TEXT,
    "Characters typed in a number field": LONGEST_ENTRY,
  });
});
