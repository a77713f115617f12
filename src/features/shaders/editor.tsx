import type { ComponentType, ReactNode } from "react";
import { checks } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { hasSuffix } from "../../project/index.ts";
import {
  defineTool,
  fieldEditors,
  icons,
  type LayoutPreset,
  layoutPresets,
  type OpenTool,
  openTools,
  panels,
  pathIcon,
  type Thumbnailer,
  type ToolWindowProps,
  thumbnailers,
  tools,
} from "../../ui/index.ts";
import { type ExternalForm, externalForms } from "../external-editor/commands.ts";
import { photograph } from "../thumbnails/editor.tsx";
import { assetEditors } from "../tools/commands.ts";
import { ParameterRows } from "./parameter-rows.tsx";
import { PREVIEW_SHAPES, previewMaterials } from "./preview-stage.ts";
import { SHADER, SHADER_SUFFIX, Shader, ShaderFunction } from "./schema.ts";
import { isShaderFile, shaderCheck } from "./shader-problems.ts";
import type { ShaderSession } from "./shader-session.ts";
import "./shaders.css";
import { ShadersPanel } from "./shaders-panel.tsx";

const PANEL = "shaders";

/** It comes with the first session, so it is there before any window is shown. */
let LoadedWindow: ComponentType<ToolWindowProps<ShaderSession>>;

const shaderTool = defineTool<ShaderSession>({
  id: "shader",
  title: "Shader Editor",
  icon: "shader",
  beside: PANEL,
  preview: { camera: "orbit", floor: true },
  windows: [{ id: "graph", Body: (props): ReactNode => <LoadedWindow {...props} /> }],
  async open(context) {
    const { ShaderSession, ShaderWindow } = await import("./shader-window.tsx");
    LoadedWindow = ShaderWindow;
    return ShaderSession.start(context);
  },
});

/** An external editor gets the text, and the shader's own editor takes in what it saves. */
const asText: ExternalForm = {
  id: "shader text",
  takes: isShaderFile,
  async prepare(editor, path) {
    const key = await editor.run("tool.open", { id: shaderTool.id, path });
    const { session } = editor.service(openTools).find(String(key)) as OpenTool;
    const { shader, mirror } = session as ShaderSession;
    await mirror.start();
    return { path: mirror.path, line: shader.text.lines.get(shader.graph.selectedIds[0] ?? "") ?? 1 };
  },
};

const shaderPictures: Thumbnailer = {
  id: "shaders",
  accepts: (_, path) => hasSuffix(path, SHADER_SUFFIX),
  async render(editor, path, signal, uses) {
    const { program } = await editor.project.assets.load(SHADER, path);
    const { nodes } = PREVIEW_SHAPES[program.usesSceneDepth ? "pool" : "ball"];
    return photograph(editor, { nodes, resources: previewMaterials(path) }, signal, uses);
  },
};

const shading: LayoutPreset = {
  id: "shading",
  title: "Shading",
  panels: [
    { panel: "scene" },
    { panel: "hierarchy", side: "left", size: 264 },
    { panel: PANEL, side: "below", size: 420 },
    { panel: "assets", side: "within", of: PANEL },
    { panel: "problems", side: "within", of: PANEL },
    { panel: "inspector", side: "right", size: 300 },
  ],
};

export const shaderEditor = definePlugin({
  id: "shaders/editor",
  requires: [
    "shaders/commands",
    "shaders/draw",
    "graph/editor",
    "asset-editor/editor",
    "text-editor/editor",
    "thumbnails/editor",
    "external-editor/commands",
  ],
  activate(context) {
    context.add(
      icons,
      pathIcon("shader", "M3 4h6v6h-6zM15 14h6v6h-6zM9 7c5 0 1 10 6 10"),
      pathIcon("shader-function", "M4 4h16v16h-16zM9 17c4 0 1-10 6-10M9.5 12h5"),
      pathIcon("shader-pool", "M3 16c3-3 6 3 9 0s6 3 9 0M8 14l4-8l4 9"),
    );
    context.add(tools, shaderTool);
    context.add(
      assetEditors,
      ...[Shader, ShaderFunction].map(({ name }) => ({ type: name, tool: shaderTool.id })),
    );
    context.add(fieldEditors, {
      kind: "struct",
      name: "shader-parameters",
      fillsRow: true,
      Body: ParameterRows,
    });
    context.add(panels, {
      id: PANEL,
      title: "Shaders",
      icon: "shader",
      area: "bottom",
      hidden: true,
      Body: ShadersPanel,
    });
    context.add(layoutPresets, shading);
    context.add(externalForms, asText);
    context.add(thumbnailers, shaderPictures);
    context.add(checks, shaderCheck);
  },
});
