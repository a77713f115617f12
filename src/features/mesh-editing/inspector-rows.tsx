import { type ReactNode, useCallback } from "react";
import { type FieldPlace, viewFields } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { PropertyRows, useDerived, useEditor, useSignal } from "../../ui/index.ts";
import { type Holder, pinHeldField, resourcesOf } from "../inspector/editor.tsx";
import { writeSolid } from "../meshes/commands.ts";
import { isClosed, PLAIN_SURFACE, SURFACE_FIELDS, type Surface, solidOf } from "../meshes/schema.ts";
import { describeElements, elementEditing, type MeshTarget } from "./element-editing.ts";
import { withSurfaces } from "./face-surfaces.ts";

const { material: materialField, ...placementFields } = SURFACE_FIELDS;
/** The material comes last, as an inline one opens to many rows and would push the others out of sight. */
const FACE_ROWS = { ...placementFields, material: materialField };

/** By their places in the solid's list, the last selected face's last. */
function surfacesOf({ solid, elements }: MeshTarget): Map<number, Surface> {
  const indexes = elements.items.map((face) => solid.mesh.faces[face]?.surface ?? 0);
  return new Map(
    [...new Set(indexes.reverse())].reverse().map((index) => [index, solid.surfaces[index] ?? PLAIN_SURFACE]),
  );
}

/** One for each surface, so that an edit of one value leaves each face its others. */
function holdersOf({ tab, registry }: Editor, pinned: MeshTarget): Holder[] {
  const solid = solidOf(registry, pinned.node.record);
  if (!solid || !pinned.node.parent) return [];
  const changed = new Map<number, Surface>();
  return Array.from(surfacesOf({ ...pinned, solid }), ([index, stored]) => ({
    identity: stored,
    fields: SURFACE_FIELDS,
    stored,
    write(transaction, name, value) {
      changed.set(index, { ...stored, [name]: value });
      writeSolid(
        transaction,
        tab.scene,
        pinned.node,
        withSurfaces(solid, pinned.elements.items, (surface, at) => changed.get(at) ?? surface),
      );
    },
  }));
}

/** The material and texture placement of the selected faces. */
export function FaceRows(): ReactNode {
  const editor = useEditor();
  const editing = editor.service(elementEditing);
  useSignal(editing.changed);
  const pin = useCallback(
    (place: FieldPlace) => {
      const target = editing.target as MeshTarget;
      return pinHeldField(
        editor.tab.scene,
        describeElements(target.elements),
        () => holdersOf(editor, target),
        place,
      );
    },
    [editor, editing],
  );
  const { target } = editing;
  if (target?.elements.kind !== "face") return null;
  if (target.elements.items.length === 0)
    return (
      <p className="inspector-caption face-rows">
        Select faces to give them a material or place their texture.
      </p>
    );
  const surfaces = [...surfacesOf(target).values()];
  const wearsGrid = !target.solid.material && surfaces.every(({ material }) => !material);
  const views = viewFields(FACE_ROWS, surfaces, (spec, references) =>
    resourcesOf(editor.tab.scene, spec, references),
  );
  return (
    <fieldset className="property-grid face-rows" aria-label="Selected faces">
      <strong>{describeElements(target.elements)}</strong>
      <PropertyRows fields={views} pin={pin} />
      {wearsGrid && (
        <p className="inspector-caption">UVs place a texture. The grid stays fixed to the world.</p>
      )}
    </fieldset>
  );
}

export function MeshSummary(): ReactNode {
  const editor = useEditor();
  const text = useDerived([editor.selectionChanged, editor.statusChanged], () => {
    const record = editor.tab.selection.active?.record;
    const mesh = record && solidOf(editor.registry, record)?.mesh;
    return mesh
      ? `${mesh.vertices.length} vertices, ${mesh.faces.length} faces, ${isClosed(mesh) ? "closed" : "open"}`
      : "Can't be read. See Problems";
  });
  return <span className="field-fact ellipsis">{text}</span>;
}
