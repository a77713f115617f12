import {
  type Camera,
  HalfFloatType,
  type Object3D,
  type Texture,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Registry } from "../plugin/index.ts";
import { depthPass, readsDepth, withDepthUses } from "./depth-pass.ts";
import { type FrameProbe, withShadowsApart } from "./frame-probe.ts";
import { LitLooks } from "./lit-looks.ts";
import { SCENE_DEPTH_UNIFORMS } from "./material-inputs.ts";
import { PassRunners } from "./pass-runners.ts";
import type { Frame, RenderPass, Shot } from "./passes.ts";
import { QUALITIES, type Quality } from "./quality.ts";
import type { Focus } from "./sun-shadow.ts";
import { type SurfaceLook, withLooks } from "./surface-looks.ts";
import { Veil } from "./veil.ts";
import type { Background, World } from "./world.ts";

export interface View {
  readonly camera: Camera;
  readonly focus: Focus;
  readonly background: Background;
  /** The canvas if left out. */
  readonly target?: WebGLRenderTarget;
  /** High if left out. */
  readonly quality?: Quality;
  /** Draws the surfaces in this way in place of lighting them, and with no effects. */
  readonly look?: SurfaceLook | undefined;
  /** What is drawn, if that is more than the world: a scene that holds the world's stage. */
  readonly root?: Object3D;
  /** Draws over what the target holds, dimmed, in place of clearing it. */
  readonly overDimmed?: boolean;
  /** The ids of passes that run only on request. */
  readonly requested?: ReadonlySet<string>;
  /** The caller ends its frame, and may add sections of its own before that. */
  readonly probe?: FrameProbe | undefined;
  /** Called if a pass has more to show. A view that draws only on demand must then draw once more. */
  readonly drawAgain?: () => void;
}

type Stage = RenderPass["stage"];

/** What a renderer keeps from one frame to the next. */
interface Kit {
  readonly renderer: WebGLRenderer;
  readonly runners: PassRunners;
  readonly looks: LitLooks;
  readonly veil: Veil;
}

/** One frame of one view, from its captures to its overlays. */
class Painting {
  private readonly root: Object3D;
  private readonly available: readonly RenderPass[];
  private readonly textures = new Map<string, Texture>();
  private readonly frame: Frame;
  private captures: readonly RenderPass[] = [];
  /** The passes whose code holds for every picture of the frame. */
  private lights: readonly RenderPass[] = [];
  private look: SurfaceLook;

  constructor(
    private readonly kit: Kit,
    private readonly world: World,
    private readonly view: View,
  ) {
    const { renderer, runners, looks } = kit;
    const { camera, focus, target = null, quality = QUALITIES.high, drawAgain = () => undefined } = view;
    this.root = view.root ?? world.stage;
    this.available = runners.available(view.requested);
    this.look = view.look ?? looks.with([]);
    this.frame = {
      ...{ renderer, world, camera, focus, target, quality, drawAgain },
      size: target ?? renderer.getDrawingBufferSize(new Vector2()),
      lamps: looks.lamps,
      textures: this.textures,
      capture: (shot) => this.capture(shot),
      drawWorld: (from, look) =>
        look ? this.drawUnlit(from, look) : this.render(from, this.litWith(this.lights).solids),
    };
  }

  paint(): void {
    const { renderer } = this.kit;
    try {
      withLooks(
        renderer,
        this.root,
        () => this.look,
        () => this.paintInOrder(),
      );
    } finally {
      SCENE_DEPTH_UNIFORMS.sceneDepthMap.value = null;
    }
  }

  private paintInOrder(): void {
    const { world, view, frame } = this;
    this.captures = this.isLit ? this.plan(frame, ["capture"]) : [];
    this.run(this.captures, "capture", frame);
    view.probe?.begin("prepare");
    this.light(frame, view.background);
    // Effects need a whole picture: one with no background is laid over something else.
    const isWhole = view.background !== "none" || view.root !== undefined;
    const effects: Stage[] = this.isLit && isWhole ? ["shading", "finish"] : [];
    const forMaterials = !world.flat && readsDepth(this.root, world.rendering) ? [depthPass] : [];
    const passes = this.plan(frame, [...effects, "post", "overlay"], forMaterials);
    if (world.flat) view.probe?.begin("light-map");
    world.drawLightMap(frame.renderer, frame.camera, frame.target);
    for (const stage of ["input", "shading"] as const) this.run(passes, stage, frame);
    this.drawScene(passes);
    for (const stage of ["finish", "post", "overlay"] as const) this.run(passes, stage, frame);
  }

  private get isLit(): boolean {
    return !this.world.flat && !this.view.look;
  }

  /** Readies the world, its lamps and their shadows for one camera. */
  private light(frame: Frame, background: Background): void {
    const { camera, focus, quality, lamps } = frame;
    this.world.prepare(camera, focus, background, quality);
    lamps.choose(this.isLit ? this.world.lamps : [], camera, focus, quality.lampsPerTile);
    this.lights = this.isLit ? [...this.captures, ...this.plan(frame, ["light"])] : [];
    this.run(this.lights, "light", frame);
  }

  private drawScene(passes: readonly RenderPass[]): void {
    const { frame, view, world } = this;
    const { renderer, runners, veil } = this.kit;
    const finish = passes.find(({ stage }) => stage === "finish");
    view.probe?.begin("scene");
    renderer.setRenderTarget((finish && runners.of(finish).sceneTarget?.(frame)) ?? frame.target);
    if (view.overDimmed) veil.draw(renderer, frame.camera);
    renderer.clear(!view.overDimmed);
    const look = view.look ?? this.litWith([...this.lights, ...passes]);
    withDepthUses(world.rendering, () => {
      const render = (): void => this.render(frame.camera, look);
      if (view.probe && !world.flat) withShadowsApart(renderer, view.probe, "scene", render);
      else render();
    });
    // A later pass may draw a part of the world again.
    this.look = look;
  }

  private capture({ camera, focus, target, face }: Shot): void {
    const { renderer } = this.kit;
    this.light(
      { ...this.frame, camera, focus, target, size: target },
      this.view.root ? this.view.background : "sky",
    );
    renderer.setRenderTarget(target, face);
    renderer.clear();
    this.render(camera, this.litWith(this.lights));
  }

  private drawUnlit(camera: Camera, look: SurfaceLook): void {
    // Three would fit the sun's shadows to this camera, which may be a lamp's.
    const { shadowMap } = this.kit.renderer;
    const { autoUpdate } = shadowMap;
    shadowMap.autoUpdate = false;
    try {
      this.render(camera, look);
    } finally {
      shadowMap.autoUpdate = autoUpdate;
    }
  }

  private render(camera: Camera, look: SurfaceLook): void {
    const { renderer } = this.kit;
    this.look = look;
    this.world.drawAsLight(renderer.getRenderTarget()?.texture.type === HalfFloatType);
    renderer.render(this.root, camera);
  }

  private litWith(passes: readonly RenderPass[]): ReturnType<LitLooks["with"]> {
    return this.kit.looks.with(passes.flatMap((pass) => this.kit.runners.of(pass).code ?? []));
  }

  private plan(frame: Frame, stages: readonly Stage[], alsoRead?: readonly RenderPass[]): RenderPass[] {
    return this.kit.runners.plan(this.available, frame, stages, alsoRead);
  }

  private run(passes: readonly RenderPass[], stage: Stage, frame: Frame): void {
    for (const pass of passes.filter((candidate) => candidate.stage === stage)) {
      if (frame === this.frame) this.view.probe?.begin(pass.id);
      const texture = this.kit.runners.of(pass).draw(frame);
      if (texture) this.textures.set(pass.id, texture);
    }
  }
}

/** The one draw path. Every picture of a scene, of any size and for any purpose, comes from `draw`. */
export class ViewPainter {
  private readonly kit: Kit;
  /** A pass may keep what it has drawn, as a reflection probe does, and that goes with the context. */
  private readonly forgetPictures = (): void => this.kit.runners.dispose();

  constructor(registry: Registry, renderer: WebGLRenderer) {
    this.kit = { renderer, runners: new PassRunners(registry), looks: new LitLooks(), veil: new Veil() };
    renderer.domElement.addEventListener("webglcontextrestored", this.forgetPictures);
  }

  /** The renderer's `autoClear` must be off. */
  draw(world: World, view: View): void {
    new Painting(this.kit, world, view).paint();
  }

  dispose(): void {
    const { renderer, runners, looks, veil } = this.kit;
    renderer.domElement.removeEventListener("webglcontextrestored", this.forgetPictures);
    for (const part of [runners, looks.lamps, veil]) part.dispose();
  }
}
