import { Fragment, type ReactNode } from "react";
import { commands, defineCommand, menuItems } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { findTemplateLoader, hasSuffix, SCENE_SUFFIX } from "../../project/index.ts";
import {
  CommandButton,
  defineTool,
  type PreviewWorld,
  PropertyGrid,
  type ToolWindowProps,
  tools,
  useCell,
  useSignal,
} from "../../ui/index.ts";
import { AssetForm, AssetSession, importSettingsStore } from "../asset-editor/editor.tsx";
import { importSettingsOf } from "../asset-files/commands.ts";
import { MODEL_SUFFIXES, modelSchema } from "../models/schema.ts";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import type { MeshViews } from "./mesh-views.ts";
import { factsOf } from "./model-facts.ts";
import "./model-viewer.css";
import { UvLayout } from "./uv-layout.tsx";

type MeshSession = AssetSession & { readonly preview: PreviewWorld; readonly views: MeshViews };

function Statistics({ session: { preview, views } }: ToolWindowProps<MeshSession>): ReactNode {
  useSignal(preview.scene.changed);
  const { nodes, meshes, vertices, triangles, materials, size } = factsOf(preview.scene);
  const rows = {
    Size: `${size.map((side) => Number(side.toPrecision(3))).join(" × ")} m`,
    Triangles: triangles,
    Vertices: vertices,
    Meshes: meshes,
    Materials: materials,
    Nodes: nodes,
    "Collider triangles": useCell(views.colliderTriangles),
  };
  return (
    <dl>
      {Object.entries(rows)
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value?.toLocaleString("en")}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

function Details({ session }: ToolWindowProps<MeshSession>): ReactNode {
  const { views, path } = session;
  return (
    <AssetForm session={session}>
      <div className="model-details">
        {useCell(session.dirty) && (
          <p className="settings-note">The model is read with these settings once they are saved.</p>
        )}
        <PropertyGrid
          fields={views.fields}
          value={useCell(views.shown)}
          onChange={(shown) => views.shown.set(shown)}
        />
        <Statistics session={session} />
        <CommandButton command="asset.place" args={{ path }} icon="plus" label="Place in Scene" />
      </div>
    </AssetForm>
  );
}

const viewer = defineTool<MeshSession>({
  id: "model-viewer",
  title: "Mesh Editor",
  icon: "model",
  floating: { width: 820, height: 500 },
  preview: { camera: "orbit", floor: true },
  windows: [
    { id: "preview" },
    {
      id: "uvs",
      title: "UV Layout",
      side: "within",
      of: "preview",
      Body: ({ session }) => <UvLayout preview={session.preview} />,
    },
    { id: "details", title: "Details", side: "right", size: 300, Body: Details },
  ],
  async open(context) {
    const { editor, path, preview, signal } = context;
    if (path === undefined || !preview) throw new UserError('It needs a model: pass {"path": …}.');
    // Loaded first, so that a broken file gives its error and no window with a placeholder.
    const [{ MeshViews }] = await Promise.all([
      import("./mesh-views.ts"),
      editor.project.templates.load(path),
    ]);
    preview.show([{ id: "model", instance: { path } }]);
    const session = await AssetSession.open(
      context,
      importSettingsStore(editor, importSettingsOf(editor.registry, path)),
    );
    const views = new MeshViews(preview);
    signal.addEventListener("abort", views.dispose);
    return Object.assign(session, { preview, views });
  },
});

const viewModel = defineCommand({
  id: "model.view",
  title: "View a Model…",
  async run({ editor, dialogs }) {
    if (!dialogs) throw new UserError("model.view is for people. A script has asset.open.");
    const items = [...editor.project.listing.value.keys()]
      .filter((file) => findTemplateLoader(editor.registry, file) && !hasSuffix(file, SCENE_SUFFIX))
      .sort();
    const empty = "No model matches. Drop one on the editor to import it.";
    const path = await dialogs.pick({ title: "View a Model", items, empty });
    if (path !== undefined) await editor.invoke("tool.open", { id: viewer.id, path });
  },
});

export const modelViewerEditor = definePlugin({
  id: "model-viewer/editor",
  requires: ["asset-editor/editor", "asset-files/commands", modelSchema.id],
  activate(context) {
    context.add(tools, viewer);
    context.add(assetKinds, { name: "Model", extensions: MODEL_SUFFIXES });
    context.add(assetEditors, { type: "Model", tool: viewer.id });
    context.add(commands, viewModel);
    context.add(menuItems, { menu: "tools", group: "1 assets", command: viewModel.id, icon: "model" });
  },
});
