import type { Ray } from "three";
import { own } from "../../document/index.ts";
import { defineService, type Editor } from "../../editor/index.ts";
import { Cell, UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import type { BrushHit } from "../brush/commands.ts";
import { Terrain } from "./component.ts";
import { type Ground, groundOf } from "./ground.ts";
import { Workpiece } from "./workpiece.ts";

/** The id of the terrain that was last worked on. */
export const lastTerrain = defineService(() => new Cell<string | undefined>(undefined));

/** The one that the panel shows, and that a command with no `id` means. */
export function currentTerrain(editor: Editor): SceneNode | undefined {
  const { scene, selection } = editor.tab;
  const all = [...scene.withComponent(Terrain.name)];
  const last = editor.service(lastTerrain).value;
  return all.find((node) => selection.has(node)) ?? all.find((node) => node.id === last) ?? all[0];
}

export function whyNoTerrain(editor: Editor): string | undefined {
  return currentTerrain(editor) ? undefined : "The scene has no terrain yet: create one in the Terrain panel";
}

export function requireGround({ tab }: Editor, node: SceneNode): Ground {
  const ground = groundOf(node, tab.scene.assets);
  if (ground) return ground;
  throw new UserError(`"${node.label}" is still loading.`);
}

/** For a command. It waits for the terrain's side files. */
export async function requireTerrain(editor: Editor, id: string | undefined): Promise<Workpiece> {
  await editor.project.work.loaded();
  const node = id === undefined ? currentTerrain(editor) : editor.tab.scene.requireNode(id);
  if (!node) throw new UserError("The scene has no terrain.");
  if (!own(node.record.components, Terrain.name)) throw new UserError(`"${node.label}" is not a terrain.`);
  return new Workpiece(node, requireGround(editor, node));
}

/** The nearest of the terrains that `accept` allows. Whatever stands on them is seen through. */
export function terrainAt(
  { tab }: Editor,
  ray: Ray,
  accept: (node: SceneNode) => boolean,
): BrushHit | undefined {
  const hits = [...tab.scene.withComponent(Terrain.name)].filter(accept).flatMap((node) => {
    const ground = groundOf(node, tab.scene.assets);
    return (ground && new Workpiece(node, ground).surfaceAt(ray)) ?? [];
  });
  return hits.sort((a, b) => a.point.distanceTo(ray.origin) - b.point.distanceTo(ray.origin))[0];
}
