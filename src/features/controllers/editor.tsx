import type { JsonObject } from "../../document/index.ts";
import { type Glyph, menuItems, type NodeIcon, nodeIcons, OVERLAY_COLORS } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { PERSON } from "./person.ts";
import { PLATFORMER_SPRITE } from "./platformer.ts";
import { CONTROLLERS, controllerSchema } from "./schema.ts";
import { PERSON_SHAPE } from "./third-person.ts";

const FIGURE: Glyph = {
  color: OVERLAY_COLORS.green,
  rows: [
    "...+++...",
    "...+++...",
    ".........",
    ".#######.",
    "#..###..#",
    "...###...",
    "..##.##..",
    "..#...#..",
    "..#...#..",
  ],
};

const Collider = { shape: "capsule", radius: PERSON.radius, height: PERSON.height };

const CHARACTERS: Record<string, JsonObject> = {
  "First-Person Character": { FirstPersonController: {}, Collider },
  "Third-Person Character": { ThirdPersonController: {}, Collider, Shape: PERSON_SHAPE },
  "Platformer Character": { PlatformerController2D: {}, Sprite: PLATFORMER_SPRITE },
};

function iconOf({ name }: { readonly name: string }): NodeIcon {
  return { component: name, glyph: FIGURE, shownFor: (node) => node.parts.length === 0 };
}

export const controllerEditor = definePlugin({
  id: "controllers/editor",
  requires: [controllerSchema.id, "nodes/commands"],
  activate(context) {
    context.add(nodeIcons, ...CONTROLLERS.map(iconOf));
    for (const [name, components] of Object.entries(CHARACTERS))
      context.add(menuItems, createMenuItem("6 physics", "eye", { name, groups: ["player"], components }));
  },
});
