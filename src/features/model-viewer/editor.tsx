import { Fragment, type ReactNode } from "react";
import { commands, defineCommand, menuItems } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { findTemplateLoader } from "../../project/index.ts";
import {
  CommandButton,
  defineTool,
  type PreviewWorld,
  type ToolWindowProps,
  tools,
  useSignal,
} from "../../ui/index.ts";
import { MODEL_SUFFIXES, modelSchema } from "../models/schema.ts";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import { factsOf } from "./model-facts.ts";
import "./model-viewer.css";

interface ViewerSession {
  readonly path: string;
  readonly preview: PreviewWorld;
}

function Details({ session: { path, preview } }: ToolWindowProps<ViewerSession>): ReactNode {
  useSignal(preview.scene.changed);
  const { nodes, meshes, triangles, materials, size } = factsOf(preview.scene);
  const [width, height, depth] = size.map((side) => `${Number(side.toPrecision(3))} m`);
  const rows = {
    Width: width,
    Height: height,
    Depth: depth,
    Triangles: triangles.toLocaleString("en"),
    Meshes: meshes,
    Materials: materials,
    Nodes: nodes,
  };
  return (
    <div className="model-details">
      <p className="markable">{path}</p>
      <dl>
        {Object.entries(rows).map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      <CommandButton command="asset.place" args={{ path }} icon="plus" label="Place in Scene" />
    </div>
  );
}

const viewer = defineTool<ViewerSession>({
  id: "model-viewer",
  title: "Model Viewer",
  icon: "model",
  floating: { width: 720, height: 440 },
  preview: { camera: "orbit", floor: true },
  windows: [{ id: "preview" }, { id: "details", title: "Details", side: "right", size: 200, Body: Details }],
  async open({ editor, path, preview }) {
    if (path === undefined || !preview) throw new UserError('It needs a model: pass {"path": …}.');
    // Loaded first, so that a broken file gives its error and no window with a placeholder.
    await editor.project.templates.load(path);
    preview.show([{ id: "model", instance: { path } }]);
    return { path, preview };
  },
});

const viewModel = defineCommand({
  id: "model.view",
  title: "View a Model…",
  async run({ editor, dialogs }) {
    if (!dialogs) throw new UserError("model.view is for people. A script has asset.open.");
    const items = [...editor.project.listing.value.keys()]
      .filter((file) => findTemplateLoader(editor.registry, file))
      .sort();
    const empty = "No model matches. Drop a glTF or GLB file on the editor to import it.";
    const path = await dialogs.pick({ title: "View a Model", items, empty });
    if (path !== undefined) await editor.invoke("tool.open", { id: viewer.id, path });
  },
});

export const modelViewerEditor = definePlugin({
  id: "model-viewer/editor",
  requires: ["tools/editor", modelSchema.id],
  activate(context) {
    context.add(tools, viewer);
    context.add(assetKinds, { name: "Model", extensions: MODEL_SUFFIXES });
    context.add(assetEditors, { type: "Model", tool: viewer.id });
    context.add(commands, viewModel);
    context.add(menuItems, { menu: "tools", group: "1 assets", command: viewModel.id, icon: "model" });
  },
});
