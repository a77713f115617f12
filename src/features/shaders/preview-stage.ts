import { type NodeRecord, type ResourceRecord, resourceTable } from "../../document/index.ts";
import type { PreviewWorld } from "../../ui/index.ts";
import { Material } from "../materials/schema.ts";

const material = { res: "shaded" };
const shape = (id: string, position: NodeRecord["position"], Shape: object): NodeRecord =>
  ({ id, position, components: { Shape } }) as NodeRecord;

export const PREVIEW_SHAPES = {
  ball: { title: "Ball", icon: "sphere", nodes: [shape("ball", [0, 0, 0], { kind: "sphere", material })] },
  cube: { title: "Cube", icon: "box", nodes: [shape("cube", [0, 0, 0], { material })] },
  pool: {
    title: "A plane with a rock through it, to show the depth gap",
    icon: "shader-pool",
    nodes: [
      shape("plane", [0, 1.1, 0], { kind: "plane", size: [4, 0.01, 4], material }),
      shape("rock", [0, 0, 0], { kind: "sphere", size: [2, 1.5, 2], material: { res: "rock" } }),
    ],
  },
};

export type PreviewShape = keyof typeof PREVIEW_SHAPES;

export function previewMaterials(path: string): ResourceRecord[] {
  return [
    { id: material.res, type: Material.name, shader: { path } },
    { id: "rock", type: Material.name, color: "#bdb6aa" },
  ];
}

export function showOnShape(preview: PreviewWorld, path: string, name: PreviewShape): void {
  preview.scene.document.transact("Preview", (transaction) => {
    for (const record of previewMaterials(path)) transaction.put(resourceTable, record);
  });
  preview.show(PREVIEW_SHAPES[name].nodes);
  preview.frame();
  // From the side, most of a plane's picture would be sky.
  if (name === "pool") preview.camera.set({ pitch: -0.75, distance: 5.5 });
}
