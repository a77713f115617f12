import { Box3, Matrix4, Vector3 } from "three";
import type { BlockPlace } from "../../document/index.ts";
import { type Editor, sceneEditOver } from "../../editor/index.ts";
import { type SceneNode, worldAxes } from "../../scene/index.ts";
import type { Axes, GizmoSubject, Pivot } from "../gizmo/commands.ts";
import { foliageOf } from "./component.ts";
import { FoliageDraft } from "./foliage-draft.ts";
import { currentFoliage } from "./foliage-targets.ts";
import type { Plant } from "./plant-list.ts";
import { matrixOf } from "./plant-picking.ts";
import { describePlants, placesOf, plantSelection } from "./plant-selection.ts";

function centreOf(plants: readonly Plant[], pivot: Pivot): Vector3 {
  const positions = plants.map(({ position }) => position);
  if (pivot === "active") return (positions.at(-1) as Vector3).clone();
  if (pivot === "bounds") return new Box3().setFromPoints(positions).getCenter(new Vector3());
  return positions.reduce((sum, position) => sum.add(position), new Vector3()).divideScalar(plants.length);
}

/** An instance has one scale, so a stretch along one axis grows it evenly. */
function transform(plant: Plant, change: Matrix4): void {
  const [sizes, before] = [new Vector3(), plant.scale];
  const rotation = plant.rotation.clone();
  matrixOf(plant).premultiply(change).decompose(plant.position, plant.rotation, sizes);
  const factors = new Vector3().setFromMatrixScale(change).toArray();
  const factor = factors.reduce((most, one) => (Math.abs(one - 1) > Math.abs(most - 1) ? one : most));
  plant.scale = Math.max(before * factor, 1e-3);
  if (Math.abs(factor - 1) > 1e-6 || change.determinant() <= 0) plant.rotation.copy(rotation);
  plant.rotation.normalize();
}

function grab(
  editor: Editor,
  node: SceneNode,
  plants: readonly Plant[],
  isIndividual: boolean,
): ReturnType<GizmoSubject["grab"]> {
  const { tab } = editor;
  const [{ cells }, seeds, places] = [
    foliageOf(node),
    new Set(plants.map(({ seed }) => seed)),
    placesOf(plants),
  ];
  const toWorld = node.worldMatrix();
  const toLocal = toWorld.clone().invert();
  let written: BlockPlace[] = [];
  return (transaction, change) => {
    const draft = new FoliageDraft(tab, node, cells);
    const inLocal = (about?: Vector3): Matrix4 =>
      new Matrix4().multiplyMatrices(toLocal, change(about)).multiply(toWorld);
    const shared = inLocal();
    draft.revise(places, (plant) => {
      if (!seeds.has(plant.seed)) return "keep";
      transform(plant, isIndividual ? inLocal(plant.position.clone().applyMatrix4(toWorld)) : shared);
      return "changed";
    });
    // The cells that the last move went into are put back too.
    written = draft.flush(sceneEditOver(tab, transaction), written);
  };
}

/** Puts the gizmo on the selected instances. */
export function plantSubject(editor: Editor): GizmoSubject | undefined {
  const [node, { plants }] = [currentFoliage(editor), editor.service(plantSelection)];
  if (!node || plants.length === 0 || node.hidden || editor.tab.scene.isLocked(node)) return undefined;
  return {
    node,
    name: describePlants(plants.length),
    shiftVerb: undefined,
    origin: (pivot) => centreOf(plants, pivot).applyMatrix4(node.worldMatrix()),
    normalAxes() {
      const basis = new Matrix4().makeBasis(...worldAxes(node));
      const { rotation } = plants.at(-1) as Plant;
      const axis = (index: number): Vector3 =>
        new Vector3().setComponent(index, 1).applyQuaternion(rotation).applyMatrix4(basis);
      return [axis(0), axis(1), axis(2)] satisfies Axes;
    },
    grab: (_shift, isIndividual) => grab(editor, node, plants, isIndividual),
  };
}
