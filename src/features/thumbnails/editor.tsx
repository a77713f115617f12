import { type Box3, Vector3 } from "three";
import {
  createEmptyScene,
  type NodeRecord,
  type ResourceRecord,
  resourceTable,
  type Space,
} from "../../document/index.ts";
import { defineService, type Editor, ViewCamera } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { findTemplateLoader, hasSuffix, SCENE_SUFFIX } from "../../project/index.ts";
import { ViewRenderer, World } from "../../render/index.ts";
import { addNode, Scene, subtreeBounds } from "../../scene/index.ts";
import { type Thumbnailer, thumbnailers } from "../../ui/index.ts";
import { sceneSurface } from "../viewport/editor.tsx";
import { BorrowedSources } from "./borrowed-sources.ts";

const SIZE = { width: 176, height: 132 };
/** A larger scene is a level, which would take seconds to load for a picture too small to show it. */
const LARGEST_SCENE_BYTES = 200_000;

const studio = defineService((editor) => {
  const canvas = document.createElement("canvas");
  const renderer = new ViewRenderer(editor.registry, canvas, { transparent: true });
  renderer.three.setSize(SIZE.width, SIZE.height, false);
  renderer.three.shadowMap.enabled = false;
  return { canvas, renderer };
});

function cameraFor(scene: Scene, bounds: Box3): ViewCamera {
  const camera = new ViewCamera(() => SIZE, scene.is2d);
  const { target, distance } = camera.framing(
    bounds.isEmpty() ? bounds.expandByPoint(new Vector3()) : bounds,
  );
  // From the side that the default sun lights.
  camera.set(
    scene.is2d ? { target, distance } : { target, distance: distance * 0.88, yaw: -0.55, pitch: -0.42 },
  );
  return camera;
}

interface Subject {
  readonly nodes: readonly NodeRecord[];
  readonly resources?: readonly ResourceRecord[];
  readonly space?: Space | undefined;
  /** Gets the loaded scene ready, and gives what to frame in place of its bounds. */
  pose?(scene: Scene): Box3;
}

/** A picture of some nodes in the file's form, through the one draw path. The last two are a thumbnailer's own. */
export async function photograph(
  editor: Editor,
  { nodes, resources = [], space = "3d", pose }: Subject,
  signal: AbortSignal,
  uses: (path: string) => void,
): Promise<Blob> {
  const sources = new BorrowedSources(editor.project);
  const scene = new Scene(
    editor.registry,
    createEmptyScene(editor.registry, space),
    sources.templates,
    sources.assets,
  );
  const { materials } = editor.service(sceneSurface);
  let world: World | undefined;
  try {
    scene.document.transact("Place", (transaction) => {
      for (const resource of resources) transaction.put(resourceTable, resource);
      for (const node of nodes) addNode(transaction, scene, node);
    });
    // After the nodes, so that those that draw themselves ask for their files now and not in the frame.
    world = new World(scene, materials);
    await sources.loaded();
    await materials.built();
    signal.throwIfAborted();
    const camera = cameraFor(scene, pose?.(scene) ?? subtreeBounds(scene.root.children));
    const { canvas, renderer } = editor.service(studio);
    renderer.draw(world, { camera: camera.toThree(), focus: camera.pose, background: "none" });
    const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!picture) throw new Error("The browser could not read the picture back.");
    for (const path of await sources.filesUsed()) uses(path);
    return picture;
  } finally {
    world?.dispose();
    scene.dispose();
    sources.release();
  }
}

const placedFiles: Thumbnailer = {
  id: "models",
  accepts({ registry, project }, path) {
    const isLevel =
      hasSuffix(path, SCENE_SUFFIX) && (project.listing.value.get(path)?.size ?? 0) > LARGEST_SCENE_BYTES;
    return !isLevel && findTemplateLoader(registry, path) !== undefined;
  },
  async render(editor, path, signal, uses) {
    // First by itself, so that a broken file gives its error and no picture of a placeholder.
    const { scene } = await editor.project.templates.load(path, { saved: true });
    return photograph(
      editor,
      { nodes: [{ id: "placed", instance: { path } }], space: scene?.space },
      signal,
      uses,
    );
  },
};

export const thumbnailEditor = definePlugin({
  id: "thumbnails/editor",
  requires: ["viewport/editor"],
  activate: (context) => context.add(thumbnailers, placedFiles),
});
