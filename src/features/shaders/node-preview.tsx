import { createContext, type ReactNode, useContext, useEffect, useRef } from "react";
import { jsonEqual } from "../../document/index.ts";
import type { Editor } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { FrameLoop, useEditor } from "../../ui/index.ts";
import type { NodePreviewProps } from "../graph/editor.tsx";
import { compileNode } from "./compile.ts";
import { mentions } from "./glsl-library.ts";
import { type GraphMaterial, materialFor } from "./graph-material.ts";
import { borrowStudio, PREVIEW_SIDE } from "./preview-studio.ts";
import type { ShaderSession } from "./shader-session.ts";

export const PreviewedSession = createContext<ShaderSession | undefined>(undefined);

/** There may be dozens of previews, so those that move are drawn less often than the main one. */
const SECONDS_A_PICTURE = 0.1;

/** A preview has no scene behind it, so the depth runs from 0 to 1 across it. */
function withDepthRamp(line: string): string {
  return line.replace(
    /(surfaceGap|sceneDepth)\(\).*;/,
    `${line.startsWith("vec2") ? "vec2" : ""}(gPosition.x * 0.5 + 0.5);`,
  );
}

function keepDrawn(
  { project }: Editor,
  { shader, preview }: ShaderSession,
  id: string,
  canvas: HTMLCanvasElement,
): Dispose {
  const { studio, release } = borrowStudio();
  const { time } = preview.scene;
  let material: GraphMaterial | undefined;
  let drawnAt = 0;
  let mayHaveChanged = true;
  let isStale = false;
  const redraw = (): void => {
    isStale = true;
    loop.request();
  };
  const compile = (): void => {
    mayHaveChanged = false;
    const next = compileNode(shader.graph.graph, shader.rules.scope, id, withDepthRamp).shader;
    canvas.toggleAttribute("data-outdated", !next);
    if (!next || jsonEqual(next, material?.shader)) return;
    const before = material;
    material = materialFor(next, before);
    if (material !== before) before?.dispose();
    isStale = true;
  };
  const loop = new FrameLoop(canvas, () => {
    if (mayHaveChanged) compile();
    if (!material || !isStale) return false;
    [isStale, drawnAt] = [false, time.value];
    const updateAfter = (work: Promise<unknown>): void => void work.then(redraw, redraw);
    material.graphUniforms.show(material.shader, {}, { assets: project.assets, updateAfter });
    studio.draw(
      material,
      mentions(material.shader.program.fragment.head, "gFacing") ? "ball" : "ground",
      drawnAt,
      canvas,
    );
    return false;
  });
  loop.request();
  return disposeAll(
    release,
    () => {
      loop.stop();
      material?.dispose();
      [material, mayHaveChanged] = [undefined, false];
    },
    shader.compiled.subscribe(() => {
      mayHaveChanged = true;
      loop.request();
    }),
    project.assets.onChange(() => material?.shader.textures.length && redraw()),
    time.subscribe(
      (now) => material?.shader.program.usesTime && now - drawnAt >= SECONDS_A_PICTURE && redraw(),
    ),
  );
}

export function NodePreview({ id }: NodePreviewProps): ReactNode {
  const editor = useEditor();
  const session = useContext(PreviewedSession) as ShaderSession;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => keepDrawn(editor, session, id, canvas.current as HTMLCanvasElement), [editor, session, id]);
  return (
    <canvas
      ref={canvas}
      className="node-preview"
      width={PREVIEW_SIDE}
      height={PREVIEW_SIDE}
      aria-label={`Preview of ${id}`}
    />
  );
}
