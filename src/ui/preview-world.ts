import { Box3, Group } from "three";
import { createSceneDocument, type NodeRecord } from "../document/index.ts";
import { type Editor, ViewCamera, type ViewSize } from "../editor/index.ts";
import { Cell, Signal } from "../plugin/index.ts";
import { addNode, deleteNodes, Scene, subtreeBounds } from "../scene/index.ts";

export type PreviewCameraMode = "orbit" | "free";

export interface PreviewOptions {
  /** How the camera starts out: "orbit" if left out. */
  readonly camera?: PreviewCameraMode;
  /** Whether a floor lies under the contents to take their shadows: true if left out. */
  readonly floor?: boolean;
}

/** A tool's own small scene, with a camera. Nothing in it is saved, selected or part of any scene's history. */
export class PreviewWorld {
  readonly scene: Scene;
  readonly camera: ViewCamera;
  readonly cameraMode: Cell<PreviewCameraMode>;
  readonly floor: Cell<boolean>;
  /** three.js objects that are drawn with the scene, such as a wireframe. Fire `decorated` after changing them. */
  readonly decorations = new Group();
  readonly decorated = new Signal();
  /** Counts as part of the contents, for what has no bounds of its own, such as particles. */
  readonly extent = new Box3();
  private size: ViewSize = { width: 400, height: 400 };
  /** The pose that `frame` left. While the camera has it, the contents are kept in view. */
  private framedPose: object;

  constructor({ registry, project }: Editor, { camera = "orbit", floor = true }: PreviewOptions) {
    this.scene = new Scene(registry, createSceneDocument(registry), project.templates, project.assets);
    this.camera = new ViewCamera(() => this.size);
    // From the side that the default sun lights.
    this.camera.set({ yaw: -0.55, pitch: -0.38, distance: 5 });
    this.framedPose = this.camera.pose;
    this.cameraMode = new Cell(camera);
    this.floor = new Cell(floor);
    this.scene.changed.subscribe(() => this.keepInView());
  }

  get bounds(): Box3 {
    return this.extent.clone().union(subtreeBounds(this.scene.root.children));
  }

  /** Replaces the contents by these nodes, which are in the scene file's form, parents first. */
  show(nodes: readonly NodeRecord[]): void {
    const { scene } = this;
    scene.document.transact("Preview", (transaction) => {
      deleteNodes(transaction, scene, scene.root.children);
      for (const node of nodes) addNode(transaction, scene, node);
    });
  }

  /** Brings all the contents into view, and keeps them there until the camera is moved. */
  frame(): void {
    const { bounds, camera } = this;
    if (!bounds.isEmpty()) camera.set(camera.framing(bounds));
    this.framedPose = camera.pose;
  }

  /** The view that shows it says how large it is. */
  resize(size: ViewSize): void {
    this.size = size;
    this.keepInView();
  }

  dispose(): void {
    this.scene.dispose();
  }

  /** Frames the contents again, unless the camera has been moved. */
  keepInView(): void {
    if (this.camera.pose === this.framedPose) this.frame();
  }
}
