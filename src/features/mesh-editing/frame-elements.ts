import { Box3 } from "three";
import { defineCommand } from "../../editor/index.ts";
import { vertexAt } from "../meshes/schema.ts";
import { easing } from "../navigation/editor.tsx";
import { elementEditing } from "./element-editing.ts";
import { verticesOf } from "./element-selection.ts";

export const frameElements = defineCommand({
  id: "mesh.frame",
  title: "Frame Elements",
  disabled: ({ tab }) => (tab.selection.active ? undefined : "Nothing is selected"),
  async run({ editor, tab }) {
    const { target } = editor.service(elementEditing);
    if (!target?.elements.items.length) {
      await editor.run("view.frame");
      return;
    }
    const { node, solid, elements } = target;
    const world = node.worldMatrix();
    const points = verticesOf(solid.mesh, elements).map((at) => vertexAt(solid.mesh, at).applyMatrix4(world));
    editor.service(easing).start(tab.camera.framing(new Box3().setFromPoints(points)));
  },
});
