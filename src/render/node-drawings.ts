import { Box3, type Camera, Group, type Object3D } from "three";
import { own } from "../document/index.ts";
import { type Dispose, defineExtensionPoint, disposeAll } from "../plugin/index.ts";
import { isWithin, type Scene, type SceneChange, type SceneNode } from "../scene/index.ts";
import { AssetWatch, type DrawContext, type TrackWork } from "./asset-watch.ts";
import type { SceneMaterials } from "./materials.ts";

/** What one node draws for itself, in one world. The world places its objects, and hides them with the node. */
export interface NodeDrawing {
  readonly object: Object3D;
  /** Its shape in `MASK_MATERIAL`'s white, for the outline of a selection. */
  readonly mask?: Object3D;
  /** True while its look follows the scene's `time`. */
  readonly isAnimated?: boolean;
  /** Called at first, and again when the node's components or anything that it asked `context` for has changed. */
  update(context: DrawContext): void;
  /** Called before each frame. True if it now casts other shadows. */
  prepare?(camera: Camera): boolean;
  dispose(): void;
}

export interface DrawingHost {
  readonly scene: Scene;
  readonly materials: SceneMaterials;
  /** Asks for another `update`, and a frame. */
  refresh(): void;
  /** Asks for a frame alone, which keeps the shadows that were drawn. */
  redraw(): void;
}

/** Draws the nodes that have one component, where parts won't do: with levels of detail, or by the thousand. */
export interface NodeDrawer {
  readonly component: string;
  create(node: SceneNode, host: DrawingHost): NodeDrawing;
}

export const nodeDrawers = defineExtensionPoint<NodeDrawer>("node drawers", (drawer) => drawer.component);

interface Entry {
  readonly node: SceneNode;
  readonly drawer: NodeDrawer;
  readonly drawing: NodeDrawing;
  readonly holder: Group;
  readonly maskHolder: Group;
  /** What it was last updated for. */
  components: unknown;
}

function createHolder(): Group {
  return Object.assign(new Group(), { matrixAutoUpdate: false });
}

/** The drawings of one world. An edit only marks them, and they catch up when a frame is drawn. */
export class NodeDrawings {
  readonly stage = new Group();
  private readonly entries = new Set<Entry>();
  private readonly watch: AssetWatch<Entry>;
  private readonly stop: Dispose;
  private highlighted: readonly SceneNode[] = [];
  private isStale = true;

  constructor(
    private readonly scene: Scene,
    private readonly materials: SceneMaterials,
    private readonly maskStage: Object3D,
    track: TrackWork,
    private readonly restyled: () => void,
    private readonly redraw: () => void,
  ) {
    this.watch = new AssetWatch(scene.assets, track, (entry) => this.refresh(entry));
    this.stop = disposeAll(
      this.watch.dispose,
      scene.registry.onChange(nodeDrawers, () => {
        this.isStale = true;
        restyled();
      }),
    );
    this.catchUp();
  }

  get isAnimated(): boolean {
    return [...this.entries].some(({ node, drawing }) => drawing.isAnimated && !node.hidden);
  }

  follow({ edited, removed }: SceneChange): void {
    this.isStale ||= edited.length + removed.length > 0;
    // A game waits for what its first frame needs, and the nodes of instances come after the world is made.
    if (this.isStale && edited.some((node) => node.isInner)) this.catchUp();
  }

  highlight(roots: readonly SceneNode[]): void {
    this.highlighted = roots;
  }

  highlightBounds(): Box3 {
    const bounds = new Box3();
    for (const { node, maskHolder } of this.entries) if (maskHolder.visible) bounds.union(node.worldBounds());
    return bounds;
  }

  /** Until the next `prepare`. */
  showOnly(roots: readonly SceneNode[]): void {
    for (const { node, holder } of this.entries)
      holder.visible &&= roots.some((root) => isWithin(node, root));
  }

  /** True if shadows must be drawn again. */
  prepare(camera: Camera): boolean {
    this.catchUp();
    let castsOtherShadows = false;
    for (const { node, drawer, drawing, holder, maskHolder } of this.entries) {
      holder.visible = !node.hidden;
      maskHolder.visible =
        !node.hidden && drawing.mask !== undefined && this.highlighted.some((root) => isWithin(node, root));
      if (node.hidden) continue;
      maskHolder.matrix.copy(node.worldMatrix(holder.matrix));
      holder.updateMatrixWorld(true);
      maskHolder.updateMatrixWorld(true);
      if (this.scene.registry.contain(drawer, () => drawing.prepare?.(camera))) castsOtherShadows = true;
    }
    return castsOtherShadows;
  }

  dispose(): void {
    this.stop();
    for (const entry of this.entries) this.remove(entry);
  }

  private catchUp(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const drawers = this.scene.registry.all(nodeDrawers);
    for (const entry of this.entries) {
      const { node, drawer, components } = entry;
      const isWanted = this.scene.node(node.id) === node && own(node.record.components, drawer.component);
      if (!isWanted || !drawers.includes(drawer)) this.remove(entry);
      else if (components !== node.record.components) this.update(entry);
    }
    for (const drawer of drawers) {
      const drawn = new Set(
        [...this.entries].filter((entry) => entry.drawer === drawer).map(({ node }) => node),
      );
      for (const node of this.scene.withComponent(drawer.component))
        if (!drawn.has(node)) this.add(node, drawer);
    }
  }

  private add(node: SceneNode, drawer: NodeDrawer): void {
    const { scene, materials, redraw } = this;
    const drawing = drawer.create(node, { scene, materials, redraw, refresh: () => this.refresh(entry) });
    const [holder, maskHolder] = [createHolder().add(drawing.object), createHolder()];
    const entry = { node, drawer, drawing, holder, maskHolder, components: undefined };
    if (drawing.mask) maskHolder.add(drawing.mask);
    this.stage.add(holder);
    this.maskStage.add(maskHolder);
    this.entries.add(entry);
    this.update(entry);
  }

  private update(entry: Entry): void {
    entry.components = entry.node.record.components;
    this.scene.registry.contain(entry.drawer, () => entry.drawing.update(this.watch.contextFor(entry)));
  }

  private refresh(entry: Entry): void {
    if (!this.entries.has(entry)) return;
    this.update(entry);
    this.restyled();
  }

  private remove(entry: Entry): void {
    entry.holder.removeFromParent();
    entry.maskHolder.removeFromParent();
    entry.drawing.dispose();
    this.watch.forget(entry);
    this.entries.delete(entry);
  }
}
