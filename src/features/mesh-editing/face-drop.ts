import type { Editor, Point } from "../../editor/index.ts";
import { fileNameOf } from "../../project/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { canPaintWith, paintReference, peekPaint } from "../materials/commands.ts";
import type { DropAction } from "../viewport/editor.tsx";
import { elementEditing, type MeshTarget } from "./element-editing.ts";
import { paintFaces, setSurfaces } from "./face-surfaces.ts";
import { MeshView } from "./mesh-view.ts";

/** The face under a pixel or, if that is one of the selected faces, all of them. */
function facesAt(editor: Editor, node: SceneNode, at: Point): MeshTarget | undefined {
  const editing = editor.service(elementEditing);
  const solid = editing.solidOf(node);
  const face = solid && new MeshView(editor.tab.camera, node, solid.mesh).faceAt(at)?.face;
  if (!solid || face === undefined) return undefined;
  const selected =
    editing.target?.node === node && editing.kind.value === "face" ? editing.target.elements.items : [];
  return { node, solid, elements: { kind: "face", items: selected.includes(face) ? selected : [face] } };
}

/** While a mesh is being edited, a material lands on a face and not on the whole node. */
export const paintFaceOnDrop: DropAction = {
  id: "faces",
  accepts: (editor, path) => editor.service(elementEditing).isOn && canPaintWith(editor.registry, path),
  partAt: (editor, node, at) => facesAt(editor, node, at)?.elements.items.join(),
  preview(editor, path, node, at) {
    const { scene } = editor.tab;
    const [target, paint] = [facesAt(editor, node, at), peekPaint(editor.project, path)];
    return (
      target &&
      paint &&
      ((transaction) =>
        setSurfaces(transaction, scene, target, { material: paintReference(transaction, scene, paint) }))
    );
  },
  async drop(editor, path, node, at) {
    const target = node && facesAt(editor, node, at);
    if (target)
      await editor.invoke(paintFaces.id, { id: target.node.id, faces: target.elements.items, path });
    else editor.log.warn(`Drop ${fileNameOf(path)} on a face of a shape that is not locked to paint it.`);
  },
};
