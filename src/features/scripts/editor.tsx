import { IconCode } from "@tabler/icons-react";
import type { ComponentProps, ReactNode } from "react";
import { type Editor, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { fileNameOf } from "../../project/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  assetDrag,
  Button,
  barItems,
  dragPayload,
  Icon,
  type InspectorMark,
  icons,
  inspectorMarks,
  useCell,
  useDropTarget,
  useEditor,
} from "../../ui/index.ts";
import { assetKinds } from "../tools/commands.ts";
import { dropActions } from "../viewport/editor.tsx";
import { projectScripts, SCRIPTS_FOLDER } from "./project-scripts.ts";
import "./scripts.css";

const isScript = (path: string): boolean => path.startsWith(`${SCRIPTS_FOLDER}/`) && /\.ts$/i.test(path);

/** On a node that is selected, or on nothing, it goes to the whole selection. */
async function dropScript(editor: Editor, path: string, node: SceneNode | undefined): Promise<void> {
  const { selection } = editor.tab;
  const ids = node && !selection.has(node) ? [node.id] : selection.ids;
  if (ids.length > 0) await editor.invoke("script.attach", { path, ids });
  else editor.log.warn(`Drop ${fileNameOf(path)} on a node, or select some first.`);
}

/** Covers the Inspector while a script is being dragged. */
function InspectorDrop(): ReactNode {
  const editor = useEditor();
  const payload = useCell(dragPayload);
  const drop = useDropTarget(assetDrag, ({ path }) => void dropScript(editor, path, undefined));
  if (payload?.kind !== "asset" || !isScript(payload.path)) return null;
  return (
    <div className="script-drop" {...drop}>
      <Icon name="script" />
      {`Add ${fileNameOf(payload.path)} to the selection`}
    </div>
  );
}

/** In the title bar of a script's section, it leads to the script's file. */
function OpenScript({ component, field }: ComponentProps<InspectorMark["Body"]>): ReactNode {
  const editor = useEditor();
  const scripts = field === undefined && component !== undefined ? editor.service(projectScripts).all : [];
  const path = scripts.find(({ schema }) => schema?.name === component)?.path;
  if (path === undefined) return null;
  return (
    <Button
      icon="script"
      tone="quiet"
      title={`Edit ${fileNameOf(path)}`}
      data-tip-note="With Shift, in your external editor"
      onClick={({ shiftKey }) =>
        void editor.invoke(shiftKey ? "asset.openExternally" : "asset.open", { path })
      }
    />
  );
}

export const scriptEditor = definePlugin({
  id: "scripts/editor",
  requires: ["scripts/commands", "viewport/editor"],
  activate(context) {
    context.add(icons, { name: "script", Svg: IconCode });
    context.add(assetKinds, { name: "Script", extensions: [".ts"] });
    for (const command of ["script.new", "script.newDataType"])
      context.add(menuItems, { menu: "tools", group: "8 plugins", command, icon: "script" });
    context.add(menuItems, {
      menu: "add-component",
      group: "",
      command: "script.newOnSelection",
      label: "New Script…",
      icon: "script",
    });
    context.add(dropActions, {
      id: "scripts",
      accepts: (_, path) => isScript(path),
      drop: (editor, path, source) => dropScript(editor, path, source && editor.picker.choosable(source)),
      dropOnRow: dropScript,
    });
    context.add(inspectorMarks, { id: "open script", Body: OpenScript });
    context.add(barItems, { id: "script-drop", bar: "inspector", Body: InspectorDrop });
  },
});
