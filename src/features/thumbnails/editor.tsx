import { Vector3 } from "three";
import { createSceneDocument } from "../../document/index.ts";
import { defineService, type Editor, ViewCamera } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { findTemplateLoader } from "../../project/index.ts";
import { ViewRenderer, World } from "../../render/index.ts";
import { addNode, Scene, subtreeBounds, type Template } from "../../scene/index.ts";
import { thumbnailers } from "../../ui/index.ts";
import { sceneSurface } from "../viewport/editor.tsx";

const SIZE = { width: 176, height: 132 };

const studio = defineService((editor) => {
  const canvas = document.createElement("canvas");
  const renderer = new ViewRenderer(editor.registry, canvas, { transparent: true });
  renderer.three.setSize(SIZE.width, SIZE.height, false);
  renderer.three.shadowMap.enabled = false;
  return { canvas, renderer };
});

function sceneOf(editor: Editor, path: string, template: Template): Scene {
  const state = { status: "ready", content: template } as const;
  const content = createSceneDocument(editor.registry);
  const scene = new Scene(
    editor.registry,
    content,
    {
      stateOf: () => state,
      onChange: () => () => undefined,
    },
    editor.project.assets,
  );
  content.transact("Place", (transaction) =>
    addNode(transaction, scene, { id: "model", instance: { path } }),
  );
  return scene;
}

async function photograph(editor: Editor, path: string, signal: AbortSignal): Promise<string> {
  const scene = sceneOf(editor, path, await editor.project.templates.load(path));
  const { materials } = editor.service(sceneSurface);
  const world = new World(scene, materials);
  try {
    await materials.built();
    signal.throwIfAborted();
    const camera = new ViewCamera(() => SIZE);
    const bounds = subtreeBounds(scene.root.children);
    const { target, distance } = camera.framing(
      bounds.isEmpty() ? bounds.expandByPoint(new Vector3()) : bounds,
    );
    // From the side that the default sun lights.
    camera.set({ target, distance: distance * 0.88, yaw: -0.55, pitch: -0.42 });
    const { canvas, renderer } = editor.service(studio);
    renderer.draw(world, { camera: camera.toThree(), focus: camera.pose, background: "none" });
    const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!picture) throw new Error("The browser could not read the picture back.");
    return URL.createObjectURL(picture);
  } finally {
    world.dispose();
    scene.dispose();
  }
}

export const thumbnailEditor = definePlugin({
  id: "thumbnails/editor",
  requires: ["viewport/editor"],
  activate(context) {
    context.add(thumbnailers, {
      id: "models",
      accepts: (editor, path) => findTemplateLoader(editor.registry, path) !== undefined,
      render: photograph,
    });
  },
});
