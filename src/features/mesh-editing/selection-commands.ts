import { z } from "zod";
import { type Command, defineCommand, type Editor } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { edgeKey, edgeOfKey, type PolyMesh } from "../meshes/schema.ts";
import { elementEditing, whyNoTarget } from "./element-editing.ts";
import * as selecting from "./element-selection.ts";
import { ELEMENT_KINDS, type Elements } from "./elements.ts";
import { targetFor } from "./targets.ts";

export const setKind = defineCommand({
  id: "mesh.kind",
  title: "Choose What to Edit",
  args: z.strictObject({ kind: z.enum(["object", ...ELEMENT_KINDS]) }),
  disabled: ({ tab }) => (tab.scene.is2d ? "It is for 3D scenes" : undefined),
  checked: (editor, { kind }) => editor.service(elementEditing).kind.value === kind,
  run({ editor, tab }, { kind }) {
    if (tab.scene.is2d && kind !== "object") throw new UserError("A 2D scene has no meshes to edit.");
    editor.cancelGesture();
    editor.service(elementEditing).kind.set(kind);
  },
});

const index = z
  .int()
  .min(0)
  .max(2 ** 26 - 1);

const select = defineCommand({
  id: "mesh.select",
  title: "Select Elements",
  unlisted: true,
  args: z.union([
    z.strictObject({ id: z.string().optional(), kind: z.enum(["vertex", "face"]), items: z.array(index) }),
    z.strictObject({
      id: z.string().optional(),
      kind: z.literal("edge"),
      items: z.array(z.tuple([index, index])),
    }),
  ]),
  run({ editor }, { id, kind, items }) {
    const numbers = items.map((item) => (typeof item === "number" ? item : edgeKey(...item)));
    const { node, elements } = targetFor(editor, { id, elements: { kind, items: numbers } });
    editor.service(elementEditing).select(node, elements);
  },
});

const read = defineCommand({
  id: "mesh.read",
  title: "Read the Edited Mesh",
  unlisted: true,
  run({ editor }) {
    const {
      node,
      solid,
      elements: { kind, items },
    } = targetFor(editor);
    const faces = solid.mesh.faces.map(({ corners }) => corners);
    return {
      id: node.id,
      vertices: solid.mesh.vertices,
      faces,
      kind,
      items: kind === "edge" ? items.map(edgeOfKey) : items,
    };
  },
});

function whyNoElements(editor: Editor): string | undefined {
  const { target, previewed } = editor.service(elementEditing);
  return (
    whyNoTarget(editor) ??
    ((previewed ?? target)?.elements.items.length ? undefined : "Nothing is selected in the mesh")
  );
}

export interface Widening {
  readonly command: Command;
  readonly label: string;
  readonly chord: string | undefined;
}

function widening(
  name: string,
  label: string,
  chord: string | undefined,
  widen: (mesh: PolyMesh, elements: Elements) => Elements,
): Widening {
  const command = defineCommand({
    id: `mesh.select${name}`,
    title: `Select Elements: ${label}`,
    disabled: name === "All" ? whyNoTarget : whyNoElements,
    run({ editor }) {
      const { node, solid, elements } = targetFor(editor);
      const widened = widen(solid.mesh, elements);
      const before = new Set(elements.items);
      const isSame =
        widened.kind === elements.kind &&
        widened.items.length === before.size &&
        widened.items.every((item) => before.has(item));
      if (isSame) editor.remarked.emit(`${label} finds nothing to change in this selection`);
      editor.service(elementEditing).select(node, widened);
    },
  });
  return { command, label, chord };
}

export const WIDENINGS: readonly Widening[] = [
  widening("Loop", "Loop", "Alt+L", selecting.selectLoop),
  widening("Ring", "Ring", "Alt+R", selecting.selectRing),
  widening("More", "Grow", "]", selecting.growSelection),
  widening("Less", "Shrink", "[", selecting.shrinkSelection),
  widening("Coplanar", "Coplanar", "Alt+C", selecting.selectCoplanar),
  widening("Connected", "Connected", "Shift+L", selecting.selectConnected),
  widening("All", "All", undefined, (mesh, { kind }) => selecting.allElements(mesh, kind)),
  widening("None", "None", undefined, (_, { kind }) => ({ kind, items: [] })),
];

export const selectionCommands = [setKind, select, read, ...WIDENINGS.map(({ command }) => command)];
