import { z } from "zod";
import {
  describeMisfit,
  fitsField,
  isInlineReference,
  type Json,
  type Transaction,
} from "../../document/index.ts";
import { defineCommand, type Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { fileNameOf, normalisePath } from "../../project/index.ts";
import type { Scene } from "../../scene/index.ts";
import { loadPaint, paintReference } from "../materials/commands.ts";
import { writeSolid } from "../meshes/commands.ts";
import { PLAIN_SURFACE, type Solid, SURFACE_FIELDS, type Surface } from "../meshes/schema.ts";
import { heldElsewhere, removeIfUnused } from "../resources/commands.ts";
import { describeElements, type MeshTarget } from "./element-editing.ts";
import { targetFor } from "./targets.ts";

/** A solid with the surfaces of some faces changed. `change` also gets the surface's place in the list. */
export function withSurfaces(
  solid: Solid,
  faces: readonly number[],
  change: (surface: Surface, index: number) => Surface,
): Solid {
  const chosen = new Set(faces);
  const count = solid.surfaces.length;
  const mesh = {
    vertices: solid.mesh.vertices,
    faces: solid.mesh.faces.map((face, index) =>
      chosen.has(index) ? { ...face, surface: face.surface + count } : face,
    ),
  };
  return { ...solid, mesh, surfaces: [...solid.surfaces, ...solid.surfaces.map(change)] };
}

export function setSurfaces(
  transaction: Transaction,
  scene: Scene,
  { node, solid, elements }: MeshTarget,
  values: Partial<Surface>,
): void {
  writeSolid(
    transaction,
    scene,
    node,
    withSurfaces(solid, elements.items, (surface) => ({ ...surface, ...values })),
  );
}

const facesArguments = { id: z.string().optional(), faces: z.array(z.number()).optional() };

function facesFor(
  editor: Editor,
  { id, faces }: { id?: string | undefined; faces?: number[] | undefined },
): MeshTarget {
  const target = targetFor(editor, { id, elements: faces && { kind: "face", items: faces } });
  if (target.elements.kind !== "face" || target.elements.items.length === 0)
    throw new UserError("Select some faces first.");
  return target;
}

export const setFaces = defineCommand({
  id: "mesh.setFaces",
  title: "Set Face Values",
  unlisted: true,
  args: z.strictObject({
    ...facesArguments,
    values: z.partialRecord(z.enum(Object.keys(SURFACE_FIELDS)), z.custom<Json>()),
  }),
  run({ editor, tab }, args) {
    const values = Object.entries(args.values).map(([name, given]) => {
      const spec = SURFACE_FIELDS[name as keyof Surface];
      const value = given ?? PLAIN_SURFACE[name as keyof Surface];
      if (!fitsField(spec, value)) throw new UserError(`${describeMisfit(name, spec, value)}.`);
      return [name, value];
    });
    const target = facesFor(editor, args);
    tab.document.transact(`Set ${describeElements(target.elements)}`, (transaction) =>
      setSurfaces(transaction, tab.scene, target, Object.fromEntries(values)),
    );
  },
});

export const paintFaces = defineCommand({
  id: "mesh.paintFaces",
  title: "Apply Material or Texture to Faces",
  unlisted: true,
  args: z.strictObject({ ...facesArguments, path: z.string() }),
  async run({ editor, tab: { document, scene } }, args) {
    const path = normalisePath(args.path);
    const paint = await editor.project.work.run(`Reading ${fileNameOf(path)}`, () =>
      loadPaint(editor.project, path),
    );
    const replaced = facesFor(editor, args).solid.surfaces.flatMap(({ material }) =>
      isInlineReference(material) ? material.res : [],
    );
    const held = await heldElsewhere(editor, document, replaced);
    const target = facesFor(editor, args);
    document.transact(`Apply ${fileNameOf(path)} to ${describeElements(target.elements)}`, (transaction) => {
      setSurfaces(transaction, scene, target, { material: paintReference(transaction, scene, paint) });
      // So that trying texture after texture leaves no litter.
      for (const id of replaced) if (!held.has(id)) removeIfUnused(transaction, document, id);
    });
  },
});
