import { type Box3, type Camera, Scene as Stage, type WebGLRenderer, type WebGLRenderTarget } from "three";
import { type Dispose, disposeAll, Signal } from "../plugin/index.ts";
import { isWithin, type Scene, type SceneChange, type SceneNode, topmost, walk } from "../scene/index.ts";
import { Backdrop } from "./backdrop.ts";
import { Batches } from "./batches.ts";
import { FlatLighting } from "./flat-lighting.ts";
import type { Lamp } from "./light-sources.ts";
import { Lighting } from "./lighting.ts";
import { SCENE_TIME } from "./material-inputs.ts";
import { SceneMaterials, type SharedMaterials } from "./materials.ts";
import { NodeDrawings } from "./node-drawings.ts";
import { PartStyles } from "./part-styles.ts";
import { PictureLook } from "./picture-look.ts";
import { PixelGrid } from "./pixel-grid.ts";
import type { Quality } from "./quality.ts";
import { describeRendering, type RenderingDescription } from "./rendering-sources.ts";
import type { Focus } from "./sun-shadow.ts";
import { Surroundings } from "./surroundings.ts";

/** "editor" has the sky and a ground grid, "sky" leaves out the grid, and "none" is transparent. */
export type Background = "editor" | "sky" | "none";

/** The drawable form of one scene. It follows the scene's changes, and is the source of nothing. */
export class World {
  /** Fires when the picture has changed for a reason that the scene did not announce, such as a texture arriving. */
  readonly restyled = new Signal();
  /** Fires with the nodes that an edit moved, changed or removed, or with nothing if any may look different. */
  readonly changed = new Signal<readonly SceneNode[] | undefined>();
  /** Fires when shadows are out of date for another reason, such as the time or a level of detail. */
  readonly recast = new Signal();
  readonly stage = new Stage();
  rendering: RenderingDescription;
  readonly batches: Batches;
  readonly materials: SceneMaterials;
  readonly styles: PartStyles;
  /** A flat world is a 2D scene's. It has no sky, sun, shadows or tone mapping. */
  readonly flat: boolean;
  private readonly drawings: NodeDrawings;
  private readonly surroundings: Surroundings;
  private readonly look: PictureLook;
  private readonly lighting: Lighting | FlatLighting;
  private readonly backdrop: Backdrop | PixelGrid;
  private readonly stopFollowing: Dispose;
  private highlightRoots: readonly SceneNode[] = [];
  private highlighted: SceneNode[] = [];
  private highlightsStale = false;
  private emphasis: { readonly roots: readonly SceneNode[]; readonly batches: Batches } | undefined;

  constructor(
    readonly scene: Scene,
    shared: SharedMaterials,
  ) {
    this.materials = new SceneMaterials(shared, scene, () => this.batches.restyled());
    this.styles = new PartStyles(scene, this.materials, (nodes) => {
      for (const node of nodes) this.batches.update(node);
      this.emphasise([]);
      this.batches.restyled();
    });
    this.surroundings = new Surroundings(scene, shared.track, () => this.restyle());
    this.rendering = describeRendering(scene);
    this.flat = scene.is2d;
    this.look = new PictureLook(this.flat);
    this.lighting = this.flat ? new FlatLighting(scene, () => this.restyled.emit()) : new Lighting(scene);
    this.backdrop = this.flat ? new PixelGrid() : new Backdrop();
    this.batches = new Batches(this.materials, this.styles, this.look, () => this.restyle());
    this.drawings = new NodeDrawings(
      scene,
      this.materials,
      this.batches.maskStage,
      shared.track,
      this.batches.restyled,
      () => this.restyled.emit(),
    );
    this.stage.add(this.backdrop.stage, this.lighting.stage, this.batches.stage, this.drawings.stage);
    for (const node of scene.nodes.values()) this.batches.update(node);
    this.stopFollowing = disposeAll(
      scene.changed.subscribe((change) => this.follow(change)),
      scene.time.subscribe(() => this.followTime()),
    );
  }

  /** Marks these nodes, and all below them, for the passes that outline or tint. */
  highlight(nodes: readonly SceneNode[]): void {
    this.highlightsStale ||= nodes !== this.highlightRoots;
    this.highlightRoots = nodes;
    this.drawings.highlight(nodes);
  }

  /** The world box of all that is highlighted, as of the last `prepare`. */
  highlightBounds(): Box3 {
    return this.batches.highlightBounds().union(this.drawings.highlightBounds());
  }

  get exposure(): number {
    return this.surroundings.current.exposure;
  }

  /** Has every shadow drawn again. */
  dropShadows(): void {
    this.lighting.follow([]);
    this.recast.emit();
  }

  /** For a game that brings its own. */
  hideLights(): void {
    this.lighting.stage.visible = false;
  }

  get hasEmphasis(): boolean {
    return this.emphasis !== undefined;
  }

  /** Names the subtrees that `drawEmphasised` draws. */
  emphasise(roots: readonly SceneNode[]): void {
    if (roots === this.emphasis?.roots) return;
    this.emphasis?.batches.dispose();
    this.emphasis = undefined;
    if (roots.length === 0) return;
    const batches = new Batches(this.materials, this.styles, this.look, () => undefined);
    walk(roots, (node) => void batches.update(node));
    this.emphasis = { roots, batches };
  }

  /** Draws those subtrees alone, lit as they are in the whole, over whatever the target holds. */
  drawEmphasised(renderer: WebGLRenderer, camera: Camera): void {
    if (!this.emphasis) return;
    const { batches, roots } = this.emphasis;
    batches.commit();
    this.drawings.showOnly(roots);
    this.backdrop.stage.visible = this.batches.stage.visible = false;
    renderer.clearDepth();
    renderer.render(this.stage.add(batches.stage), camera);
    this.stage.remove(batches.stage);
    this.batches.stage.visible = true;
  }

  /** Every light but the sun, as of the last `prepare`. */
  get lamps(): readonly Lamp[] {
    return this.lighting instanceof Lighting && this.lighting.stage.visible ? this.lighting.lamps : [];
  }

  get sun(): Lamp | undefined {
    return this.lighting instanceof Lighting && this.lighting.stage.visible ? this.lighting.sun : undefined;
  }

  /**
   * Brings the three.js objects up to date for one view. The draw path gives its quality, and shines the lamps itself.
   * For any other caller they are three.js lights.
   */
  prepare(camera: Camera, focus: Focus, background: Background, quality?: Quality): void {
    if (this.highlightsStale) this.refreshHighlights();
    SCENE_TIME.value = this.scene.time.value;
    this.batches.commit();
    if (this.drawings.prepare(camera)) this.dropShadows();
    const environment = this.surroundings.current;
    this.surroundings.applyTo(this.stage, camera);
    const cascades = quality?.lightEffects === false ? undefined : this.rendering.cascades;
    if (this.lighting instanceof Lighting)
      this.lighting.prepare({ camera, focus, cascades, shinesLamps: quality !== undefined }, environment);
    this.drawAsLight(false);
    this.backdrop.stage.visible = background !== "none";
    if (this.backdrop instanceof Backdrop)
      this.backdrop.prepare(camera, focus, background === "editor", environment);
    else this.backdrop.prepare(camera, background === "editor");
  }

  /** Says whether the next target holds light, which is tone mapped later, or colours as they are shown. */
  drawAsLight(asLight: boolean): void {
    this.surroundings.drawAsLight(asLight);
    if (this.backdrop instanceof Backdrop) this.backdrop.drawAsLight(asLight);
  }

  /** Works out the light that falls on pictures. It leaves the renderer on another target. */
  drawLightMap(renderer: WebGLRenderer, camera: Camera, target: WebGLRenderTarget | null): void {
    if (this.lighting instanceof FlatLighting)
      this.look.lightWith(this.lighting.draw(renderer, camera, target));
  }

  dispose(): void {
    this.stopFollowing();
    this.emphasise([]);
    for (const part of [
      this.drawings,
      this.batches,
      this.styles,
      this.materials,
      this.lighting,
      this.backdrop,
      this.surroundings,
    ])
      part.dispose();
  }

  private follow(change: SceneChange): void {
    const { removed, edited, placed, regrouped, resources, bent } = change;
    this.surroundings.follow();
    this.rendering = describeRendering(this.scene);
    for (const id of resources) this.materials.follow(id);
    if (resources.length > 0) this.batches.restyle();
    for (const node of removed) {
      this.batches.remove(node);
      this.styles.forget(node);
    }
    const stale = this.styles.staleAfter(change);
    this.followEmphasis({ ...change, placed: stale });
    this.drawings.follow(change);
    let appeared = false;
    for (const node of stale) appeared = this.batches.update(node) || appeared;
    for (const { deformed } of this.emphasis ? [this.batches, this.emphasis.batches] : [this.batches]) {
      if (deformed.isEmpty) continue;
      for (const node of bent) deformed.place(node);
      for (const node of edited) if (node.parts.length > 0) deformed.place(node);
    }
    for (const nodes of [removed, edited, placed]) this.lighting.follow(nodes);
    if (this.highlightRoots.length > 0 && (appeared || regrouped.size > 0)) this.highlightsStale = true;
    for (const nodes of resources.length > 0 ? [undefined] : [removed, edited, stale, bent])
      this.changed.emit(nodes);
  }

  private restyle(): void {
    this.lighting.follow([]);
    this.changed.emit(undefined);
    this.restyled.emit();
  }

  private followTime(): void {
    if (this.materials.anyHas("hasAnimatedShadow")) this.dropShadows();
    if (this.drawings.isAnimated || this.materials.anyHas("isAnimated")) this.restyled.emit();
  }

  private followEmphasis({ removed, placed, resources }: SceneChange): void {
    if (!this.emphasis) return;
    const { roots, batches } = this.emphasis;
    if (resources.length > 0) batches.restyle();
    for (const node of removed) batches.remove(node);
    for (const node of placed) {
      if (roots.some((root) => isWithin(node, root))) batches.update(node);
      else batches.remove(node);
    }
  }

  private refreshHighlights(): void {
    for (const node of this.highlighted) this.batches.highlight(node, false);
    this.highlighted = [];
    walk(topmost(this.highlightRoots), (node) => {
      if (node.parts.length > 0) this.highlighted.push(node);
      this.batches.highlight(node, true);
    });
    this.highlightsStale = false;
  }
}
