import { type FieldView, Transform, titleCase, type Vec3 } from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { type Pose, poseOf, type SceneNode } from "../../scene/index.ts";

const PIXEL_POSITION = {
  ...Transform.fields.position,
  step: 1,
  unit: "px",
  tooltip: "Pixels from the parent",
};

/** One bit for each axis. */
function differingAxes(a: Vec3, b: Vec3): number {
  return a === b ? 0 : (a[0] === b[0] ? 0 : 1) | (a[1] === b[1] ? 0 : 2) | (a[2] === b[2] ? 0 : 4);
}

type Differences = Record<keyof Pose, number>;

function compareTransforms(nodes: readonly SceneNode[], pose: Pose): Differences {
  const differs = { position: 0, rotation: 0, scale: 0 };
  for (const { record } of nodes) {
    const other = poseOf(record);
    differs.position |= differingAxes(pose.position, other.position);
    differs.rotation |= differingAxes(pose.rotation, other.rotation);
    differs.scale |= differingAxes(pose.scale, other.scale);
  }
  return differs;
}

/** With more nodes than this, which axes are mixed is worked out after a drag and not in each of its frames. */
export const MOST_COMPARED_LIVE = 1000;
const lastDifferences = new WeakMap<readonly SceneNode[], Differences>();

/** A transform always fits its fields. */
export function viewTransform({ selection: { nodes }, scene: { is2d }, document }: SceneTab): FieldView[] {
  const pose = poseOf(nodes.at(-1)?.record ?? {});
  const waits = document.openTransaction && nodes.length > MOST_COMPARED_LIVE;
  const differs = (waits && lastDifferences.get(nodes)) || compareTransforms(nodes, pose);
  lastDifferences.set(nodes, differs);
  return (["position", "rotation", "scale"] as const).map((name): FieldView => {
    const spec = is2d && name === "position" ? PIXEL_POSITION : Transform.fields[name];
    return {
      path: [name],
      spec,
      label: titleCase(name),
      title: titleCase(name),
      travels: true,
      readOnly: false,
      value: pose[name],
      mixed: [1, 2, 4].map((bit) => (differs[name] & bit) !== 0),
      problem: undefined,
      nested: [],
    };
  });
}
