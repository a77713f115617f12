// While instances are being selected, the keys that act on nodes act on instances, since the selected node is often the terrain.
import { Box3, Ray, Vector3 } from "three";
import { type Editor, type KeyInput, VIEWPORT_CONTEXT } from "../../editor/index.ts";
import { hashOf, raycast, type SceneNode } from "../../scene/index.ts";
import { foliageOf } from "./component.ts";
import { FoliageDraft, type Outcome } from "./foliage-draft.ts";
import { currentFoliage, kindsOf, whyNoPalette } from "./foliage-targets.ts";
import type { Plant } from "./plant-list.ts";
import { boundsOfKinds, matrixOf } from "./plant-picking.ts";
import { describePlants, placesOf, plantSelection } from "./plant-selection.ts";
import { forEachPlant } from "./read-cells.ts";
import { Sites } from "./sites.ts";

type Action = (editor: Editor, node: SceneNode, plants: readonly Plant[]) => void;

/** In metres. An instance that stands on a surface must find that one, and not the one below it. */
const DROP_CLEARANCE = 0.05;
/** In metres. An instance with nothing below it is buried, so its ground is looked for from this far up. */
const SKY = 1e4;

function selectAll(editor: Editor, node: SceneNode): void {
  const ticked = new Set(kindsOf(node).flatMap(({ enabled, number }) => (enabled ? number : [])));
  const plants: Plant[] = [];
  forEachPlant(editor.tab.scene.assets, foliageOf(node).cells, (list, index) => {
    if (ticked.has(list.kindOf(index))) plants.push(list.read(index));
  });
  editor.service(plantSelection).set(plants);
  editor.remarked.emit(`${describePlants(plants.length)} selected`);
}

function frame(editor: Editor, node: SceneNode, plants: readonly Plant[]): void {
  const [models, bounds] = [boundsOfKinds(editor, node), new Box3()];
  for (const plant of plants) {
    bounds.expandByPoint(plant.position);
    bounds.union((models.get(plant.kind)?.clone() ?? new Box3()).applyMatrix4(matrixOf(plant)));
  }
  editor.tab.camera.set(editor.tab.camera.framing(bounds.applyMatrix4(node.worldMatrix())));
}

/** The copies stand where the originals do, as copies of nodes do, and take over the selection. */
function duplicate(editor: Editor, node: SceneNode, plants: readonly Plant[]): void {
  const [draft, taken] = [new FoliageDraft(editor.tab, node), new Set<number>()];
  forEachPlant(editor.tab.scene.assets, foliageOf(node).cells, (list, index) =>
    taken.add(list.seedOf(index)),
  );
  const copies = plants.map((plant) => {
    let { seed } = plant;
    while (taken.has(seed)) seed = hashOf(seed, taken.size);
    taken.add(seed);
    return { ...plant, seed };
  });
  for (const copy of copies) draft.add(copy);
  const edit = editor.beginEdit(`Duplicate ${describePlants(copies.length)}`);
  draft.flush(edit);
  edit.commit();
  editor.service(plantSelection).set(copies);
}

/** Changes or removes some instances, as one step. Gives how many. */
export function revisePlants(
  editor: Editor,
  node: SceneNode,
  plants: readonly Plant[],
  verb: string,
  visit: (plant: Plant) => Outcome,
): number {
  const [seeds, draft] = [new Set(plants.map(({ seed }) => seed)), new FoliageDraft(editor.tab, node)];
  const count = draft.revise(placesOf(plants), (plant) => (seeds.has(plant.seed) ? visit(plant) : "keep"));
  if (count === 0) return 0;
  const edit = editor.beginEdit(`${verb} ${describePlants(count)}`);
  draft.flush(edit);
  edit.commit();
  return count;
}

function drop(editor: Editor, node: SceneNode, plants: readonly Plant[]): void {
  const { scene } = editor.tab;
  const [sites, toWorld] = [new Sites(scene, node), node.worldMatrix()];
  const count = revisePlants(editor, node, plants, "Drop", (plant) => {
    const rayFrom = (lift: number): Ray =>
      new Ray(
        plant.position.clone().applyMatrix4(toWorld).add({ x: 0, y: lift, z: 0 }),
        new Vector3(0, -1, 0),
      );
    const hit = raycast(scene, rayFrom(DROP_CLEARANCE)) ?? raycast(scene, rayFrom(SKY));
    const site = hit && sites.at(hit);
    if (!site || site.position.distanceTo(plant.position) < 1e-3) return "keep";
    plant.position.copy(site.position);
    plant.isOnTerrain = site.isOnTerrain;
    return "changed";
  });
  if (count === 0) editor.remarked.emit("There is no other ground for these instances to drop to");
}

function refusing(what: string): Action {
  return ({ remarked }) => remarked.emit(`Instances can't be ${what}`);
}

/** By the command that the key has for nodes, so that a person's own keymap holds here too. */
const ACTIONS: Readonly<Record<string, Action>> = {
  "view.frame": frame,
  "node.duplicate": duplicate,
  "node.drop": drop,
  "node.group": refusing("grouped"),
  "edit.cut": refusing("cut: duplicate, move or delete them"),
  "edit.copy": refusing("copied: duplicate them"),
};

/** True if it took the key. */
export function takeInstanceKey(editor: Editor, input: KeyInput): boolean {
  const [node, selection] = [currentFoliage(editor), editor.service(plantSelection)];
  if (!node || editor.input.gesture.value || editor.running.value) return false;
  const command = editor.keymap.find(input, [VIEWPORT_CONTEXT])?.command ?? "";
  const { plants } = selection;
  if (input.key === "Escape" && plants.length > 0) {
    selection.set([]);
    return true;
  }
  const action = command === "selection.all" ? selectAll : plants.length > 0 && ACTIONS[command];
  if (!action) return false;
  const reason = whyNoPalette(editor);
  if (reason === undefined) action(editor, node, plants);
  else editor.remarked.emit(reason);
  return true;
}
